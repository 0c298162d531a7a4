"""The patches, each in a numbered slot, and which lie round which."""

from collections.abc import Iterator
from functools import reduce
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....base.errors import OutOfRoomError
from ....base.geometry import Bitmap, Box, Coordinates, Point

NEAR = tuple((dx, dy) for dy, dx in product((-1, 0, 1), repeat=2))
FARTHEST = 1 << 61  # squares from the centre; numpy's integers hold a little more

_EVERY_BYTE = np.uint64(0x0101_0101_0101_0101)  # times this, a word's top byte is the sum of all eight
_OVERHEAD = 300  # bytes for a patch's entries in the tables
_CELLS_AT_ONCE = 1 << 19


class PatchStore:
    """Slot 0 stays empty, and stands for every patch that has none."""

    def __init__(self, level: int, budget: int) -> None:
        self.level, self.side, self._budget = level, 1 << level, budget
        self.most = budget // (self.side**2 + _OVERHEAD)
        self.slots: dict[Point, int] = {}
        self.patches: Bitmap = np.zeros((1, self.side, self.side), np.uint8)
        self.places: Coordinates = np.zeros((1, 2), np.int64)
        self.around: Coordinates = np.zeros((1, len(NEAR)), np.int64)
        self.is_uncounted = np.zeros(1, bool)  # whoever changes a patch sets this
        self._in_blocks: Bitmap = np.zeros((1, self.side // 8, self.side // 8), np.uint8)
        self._counts: Coordinates = np.zeros(1, np.int64)

    def counts(self) -> Coordinates:
        """By slot: the squares that are not empty."""
        for slots in self.batches(np.flatnonzero(self.is_uncounted)):
            rows = (self.patches[slots] != 0).view(np.uint64).reshape(len(slots), -1, 8, self.side // 8)
            columns = reduce(np.add, (rows[:, :, y] for y in range(8)))
            self._in_blocks[slots] = blocks = columns * _EVERY_BYTE >> np.uint64(56)
            self._counts[slots] = blocks.reshape(len(slots), -1).sum(axis=1)
            self.is_uncounted[slots] = False
        return self._counts

    def block_counts(self) -> Bitmap:
        """As `counts`, for each block of 8×8 in a patch."""
        self.counts()
        return self._in_blocks

    def used(self) -> Coordinates:
        return np.flatnonzero(self.counts())

    def batches(self, slots: Coordinates) -> Iterator[Coordinates]:
        size = max(1, _CELLS_AT_ONCE // self.side**2)
        return (slots[at : at + size] for at in range(0, len(slots), size))

    def box_of(self, place: Point) -> Box:
        return Box(place[0] << self.level, place[1] << self.level, self.side, self.side)

    def slots_for(self, places: list[Point]) -> Coordinates:
        """No place may come twice."""
        self._reserve(len(self.slots) + sum(place not in self.slots for place in places))
        return np.array([self._slot_for(place) for place in places], np.int64)

    def reached(self, slots: Coordinates, wanted: NDArray[np.bool_]) -> Coordinates:
        """The `wanted` ones of the nine patches round each slot, with repeats. Missing ones are added."""
        found: Coordinates = self.around[slots][wanted]
        if found.all():
            return found
        indices, nears = np.nonzero(wanted & (self.around[slots] == 0))
        missing = self.places[slots[indices]] + np.array(NEAR)[nears]
        self.slots_for(list(dict.fromkeys(map(tuple, missing.tolist()))))
        return self.reached(slots, wanted)

    def keep(self, is_kept: NDArray[np.bool_]) -> Coordinates:
        """Free the other slots. Gives each old slot's new number."""
        kept = np.concatenate([[0], np.flatnonzero(is_kept)])
        numbers = np.zeros(len(is_kept), np.int64)
        numbers[kept] = range(len(kept))
        self.patches, self.places, self.around = (
            self.patches[kept],
            self.places[kept],
            numbers[self.around[kept]],
        )
        self._in_blocks, self._counts = self._in_blocks[kept], self._counts[kept]
        self.is_uncounted = self.is_uncounted[kept]
        self.slots = {(x, y): slot for slot, (x, y) in enumerate(self.places[1:].tolist(), 1)}
        return numbers

    def too_large(self) -> OutOfRoomError:
        return OutOfRoomError(f"Under this rule the world needs more than {self._budget // 10**6:,} MB.")

    def _slot_for(self, place: Point) -> int:
        if slot := self.slots.get(place):
            return slot
        x, y = place
        if max(x, ~x, y, ~y) << self.level >= FARTHEST:
            raise too_far()
        self.slots[place] = slot = len(self.slots) + 1
        self.places[slot] = place
        self.around[slot] = others = [self.slots.get((x + dx, y + dy), 0) for dx, dy in NEAR]
        for near, other in enumerate(reversed(others)):
            if other:
                self.around[other, near] = slot
        return slot

    def _reserve(self, count: int) -> None:
        if count > self.most:
            raise self.too_large()
        if count >= len(self.patches):
            size = min(max(count + count // 4, 2 * len(self.patches)), self.most) + 1
            self.patches, self.places, self.around = (
                _lengthened(each, size) for each in (self.patches, self.places, self.around)
            )
            self._in_blocks, self._counts = (
                _lengthened(self._in_blocks, size),
                _lengthened(self._counts, size),
            )
            self.is_uncounted = _lengthened(self.is_uncounted, size)


def too_far() -> OutOfRoomError:
    return OutOfRoomError("Under this rule a world reaches only 2^61 squares from the centre.")


def _lengthened(array: NDArray[Any], length: int) -> NDArray[Any]:
    longer = np.zeros((length, *array.shape[1:]), array.dtype)
    longer[: len(array)] = array
    return longer
