"""Converts between tiles and the other forms of cells: blocks, bitmaps and zoomed-out pictures."""

from collections.abc import Callable
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Bitmap, Box, Coordinates, Words
from ...cells.blocks import Blocks
from ...cells.density import Shades, cells_under, shades
from .. import sparse_plane
from ..byte_grid import shades_of_counts
from .store import SIDE, Flags, Slots, TileStore

_BLOCKS_PER_SIDE = SIDE // 8
_EVERY_BYTE = 0x0101_0101_0101_0101
_TILES_AT_ONCE = 512


def bounds(store: TileStore, parity: int) -> Box | None:
    used = np.flatnonzero(store.counts(parity))

    def overlay(chosen: Flags) -> Bitmap:
        return _unpack(np.bitwise_or.reduce(store.current(used[chosen], parity))).reshape(SIDE, SIDE)

    return sparse_plane.bounds(store.columns[used], store.rows[used], overlay)


def read(store: TileStore, parity: int, box: Box) -> Bitmap:
    slots = store.touching(box)
    tiles = _unpack(store.current(slots, parity))
    return sparse_plane.mosaic(box, store.columns[slots], store.rows[slots], tiles)


def read_zoomed_out(store: TileStore, parity: int, box: Box, level: int) -> Shades:
    """Implement `World.read_zoomed_out` for level 1 or more."""
    slots = store.touching(cells_under(box, level))
    if not len(slots):
        return np.zeros((box.height, box.width), np.uint8)
    if level > 3:
        return _shades_from_blocks(store, parity, slots, box, level)
    counts = (_pixel_counts(store.current(part, parity), level) for part in _batches(slots))
    tiles = np.concatenate([shades_of_counts(part, level) for part in counts])
    return sparse_plane.mosaic(box, store.columns[slots], store.rows[slots], tiles[..., : SIDE >> level])


def to_blocks(store: TileStore, parity: int) -> Blocks:
    return blocks_of(store, np.flatnonzero(store.counts(parity)), lambda part: store.current(part, parity))


def blocks_of(store: TileStore, slots: Slots, pages_of: Callable[[Slots], Words]) -> Blocks:
    """Return the cells of these tiles, given a function that returns a page for each of some of them."""
    slots = slots[np.lexsort((store.columns[slots], store.rows[slots]))]
    rows = store.rows[slots]
    # Reading order runs through the top blocks of a whole row of tiles, then through the next blocks down.
    firsts, lasts = np.searchsorted(rows, rows), np.searchsorted(rows, rows, "right")
    steps = np.arange(_BLOCKS_PER_SIDE)
    top_blocks = np.arange(len(slots)) + firsts * (_BLOCKS_PER_SIDE - 1)
    indices = top_blocks[:, None] + (lasts - firsts)[:, None] * steps
    bits = np.empty((indices.size, _BLOCKS_PER_SIDE), np.uint64)
    for part, where in zip(_batches(slots), _batches(indices), strict=True):
        blocks = _transpose_bytes(pages_of(part)).reshape(-1, _BLOCKS_PER_SIDE, 8)
        bits[where] = blocks[..., :_BLOCKS_PER_SIDE]
    lefts, tops = np.empty((2, indices.size), np.int64)
    lefts[indices] = store.columns[slots, None] * _BLOCKS_PER_SIDE
    tops[indices] = rows[:, None] * _BLOCKS_PER_SIDE + steps
    used = bits != 0
    return Blocks((lefts[:, None] + steps)[used], tops.repeat(_BLOCKS_PER_SIDE)[used.ravel()], bits[used])


def from_blocks(store: TileStore, cells: Blocks) -> tuple[Slots, Words]:
    """Add the tiles that the cells lie on. Return their slots, and a page of the cells for each."""
    columns, rows = cells.columns // _BLOCKS_PER_SIDE, cells.rows // _BLOCKS_PER_SIDE
    starts = np.ones(len(columns), bool)
    starts[1:] = (columns[1:] != columns[:-1]) | (rows[1:] != rows[:-1])
    # They are added a few at a time, because adding holds the interpreter lock and so stalls the window.
    added = [store.slots_for(columns[part], rows[part]) for part in _batches(np.flatnonzero(starts))]
    slots, run_tiles = np.unique(np.concatenate([np.zeros(0, np.int64), *added]), return_inverse=True)
    blocks = np.zeros((len(slots), SIDE), np.uint64)
    inside = (cells.rows - rows * _BLOCKS_PER_SIDE) * 8 + cells.columns - columns * _BLOCKS_PER_SIDE
    blocks.ravel()[run_tiles[np.cumsum(starts) - 1] * SIDE + inside] = cells.bits
    return slots, _transpose_bytes(blocks)


