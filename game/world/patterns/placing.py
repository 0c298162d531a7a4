"""Fitting cells onto a grid."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from functools import reduce
from itertools import zip_longest

import numpy as np

from ...base.geometry import Box
from ...base.grid import Edge, Grid
from ..cells.cell_set import NO_CELLS, CellSet
from .snapshot import Snapshot

_MOST_SHIFTED_LAPS = 16


def wrap_onto_grid(grid: Grid, cells: CellSet) -> CellSet:
    """What overhangs a joined edge comes in where it is joined; what overhangs a wall is cut off."""
    bounds = cells.bounds
    if bounds is None or (room := grid.area_around(bounds)).covers(bounds):
        return cells
    if not grid.is_joined:
        return cells.inside(room)
    if grid.edge not in (Edge.WRAPS, Edge.TUBE):
        xs, ys, states = cells.without(room).coordinates()
        xs, ys = grid.wrap_coordinates(xs, ys)
        _, once = np.unique(ys * room.width + xs, return_index=True)
        return CellSet.from_coordinates(xs[once], ys[once], states[once]) | cells.inside(room)
    folded = NO_CELLS
    for dy in range((bounds.y - room.y) // room.height * room.height, bounds.bottom - room.y, room.height):
        for dx in range((bounds.x - room.x) // room.width * room.width, bounds.right - room.x, room.width):
            folded |= cells.inside(room.moved(dx, dy)).moved(-dx, -dy)
    return folded


def wrapped_boxes(grid: Grid, box: Box) -> list[Box]:
    """The squares that a box covers, once what overhangs a joined edge has come in."""
    room = grid.area_around(box)
    if not grid.is_joined or room.covers(box):
        return [part] if (part := box.overlap(room)) else []
    laps = _MOST_SHIFTED_LAPS if grid.shift else 2  # without a shift, more would cover the same squares again
    box = box._replace(width=min(box.width, laps * room.width), height=min(box.height, laps * room.height))
    return [
        image
        for dy in range((box.y - room.y) // room.height * room.height, box.bottom - room.y, room.height)
        for dx in range((box.x - room.x) // room.width * room.width, box.right - room.x, room.width)
        if (part := box.overlap(room.moved(dx, dy)))
        for image in _carried_in(grid, part)
    ]


def _carried_in(grid: Grid, box: Box) -> list[Box]:
    """For a box within one copy of the grid. A shifted seam may still cut it in two."""
    image = Box.spanning(grid.wrapped((box.x, box.y)), grid.wrapped((box.right - 1, box.bottom - 1)))
    if not grid.shift or (image[2:] == box[2:] and image.contains(*grid.wrapped(box.centre))):
        return [image]
    x, y = box.centre
    if grid.at_sides:
        halves = box._replace(height=y - box.y), box._replace(y=y, height=box.bottom - y)
    else:
        halves = box._replace(width=x - box.x), box._replace(x=x, width=box.right - x)
    return [image for half in halves for image in _carried_in(grid, half)]


def move_to_grid(snapshot: Snapshot, grid: Grid) -> Snapshot:
    """The world on a grid of another size. A history keeps its newest row at the bottom."""
    cells, old, new = snapshot.cells, snapshot.grid.box, grid.box
    if snapshot.rule.is_one_dimensional and old and new:
        return replace(snapshot, cells=cells.moved(0, new.bottom - old.bottom).inside(new), grid=grid)
    return replace(snapshot, cells=_nudged_onto(grid, cells), grid=grid)


def _nudged_onto(grid: Grid, cells: CellSet) -> CellSet:
    """Move the cells no further than it takes to keep as many rows and columns as the grid can hold."""
    if (bounds := cells.bounds) is None or (room := grid.area_around(bounds)).covers(bounds):
        return cells
    dx = _nudge(room.x - bounds.x, room.right - bounds.right)
    dy = _nudge(room.y - bounds.y, room.bottom - bounds.bottom)
    return cells.moved(dx, dy).inside(room)


def _nudge(to_align_starts: int, to_align_ends: int) -> int:
    return sorted([to_align_starts, 0, to_align_ends])[1]


def with_distant_walls(snapshot: Snapshot, generations: int) -> Snapshot:
    """The pattern between walls so far off that no echo from them comes back in that time."""
    box = (snapshot.cells.bounds or Box(0, 0, 1, 1)).grown(generations + 2)
    return replace(snapshot, cells=snapshot.cells.centred_on(), grid=Grid(box.width, box.height, Edge.WALLS))


class PasteMode(Enum):
    OR = "Adds its squares to what is there"
    COPY = "Replaces all that its rectangle covers"
    XOR = "Adds its squares, but two alike cancel"
    AND = "In its rectangle, keeps only what matches"

    @property
    def label(self) -> str:
        return self.name.capitalize()

    @property
    def following(self) -> "PasteMode":
        modes = list(PasteMode)
        return modes[(modes.index(self) + 1) % len(modes)]

    def combined(self, there: CellSet, pasted: CellSet, covered: Sequence[Box]) -> CellSet:
        if self is PasteMode.OR:
            return there | pasted
        if self is PasteMode.XOR:
            return (there | pasted) - _alike(there, pasted)
        outside = reduce(CellSet.without, covered, there)
        return outside | (pasted if self is PasteMode.COPY else _alike(there, pasted))


def _alike(one: CellSet, other: CellSet) -> CellSet:
    """The cells that both have, in the same state."""
    both = one & other
    for ours, theirs in zip_longest(one.planes, other.planes, fillvalue=NO_CELLS):
        both -= ours ^ theirs
    return both
