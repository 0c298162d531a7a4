"""Taking cells from one rule to another, and saying what becomes of their states."""

from dataclasses import replace

from ...base.counts import pluralise
from ..cells.cell_set import CellSet
from ..rules.conversion import state_mapping
from ..rules.rule import Rule
from .snapshot import Snapshot

_MOST_NAMED = 3


def convert_states(cells: CellSet, old: Rule, new: Rule) -> CellSet:
    becomes = state_mapping(old, new)
    possible = range(min(len(becomes), 1 + (1 << len(cells.planes))))
    return cells if all(becomes[state] == state for state in possible) else cells.recoded(becomes)


def convert_to_rule(world: Snapshot, rule: Rule) -> Snapshot:
    return replace(world, cells=convert_states(world.cells, world.rule, rule), rule=rule)


def describe_conversion(cells: CellSet, old: Rule, new: Rule) -> str:
    """In a sentence or a few. Empty if there are no cells, or the two rules have the same states."""
    if old.states == new.states or not cells.population:
        return ""
    becomes = state_mapping(old, new)
    fates: dict[int, dict[str, int]] = {}
    for state, part in cells.by_state().items():
        name = old.states[state].name if state < len(old.states) else f"state {state}"
        if name != new.states[becomes[state]].name or not becomes[state]:
            fates.setdefault(becomes[state], {})[name] = part.population
    if not fates:
        return "Every square keeps its state."
    if len(fates) <= _MOST_NAMED:
        return " ".join(_fate(fates[state], new, state) for state in sorted(fates))
    emptied = f"{_fate(fates.pop(0), new, 0)} " if 0 in fates else ""
    return f"{emptied}Live squares take the new rule’s states in order, starting again if it has too few."


def _fate(populations: dict[str, int], rule: Rule, state: int) -> str:
    *others, last = names = [f"“{name}”" for name in populations]
    which = f"{', '.join(others)} and {last}" if others else last
    which = which if len(names) <= _MOST_NAMED else f"{len(names)} states, from {names[0]} to {last},"
    squares = pluralise(sum(populations.values()), "square")
    fate = f"“{rule.states[state].name}”" if state else "empty"
    return f"{which[0]}{which[1].upper()}{which[2:]} {'become' if others else 'becomes'} {fate} ({squares})."
