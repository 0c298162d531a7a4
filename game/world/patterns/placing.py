"""Puts cells onto a grid: wraps them round its edges, moves them to another grid, and pastes them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum
from functools import reduce
from itertools import zip_longest

import numpy as np

from ...base.geometry import Box
from ...base.grid import Edge, Grid
from ..cells.cell_set import NO_CELLS, CellSet
from .snapshot import Snapshot

_MAX_SHIFTED_LAPS = 16


def wrap_onto_grid(grid: Grid, cells: CellSet) -> CellSet:
    """Bring in the cells that overhang a joined edge, and cut off those that overhang a wall."""
    bounds = cells.bounds
    if bounds is None or (grid_box := grid.area_around(bounds)).covers(bounds):
        return cells
    if not grid.is_joined:
        return cells.inside(grid_box)
    if grid.edge not in (Edge.WRAPS, Edge.TUBE):
        xs, ys, states = cells.without(grid_box).coordinates()
        xs, ys = grid.wrap_coordinates(xs, ys)
        _, distinct = np.unique(ys * grid_box.width + xs, return_index=True)
        return CellSet.from_coordinates(xs[distinct], ys[distinct], states[distinct]) | cells.inside(grid_box)
    result = NO_CELLS
    for dx, dy in _copies_under(bounds, grid_box):
        result |= cells.inside(grid_box.moved(dx, dy)).moved(-dx, -dy)
    return result


def wrapped_boxes(grid: Grid, box: Box) -> list[Box]:
    """Return the parts of the grid that a box covers once it is wrapped round the joined edges."""
    grid_box = grid.area_around(box)
    if not grid.is_joined or grid_box.covers(box):
        return [part] if (part := box.overlap(grid_box)) else []
    laps = _MAX_SHIFTED_LAPS if grid.shift else 2  # With no shift, more laps cover the same cells.
    box = Box(box.x, box.y, min(box.width, laps * grid_box.width), min(box.height, laps * grid_box.height))
    parts = (box.overlap(grid_box.moved(dx, dy)) for dx, dy in _copies_under(box, grid_box))
    return [image for part in parts if part for image in _wrap_box(grid, part)]


def _copies_under(box: Box, grid_box: Box) -> Iterator[tuple[int, int]]:
    """Tile the plane with copies of the grid, and yield the offset of each copy that the box touches."""
    x, y, width, height = grid_box
    for dy in range((box.y - y) // height * height, box.bottom - y, height):
        for dx in range((box.x - x) // width * width, box.right - x, width):
            yield dx, dy


def _wrap_box(grid: Grid, box: Box) -> list[Box]:
    """Wrap a box that lies within one copy of the grid. A shifted seam may still cut it in two."""
    image = Box.spanning(grid.wrapped((box.x, box.y)), grid.wrapped((box.right - 1, box.bottom - 1)))
    if not grid.shift or (image.size == box.size and image.contains(*grid.wrapped(box.centre))):
        return [image]
    x, y = box.centre
    if grid.at_sides:
        halves = box._replace(height=y - box.y), box._replace(y=y, height=box.bottom - y)
    else:
        halves = box._replace(width=x - box.x), box._replace(x=x, width=box.right - x)
    return [image for half in halves for image in _wrap_box(grid, half)]


def move_to_grid(snapshot: Snapshot, grid: Grid) -> Snapshot:
    """Return the world on another grid. A one-dimensional history keeps its newest row at the bottom."""
    cells, old, new = snapshot.cells, snapshot.grid.box, grid.box
    if snapshot.rule.is_one_dimensional and old and new:
        return replace(snapshot, cells=cells.moved(0, new.bottom - old.bottom).inside(new), grid=grid)
    return replace(snapshot, cells=_moved_onto(grid, cells), grid=grid)


def _moved_onto(grid: Grid, cells: CellSet) -> CellSet:
    """Move the cells no further than it takes to keep as many rows and columns as the grid can hold."""
    if (bounds := cells.bounds) is None or (grid_box := grid.area_around(bounds)).covers(bounds):
        return cells
    dx = _smallest_move(grid_box.x - bounds.x, grid_box.right - bounds.right)
    dy = _smallest_move(grid_box.y - bounds.y, grid_box.bottom - bounds.bottom)
    return cells.moved(dx, dy).inside(grid_box)


def _smallest_move(to_align_starts: int, to_align_ends: int) -> int:
    return sorted([to_align_starts, 0, to_align_ends])[1]


def with_distant_walls(snapshot: Snapshot, generations: int) -> Snapshot:
    """Return the pattern between walls so far off that they cannot affect it in that time."""
    box = (snapshot.cells.bounds or Box(0, 0, 1, 1)).grown(generations + 2)
    return replace(snapshot, cells=snapshot.cells.centred_on(), grid=Grid(box.width, box.height, Edge.WALLS))


class PasteMode(Enum):
    """How pasted cells combine with the existing ones. With two states these are Golly's meanings."""

    OR = "Adds its squares to what is there"
    COPY = "Replaces all that its rectangle covers"
    XOR = "Adds its squares, but two alike cancel"
    AND = "In its rectangle, keeps only what matches"

    @property
    def label(self) -> str:
        return self.name.capitalize()

    @property
    def next_mode(self) -> "PasteMode":
        modes = list(PasteMode)
        return modes[(modes.index(self) + 1) % len(modes)]

    def combine(self, existing: CellSet, pasted: CellSet, covered: Sequence[Box]) -> CellSet:
        if self is PasteMode.OR:
            return existing | pasted
        if self is PasteMode.XOR:
            return (existing | pasted) - _same_state_in_both(existing, pasted)
        outside = reduce(CellSet.without, covered, existing)
        return outside | (pasted if self is PasteMode.COPY else _same_state_in_both(existing, pasted))


def _same_state_in_both(one: CellSet, other: CellSet) -> CellSet:
    both = one & other
    for ours, theirs in zip_longest(one.planes, other.planes, fillvalue=NO_CELLS):
        both -= ours ^ theirs
    return both