def box_masks(store: TileStore, slots: Slots, box: Box) -> Words:
    """Return, for each tile, a page that marks its cells that lie in the box."""
    x, y = store.columns[slots, None] * SIDE - box.x, store.rows[slots, None] * SIDE - box.y + np.arange(SIDE)
    first, last = (np.uint64(1) << np.clip(edge - x, 0, SIDE).astype(np.uint64) for edge in (0, box.width))
    masks: Words = (last - first) * ((y >= 0) & (y < box.height))
    return masks


def unpack_words(pages: Words) -> Bitmap:
    """Return a byte for each bit, indexed [page, y, x]. x runs past the tile, to the end of the word."""
    return np.unpackbits(pages.view(np.uint8), bitorder="little").reshape(-1, SIDE, 64)


def _batches(slots: Slots) -> list[Slots]:
    return [slots[start : start + _TILES_AT_ONCE] for start in range(0, len(slots), _TILES_AT_ONCE)]


def _transpose_bytes(words: Words) -> Words:
    """Turn eight rows into eight blocks side by side, or the reverse."""
    octets = words.view(np.uint8).reshape(-1, 8, 8)
    transposed = np.empty_like(octets)
    for index in range(8):
        transposed[:, :, index] = octets[:, index]
    return transposed.view(np.uint64).reshape(words.shape)


def _pixel_counts(pages: Words, level: int) -> NDArray[np.uint8]:
    """Count the live cells in each pixel of 2, 4 or 8 cells a side, as [tile, y, x]. x runs past the tile."""
    side, words = 1 << level, pages.ravel()
    words = words - (words >> 1 & 0x55 * _EVERY_BYTE)
    if level > 1:
        words = (words & 0x33 * _EVERY_BYTE) + (words >> 2 & 0x33 * _EVERY_BYTE)
    if level > 2:
        words += words >> 4
    counts = np.empty((len(words) // side * 8, 8 // side), np.uint8)
    for field in range(8 // side):
        fields = words >> side * field & (3 if level == 1 else 15) * _EVERY_BYTE
        counts[:, field] = reduce(np.add, (fields[row::side] for row in range(side))).view(np.uint8)
    return counts.reshape(len(pages), SIDE // side, 64 // side)


def _unpack(pages: Words) -> Bitmap:
    return unpack_words(pages)[..., :SIDE]


def _shades_from_blocks(store: TileStore, parity: int, slots: Slots, box: Box, level: int) -> Shades:
    """Shade pixels larger than a block. A tile inside one pixel is counted whole, and others by block."""
    shift, steps = min(level - 3, 63), np.arange(_BLOCKS_PER_SIDE)
    xs: Coordinates = (store.columns[slots, None] * _BLOCKS_PER_SIDE + steps >> shift) - box.x
    ys: Coordinates = (store.rows[slots, None] * _BLOCKS_PER_SIDE + steps >> shift) - box.y
    frame = Box.spanning((int(xs.min()), int(ys.min())), (int(xs.max()), int(ys.max())))
    xs, ys = xs - frame.x, (ys - frame.y) * frame.width
    whole = (xs[:, 0] == xs[:, -1]) & (ys[:, 0] == ys[:, -1])
    totals = np.zeros(frame.area, np.int64)
    np.add.at(totals, (xs[:, 0] + ys[:, 0])[whole], store.counts(parity)[slots[whole]].astype(np.int64))
    for part in _batches(np.flatnonzero(~whole)):
        counts = _pixel_counts(store.current(slots[part], parity), 3)[..., :_BLOCKS_PER_SIDE]
        np.add.at(totals, (ys[part, :, None] + xs[part, None]).ravel(), counts.astype(np.int64).ravel())
    picture, view = np.zeros((box.height, box.width), np.uint8), Box(0, 0, box.width, box.height)
    if seen := frame.overlap(view):
        picture[seen.slices_in(view)] = shades(totals.reshape(frame.height, -1)[seen.slices_in(frame)], level)
    return picture
