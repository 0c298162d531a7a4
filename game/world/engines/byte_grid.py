"""Helpers for arrays that hold a byte for each cell.

Large boxes are handled in bands of rows, so that no engine unpacks much at once.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base.geometry import Bitmap, Box
from ...base.grid import MAX_SIDE
from ..cells.cell_set import NO_CELLS, CellSet
from ..cells.density import Shades, cells_under, pixels_over, shades

_CELLS_AT_ONCE = 1 << 20


def bands(box: Box) -> list[Box]:
    """Cut a box into horizontal bands of about a million cells."""
    rows = max(8, _CELLS_AT_ONCE // box.width)
    return [Box(box.x, y, box.width, min(rows, box.bottom - y)) for y in range(box.y, box.bottom, rows)]


def clipped(bitmap: Bitmap, x: int, y: int, area: Box) -> tuple[Bitmap, slice, slice] | None:
    """Put a bitmap at (x, y), and return its part inside `area`, with the rows and columns that it covers."""
    box = Box(x, y, bitmap.shape[1], bitmap.shape[0])
    part = box.overlap(area)
    return None if part is None else (bitmap[part.slices_in(box)], *part.slices_in(area))


def cells_in(box: Box | None, read: Callable[[Box], Bitmap]) -> CellSet:
    """Return the cells in the box, with their states."""
    if box is None:
        return NO_CELLS
    return CellSet.joined([CellSet.from_states(read(band), band.x, band.y) for band in bands(box)])


def count(states: Bitmap) -> int:
    return int(np.count_nonzero(states != 0))  # Counting booleans is several times quicker.


def bounds(cells: NDArray[Any]) -> Box | None:
    """Return the box round all that is not 0. It works in from each side, so a full array is quick."""
    if (top := _empty_rows(cells)) == len(cells):
        return None
    rows = cells[top : len(cells) - _empty_rows(cells[::-1])]
    left = _empty_rows(rows.T)
    return Box(left, top, rows.shape[1] - left - _empty_rows(rows.T[::-1]), len(rows))


def _empty_rows(cells: NDArray[Any]) -> int:
    """Count the empty rows at the top."""
    start, size = 0, 32
    while start < len(cells):
        if len(used := cells[start : start + size].max(axis=1).nonzero()[0]):
            return start + int(used[0])
        start, size = start + size, 2 * size
    return len(cells)


def read_zoomed_out(read: Callable[[Box], Bitmap], used: Box | None, box: Box, level: int) -> Shades:
    """Implement `World.read_zoomed_out` for a grid whose cells all lie in the box `used`."""
    result = np.zeros((box.height, box.width), np.uint8)
    if used is None or (pixels := box.overlap(pixels_over(used, level))) is None:
        return result
    side = min(1 << level, MAX_SIDE)  # No grid is larger, so a larger pixel would cover no more cells.
    has_small_pixels = side <= 64
    rows = max(1, (1 << 19) // (pixels.width * side * side)) if has_small_pixels else 1
    for y in range(pixels.y, pixels.bottom, rows):
        band = Box(pixels.x, y, pixels.width, min(rows, pixels.bottom - y))
        seen = cells_under(band, side.bit_length() - 1)
        if has_small_pixels:
            result[band.slices_in(box)] = shades_of_counts(counts_per_pixel(read(seen), side), level)
            continue
        columns = np.zeros(seen.width, np.int64)
        for part in bands(seen.overlap(used) or seen):
            columns[part.slices_in(seen)[1]] += (read(part) != 0).sum(axis=0, dtype=np.uint16)
        result[band.slices_in(box)] = shades(columns.reshape(-1, side).sum(axis=1), level)
    return result


def counts_per_pixel(states: Bitmap, side: int) -> NDArray[np.unsignedinteger[Any]]:
    """Count the cells that are not empty in each square of `side` cells a side, over the last two axes."""
    *others, height, width = states.shape
    used = (states != 0).view(np.uint8).reshape(*others, height // side, side, width)
    rows = used.sum(axis=-2, dtype=np.uint8).astype(np.min_scalar_type(side * side), copy=False)
    counts: NDArray[np.unsignedinteger[Any]] = reduce(np.add, (rows[..., x::side] for x in range(side)))
    return counts


def shades_of_counts(counts: NDArray[np.unsignedinteger[Any]], level: int) -> Shades:
    """Return the same as `shades`, but more quickly at low levels, where integers are enough."""
    if level <= 3:
        return (counts * np.uint16(254) >> np.uint16(2 * level)).astype(np.uint8) + (counts > 0)
    return shades(counts, level)
