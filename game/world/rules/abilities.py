"""What can be done under a rule. Each `why_not` gives the sentence that refuses it, or None."""

from functools import lru_cache

import numpy as np

from ...base.errors import LifeglowError
from ...base.geometry import TRANSPOSED, Bitmap
from ...base.grid import PLANE, Grid
from .circuit import Circuit
from .names import rule_name
from .rule import Rule
from .synthesis import synthesise_circuit
from .truth_table import transform_table


def why_not_on_plane(rule: Rule) -> str | None:
    if rule.is_one_dimensional:
        return f"{rule} is one-dimensional, and needs a bounded grid for its history, such as 64x36."
    if rule.fills_empty_space:
        return (
            f"Under {rule} a square with no neighbours is born (B0), so the whole endless plane would "
            "come alive at once. Choose a bounded grid, such as 64x36."
        )
    return None


def fits_plane(rule: Rule) -> bool:
    return why_not_on_plane(rule) is None


def why_not_on_grid(rule: Rule, grid: Grid) -> str | None:
    if grid.is_usual:
        return None if grid.box else why_not_on_plane(rule)
    if rule.is_one_dimensional:
        return f"{rule} is one-dimensional, so its row can wrap or have walls, but cannot be a {grid.name}."
    if not rule.suits_every_grid:
        return f"{rule} runs on a wrapping grid, between walls or on the plane, but not on a {grid.name}."
    if grid.is_strip and rule.fills_empty_space:
        return (
            f"Under {rule} a square with no neighbours is born (B0), so the whole endless {grid.name} would "
            "come alive at once. Choose a bounded grid, such as 64x36."
        )
    return None


def fits_tiles(rule: Rule) -> bool:
    """Whether the plane's quick engines run it. Asking makes no circuit."""
    return fits_plane(rule) and rule.truth_table is not None


def plane_circuit(rule: Rule) -> Circuit:
    """The gates that the plane's engines run. A rule that they cannot run is refused."""
    raise_if_refused(why_not_on_plane(rule))
    assert rule.circuit is not None and fits_tiles(rule)
    return rule.circuit


def transposed_circuit(rule: Rule) -> Circuit:
    """The gates for an engine that lays the plane on its side."""
    if TRANSPOSED in rule.symmetries:
        return plane_circuit(rule)
    raise_if_refused(why_not_on_plane(rule))
    assert rule.truth_table is not None
    return synthesise_circuit(transform_table(rule.truth_table, TRANSPOSED))


def _called(rule: Rule) -> str:
    """Whoever chose Star Wars may never have seen 345/2/4."""
    return name if (name := rule_name(rule)) != rule.title else str(rule)


def why_not_identify(rule: Rule) -> str | None:
    if rule.is_one_dimensional:
        return f"{rule} is one-dimensional, and only a grid rule's patterns can be identified."
    return None


def why_not_puzzle(rule: Rule) -> str | None:
    if len(rule.states) > 2:
        return f"{_called(rule)} has {len(rule.states)} states, and a puzzle needs a rule with two."
    return None


def has_apgcodes(rule: Rule) -> bool:
    """A code spells live squares: it has no room for states, and on a lit background they are endless."""
    return len(rule.states) == 2 and not rule.fills_empty_space


def why_not_census(rule: Rule, grid: Grid = PLANE) -> str | None:
    if not grid.is_usual:
        return f"Objects are counted on a wrapping grid, between walls or on the plane, not on a {grid.name}."
    if rule.is_one_dimensional:
        return f"{rule} is one-dimensional, so it has no objects to count."
    if rule.fills_empty_space:
        return f"Under {rule} empty space comes alive (B0), so it has no separate objects."
    if len(rule.states) > 2:
        count = len(rule.states)
        return f"{_called(rule)} has {count} states, and objects are counted only under rules with two."
    if (reach := rule.neighbourhood.reach) > 1:
        return f"{_called(rule)} has a range of {reach}, and objects are counted only under rules of range 1."
    return None if fits_tiles(rule) else f"Lifeglow cannot count objects under {rule}."


def raise_if_refused(why_not: str | None) -> None:
    if why_not:
        raise LifeglowError(why_not)


@lru_cache(maxsize=16)  # it is asked after every stroke, and a wide range takes a while
def lone_cell_vanishes(rule: Rule) -> bool:
    """Whether one square alone leaves nothing at all."""
    return not (rule.is_one_dimensional or rule.fills_empty_space or _after_lone_square(rule).any())


def always_spreads(rule: Rule) -> bool:
    """Whether every pattern's corners advance at every step, as under B1."""
    if rule.truth_table is None:  # a corner's other states may hold it back
        return False
    return not rule.fills_empty_space and bool(_after_lone_square(rule)[::2, ::2].all())


def _after_lone_square(rule: Rule) -> Bitmap:
    """The square and all within its reach, one generation on."""
    return rule.next(np.pad(np.ones((1, 1), np.uint8), 2 * rule.neighbourhood.reach))
