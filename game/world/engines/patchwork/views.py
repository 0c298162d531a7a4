"""Converts between patches and the other forms of cells: cell sets, bitmaps and zoomed-out pictures."""

from functools import reduce
from itertools import product

import numpy as np

from ....base.geometry import Bitmap, Box, Coordinates, Point, Words
from ...cells.blocks import Blocks
from ...cells.cell_set import CellSet, state_bit_planes
from ...cells.density import Shades, pixels_over, shades
from .. import byte_grid, sparse_plane
from .store import MAX_DISTANCE, PatchStore, too_far_error

_MAX_SINGLE_PATCHES = 32  # So few patches are quicker to copy one by one.
_BLOCKS_AT_ONCE = 1 << 14


def fill(store: PatchStore, cells: CellSet) -> Coordinates:
    """Add cells at positions that are empty, and return the slots that they lie in."""
    if cells.bounds is None:
        return np.zeros(0, np.int64)
    if not Box.centred(2 * MAX_DISTANCE, 2 * MAX_DISTANCE).covers(cells.bounds):
        raise too_far_error()
    if cells.population > store.max_patches * store.side**2:
        raise store.too_large_error()
    shift, across, filled = store.level - 3, store.side // 8, []
    for plane, value in zip((cells, *cells.planes), (1, *(1 << bit for bit in range(8))), strict=False):
        blocks = plane.as_blocks()
        xs, columns = np.unique(blocks.columns >> shift, return_inverse=True)
        ys, rows = np.unique(blocks.rows >> shift, return_inverse=True)
        keys, which = np.unique(rows * len(xs) + columns, return_inverse=True)
        if len(keys) > store.max_patches:
            raise store.too_large_error()
        rows, columns = np.divmod(keys, max(1, len(xs)))
        filled.append(store.slots_for(list(zip(xs[columns].tolist(), ys[rows].tolist(), strict=True))))
        slots = filled[-1][which]
        words = store.patches.view(np.uint64).reshape(-1, across, 8, across)
        for start in range(0, len(slots), _BLOCKS_AT_ONCE):
            part = slice(start, start + _BLOCKS_AT_ONCE)
            bits = np.unpackbits(blocks.bits[part].view(np.uint8), bitorder="little") * np.uint8(value)
            where = slots[part], blocks.rows[part] % across, slice(None), blocks.columns[part] % across
            words[where] += bits.view(np.uint64).reshape(-1, 8)
        store.is_uncounted[slots] = True
    return filled[0]


def cells(store: PatchStore) -> CellSet:
    slots, rows, columns = np.nonzero(store.block_counts())
    across = store.side // 8
    xs, ys = store.positions[slots, 0] * across + columns, store.positions[slots, 1] * across + rows
    order = np.lexsort((xs, ys))
    words = store.patches.view(np.uint64).reshape(-1, across, 8, across)
    planes: list[Words] = [np.zeros(len(order), np.uint64) for _ in range(9)]
    depth = 1
    for start in range(0, len(order), _BLOCKS_AT_ONCE):
        part = order[start : start + _BLOCKS_AT_ONCE]
        states = np.ascontiguousarray(words[slots[part], rows[part], :, columns[part]]).view(np.uint8)
        layers = [states, *state_bit_planes(states)]
        depth = max(depth, len(layers))
        for plane, bits in zip(planes, layers, strict=False):
            plane[start : start + len(part)] = np.packbits(bits != 0, bitorder="little").view(np.uint64)
    xs, ys = xs[order], ys[order]
    whole, *others = (
        CellSet(Blocks(xs[bits != 0], ys[bits != 0], bits[bits != 0])) for bits in planes[:depth]
    )
    return whole.with_planes(others)


def bounds(store: PatchStore) -> Box | None:
    used = store.used()
    columns, rows = store.positions[used].T
    return sparse_plane.bounds(columns, rows, lambda chosen: store.patches[used[chosen]].max(axis=0))


def positions_under(store: PatchStore, box: Box) -> list[Point]:
    under = pixels_over(box, store.level)
    return list(product(range(under.x, under.right), range(under.y, under.bottom)))


def read(store: PatchStore, box: Box) -> Bitmap:
    under = pixels_over(box, store.level)
    if under.area > _MAX_SINGLE_PATCHES and min(box.width, box.height) >= store.side:
        slots = _slots_in(store, under)
        return _mosaic(store, slots, store.patches[slots], box)
    states = np.zeros((box.height, box.width), np.uint8)
    for position in positions_under(store, box):
        if (slot := store.slots.get(position)) and (part := box.overlap(patch := store.box_of(position))):
            states[part.slices_in(box)] = store.patches[slot][part.slices_in(patch)]
    return states


def read_zoomed_out(store: PatchStore, box: Box, level: int) -> Shades:
    if level == 0:
        return read(store, box).astype(bool).view(np.uint8) * np.uint8(255)
    if level >= store.level:
        shift = min(level - store.level, 63)
        slots = _slots_in(store, box, shift)
        if not len(slots):
            return np.zeros((box.height, box.width), np.uint8)
        xs, ys = ((store.positions[slots] >> shift) - (box.x, box.y)).T
        pixels, which = np.unique(ys * box.width + xs, return_inverse=True)
        picture = np.zeros(box.area, np.uint8)
        picture[pixels] = shades(np.bincount(which, store.counts()[slots]), level)
        return picture.reshape(box.height, box.width)
    slots, across = _slots_in(store, pixels_over(box, store.level - level)), store.side >> level
    tiles = np.zeros((0, across, across), np.uint8)
    if level >= 3:
        counts, side = store.block_counts()[slots].astype(np.int32), 1 << level - 3
        rows = reduce(np.add, (counts[:, y::side] for y in range(side)))
        tiles = shades(reduce(np.add, (rows[:, :, x::side] for x in range(side))), level)
    elif len(slots):
        parts = (byte_grid.counts_per_pixel(store.patches[each], 1 << level) for each in store.batches(slots))
        tiles = np.concatenate([byte_grid.shades_of_counts(part, level) for part in parts])
    return _mosaic(store, slots, tiles, box)


def _slots_in(store: PatchStore, box: Box, shift: int = 0) -> Coordinates:
    """Return the slots in use whose position, shifted right by `shift` bits, is in the box."""
    used = store.used()
    xs, ys = (store.positions[used] >> shift).T
    return used.compress((xs >= box.x) & (xs < box.right) & (ys >= box.y) & (ys < box.bottom))


def _mosaic(store: PatchStore, slots: Coordinates, tiles: Bitmap, box: Box) -> Bitmap:
    columns, rows = store.positions[slots].T
    return sparse_plane.mosaic(box, columns, rows, tiles)
