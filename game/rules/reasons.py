"""Why one square lives or dies, in words."""

from game.base.counts import counted
from game.rules.cases import cases, neighbours_in_words
from game.rules.rule import TotalisticRule

_DEATHS = {"Loneliness": "too few", "Crowding": "too many"}


def reason(rule: TotalisticRule, alive: bool, neighbours: int) -> str:
    has = f"It has {counted(neighbours, 'live neighbour')}"
    if rule.lives(alive, neighbours):
        return f"{has}, so it {'survives' if alive else 'will be born'}."
    if not alive:
        needs = f"Birth needs {neighbours_in_words(rule.birth)}." if rule.birth else "Nothing is ever born."
        return f"{has}, so it stays empty. {needs}"
    case = next(case for case in cases(rule) if case.alive and neighbours in case.counts)
    needs = (
        f"Survival needs {neighbours_in_words(rule.survival)}." if rule.survival else "Nothing ever survives."
    )
    return f"{has}: {_DEATHS.get(case.name, 'the wrong number')}, so it will die. {needs}"
