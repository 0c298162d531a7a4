"""Whole-grid work on a bounded world's words, where bit k of row r is the grid's row k·depth + r."""

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Bitmap, Box, Words
from ....base.grid import MAX_SIDE
from ...cells.blocks import Blocks, align_to_blocks, transpose_bits
from ...cells.cell_set import CellSet
from ...cells.density import Shades, cells_under, pixels_over, shades


def gathered(words: Words, grid: Box) -> Blocks:
    frame, depth = align_to_blocks(grid), len(words)
    rows, columns = grid.slices_in(frame)
    octets = np.zeros((max(frame.height, rows.start + 64 * depth), frame.width // 8), np.uint8)
    strips = octets[rows.start :][: 64 * depth].reshape(8, 8, depth, -1)
    # One byte of each of eight neighbouring words is a block: eight columns of eight strips.
    plane = np.zeros((depth, frame.width), np.uint8)
    for byte in range(8):
        plane[:, columns] = words.view(np.uint8)[:, byte::8]
        turned = transpose_bits(plane.view(np.uint64)).view(np.uint8)
        strips[byte] = turned.reshape(depth, -1, 8).transpose(2, 0, 1)
    return Blocks.from_packed_rows(octets[: frame.height], frame)


def fill(words: Words, grid: Box, cells: CellSet) -> None:
    """The reverse of `gathered`. The cells lie on the grid."""
    frame, depth = align_to_blocks(grid), len(words)
    rows, columns = grid.slices_in(frame)
    octets = np.zeros((64 * depth, frame.width // 8), np.uint8)
    octets[: grid.height] = cells.as_blocks().packed_rows(frame)[rows]
    for byte, strips in enumerate(octets.reshape(8, 8, depth, -1)):
        blocks = np.stack(list(strips), axis=-1).view(np.uint64)
        words.view(np.uint8)[:, byte::8] = (
            transpose_bits(blocks).view(np.uint8).reshape(depth, -1)[:, columns]
        )


def sample(words: Words, grid: Box, box: Box, step: int) -> Bitmap:
    """Every `step`th row and column of a box."""
    ys, xs = np.arange(box.y, box.bottom, step) - grid.y, np.arange(box.x, box.right, step) - grid.x
    strips, depths = np.divmod(ys.clip(0, grid.height - 1), len(words))
    columns = words.take(xs, axis=1, mode="clip") * ((xs >= 0) & (xs < grid.width))
    octets = columns.view(np.uint8).reshape(*columns.shape, 8)[depths, :, strips >> 3]
    is_on_grid = ((ys >= 0) & (ys < grid.height)).view(np.uint8)
    bitmap: Bitmap = octets >> (strips & 7).astype(np.uint8)[:, None] & is_on_grid[:, None]
    return bitmap


def read(words: Words, grid: Box, box: Box) -> Bitmap:
    bitmap = np.zeros((box.height, box.width), np.uint8)
    if part := box.overlap(grid):
        rows, columns = part.slices_in(grid)
        strips, depths = np.divmod(np.arange(rows.start, rows.stop), len(words))
        octets = words.view(np.uint8).reshape(*words.shape, 8)
        bits = (strips & 7).astype(np.uint8)[:, None]
        if part.height > 2 * len(words):  # each byte serves several rows, so it pays to set them side by side
            first, last = int(strips[0]) >> 3, int(strips[-1]) >> 3
            planes = np.ascontiguousarray(octets[:, columns, first : last + 1].transpose(2, 0, 1))
            found = planes[(strips >> 3) - first, depths]
        else:
            found = octets[depths, columns, strips >> 3]
        found &= np.uint8(1) << bits
        np.not_equal(found, 0, out=bitmap[part.slices_in(box)].view(bool))
    return bitmap


def write(words: Words, rows: slice, columns: slice, source: Bitmap) -> None:
    depth = len(words)
    for strip in range(rows.start // depth, (rows.stop - 1) // depth + 1):
        top = strip * depth
        first, last = max(rows.start, top), min(rows.stop, top + depth)
        part = words[first - top : last - top, columns]
        part &= ~np.uint64(1 << strip)
        part |= source[first - rows.start : last - rows.start].astype(np.uint64) << np.uint64(strip)


def coarse(words: Words, grid: Box, box: Box, level: int) -> Shades:
    """Emptiness comes from every column, and density from two in each square. The level is 1 or more."""
    result = np.zeros((box.height, box.width), np.uint8)
    pixels = box.overlap(pixels_over(grid, level))
    if pixels is None:
        return result
    side = min(1 << level, MAX_SIDE)  # larger squares divide the grid in the same places
    seen = cells_under(pixels, side.bit_length() - 1).moved(-grid.x, -grid.y)
    lefts = np.arange(seen.x, seen.right, side)
    rows = np.arange(seen.y, seen.bottom).reshape(-1, side)
    first, second = (
        words.take(np.clip(lefts + quarters * side // 4, 0, grid.width - 1), axis=1) for quarters in (1, 3)
    )
    counts = _live_rows(first, rows, grid.height) + _live_rows(second, rows, grid.height)
    if side > 2:
        merged = np.bitwise_or.reduceat(words[:, : seen.right], np.maximum(lefts, 0), axis=1)
        used = _live_rows(merged, rows, grid.height) > 0
    else:
        used = counts > 0
    table = shades(np.arange(2 * side + 1) * (side // 2), level)
    np.maximum(table.take(counts), used, out=result[pixels.slices_in(box)])
    return result


def _live_rows(words: Words, rows: NDArray[np.int64], height: int) -> NDArray[np.unsignedinteger]:
    """For each group of rows, and each column of the words: how many cells are alive."""
    strips, depths = np.divmod(np.clip(rows, 0, height - 1), len(words))
    planes = np.ascontiguousarray(words.view(np.uint8).reshape(*words.shape, 8).transpose(2, 0, 1))
    octets = planes[strips >> 3, depths]
    octets &= np.where((rows >= 0) & (rows < height), 1 << (strips & 7), 0).astype(np.uint8)[..., None]
    alive = (octets != 0).view(np.uint8)
    counts: NDArray[np.unsignedinteger] = alive.sum(axis=1, dtype=np.min_scalar_type(2 * rows.shape[1]))
    return counts
