"""Surrounds a bounded world's words with their neighbours beyond each strip and each edge."""

import numpy as np

from ....base.geometry import Coordinates, Words
from ....base.grid import Edge, Grid
from ..kernel import Call, word


def plan_halo(words: Words, grid: Grid) -> list[Call]:
    """For one plane of bits, contiguous and a word larger than the grid all round. Each plane has its own."""
    wraps, is_gathered = grid.edge is Edge.WRAPS, not grid.is_usual
    sides, depth = words[1:-1, :: grid.width + 1], len(words) - 2
    calls: list[Call] = [(sides.fill, (0,))]
    if wraps:
        calls = [(np.copyto, (sides, words[1:-1, grid.width : 0 : 1 - grid.width]))]
    elif is_gathered:
        ys = np.arange(-(-grid.height // depth) * depth).reshape(-1, depth, 1)
        bits, calls = _gather(words, grid, np.array([-1, grid.width]), ys, ys // depth)
        calls.append((np.bitwise_or.reduce, (bits, 0, None, sides)))
    calls += [
        (np.left_shift, (words[-2], word(1), words[0])),
        (np.right_shift, (words[1], word(1), words[-1])),
    ]

    # The grid may end inside a strip. Whatever is born past its last row is overwritten or ignored.
    strip, row = divmod(grid.height - 1, depth)
    last_row, row_past_last = words[row + 1], words[row + 2]
    if grid.height % 64:
        calls.append((np.bitwise_and, (row_past_last, ~word(1 << strip), row_past_last)))
    if wraps:
        calls += _copy_bit(last_row, strip, words[0], 0) + _copy_bit(words[1], 0, row_past_last, strip)
    elif is_gathered:
        xs, ys = np.arange(-1, grid.width + 1), np.array([[-1], [grid.height]])
        bits, gathering = _gather(words, grid, xs, ys, np.array([[0], [strip]]))
        ends = zip((words[0], row_past_last), bits, strict=True)
        calls += [*gathering, *((np.bitwise_or, (end, its_bits, end)) for end, its_bits in ends)]
    return calls


def _gather(
    words: Words, grid: Grid, xs: Coordinates, ys: Coordinates, to_bit: Coordinates
) -> tuple[Words, list[Call]]:
    """A word for each place, counted from the grid's corner, and calls that put its cell in one bit of it."""
    left, top = -(grid.width // 2), -(grid.height // 2)
    xs, ys = grid.wrap_coordinates(*np.broadcast_arrays(xs + left, ys + top))
    strips, rows = np.divmod(ys - top, len(words) - 2)
    bits = np.zeros(xs.shape, np.uint64)
    return bits, [
        (words.ravel().take, ((rows + 1) * words.shape[1] + xs - left + 1, None, bits, "clip")),
        (np.right_shift, (bits, strips.astype(np.uint64), bits)),
        (np.bitwise_and, (bits, word(1), bits)),
        (np.left_shift, (bits, np.broadcast_to(to_bit, xs.shape).astype(np.uint64), bits)),
    ]


def _copy_bit(source: Words, source_bit: int, target: Words, target_bit: int) -> list[Call]:
    """Calls that copy one bit of each word to a bit that is clear."""
    moved = np.zeros_like(source)
    shift = np.left_shift if target_bit > source_bit else np.right_shift
    distance = abs(target_bit - source_bit)
    calls: list[Call] = [(shift, (source, word(distance), moved))]
    if distance < 63:
        calls.append((np.bitwise_and, (moved, word(1 << target_bit), moved)))
    return [*calls, (np.bitwise_or, (target, moved, target))]
