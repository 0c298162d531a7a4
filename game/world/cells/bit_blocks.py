"""Arrays of 8×8 blocks of cells, in which cell (x, y) is bit 8·y + x of a word."""

import numpy as np
from numpy.typing import NDArray

from ...base.geometry import Box, Words

PackedRows = NDArray[np.uint8]  # indexed [y, x // 8], with cell x in bit x % 8

_DIAGONAL_SWAPS = ((7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0x0000_0000_F0F0_F0F0))
_SIDEWAYS_SWAPS = ((1, 0x5555_5555_5555_5555), (2, 0x3333_3333_3333_3333), (4, 0x0F0F_0F0F_0F0F_0F0F))


def transpose_bits(blocks: Words) -> Words:
    return _swapped(blocks, _DIAGONAL_SWAPS)


def mirror_bits(blocks: Words) -> Words:
    return _swapped(blocks, _SIDEWAYS_SWAPS)


def align_to_blocks(box: Box) -> Box:
    """The box, grown until its edges lie between blocks."""
    x, y = box.x & ~7, box.y & ~7
    return Box(x, y, (box.right + 7 & ~7) - x, (box.bottom + 7 & ~7) - y)


def _swapped(blocks: Words, swaps: tuple[tuple[int, int], ...]) -> Words:
    """Each mask's bits change places with those so far above them."""
    result = blocks.copy()
    for distance, mask in swaps:
        differing = result >> np.uint64(distance)
        differing ^= result
        differing &= np.uint64(mask)
        result ^= differing
        differing <<= np.uint64(distance)
        result ^= differing
    return result
