"""Cells stored as 8×8 blocks of bits: compact for a dense soup and for cells far apart alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...base.errors import LifeglowError
from ...base.geometry import Bitmap, Box, Coordinates, Point, Words, reframed
from .density import Shades, cells_under, shades

PackedRows = NDArray[np.uint8]  # It is indexed [y, x // 8], with cell x in bit x % 8.

_DIAGONAL_SWAPS = ((7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0x0000_0000_F0F0_F0F0))
_SIDEWAYS_SWAPS = ((1, 0x5555_5555_5555_5555), (2, 0x3333_3333_3333_3333), (4, 0x0F0F_0F0F_0F0F_0F0F))


def transpose_bits(blocks: Words) -> Words:
    return _swap_bits(blocks, _DIAGONAL_SWAPS)


def mirror_bits(blocks: Words) -> Words:
    return _swap_bits(blocks, _SIDEWAYS_SWAPS)


def align_to_blocks(box: Box) -> Box:
    """Return the box, grown until its edges lie between blocks."""
    x, y = box.x & ~7, box.y & ~7
    return Box(x, y, (box.right + 7 & ~7) - x, (box.bottom + 7 & ~7) - y)


def _swap_bits(blocks: Words, swaps: tuple[tuple[int, int], ...]) -> Words:
    """For each distance and mask, swap the masked bits with those that distance above them."""
    result = blocks.copy()
    for distance, mask in swaps:
        differing = result >> np.uint64(distance)
        differing ^= result
        differing &= np.uint64(mask)
        result ^= differing
        differing <<= np.uint64(distance)
        result ^= differing
    return result


BitOperation = Callable[[Any, Any], Any]  # It takes integers or arrays, and 0 and 0 must give 0.

_EVERY_ROW = 0x0101_0101_0101_0101
# Item n of each array masks the first n columns, or rows, of a block.
_COLUMNS_BEFORE = np.array([((1 << n) - 1) * _EVERY_ROW for n in range(9)], np.uint64)
_ROWS_BEFORE = np.array([(1 << 8 * n) - 1 for n in range(9)], np.uint64)
_MAX_COORDINATE = 1 << 62
_ADDRESSABLE_AREA = Box.centred(2 * _MAX_COORDINATE, 2 * _MAX_COORDINATE)


@dataclass(frozen=True, eq=False)
class Blocks:
    """An immutable set of live cells, as parallel arrays with an item for each 8×8 block.

    Block i covers x from 8·columns[i] and y from 8·rows[i]. Its cell (x, y) is bit 8·y + x of bits[i]. Blocks
    are in reading order, and none is empty or repeated, so equal sets have equal arrays.
    """

    columns: Coordinates
    rows: Coordinates
    bits: Words

    @classmethod
    def from_blocks(cls, columns: Coordinates, rows: Coordinates, bits: Words) -> Blocks:
        """Build from blocks in any order, merging those at the same position."""
        kept = np.flatnonzero(bits)
        order = kept[np.lexsort((columns[kept], rows[kept]))]
        columns, rows, bits = columns[order], rows[order], bits[order]
        firsts = np.flatnonzero(_is_first_at_position(columns, rows))
        return cls(columns[firsts], rows[firsts], np.bitwise_or.reduceat(bits, firsts))

    @classmethod
    def from_coordinates(cls, xs: ArrayLike, ys: ArrayLike) -> Blocks:
        x, y = np.asarray(xs, np.int64), np.asarray(ys, np.int64)
        return cls.from_blocks(x >> 3, y >> 3, np.uint64(1) << ((y & 7) * 8 + (x & 7)).astype(np.uint64))

    @classmethod
    def from_points(cls, points: Iterable[Point]) -> Blocks:
        pairs = np.array(list(points), np.int64).reshape(-1, 2)
        return cls.from_coordinates(pairs[:, 0], pairs[:, 1])

    @classmethod
    def from_bitmap(cls, bitmap: Bitmap, x: int = 0, y: int = 0) -> Blocks:
        """Build from an array whose top left cell is (x, y)."""
        box = Box(x, y, bitmap.shape[1], bitmap.shape[0])
        frame = align_to_blocks(box)
        return cls.from_packed_rows(np.packbits(reframed(bitmap, box, frame), bitorder="little"), frame)

    @classmethod
    def from_packed_rows(cls, packed: PackedRows, frame: Box) -> Blocks:
        """Build from the packed rows of a frame that is aligned to blocks."""
        row_bytes = packed.reshape(frame.height // 8, 8, frame.width // 8)
        blocks = np.stack([row_bytes[:, y] for y in range(8)], axis=-1).view(np.uint64)[..., 0]
        used = blocks != 0
        rows, columns = np.nonzero(used)
        return cls(columns + frame.x // 8, rows + frame.y // 8, blocks[used])

    @classmethod
    def joined(cls, parts: Sequence[Blocks]) -> Blocks:
        parts = [NO_BLOCKS, *parts]
        return cls.from_blocks(
            np.concatenate([part.columns for part in parts]),
            np.concatenate([part.rows for part in parts]),
            np.concatenate([part.bits for part in parts]),
        )

    @cached_property
    def population(self) -> int:
        return int(np.bitwise_count(self.bits).sum())

    @cached_property
    def bounds(self) -> Box | None:
        if not len(self.bits):
            return None
        left, right = _extent(self.columns, self.bits, _COLUMNS_BEFORE)
        top, bottom = _extent(self.rows, self.bits, _ROWS_BEFORE)
        return Box(left, top, right - left, bottom - top)

    @property
    def nbytes(self) -> int:
        return self.columns.nbytes + self.rows.nbytes + self.bits.nbytes

    def coordinates(self) -> tuple[Coordinates, Coordinates]:
        """Return the x and the y of every live cell, block by block."""
        found = np.flatnonzero(np.unpackbits(self.bits.view(np.uint8), bitorder="little").view(bool))
        block = found >> 6
        return self.columns[block] * 8 + (found & 7), self.rows[block] * 8 + (found >> 3 & 7)

    def membership_in(self, subset: Blocks) -> Bitmap:
        """Return 1 for each cell that is in the subset and 0 for the rest, in the order of `coordinates`."""
        theirs = self._paired_with(subset)[2][1]
        own, both = (np.unpackbits(bits.view(np.uint8), bitorder="little") for bits in (self.bits, theirs))
        shared: Bitmap = both[own.view(bool)]
        return shared

    def points(self) -> set[Point]:
        xs, ys = self.coordinates()
        return set(zip(xs.tolist(), ys.tolist(), strict=True))

    def packed_rows(self, frame: Box) -> PackedRows:
        """Return the packed rows of a frame that is aligned to blocks."""
        blocks = np.zeros((frame.height // 8, frame.width // 8, 1), np.uint64)
        indices = self._touching(frame)
        if len(indices):
            rows, columns = self.rows[indices] - frame.y // 8, self.columns[indices] - frame.x // 8
            blocks[rows, columns, 0] = self.bits[indices]
        return blocks.view(np.uint8).transpose(0, 2, 1).reshape(frame.height, frame.width // 8)

    def read(self, box: Box) -> Bitmap:
        frame = align_to_blocks(box)
        bitmap = np.unpackbits(self.packed_rows(frame).ravel(), bitorder="little")
        return bitmap.reshape(frame.height, frame.width)[box.slices_in(frame)]

    def read_zoomed_out(self, box: Box, level: int) -> Shades:
        """Return the density of each pixel in the box, where a pixel is 2^level cells a side."""
        if level < 3:
            side, bitmap = 1 << level, self.read(cells_under(box, level))
            rows = bitmap.reshape(box.height, side, box.width * side).sum(axis=1, dtype=np.uint8)
            counts: Bitmap = reduce(np.add, (rows[:, x::side] for x in range(side)))
            return shades(np.arange(side * side + 1), level)[counts]
        indices, shift = self._touching(cells_under(box, level)), min(level - 3, 63)
        if not len(indices):
            return np.zeros((box.height, box.width), np.uint8)
        ys, xs = (self.rows[indices] >> shift) - box.y, (self.columns[indices] >> shift) - box.x
        totals = np.bincount(ys * box.width + xs, np.bitwise_count(self.bits[indices]), box.area)
        return shades(totals, level).reshape(box.height, box.width)

    def can_move(self, dx: int, dy: int) -> bool:
        """Return whether the cells would stay within what numpy's integers can hold."""
        return self.bounds is None or _ADDRESSABLE_AREA.covers(self.bounds.moved(dx, dy))

    def moved(self, dx: int, dy: int) -> Blocks:
        if self.bounds is None:
            return self
        if not self.can_move(dx, dy):
            raise LifeglowError("That is too far from the centre to hold a pattern square by square.")
        (across, right), (down, lower) = divmod(dx, 8), divmod(dy, 8)
        columns, rows = self.columns + across, self.rows + down
        if right == lower == 0:
            return Blocks(columns, rows, self.bits)
        stays = self.bits & _COLUMNS_BEFORE[8 - right]
        halves = (stays << np.uint64(right), (self.bits ^ stays) >> np.uint64(8 - right))
        upper = [half << np.uint64(8 * lower) for half in halves]
        spilled = [half >> np.uint64(64 - 8 * lower) for half in halves]  # In numpy, a shift by 64 gives 0.
        return Blocks.from_blocks(
            np.concatenate([columns, columns + 1] * 2),
            np.concatenate([rows, rows, rows + 1, rows + 1]),
            np.concatenate(upper + spilled),
        )

    def inside(self, box: Box) -> Blocks:
        return self._with_bits(self.bits & self._mask(box))

    def without(self, box: Box) -> Blocks:
        return self._with_bits(self.bits & ~self._mask(box))

    def chosen(self, flags: NDArray[np.bool_]) -> Blocks:
        """Return the blocks whose flag is set, given one flag for each block."""
        kept = flags.nonzero()[0]
        return Blocks(self.columns[kept], self.rows[kept], self.bits[kept])

    def transposed(self) -> Blocks:
        return Blocks.from_blocks(self.rows, self.columns, transpose_bits(self.bits))

    def mirrored(self) -> Blocks:
        return Blocks.from_blocks(~self.columns, self.rows, mirror_bits(self.bits))

    def combined(self, other: Blocks, operation: BitOperation) -> Blocks:
        columns, rows, pairs = self._paired_with(other)
        return Blocks(columns, rows, pairs[0])._with_bits(operation(*pairs))

    def _paired_with(self, other: Blocks) -> tuple[Coordinates, Coordinates, Words]:
        """Return the columns and rows where either set has a block, and the bits of both sets there."""
        columns, rows = np.concatenate([self.columns, other.columns]), np.concatenate([self.rows, other.rows])
        order = np.lexsort((columns, rows))
        columns, rows = columns[order], rows[order]
        is_first = _is_first_at_position(columns, rows)
        pairs = np.zeros((2, np.count_nonzero(is_first)), np.uint64)
        sides = (order >= len(self.bits)).view(np.uint8)
        pairs[sides, np.cumsum(is_first) - 1] = np.concatenate([self.bits, other.bits])[order]
        return columns[is_first], rows[is_first], pairs

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Blocks)
            and np.array_equal(self.bits, other.bits)
            and np.array_equal(self.columns, other.columns)
            and np.array_equal(self.rows, other.rows)
        )

    def _with_bits(self, bits: Words) -> Blocks:
        kept = np.flatnonzero(bits)
        return Blocks(self.columns[kept], self.rows[kept], bits[kept])

    def _touching(self, box: Box) -> Coordinates:
        """Return the indices of the blocks that overlap the box."""
        left, top, right, bottom = _clamped_edges(box)
        first, last = np.searchsorted(self.rows, [top >> 3, (bottom + 7) >> 3])
        columns = self.columns[first:last]
        return np.flatnonzero((columns >= left >> 3) & (columns < (right + 7) >> 3)) + int(first)

    def _mask(self, box: Box) -> Words:
        """Return, for each block, the bits that lie in the box."""
        left, top, right, bottom = _clamped_edges(box)
        x, y = self.columns * 8, self.rows * 8
        across = _COLUMNS_BEFORE[np.clip(right - x, 0, 8)] ^ _COLUMNS_BEFORE[np.clip(left - x, 0, 8)]
        down = _ROWS_BEFORE[np.clip(bottom - y, 0, 8)] ^ _ROWS_BEFORE[np.clip(top - y, 0, 8)]
        mask: Words = across & down
        return mask


NO_BLOCKS = Blocks(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.uint64))


def _is_first_at_position(columns: Coordinates, rows: Coordinates) -> NDArray[np.bool_]:
    """Return whether each block is the first at its position. The blocks must be in reading order."""
    is_first = np.ones(len(rows), bool)
    is_first[1:] = (columns[1:] != columns[:-1]) | (rows[1:] != rows[:-1])
    return is_first


def _clamped_edges(box: Box) -> list[int]:
    """Return left, top, right and bottom, clamped to what numpy's integers can hold."""
    edges = box.x, box.y, box.right, box.bottom
    return [max(-_MAX_COORDINATE, min(_MAX_COORDINATE, edge)) for edge in edges]


def _extent(positions: Coordinates, bits: Words, lines_before: Words) -> tuple[int, int]:
    """Return, along one axis, the first line with a live cell and the line after the last."""
    low, high = int(positions.min()), int(positions.max())
    first, last = np.bitwise_or.reduce(bits[positions == low]), np.bitwise_or.reduce(bits[positions == high])
    empty_lines = int(np.count_nonzero((lines_before[1:] & first) == 0))
    used_lines = int(np.count_nonzero(~lines_before & last))
    return low * 8 + empty_lines, high * 8 + used_lines
