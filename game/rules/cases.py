"""A grid rule as the handful of things that can happen to a square."""

from collections.abc import Iterable
from typing import NamedTuple

from game.rules.rule import NEIGHBOUR_COUNTS, TotalisticRule


class Case(NamedTuple):
    name: str
    alive: bool
    counts: tuple[int, ...]  # of live neighbours
    lives: bool


def cases(rule: TotalisticRule) -> list[Case]:
    """Every case that can happen under the rule, but for an empty square that stays empty."""
    survival = tuple(sorted(rule.survival))
    deaths = [count for count in NEIGHBOUR_COUNTS if count not in survival]
    lonely = tuple(count for count in deaths if survival and count < survival[0])
    crowded = tuple(count for count in deaths if survival and count > survival[-1])
    found = [
        Case("Survival", True, survival, True),
        Case("Loneliness", True, lonely, False),
        Case("Crowding", True, crowded, False),
        Case("Death", True, tuple(count for count in deaths if count not in lonely + crowded), False),
        Case("Birth", False, tuple(sorted(rule.birth)), True),
    ]
    return [case for case in found if case.counts]


def counts_in_words(counts: Iterable[int]) -> str:
    """Such as "2 or 3", "4 or more" and "1 to 5"."""
    runs: list[list[int]] = []
    for count in sorted(counts):
        if runs and runs[-1][-1] == count - 1:
            runs[-1].append(count)
        else:
            runs.append([count])
    if runs == [list(NEIGHBOUR_COUNTS)]:
        return "any number of"
    words: list[str] = []
    for run in runs:
        if len(run) < 3:
            words += map(str, run)
        else:
            words.append(f"{run[0]} or more" if run[-1] == 8 and len(runs) == 1 else f"{run[0]} to {run[-1]}")
    return " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def neighbours_in_words(counts: Iterable[int]) -> str:
    words = counts_in_words(counts)
    return "1 neighbour" if words == "1" else f"{words} neighbours"
