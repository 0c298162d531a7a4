"""What can be done under a rule.

Each `why_not_…` function returns the sentence that refuses something, or None if it is allowed. The window,
the command line and the API all use these, so they refuse alike.
"""

from functools import lru_cache

import numpy as np

from ...base.errors import LifeglowError
from ...base.geometry import TRANSPOSED, Bitmap
from ...base.grid import PLANE, Grid
from .background import fills_board, is_engine_rule
from .circuit import Circuit
from .names import rule_name
from .rule import Rule
from .truth_table import transform_table


def why_not_on_plane(rule: Rule) -> str | None:
    if rule.is_one_dimensional:
        return f"{rule} is one-dimensional, and needs a bounded grid for its history, such as 64x36."
    return _endless_refusal(rule, "plane") if fills_board(rule) else None


def check_plane_engine(rule: Rule) -> None:
    """Refuse a rule that the plane's engines cannot run as it is. They need `engine_rule` under B0."""
    raise_if_refused(why_not_on_plane(rule))
    if rule.fills_empty_space:
        raise LifeglowError(_endless_refusal(rule, "plane"))


def _endless_refusal(rule: Rule, grid_name: str) -> str:
    return (
        f"Under {rule} a square with no neighbours is born (B0), so the whole endless {grid_name} would "
        "come alive at once. Choose a bounded grid, such as 64x36."
    )


def runs_on_plane(rule: Rule) -> bool:
    return why_not_on_plane(rule) is None


def why_not_on_grid(rule: Rule, grid: Grid) -> str | None:
    if grid.has_plain_edges:
        return None if grid.box else why_not_on_plane(rule)
    if rule.is_one_dimensional:
        return f"{rule} is one-dimensional, so its row can wrap or have walls, but cannot be a {grid.name}."
    if not rule.suits_every_grid:
        return f"{rule} runs on a wrapping grid, between walls or on the plane, but not on a {grid.name}."
    return _endless_refusal(rule, grid.name) if grid.is_strip and fills_board(rule) else None


def has_bitwise_engine(rule: Rule) -> bool:
    """Return whether the plane's bitwise engines can run the rule. This does not build its circuit."""
    return runs_on_plane(rule) and not rule.fills_empty_space and rule.truth_table is not None


def plane_circuit(rule: Rule) -> Circuit:
    """Return the circuit that the plane's engines run, or raise LifeglowError if the rule needs a grid."""
    check_plane_engine(rule)
    assert rule.circuit is not None and has_bitwise_engine(rule)
    return rule.circuit


def transposed_circuit(rule: Rule) -> Circuit:
    """Return the circuit for an engine that stores the plane with x and y swapped."""
    if TRANSPOSED in rule.symmetries:
        return plane_circuit(rule)
    from .synthesis import synthesise_circuit

    check_plane_engine(rule)
    assert rule.truth_table is not None
    return synthesise_circuit(transform_table(rule.truth_table, TRANSPOSED))


def _label(rule: Rule) -> str:
    """Return the rule's name, or else its notation: whoever chose Star Wars may never have seen 345/2/4."""
    return name if (name := rule_name(rule)) != rule.title else str(rule)


def why_not_identify(rule: Rule) -> str | None:
    if rule.is_one_dimensional:
        return f"{rule} is one-dimensional, and only a grid rule's patterns can be identified."
    return None


def why_not_puzzle(rule: Rule) -> str | None:
    if len(rule.states) > 2:
        return f"{_label(rule)} has {len(rule.states)} states, and a puzzle needs a rule with two."
    return None


def has_apgcodes(rule: Rule) -> bool:
    """Return whether objects have apgcodes. A code lists live cells, so it needs two states and no B0."""
    return len(rule.states) == 2 and not (rule.fills_empty_space or is_engine_rule(rule))


def why_not_census(rule: Rule, grid: Grid = PLANE) -> str | None:
    if not grid.has_plain_edges:
        return f"Objects are counted on a wrapping grid, between walls or on the plane, not on a {grid.name}."
    if rule.is_one_dimensional:
        return f"{rule} is one-dimensional, so it has no objects to count."
    if rule.fills_empty_space:
        return f"Under {rule} empty space comes alive (B0), so its objects are not counted."
    if len(rule.states) > 2:
        count = len(rule.states)
        return f"{_label(rule)} has {count} states, and objects are counted only under rules with two."
    if (reach := rule.neighbourhood.reach) > 1:
        return f"{_label(rule)} has a range of {reach}, and objects are counted only under rules of range 1."
    return None if has_bitwise_engine(rule) else f"Lifeglow cannot count objects under {rule}."


def raise_if_refused(reason: str | None) -> None:
    if reason:
        raise LifeglowError(reason)


@lru_cache(maxsize=16)  # It is asked after every stroke, and is slow for a wide range.
def lone_cell_vanishes(rule: Rule) -> bool:
    """Return whether a single live cell leaves nothing at all after one generation."""
    return not (rule.is_one_dimensional or rule.fills_empty_space or _after_lone_cell(rule).any())


def always_spreads(rule: Rule) -> bool:
    """Return whether every pattern's corners advance at every step, as under B1."""
    if rule.truth_table is None:  # With more states, a corner may be held back.
        return False
    return not rule.fills_empty_space and bool(_after_lone_cell(rule)[::2, ::2].all())


def _after_lone_cell(rule: Rule) -> Bitmap:
    """Return the cells within reach of a single live cell, one generation later."""
    return rule.next(np.pad(np.ones((1, 1), np.uint8), 2 * rule.neighbourhood.reach))
