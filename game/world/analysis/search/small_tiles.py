"""Steps a row of many small worlds as tiles of 24 by 24 cells.

It does less than `TileWorld`, and is about twice as fast at this job. Its tiles fit small patches of activity
more closely, and it keeps only one generation. It cannot be edited, and it never frees a tile.

A tile is held as 32 rows of 32 bits, which leaves room for its halo. A pass steps it by HALO generations. It
sleeps while the last pass changed nothing in it or in its halo, since the next pass could not then change it.
"""

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Coordinates
from ....base.work import Heartbeat
from ...cells.blocks import Blocks
from ...engines.kernel import Call, Kernel, aligned_zeros, run_calls
from ...rules.abilities import transposed_circuit
from ...rules.rule import Rule

HALO, SIDE = 4, 24

Rows = NDArray[np.uint32]
Slots = NDArray[np.intp]

_ROWS = SIDE + 2 * HALO
_BLOCKS = SIDE // 8  # A tile has this many blocks along a side.
_BATCH_TILES = 768
_OVERHANG = 16  # This many rows fill a cache line.
_SLAB = np.dtype((np.void, 4 * HALO))  # HALO rows are copied as one item.
_SLABS = _ROWS // HALO
_NEAREST_SLABS = np.array([[_SLABS - 2], [1]])  # The halo needs these slabs of the tiles above and below.
_INSIDE = np.tile(np.pad(np.full(SIDE, (1 << SIDE) - 1 << HALO, np.uint32), HALO), (_BATCH_TILES, 1))
_SIDE = np.array(SIDE, np.uint32)
# These mask the bits of `_occupied` for the first byte of each row, for every byte and for the last.
_WEST_ALL_EAST = np.array([0x1111_1111, 0xFFFF_FFFF, 0x8888_8888], np.uint32)[:, None, None]
# The nine directions go down the west column, then the middle one and then the east.
_KEY_STEPS = np.array([(dx << 32) + dy for dx in (-1, 0, 1) for dy in (-1, 0, 1)])[:, None]
_OPPOSITE = np.arange(8, -1, -1)[:, None]


def tile_keys(columns: Coordinates, rows: Coordinates) -> Coordinates:
    """Return one number for each tile. They sort by column, and then by row."""
    return (columns << 32) + rows + (1 << 31)


