"""Converts cells from one rule's states to another's, so that no world holds a state that its rule lacks."""

from dataclasses import replace

from ...base.counts import join_words, pluralise
from ..cells.cell_set import CellSet
from ..rules.conversion import state_mapping
from ..rules.rule import Rule
from .snapshot import Snapshot

_MAX_STATES_NAMED = 3


def convert_states(cells: CellSet, old: Rule, new: Rule) -> CellSet:
    new_state_of = state_mapping(old, new)
    possible_states = range(min(len(new_state_of), 1 + (1 << len(cells.planes))))
    is_unchanged = all(new_state_of[state] == state for state in possible_states)
    return cells if is_unchanged else cells.recoded(new_state_of)


def convert_to_rule(world: Snapshot, rule: Rule) -> Snapshot:
    return replace(world, cells=convert_states(world.cells, world.rule, rule), rule=rule)


def describe_conversion(cells: CellSet, old: Rule, new: Rule) -> str:
    """Return a few sentences that tell the player what each state will become.

    The text is empty if there are no cells, or if the two rules have the same states.
    """
    if old.states == new.states or not cells.population:
        return ""
    new_state_of = state_mapping(old, new)
    changes: dict[int, dict[str, int]] = {}
    for state, part in cells.by_state().items():
        name = old.states[state].name if state < len(old.states) else f"state {state}"
        if name != new.states[new_state_of[state]].name or not new_state_of[state]:
            changes.setdefault(new_state_of[state], {})[name] = part.population
    if not changes:
        return "Every square keeps its state."
    if len(changes) <= _MAX_STATES_NAMED:
        return " ".join(_describe_change(changes[state], new, state) for state in sorted(changes))
    emptied = f"{_describe_change(changes.pop(0), new, 0)} " if 0 in changes else ""
    return f"{emptied}Live squares take the new rule’s states in order, starting again if it has too few."


def _describe_change(populations: dict[str, int], rule: Rule, state: int) -> str:
    """Return a sentence saying that the states named in `populations` all become `state`."""
    names = [f"“{name}”" for name in populations]
    subject = join_words(names)
    if len(names) > _MAX_STATES_NAMED:
        subject = f"{len(names)} states, from {names[0]} to {names[-1]},"
    count = pluralise(sum(populations.values()), "square")
    result = f"“{rule.states[state].name}”" if state else "empty"
    verb = "become" if len(names) > 1 else "becomes"
    return f"{subject[0]}{subject[1].upper()}{subject[2:]} {verb} {result} ({count})."
