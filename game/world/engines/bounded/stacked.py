"""The stacked layout, which holds a whole grid at 64 cells to a word.

The grid is cut into up to 64 horizontal strips, which are laid on top of each other: bit k of the word in row
r is the cell in row k·depth + r. All eight neighbours of a word's cells are then in the eight words round it.
Only the halo, a margin one word wide, needs a shift.
"""

from math import prod

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Bitmap, Box, Words
from ....base.grid import MAX_SIDE
from ...cells.blocks import Blocks, align_to_blocks, transpose_bits
from ...cells.cell_set import CellSet
from ...cells.density import Shades, cells_under, pixels_over, shades
from ...rules.circuit import Circuit
from ...rules.truth_table import TruthTable
from ..block_table import BlockLookup, is_slower_than_table
from ..kernel import Call, Kernel, word

Planner = Kernel | BlockLookup


def choose_planner(table: TruthTable, circuit: Circuit | None, shape: tuple[int, ...]) -> Planner:
    """Return the quicker way to step words of this shape: the circuit if it is short, or else the table."""
    if circuit and not is_slower_than_table(circuit):
        return Kernel(circuit, prod(shape))
    return BlockLookup(table, shape)


def plan_generation(
    planner: Planner, source: Words, target: Words, padded: Words | None = None
) -> list[Call]:
    """Return the calls that step `source` into `target`. Both have a halo, and the source's must be filled.

    `padded` may give the source as a flat array with a spare cache line at each end, which runs faster.
    """
    if isinstance(planner, BlockLookup):
        return planner.plan(source, target)
    row = source.shape[1]
    if padded is None:
        flat, out = source.ravel(), target.ravel()[row + 1 : -row - 1]
    else:
        flat, out = padded, target[1:-1].ravel()
    return planner.plan(flat[: -2 * row], flat[row:-row], flat[2 * row :], out)


def plan_strip_halo(words: Words) -> list[Call]:
    """Return the calls that give each strip's top and bottom rows their neighbours in the adjacent strips."""
    return [(np.left_shift, (words[-2], word(1), words[0])), (np.right_shift, (words[1], word(1), words[-1]))]


def bounds(words: Words) -> Box | None:
    """Return the box round the live cells, measured from the top left corner of the words."""
    columns = np.flatnonzero(np.bitwise_or.reduce(words, axis=0))
    if not len(columns):
        return None
    strips = np.arange(64, dtype=np.uint64)[:, None]
    rows = np.flatnonzero(np.bitwise_or.reduce(words, axis=1) >> strips & np.uint64(1))
    return Box.spanning((int(columns[0]), int(rows[0])), (int(columns[-1]), int(rows[-1])))


def to_blocks(words: Words, grid: Box) -> Blocks:
    frame, depth = align_to_blocks(grid), len(words)
    rows, columns = grid.slices_in(frame)
    octets = np.zeros((max(frame.height, rows.start + 64 * depth), frame.width // 8), np.uint8)
    strips = octets[rows.start :][: 64 * depth].reshape(8, 8, depth, -1)
    # One byte of each of eight neighbouring words is a block: eight columns of eight strips.
    plane = np.zeros((depth, frame.width), np.uint8)
    for byte in range(8):
        plane[:, columns] = words.view(np.uint8)[:, byte::8]
        transposed = transpose_bits(plane.view(np.uint64)).view(np.uint8)
        strips[byte] = transposed.reshape(depth, -1, 8).transpose(2, 0, 1)
    return Blocks.from_packed_rows(octets[: frame.height], frame)


def fill(words: Words, grid: Box, cells: CellSet) -> None:
    """Fill the words with cells that lie on the grid. This is the reverse of `to_blocks`."""
    frame, depth = align_to_blocks(grid), len(words)
    rows, columns = grid.slices_in(frame)
    octets = np.zeros((64 * depth, frame.width // 8), np.uint8)
    octets[: grid.height] = cells.as_blocks().packed_rows(frame)[rows]
    for byte, strips in enumerate(octets.reshape(8, 8, depth, -1)):
        blocks = np.stack(list(strips), axis=-1).view(np.uint64)
        transposed = transpose_bits(blocks).view(np.uint8).reshape(depth, -1)
        words.view(np.uint8)[:, byte::8] = transposed[:, columns]


def sample(words: Words, grid: Box, box: Box, step: int) -> Bitmap:
    """Return every `step`th row and column of a box."""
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
        # Each byte serves several rows, so it pays to put the bytes side by side.
        if part.height > 2 * len(words):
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


def read_zoomed_out(words: Words, grid: Box, box: Box, level: int) -> Shades:
    """Implement `World.read_zoomed_out` for level 1 or more, by sampling two columns of each pixel."""
    result = np.zeros((box.height, box.width), np.uint8)
    pixels = box.overlap(pixels_over(grid, level))
    if pixels is None:
        return result
    side = min(1 << level, MAX_SIDE)  # Larger pixels divide the grid in the same places.
    seen = cells_under(pixels, side.bit_length() - 1).moved(-grid.x, -grid.y)
    lefts = np.arange(seen.x, seen.right, side)
    rows = np.arange(seen.y, seen.bottom).reshape(-1, side)
    first, second = (
        words.take(np.clip(lefts + quarters * side // 4, 0, grid.width - 1), axis=1) for quarters in (1, 3)
    )
    counts = _count_live(first, rows, grid.height) + _count_live(second, rows, grid.height)
    if side > 2:
        merged = np.bitwise_or.reduceat(words[:, : seen.right], np.maximum(lefts, 0), axis=1)
        used = _count_live(merged, rows, grid.height) > 0
    else:
        used = counts > 0
    table = shades(np.arange(2 * side + 1) * (side // 2), level)
    np.maximum(table.take(counts), used, out=result[pixels.slices_in(box)])
    return result


def _count_live(words: Words, rows: NDArray[np.int64], height: int) -> NDArray[np.unsignedinteger]:
    """Count the live cells for each group of rows and each column of the words."""
    strips, depths = np.divmod(np.clip(rows, 0, height - 1), len(words))
    planes = np.ascontiguousarray(words.view(np.uint8).reshape(*words.shape, 8).transpose(2, 0, 1))
    octets = planes[strips >> 3, depths]
    octets &= np.where((rows >= 0) & (rows < height), 1 << (strips & 7), 0).astype(np.uint8)[..., None]
    alive = (octets != 0).view(np.uint8)
    counts: NDArray[np.unsignedinteger] = alive.sum(axis=1, dtype=np.min_scalar_type(2 * rows.shape[1]))
    return counts
