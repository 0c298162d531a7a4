"""Where the tiles of the endless plane are kept, and which lies next to which."""

import numpy as np
from numpy.typing import NDArray

from ....base.errors import OutOfRoomError
from ....base.geometry import Box, Coordinates, Words

# A tile with its halo is 64 words of 64 cells. The halo's depth is the most generations in one pass.
HALO = 8
SIDE = 64 - 2 * HALO
FARTHEST_TILE = 1 << 62

Slots = NDArray[np.int64]
Flags = NDArray[np.bool_]

# The nine tiles round a tile and itself, in reading order, so that place 8 - i is opposite place i.
AROUND = np.array([(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)])
_KEY_STEPS = [(dy << 64) + dx for dx, dy in AROUND.tolist()]
_PAGES = 4
TILE_BYTES = _PAGES * SIDE * 8 + 240  # the rest is its entries in the other arrays and in the index
_MOST_SPARE_SLOTS = 2048


class Trail:
    """Every tile that a world has had. No cell was ever live anywhere else."""

    def __init__(self) -> None:
        self._places = [np.zeros((2, 0), np.int64)]

    def add(self, columns: Coordinates, rows: Coordinates) -> None:
        self._places.append(np.array([columns, rows]))

    def tiles(self) -> tuple[Coordinates, Coordinates]:
        """Their columns and rows. A tile may come more than once."""
        columns, rows = np.concatenate(self._places, axis=1)
        return columns, rows


