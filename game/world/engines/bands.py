"""Slices of boxes and bitmaps, so that no engine unpacks more than it needs to a byte a cell."""

from collections.abc import Callable

from ...base.geometry import Bitmap, Box
from ..cells.cell_set import NO_CELLS, CellSet

_CELLS_AT_ONCE = 1 << 20


def bands(box: Box) -> list[Box]:
    rows = max(8, _CELLS_AT_ONCE // box.width)
    return [Box(box.x, y, box.width, min(rows, box.bottom - y)) for y in range(box.y, box.bottom, rows)]


def clipped(bitmap: Bitmap, x: int, y: int, room: Box) -> tuple[Bitmap, slice, slice] | None:
    """What falls in the room of a bitmap put at (x, y), and the room's rows and columns under it."""
    box = Box(x, y, bitmap.shape[1], bitmap.shape[0])
    part = box.overlap(room)
    return None if part is None else (bitmap[part.within(box)], *part.within(room))


def cells_in(box: Box | None, read: Callable[[Box], Bitmap]) -> CellSet:
    """The box's cells, with their states."""
    if box is None:
        return NO_CELLS
    return CellSet.joined([CellSet.from_states(read(band), band.x, band.y) for band in bands(box)])