class SmallTiles:
    """Each tile has a slot. Slot 0 is always empty, and stands for every tile that does not exist."""

    def __init__(self, cells: Blocks, rule: Rule, heartbeat: Heartbeat) -> None:
        self._heartbeat = heartbeat
        self._kernel = Kernel(
            transposed_circuit(rule), _ROWS * _BATCH_TILES, _OVERHANG, _ROWS * _BATCH_TILES, np.uint32
        )
        self._buffer = aligned_zeros(_ROWS * _BATCH_TILES // 2 + _OVERHANG).view(np.uint32)
        self._plans: dict[int, list[Call]] = {}
        self._generation = 0
        self._keys: Coordinates = np.zeros(0, np.int64)  # Every tile's key is here, in order.
        self._slots: Slots = np.zeros(0, np.intp)  # Each of those keys has its slot here.
        self._key_of: Coordinates = np.zeros(1, np.int64)
        self._added_at: Coordinates = np.zeros(1, np.int64)
        self._tiles: Rows = np.zeros((1, _ROWS), np.uint32)
        self._around: Slots = np.zeros((1, 9), np.intp)
        self._awake: Slots | None = None  # None means that every live cell counts as changed.

        columns, rows = cells.columns // _BLOCKS, cells.rows // _BLOCKS
        slots = self._add(tile_keys(columns, rows))
        blocks = np.zeros((_BLOCKS, len(self._tiles), _BLOCKS), np.uint64)
        blocks[cells.columns - columns * _BLOCKS, slots, cells.rows - rows * _BLOCKS] = cells.bits
        for column in range(_BLOCKS):
            _byte_column(self._tiles, column)[:] = blocks[column].view(np.uint8)
        self._tiles <<= HALO

    def step(self, generations: int) -> None:
        passes, rest = divmod(generations, HALO)
        for _ in range(passes):
            self._pass(HALO)
        if rest:  # Sleep proves nothing about a pass of another length.
            self._awake = None
            self._pass(rest)
            self._awake = None

    def cells(self) -> Blocks:
        tiles = self._tiles.take(self._slots, axis=0)
        tiles >>= HALO
        blocks = np.empty((len(tiles), _BLOCKS, _BLOCKS), np.uint64)
        for column in range(_BLOCKS):
            blocks.view(np.uint8)[:, column] = _byte_column(tiles, column)
        used = np.flatnonzero(blocks != 0)
        strips = used // _BLOCKS  # A strip is a column of blocks in a tile.
        places = strips // _BLOCKS
        keys = self._keys[places]
        columns = (keys >> 32) * _BLOCKS + (strips - places * _BLOCKS)
        rows = ((keys & 0xFFFF_FFFF) - (1 << 31)) * _BLOCKS + (used - strips * _BLOCKS)
        order = rows.argsort(kind="stable")
        return Blocks(columns[order], rows[order], blocks.ravel()[used[order]])

    def may_have_lived(self, keys: Coordinates, generations: Coordinates) -> NDArray[np.bool_]:
        """Flag each of these tiles that may have had a live cell at or before its generation."""
        if not len(self._keys):
            return np.zeros(len(keys), bool)
        slots = self._slots_at(keys)
        flags: NDArray[np.bool_] = (slots != 0) & (self._added_at[slots] <= generations)
        return flags

    def _pass(self, generations: int) -> None:
        if self._awake is None:
            self._awake = self._woken(np.arange(len(self._tiles)), _occupied(self._tiles))
        self._generation += generations
        if not len(slots := self._awake):
            return
        around = self._around.take(slots, axis=0).T
        stepped, changes = np.empty((len(slots), _ROWS), np.uint32), np.empty((len(slots), 4), np.uint32)
        for start in range(0, len(slots), _BATCH_TILES):
            self._heartbeat()
            batch = slice(start, start + _BATCH_TILES)
            changes[batch] = self._step_batch(around[:, batch], generations, stepped[batch])
        _whole(self._tiles)[slots] = _whole(stepped)
        self._awake = self._woken(slots, changes)

    def _step_batch(self, around: Slots, generations: int, out: Rows) -> Rows:
        """Step the tiles into `out`, given the nine slots round each. Return where they have changed."""
        window = self._buffer[_OVERHANG:][: out.size].reshape(out.shape)
        west, old, east = self._tiles.take(around[1::3], axis=0)
        _join(west, old, east, window)
        slabs = self._tiles.view(_SLAB).ravel()
        west, ends, east = slabs.take(around.reshape(3, 3, -1)[:, ::2] * _SLABS + _NEAREST_SLABS).view(
            np.uint32
        )
        _join(west, ends, east, ends)
        window.view(_SLAB).T[:: _SLABS - 1] = ends.view(_SLAB)
        run_calls(self._plan(len(out)) * generations)
        np.bitwise_and(window, _INSIDE[: len(out)], out)
        old ^= out
        return _occupied(old)

    def _plan(self, tiles: int) -> list[Call]:
        """Return one generation. The tiles lie end to end, so each spoils only the halo of the next."""
        tiles += -tiles % (1 << max(2, tiles.bit_length() - 4))  # Rounding up means fewer plans.
        if tiles not in self._plans:
            rows = self._buffer[: tiles * _ROWS + 2 * _OVERHANG]
            self._plans[tiles] = self._kernel.plan_shifted(rows, rows[_OVERHANG:-_OVERHANG], 1)
        return self._plans[tiles]

    def _woken(self, slots: Slots, changes: Rows) -> Slots:
        """Return the tiles that have a change inside them or their halo. Missing ones are added."""
        top, upper, lower, bottom = changes.T
        bands = np.array([top, top | upper | lower | bottom, bottom])
        wanted = ((bands & _WEST_ALL_EAST) != 0).ravel().nonzero()[0]
        directions = wanted // len(slots)
        origins = slots[wanted - directions * len(slots)]
        found = self._around.ravel()[origins * 9 + directions]
        if len(missing := (found == 0).nonzero()[0]):
            found[missing] = self._add(self._key_of[origins[missing]] + _KEY_STEPS[directions[missing], 0])
        is_awake = np.zeros(len(self._tiles), bool)
        is_awake[found] = True
        return is_awake.nonzero()[0]

    def _slots_at(self, keys: Coordinates) -> Slots:
        places = self._keys.searchsorted(keys)
        slots: Slots = self._slots.take(places, mode="clip") * (self._keys.take(places, mode="clip") == keys)
        return slots

    def _add(self, keys: Coordinates) -> Slots:
        """Add empty tiles, and return their slots. The keys may repeat."""
        new = np.sort(keys)
        new = np.concatenate([new[:1], new[1:][new[1:] != new[:-1]]])
        first = len(self._keys) + 1
        slots = np.arange(first, first + len(new))
        if (size := first + len(new)) > len(self._tiles):
            for array in self._key_of, self._added_at, self._tiles, self._around:
                # No view of these outlives a call, and the new items are zero.
                array.resize((size + size // 2, *array.shape[1:]), refcheck=False)
        self._key_of[first:size], self._added_at[first:size] = new, self._generation
        all_keys = np.concatenate([self._keys, new])
        order = all_keys.argsort(kind="stable")
        self._keys, self._slots = all_keys[order], np.concatenate([self._slots, slots])[order]
        around = self._slots_at(new + _KEY_STEPS)
        self._around[first:size] = around.T
        self._around[around, _OPPOSITE] = slots
        self._around[0] = 0
        return first + new.searchsorted(keys)


def _join(west: Rows, own: Rows, east: Rows, out: Rows) -> None:
    """Fill `out` with rows and their halos. It spoils `west` and `east`."""
    west >>= _SIDE
    east <<= _SIDE
    east |= own
    np.bitwise_or(west, east, out)


def _occupied(tiles: Rows) -> Rows:
    """Return four numbers for each tile, one for every eight rows, with a bit set for each byte in use."""
    return np.packbits(tiles.view(np.uint8), bitorder="little").view(np.uint32).reshape(-1, 4)


def _byte_column(tiles: Rows, column: int) -> NDArray[np.uint8]:
    """View one byte of each row between the halos."""
    return tiles[:, HALO:-HALO].view(np.uint8)[:, column::4]


def _whole(tiles: Rows) -> NDArray[np.void]:
    """View each tile as one item, which numpy copies faster."""
    return tiles.view((np.void, 4 * _ROWS))[:, 0]