class TileStore:
    """Each tile has a slot. Slot 0 is always empty, and stands for every tile that does not exist.

    A page is a tile at one generation: cell (x, y) is bit x of word y. A tile shows two pages, for the last
    even and the last odd generation, and has two hidden ones in which the next pass is prepared.
    """

    def __init__(self, budget: int, trail: Trail | None = None) -> None:
        self._budget, self.trail = budget, trail
        self._slot_at: dict[int, int] = {}
        self._free: list[int] = []
        self.pages: Words = np.zeros((_PAGES, SIDE), np.uint64)
        self.even_page: Slots = np.zeros(1, np.int64)
        self.columns: Coordinates = np.zeros(1, np.int64)
        self.rows: Coordinates = np.zeros(1, np.int64)
        self.around: Slots = np.zeros((1, 9), np.int64)
        self.awake: Flags = np.zeros(1, bool)
        self.awake_next: Flags = np.zeros(1, bool)
        self.maybe_dead: Flags = np.zeros(1, bool)
        self._counts = np.zeros((1, 2), np.int16)  # by parity; negative until counted

    def __len__(self) -> int:
        return len(self._slot_at)

    @property
    def nbytes(self) -> int:
        return (len(self.even_page) - 1) * TILE_BYTES

    def shown(self, slots: Slots, parity: int) -> Words:
        return self.pages.take(self.even_page[slots] + parity, axis=0)

    def show(self, slots: Slots, parity: int, tiles: Words) -> None:
        self.pages[self.even_page[slots] + parity] = tiles
        self._mark_changed(slots)

    def empty_all(self) -> None:
        """Leave every tile empty and at rest."""
        self.pages.fill(0)
        self.awake.fill(False)
        self._mark_changed(np.flatnonzero(self.around[:, 4]))

    def prepare(self, slots: Slots, parity: int, tiles: Words) -> None:
        self.pages[(self.even_page[slots] ^ 2) + parity] = tiles

    def show_prepared(self, slots: Slots) -> None:
        self.even_page[slots] ^= 2
        self._mark_changed(slots)

    def counts(self, parity: int) -> NDArray[np.int16]:
        """The population of each slot."""
        counts = self._counts[:, parity]
        stale = np.flatnonzero(counts < 0)
        for start in range(0, len(stale), 1024):
            slots = stale[start : start + 1024]
            counts[slots] = np.bitwise_count(self.shown(slots, parity)).sum(axis=1, dtype=np.int16)
        return counts.copy()

    def touching(self, box: Box) -> Slots:
        """The tiles that overlap a box of cells."""
        left, top, right, bottom = (
            max(-FARTHEST_TILE, min(FARTHEST_TILE, edge // SIDE))
            for edge in (box.x, box.y, box.right - 1, box.bottom - 1)
        )
        across, down = self.columns, self.rows
        exists = self.around[:, 4] != 0
        return np.flatnonzero(
            exists & (across >= left) & (across <= right) & (down >= top) & (down <= bottom)
        )

    def check_room(self, tiles: int) -> None:
        if tiles * TILE_BYTES > self._budget:
            raise OutOfRoomError(
                f"This world needs more than the {self._budget / 1e6:,g} MB of memory that it may use."
            )

    def made(self, columns: Coordinates, rows: Coordinates) -> Slots:
        """The tiles at these places, with an empty one put wherever there was none."""
        keys, index = _keys(columns, rows), self._slot_at
        if new := {key: place for place, key in enumerate(keys) if key not in index}:
            self._reserve(len(new))
            taken = [self._free.pop() for _ in new]
            index.update(zip(new, taken, strict=True))
            slots, places = np.array(taken), list(new.values())
            self.columns[slots], self.rows[slots] = columns[places], rows[places]
            around = np.array([index.get(key + step, 0) for key in new for step in _KEY_STEPS]).reshape(-1, 9)
            self.around[slots] = around
            self._link_back(around, slots[:, None])
            self.maybe_dead[slots] = True
            if self.trail:
                self.trail.add(columns[places], rows[places])
        return np.array([index[key] for key in keys], np.int64)

    def reached(self, slots: Slots, wanted: Flags) -> Slots:
        """Of the nine tiles round each slot, those that are wanted. Missing ones are made."""
        around = self.around.take(slots, axis=0)
        found = around[wanted]
        if found.all():
            return found
        tiles, places = np.nonzero(wanted & (around == 0))
        origins, steps = slots[tiles], AROUND[places]
        found[found == 0] = self.made(self.columns[origins] + steps[:, 0], self.rows[origins] + steps[:, 1])
        return found

    def free_dead(self, slots: Slots) -> None:
        """Of these resting tiles, drop those that are empty at both parities."""
        self.maybe_dead[slots] = False
        dead = slots[~(self.shown(slots, 0) | self.shown(slots, 1)).any(axis=1)]
        if len(dead):
            for key in _keys(self.columns[dead], self.rows[dead]):
                del self._slot_at[key]
            self._link_back(self.around[dead], 0)
            self._free += dead.tolist()

    def _mark_changed(self, slots: Slots) -> None:
        self._counts[slots] = -1
        self.maybe_dead[slots] = True

    def _link_back(self, around: Slots, slots: Slots | int) -> None:
        self.around[around, np.arange(8, -1, -1)] = slots
        self.around[0] = 0

    def _reserve(self, tiles: int) -> None:
        if tiles <= len(self._free):
            return
        needed, old = len(self) + tiles, len(self.even_page)
        self.check_room(needed)
        size = 1 + min(needed + min(needed, _MOST_SPARE_SLOTS), self._budget // TILE_BYTES)
        # In place, so that a huge world is never held twice. No view of these arrays outlives a call.
        self.pages.resize((_PAGES * size, SIDE), refcheck=False)
        flags = (self.awake, self.awake_next, self.maybe_dead)
        for array in (self.even_page, self.columns, self.rows, self.around, self._counts, *flags):
            array.resize((size, *array.shape[1:]), refcheck=False)
        self.even_page[old:] = np.arange(old, size) * _PAGES
        self._free += range(size - 1, old - 1, -1)


def _keys(columns: Coordinates, rows: Coordinates) -> list[int]:
    return [(row << 64) + column for column, row in zip(columns.tolist(), rows.tolist(), strict=True)]
