"""Between tiles and the other forms of cells: bitmaps, shades and blocks."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Bitmap, Box, Coordinates, Words
from ...cells.blocks import Blocks
from ...cells.density import Shades, cells_under, shades
from .store import SIDE, Slots, TileStore

_BLOCKS = SIDE // 8  # along a tile's side
_EVERY_BYTE = 0x0101_0101_0101_0101
_TILES_AT_ONCE = 512


def bounds(store: TileStore, parity: int) -> Box | None:
    live = np.flatnonzero(store.counts(parity))
    if not len(live):
        return None
    columns, rows = store.columns[live], store.rows[live]
    left, right, top, bottom = int(columns.min()), int(columns.max()), int(rows.min()), int(rows.max())
    west, east = (
        int(np.bitwise_or.reduce(store.shown(live[columns == column], parity), axis=None))
        for column in (left, right)
    )
    north, south = (
        np.flatnonzero(store.shown(live[rows == row], parity).any(axis=0)) for row in (top, bottom)
    )
    return Box.spanning(
        (left * SIDE + (west & -west).bit_length() - 1, top * SIDE + int(north[0])),
        (right * SIDE + east.bit_length() - 1, bottom * SIDE + int(south[-1])),
    )


def read(store: TileStore, parity: int, box: Box) -> Bitmap:
    bitmap = np.zeros((box.height, box.width), np.uint8)
    slots = store.touching(box)
    if len(slots):
        octets = store.shown(slots, parity).view(np.uint8)
        _paste(bitmap, box, store, slots, np.unpackbits(octets, bitorder="little").reshape(-1, SIDE, 64))
    return bitmap


def coarse(store: TileStore, parity: int, box: Box, level: int) -> Shades:
    """The level is 1 or more."""
    picture = np.zeros((box.height, box.width), np.uint8)
    slots = store.touching(cells_under(box, level))
    if not len(slots):
        return picture
    if level > 3:
        _shade_from_afar(picture, store, parity, slots, box, level)
        return picture
    parts = []
    for part in _parts(slots):
        counts = _square_counts(store.shown(part, parity), level)
        parts.append((counts * np.uint16(254) >> 2 * level).astype(np.uint8) + (counts != 0))
    _paste(picture, box, store, slots, np.concatenate(parts))
    return picture


def gathered(store: TileStore, parity: int) -> Blocks:
    slots = np.flatnonzero(store.counts(parity))
    slots = slots[np.lexsort((store.columns[slots], store.rows[slots]))]
    rows = store.rows[slots]
    # Reading order runs through the top blocks of a whole row of tiles, then through the next blocks down.
    firsts, lasts = np.searchsorted(rows, rows), np.searchsorted(rows, rows, "right")
    steps = np.arange(_BLOCKS)
    places = (np.arange(len(slots)) + firsts * (_BLOCKS - 1))[:, None] + (lasts - firsts)[:, None] * steps
    bits = np.empty((places.size, _BLOCKS), np.uint64)
    for part, where in zip(_parts(slots), _parts(places), strict=True):
        bits[where] = _bytes_turned(store.shown(part, parity)).reshape(-1, _BLOCKS, 8)[..., :_BLOCKS]
    lefts, tops = np.empty((2, places.size), np.int64)
    lefts[places], tops[places] = store.columns[slots, None] * _BLOCKS, rows[:, None] * _BLOCKS + steps
    used = bits != 0
    return Blocks((lefts[:, None] + steps)[used], tops.repeat(_BLOCKS)[used.ravel()], bits[used])


def filled(store: TileStore, cells: Blocks) -> tuple[Slots, Words]:
    """Makes the tiles that the cells lie on. Gives them, and a page of the cells for each."""
    columns, rows = cells.columns // _BLOCKS, cells.rows // _BLOCKS
    starts = np.ones(len(columns), bool)
    starts[1:] = (columns[1:] != columns[:-1]) | (rows[1:] != rows[:-1])
    # A few at a time: making them holds the interpreter, and the window with it.
    made = [store.made(columns[part], rows[part]) for part in _parts(np.flatnonzero(starts))]
    slots, run_tiles = np.unique(np.concatenate([np.zeros(0, np.int64), *made]), return_inverse=True)
    blocks = np.zeros((len(slots), SIDE), np.uint64)
    inside = (cells.rows - rows * _BLOCKS) * 8 + cells.columns - columns * _BLOCKS
    blocks.ravel()[run_tiles[np.cumsum(starts) - 1] * SIDE + inside] = cells.bits
    return slots, _bytes_turned(blocks)


def box_masks(store: TileStore, slots: Slots, box: Box) -> Words:
    """For each tile, a page of its cells that lie in the box."""
    x, y = store.columns[slots, None] * SIDE - box.x, store.rows[slots, None] * SIDE - box.y + np.arange(SIDE)
    first, last = (np.uint64(1) << np.clip(edge - x, 0, SIDE).astype(np.uint64) for edge in (0, box.width))
    masks: Words = (last - first) * ((y >= 0) & (y < box.height))
    return masks


def _parts(slots: Slots) -> list[Slots]:
    return [slots[start : start + _TILES_AT_ONCE] for start in range(0, len(slots), _TILES_AT_ONCE)]


def _bytes_turned(words: Words) -> Words:
    """Eight rows become eight blocks side by side, and the reverse."""
    octets = words.view(np.uint8).reshape(-1, 8, 8)
    turned = np.empty_like(octets)
    for index in range(8):
        turned[:, :, index] = octets[:, index]
    return turned.view(np.uint64).reshape(words.shape)


def _square_counts(pages: Words, level: int) -> NDArray[np.uint8]:
    """Live cells in each square of 2, 4 or 8 a side, indexed [tile, y, x]. x runs past the tile."""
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


def _paste(picture: Bitmap, box: Box, store: TileStore, slots: Slots, squares: Bitmap) -> None:
    """Lay out a square of pixels for each tile. The picture shows the box, whose unit is the pixel."""
    side = squares.shape[1]
    columns, rows = store.columns[slots], store.rows[slots]
    left, top = int(columns.min()), int(rows.min())
    across, down = int(columns.max()) + 1 - left, int(rows.max()) + 1 - top
    sheet = np.zeros((down, side, across, side), np.uint8)
    sheet[rows - top, :, columns - left] = squares[..., :side]
    frame = Box(left * side, top * side, across * side, down * side)
    if part := frame.overlap(box):
        picture[part.slices_in(box)] = sheet.reshape(frame.height, frame.width)[part.slices_in(frame)]


def _shade_from_afar(
    picture: Shades, store: TileStore, parity: int, slots: Slots, box: Box, level: int
) -> None:
    """A tile within one pixel is counted whole, and any other block by block."""
    shift, steps = min(level - 3, 63), np.arange(_BLOCKS)
    xs: Coordinates = (store.columns[slots, None] * _BLOCKS + steps >> shift) - box.x
    ys: Coordinates = (store.rows[slots, None] * _BLOCKS + steps >> shift) - box.y
    frame = Box.spanning((int(xs.min()), int(ys.min())), (int(xs.max()), int(ys.max())))
    xs, ys = xs - frame.x, (ys - frame.y) * frame.width
    whole = (xs[:, 0] == xs[:, -1]) & (ys[:, 0] == ys[:, -1])
    totals = np.zeros(frame.area, np.int64)
    np.add.at(totals, (xs[:, 0] + ys[:, 0])[whole], store.counts(parity)[slots[whole]].astype(np.int64))
    for part in _parts(np.flatnonzero(~whole)):
        counts = _square_counts(store.shown(slots[part], parity), 3)[..., :_BLOCKS]
        np.add.at(totals, (ys[part, :, None] + xs[part, None]).ravel(), counts.astype(np.int64).ravel())
    view = Box(0, 0, box.width, box.height)
    if seen := frame.overlap(view):
        picture[seen.slices_in(view)] = shades(totals.reshape(frame.height, -1)[seen.slices_in(frame)], level)
