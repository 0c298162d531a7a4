"""Fitting cells onto a grid."""

from dataclasses import replace

import numpy as np

from ..base.geometry import Box
from ..base.grid import Edge, Grid
from ..cells.cell_set import NO_CELLS, CellSet
from .snapshot import Snapshot


def folded_onto(grid: Grid, cells: CellSet) -> CellSet:
    """What overhangs a joined edge comes in where it is joined; what overhangs a wall is cut off."""
    bounds = cells.bounds
    if bounds is None or (room := grid.room_for(bounds)).covers(bounds):
        return cells
    if not grid.is_joined:
        return cells.inside(room)
    if grid.edge not in (Edge.WRAPS, Edge.TUBE):
        xs, ys, states = cells.without(room).coordinates()
        xs, ys = grid.carried_in(xs, ys)
        _, once = np.unique(ys * room.width + xs, return_index=True)
        return CellSet.from_coordinates(xs[once], ys[once], states[once]) | cells.inside(room)
    folded = NO_CELLS
    for dy in range((bounds.y - room.y) // room.height * room.height, bounds.bottom - room.y, room.height):
        for dx in range((bounds.x - room.x) // room.width * room.width, bounds.right - room.x, room.width):
            folded |= cells.inside(room.moved(dx, dy)).moved(-dx, -dy)
    return folded


def regridded(snapshot: Snapshot, grid: Grid) -> Snapshot:
    """The world on a grid of another size. A history keeps its newest row at the bottom."""
    cells, old, new = snapshot.cells, snapshot.grid.box, grid.box
    if snapshot.rule.is_one_dimensional and old and new:
        return replace(snapshot, cells=cells.moved(0, new.bottom - old.bottom).inside(new), grid=grid)
    return replace(snapshot, cells=_nudged_onto(grid, cells), grid=grid)


def _nudged_onto(grid: Grid, cells: CellSet) -> CellSet:
    """Move the cells no further than it takes to keep as many rows and columns as the grid can hold."""
    if (bounds := cells.bounds) is None or (room := grid.room_for(bounds)).covers(bounds):
        return cells
    dx = _nudge(room.x - bounds.x, room.right - bounds.right)
    dy = _nudge(room.y - bounds.y, room.bottom - bounds.bottom)
    return cells.moved(dx, dy).inside(room)


def _nudge(to_align_starts: int, to_align_ends: int) -> int:
    return sorted([to_align_starts, 0, to_align_ends])[1]


def with_room_for(snapshot: Snapshot, generations: int) -> Snapshot:
    """The pattern between walls so far off that no echo from them comes back in that time."""
    box = (snapshot.cells.bounds or Box(0, 0, 1, 1)).grown(generations + 2)
    return replace(snapshot, cells=snapshot.cells.centred_on(), grid=Grid(box.width, box.height, Edge.WALLS))
