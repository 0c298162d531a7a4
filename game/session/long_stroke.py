"""Draws and erases in a zoomed-out view, where the pointer passes many cells for each pixel."""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise

import numpy as np

from ..base.geometry import Box, Point, cells_on_line
from ..world.cells.cell_set import NO_CELLS, CellSet
from ..world.patterns.starts import current_generation_area
from .session import Session

Path = Sequence[Point]


def draw_along(session: Session, paths: Sequence[Path], state: int, level: int) -> None:
    """Draw an unbroken line, one cell wide, along each path, all as one edit.

    State 0 erases everything within a dot of the line, where a dot is 2**level cells wide. A thinner eraser
    would seem to do nothing.
    """
    before = session.snapshot_for_edit()

    def on_grid(box: Box) -> Box | None:
        if before.rule.is_one_dimensional:
            return box.overlap(current_generation_area(before.rule, before.grid))
        return before.grid.clip(box)

    def edited_cells() -> CellSet | None:
        cells = before.cells
        for path in paths:
            if state:
                drawn = _cells_along(path)
                allowed_box = drawn.bounds and on_grid(drawn.bounds)
                cells |= drawn.inside(allowed_box).in_state(state) if allowed_box else NO_CELLS
            elif boxes := list(filter(None, map(on_grid, _eraser_boxes(path, level)))):
                cells -= _cells_in_boxes(cells.occupied, boxes)
        return None if cells == before.cells else cells

    label = "drawing" if state else "erasing"
    if (after := session.jobs.wait_for(f"Working on {label}", edited_cells)) is not None:
        session.change_cells(label, lambda _: after)


def _cells_along(path: Path) -> CellSet:
    """Return the cells of the straight lines that join the path's points, computed with numpy."""
    left, top = path[0]  # Offsets from here are small, however far out the stroke is.
    corners = np.array([(x - left, y - top) for x, y in (path[0], *path)])
    pieces = []
    for start, end in pairwise(corners):
        steps = max(1, int(np.abs(end - start).max()))
        pieces.append(start + (2 * (end - start) * np.arange(steps + 1)[:, None] + steps) // (2 * steps))
    xs, ys = np.concatenate(pieces).T
    order = np.lexsort((xs, ys))
    xs, ys = xs[order], ys[order]
    is_new = np.append(True, (np.diff(xs) != 0) | (np.diff(ys) != 0))
    return CellSet.from_coordinates(xs[is_new], ys[is_new], np.ones(is_new.sum(), np.uint8)).moved(left, top)


def _eraser_boxes(path: Path, level: int) -> list[Box]:
    """Return a box of three dots by three round each dot along the path."""
    corners = [(x >> level, y >> level) for x, y in (path[0], *path)]
    dots = dict.fromkeys(dot for start, end in pairwise(corners) for dot in cells_on_line(start, end))
    return [Box(x - 1 << level, y - 1 << level, 3 << level, 3 << level) for x, y in dots]


def _cells_in_boxes(cells: CellSet, boxes: Sequence[Box]) -> CellSet:
    """Return the cells inside any of the boxes. The list is halved so that a box sees only nearby cells."""
    near, half = cells.inside(reduce(Box.union, boxes)), len(boxes) // 2
    if not (half and near.population):
        return near
    return _cells_in_boxes(near, boxes[:half]) | _cells_in_boxes(near, boxes[half:])
