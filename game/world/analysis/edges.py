"""Whether what a pattern does on the plane is also what it does on a grid."""

from collections.abc import Iterable
from itertools import chain, pairwise

import numpy as np

from ...base.geometry import Box
from ...base.grid import Edge, Grid
from ...base.work import Heartbeat
from ..cells.cell_set import CellSet
from ..engines.factory import make_world
from ..patterns.placing import folded_onto
from ..patterns.snapshot import Snapshot
from ..rules.rule import Rule
from .patch import Patch


def has_room(box: Box, rule: Rule, grid: Grid) -> bool:
    """Whether squares that stay in the box neither cross a wall nor share a neighbour round the wrap."""
    if not box.area:
        return True
    if grid.edge is not Edge.WRAPS:
        needed = box.grown(rule.neighbourhood.reach) if grid.is_joined else box
        return grid.clip(needed) == needed
    return min(grid.width - box.width, grid.height - box.height) >= 2 * rule.neighbourhood.reach


def runs_alike(on_plane: Iterable[Patch], rule: Rule, grid: Grid, pulse: Heartbeat) -> bool:
    """Whether the grid goes through these generations too. It is run only once they lack room."""
    steps = pairwise(on_plane)
    for step in steps:
        pulse()
        if not all(has_room(patch.box, rule, grid) and not patch.lit for patch in step):
            break
    else:
        return True
    if (start := _laid_on(step[0], grid)) is None:
        return False
    world = make_world(Snapshot(start, rule, grid))
    for _, after in chain([step], steps):
        pulse()
        world.step()
        if world.cells() != _laid_on(after, grid):
            return False
    return True


def _laid_on(patch: Patch, grid: Grid) -> CellSet | None:
    """None if a square falls off the grid, or on another."""
    cells = folded_onto(grid, CellSet.from_states(patch.bitmap, patch.x, patch.y))
    if cells.population != patch.population:
        return None
    if patch.lit and (room := grid.box):
        return CellSet.from_states(cells.read(room) ^ np.uint8(patch.lit), room.x, room.y)
    return cells
