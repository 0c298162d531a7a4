"""The edits of a stroke made from afar, where the pointer passes many squares for each pixel."""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise

import numpy as np

from ..base.geometry import Box, Point, cells_on_line
from ..world.cells.cell_set import NO_CELLS, CellSet
from ..world.patterns.starts import current_area
from .session import Session

Path = Sequence[Point]


def draw_along(session: Session, paths: Sequence[Path], state: int, level: int) -> None:
    """An unbroken line, one square wide, as one edit.

    State 0 rubs out all that is within a dot of it, a dot being 2**level squares wide: a thinner eraser
    would seem to do nothing.
    """
    before = session.snapshot_for_edit()

    def on_grid(box: Box) -> Box | None:
        if before.rule.is_one_dimensional:
            return box.overlap(current_area(before.rule, before.grid))
        return before.grid.clip(box)

    def changed() -> CellSet | None:
        cells = before.cells
        for path in paths:
            if state:
                squares = _squares_along(path)
                room = squares.bounds and on_grid(squares.bounds)
                cells |= squares.inside(room).in_state(state) if room else NO_CELLS
            elif boxes := list(filter(None, map(on_grid, _swept(path, level)))):
                cells -= _under(cells.occupied, boxes)
        return None if cells == before.cells else cells

    label = "drawing" if state else "erasing"
    if (after := session.jobs.wait_for(f"Working on {label}", changed)) is not None:
        session.change_cells(label, lambda _: after)


def _squares_along(path: Path) -> CellSet:
    """What `cells_on_line` gives between each point and the next."""
    left, top = path[0]  # measured from here, the numbers are small however far out the stroke is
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


def _swept(path: Path, level: int) -> list[Box]:
    """Three dots by three round each dot on the way."""
    corners = [(x >> level, y >> level) for x, y in (path[0], *path)]
    dots = dict.fromkeys(dot for start, end in pairwise(corners) for dot in cells_on_line(start, end))
    return [Box(x - 1 << level, y - 1 << level, 3 << level, 3 << level) for x, y in dots]


def _under(cells: CellSet, boxes: Sequence[Box]) -> CellSet:
    """By halves, so that each box looks only at the cells near it."""
    near, half = cells.inside(reduce(Box.union, boxes)), len(boxes) // 2
    return _under(near, boxes[:half]) | _under(near, boxes[half:]) if half and near.population else near
