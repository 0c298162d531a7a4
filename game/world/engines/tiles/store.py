"""Holds the tiles, each in a numbered slot, and records which are neighbours."""

from collections.abc import Callable
from itertools import product, repeat
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from ....base.errors import OutOfRoomError
from ....base.geometry import Box, Coordinates, Words
from ..sparse_plane import AROUND

# A tile with its halo is 64 words of 64 cells. The halo's depth is the most generations in one pass.
HALO = 8
SIDE = 64 - 2 * HALO
MAX_TILE_DISTANCE = 1 << 62

Slots = NDArray[np.int64]
Flags = NDArray[np.bool_]

_DX, _DY = np.array(AROUND).T
_PAGES = 4
_LAYER_BYTES = _PAGES * SIDE * 8
_ENTRY_BYTES = 240  # A tile's entries in the other arrays and in the index take this much.
TILE_BYTES = _LAYER_BYTES + _ENTRY_BYTES
_MAX_SPARE_SLOTS = 2048
_KEY = Struct("2q")  # It packs one position as `_keys` packs many.


class TileStore:
    """Each tile has a slot. Slot 0 is always empty, and stands for every tile that does not exist.

    A page is a tile at one generation: cell (x, y) is bit x of word y. A tile has two current pages, for the
    last even and the last odd generation, and `parity` chooses between them. It also has two hidden pages, in
    which the next pass is prepared.

    With more than two states, a tile has those four pages for each layer, one layer after another. Methods
    that do not mention layers see only layer 0.
    """

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self.layer_offsets: Slots = np.zeros((1, 1), np.int64)  # Add these to the page numbers of layer 0.
        self._tile_bytes = TILE_BYTES
        self._slot_at: dict[bytes, int] = {}
        self._free: list[int] = []
        self.pages: Words = np.zeros((_PAGES, SIDE), np.uint64)
        self.even_page: Slots = np.zeros(1, np.int64)
        self.columns: Coordinates = np.zeros(1, np.int64)
        self.rows: Coordinates = np.zeros(1, np.int64)
        self.around: Slots = np.zeros((1, 9), np.int64)
        self.awake: Flags = np.zeros(1, bool)
        self.awake_next: Flags = np.zeros(1, bool)
        self.maybe_empty: Flags = np.zeros(1, bool)
        # Each parity has a population, which is negative until counted.
        self._counts = np.zeros((1, 2), np.int16)

    def __len__(self) -> int:
        return len(self._slot_at)

    @property
    def nbytes(self) -> int:
        return (len(self.even_page) - 1) * self._tile_bytes

    def current(self, slots: Slots, parity: int) -> Words:
        return self.pages.take(self.even_page[slots] + parity, axis=0)

    def set_current(self, slots: Slots, parity: int, tiles: Words) -> None:
        self.pages[self.even_page[slots] + parity] = tiles
        self._mark_changed(slots)

    def current_layers(self, slots: Slots, parity: int) -> Words:
        """Return the pages of every layer, indexed [layer, tile, y]."""
        return self.pages.take(self.even_page[slots] + parity + self.layer_offsets, axis=0)

    def set_current_layers(self, slots: Slots, parity: int, layers: Words) -> None:
        self.pages[self.even_page[slots] + parity + self.layer_offsets] = layers
        self._mark_changed(slots)

    def change_layers(self, count: int, convert: Callable[[Words], Words]) -> None:
        """Give every tile `count` layers. `convert` makes them from the result of `current_layers`."""
        size, tile_bytes = len(self.even_page), count * _LAYER_BYTES + _ENTRY_BYTES
        if (size - 1) * tile_bytes > self._budget:
            raise self._out_of_room()
        pages = np.zeros((size * count * _PAGES, SIDE), np.uint64)
        even_page, offsets = np.arange(size) * count * _PAGES, np.arange(count)[:, None] * _PAGES
        for start, parity in product(range(1, size, 1024), range(2)):
            slots = np.arange(start, min(start + 1024, size))
            pages[even_page[slots] + parity + offsets] = convert(self.current_layers(slots, parity))
        self.pages, self.even_page, self.layer_offsets = pages, even_page, offsets
        self._tile_bytes = tile_bytes

    def empty_all(self) -> None:
        """Leave every tile empty and asleep."""
        self.pages.fill(0)
        self.awake.fill(False)
        self._mark_changed(np.flatnonzero(self.around[:, 4]))

    def set_hidden(self, slots: Slots, parity: int, tiles: Words) -> None:
        self.pages[(self.even_page[slots] ^ 2) + parity] = tiles

    def swap_pages(self, slots: Slots) -> None:
        self.even_page[slots] ^= 2
        self._mark_changed(slots)

    def counts(self, parity: int) -> NDArray[np.int16]:
        """Return the population of each slot."""
        counts = self._counts[:, parity]
        stale = np.flatnonzero(counts < 0)
        for start in range(0, len(stale), 1024):
            slots = stale[start : start + 1024]
            counts[slots] = np.bitwise_count(self.current(slots, parity)).sum(axis=1, dtype=np.int16)
        return counts.copy()

    def touching(self, box: Box) -> Slots:
        """Return the tiles that overlap a box of cells."""
        left, top, right, bottom = (
            max(-MAX_TILE_DISTANCE, min(MAX_TILE_DISTANCE, edge // SIDE))
            for edge in (box.x, box.y, box.right - 1, box.bottom - 1)
        )
        if left == right and top == bottom:
            slot = self._slot_at.get(_KEY.pack(left, top))
            return np.array([slot] if slot else [], np.int64)
        across, down = self.columns, self.rows
        exists = self.around[:, 4] != 0
        is_inside = (across >= left) & (across <= right) & (down >= top) & (down <= bottom)
        return np.flatnonzero(exists & is_inside)

    def check_budget(self, tiles: int) -> None:
        if tiles * self._tile_bytes > self._budget:
            raise self._out_of_room()

    def slots_for(self, columns: Coordinates, rows: Coordinates) -> Slots:
        """Return the tiles at these positions, adding an empty one wherever there is none."""
        keys, index = _keys(columns, rows), self._slot_at
        if new := {key: place for place, key in enumerate(keys) if key not in index}:
            self._reserve(len(new))
            taken = [self._free.pop() for _ in new]
            index.update(zip(new, taken, strict=True))
            slots, places = np.array(taken), np.array(list(new.values()))
            self.columns[slots], self.rows[slots] = columns, rows = columns[places], rows[places]
            around = self._find(_keys(columns[:, None] + _DX, rows[:, None] + _DY)).reshape(-1, 9)
            self.around[slots] = around
            self._link_back(around, slots[:, None])
            self.maybe_empty[slots] = True
        return self._find(keys)

    def neighbours(self, slots: Slots, wanted: Flags) -> Slots:
        """Return the `wanted` ones of the nine tiles round each slot. Missing ones are added."""
        around = self.around.take(slots, axis=0)
        found = around[wanted]
        if found.all():
            return found
        tiles, places = np.nonzero(wanted & (around == 0))
        origins = slots[tiles]
        columns, rows = self.columns[origins] + _DX[places], self.rows[origins] + _DY[places]
        found[found == 0] = self.slots_for(columns, rows)
        return found

    def free_empty(self, slots: Slots) -> None:
        """Free those of these sleeping tiles that are empty at both parities."""
        self.maybe_empty[slots] = False
        empty = slots[~(self.current(slots, 0) | self.current(slots, 1)).any(axis=1)]
        if len(empty):
            for key in _keys(self.columns[empty], self.rows[empty]):
                del self._slot_at[key]
            self._link_back(self.around[empty], 0)
            self._free += empty.tolist()

    def _find(self, keys: list[bytes]) -> Slots:
        return np.fromiter(map(self._slot_at.get, keys, repeat(0)), np.int64, len(keys))

    def _out_of_room(self) -> OutOfRoomError:
        return OutOfRoomError(
            f"This world needs more than the {self._budget / 1e6:,g} MB of memory that it may use."
        )

    def _mark_changed(self, slots: Slots) -> None:
        self._counts[slots] = -1
        self.maybe_empty[slots] = True

    def _link_back(self, around: Slots, slots: Slots | int) -> None:
        self.around[around, np.arange(8, -1, -1)] = slots
        self.around[0] = 0

    def _reserve(self, tiles: int) -> None:
        if tiles <= len(self._free):
            return
        needed, old = len(self) + tiles, len(self.even_page)
        self.check_budget(needed)
        size = 1 + min(needed + min(needed, _MAX_SPARE_SLOTS), self._budget // self._tile_bytes)
        pages_per_tile = _PAGES * len(self.layer_offsets)
        # Resizing in place means that a huge world is never held twice. No view of these outlives a call.
        self.pages.resize((pages_per_tile * size, SIDE), refcheck=False)
        flags = (self.awake, self.awake_next, self.maybe_empty)
        for array in (self.even_page, self.columns, self.rows, self.around, self._counts, *flags):
            array.resize((size, *array.shape[1:]), refcheck=False)
        self.even_page[old:] = np.arange(old, size) * pages_per_tile
        self._free += range(size - 1, old - 1, -1)


def _keys(columns: Coordinates, rows: Coordinates) -> list[bytes]:
    """Return each position as 16 bytes, which numpy makes much faster than Python makes numbers or tuples."""
    pairs = np.empty((*columns.shape, 2), np.int64)
    pairs[..., 0], pairs[..., 1] = columns, rows
    keys: list[bytes] = pairs.view("V16").ravel().tolist()
    return keys
