"""Starting worlds that suit any rule: a random soup, or a single cell."""

from ...base.geometry import Box
from ...base.grid import Grid
from ..cells.cell_set import CellSet
from ..cells.soup import DEFAULT_DENSITY, soup
from ..rules.conversion import soup_states
from ..rules.rule import Rule
from .snapshot import Snapshot


def current_generation_area(rule: Rule, grid: Grid) -> Box:
    """Return the part of a bounded grid that holds the current generation.

    That is all of it, or a one-dimensional rule's newest row. On a strip it is a square in the middle.
    """
    box = Box.centred(grid.width or grid.height, grid.height or grid.width)
    return Box(box.x, box.bottom - 1, box.width, 1) if rule.is_one_dimensional else box


def soup_for(rule: Rule, box: Box, density: float | None = None, seed: int | None = None) -> CellSet:
    """Return a soup in the rule's live states, without marks, and by default at a density that suits it."""
    density = rule.soup_density or DEFAULT_DENSITY if density is None else density
    return soup(box, density, seed, soup_states(rule))


def random_start(rule: Rule, grid: Grid, density: float | None = None, seed: int | None = None) -> Snapshot:
    return Snapshot(soup_for(rule, current_generation_area(rule, grid), density, seed), rule, grid)


def single_cell_start(rule: Rule, grid: Grid) -> Snapshot:
    return Snapshot(CellSet.from_points([current_generation_area(rule, grid).centre]), rule, grid)
