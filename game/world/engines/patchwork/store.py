"""Holds the patches, each in a numbered slot, and records which are neighbours."""

from collections.abc import Iterator
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....base.errors import OutOfRoomError
from ....base.geometry import Bitmap, Box, Coordinates, Point
from ..sparse_plane import AROUND

MAX_DISTANCE = 1 << 61  # This is in cells from the centre. numpy's integers hold a little more.

# Multiplying by this sums a word's eight bytes into its top byte.
_EVERY_BYTE = np.uint64(0x0101_0101_0101_0101)
_OVERHEAD_BYTES = 300  # A patch's entries in the tables take this much.
_CELLS_AT_ONCE = 1 << 19


class PatchStore:
    """Slot 0 stays empty, and stands for every patch that does not exist.

    A patch is 2^level cells a side, and its position is counted in patches.
    """

    def __init__(self, level: int, budget: int) -> None:
        self.level, self.side, self._budget = level, 1 << level, budget
        self.max_patches = budget // (self.side**2 + _OVERHEAD_BYTES)
        self.slots: dict[Point, int] = {}
        self.patches: Bitmap = np.zeros((1, self.side, self.side), np.uint8)
        self.positions: Coordinates = np.zeros((1, 2), np.int64)
        self.around: Coordinates = np.zeros((1, len(AROUND)), np.int64)
        self.is_uncounted = np.zeros(1, bool)  # Whoever changes a patch must set this.
        self._block_counts: Bitmap = np.zeros((1, self.side // 8, self.side // 8), np.uint8)
        self._counts: Coordinates = np.zeros(1, np.int64)

    def counts(self) -> Coordinates:
        """Return the population of each slot."""
        for slots in self.batches(np.flatnonzero(self.is_uncounted)):
            rows = (self.patches[slots] != 0).view(np.uint64).reshape(len(slots), -1, 8, self.side // 8)
            columns = reduce(np.add, (rows[:, :, y] for y in range(8)))
            self._block_counts[slots] = blocks = columns * _EVERY_BYTE >> np.uint64(56)
            self._counts[slots] = blocks.reshape(len(slots), -1).sum(axis=1)
            self.is_uncounted[slots] = False
        return self._counts

    def block_counts(self) -> Bitmap:
        """Return the population of each 8×8 block of each slot."""
        self.counts()
        return self._block_counts

    def used(self) -> Coordinates:
        return np.flatnonzero(self.counts())

    def batches(self, slots: Coordinates) -> Iterator[Coordinates]:
        size = max(1, _CELLS_AT_ONCE // self.side**2)
        return (slots[at : at + size] for at in range(0, len(slots), size))

    def box_of(self, position: Point) -> Box:
        return Box(position[0] << self.level, position[1] << self.level, self.side, self.side)

    def slots_for(self, positions: list[Point]) -> Coordinates:
        """Return the slots at these positions, adding any that are missing. No position may come twice."""
        self._reserve(len(self.slots) + sum(position not in self.slots for position in positions))
        return np.array([self._slot_for(position) for position in positions], np.int64)

    def neighbours(self, slots: Coordinates, wanted: NDArray[np.bool_]) -> Coordinates:
        """Return the `wanted` ones of the nine patches round each slot, with repeats. Add any missing."""
        found: Coordinates = self.around[slots][wanted]
        if found.all():
            return found
        indices, directions = np.nonzero(wanted & (self.around[slots] == 0))
        missing = self.positions[slots[indices]] + np.array(AROUND)[directions]
        self.slots_for(list(dict.fromkeys(map(tuple, missing.tolist()))))
        return self.neighbours(slots, wanted)

    def keep(self, is_kept: NDArray[np.bool_]) -> Coordinates:
        """Free the slots that are not flagged, and return the new number of each old slot."""
        kept = np.concatenate([[0], np.flatnonzero(is_kept)])
        numbers = np.zeros(len(is_kept), np.int64)
        numbers[kept] = range(len(kept))
        self.patches = self.patches[kept]
        self.positions = self.positions[kept]
        self.around = numbers[self.around[kept]]
        self._block_counts, self._counts = self._block_counts[kept], self._counts[kept]
        self.is_uncounted = self.is_uncounted[kept]
        self.slots = {(x, y): slot for slot, (x, y) in enumerate(self.positions[1:].tolist(), 1)}
        return numbers

    def too_large_error(self) -> OutOfRoomError:
        return OutOfRoomError(f"Under this rule the world needs more than {self._budget // 10**6:,} MB.")

    def _slot_for(self, position: Point) -> int:
        if slot := self.slots.get(position):
            return slot
        x, y = position
        if max(x, ~x, y, ~y) << self.level >= MAX_DISTANCE:
            raise too_far_error()
        self.slots[position] = slot = len(self.slots) + 1
        self.positions[slot] = position
        self.around[slot] = others = [self.slots.get((x + dx, y + dy), 0) for dx, dy in AROUND]
        for direction, other in enumerate(reversed(others)):
            if other:
                self.around[other, direction] = slot
        return slot

    def _reserve(self, count: int) -> None:
        if count > self.max_patches:
            raise self.too_large_error()
        if count >= len(self.patches):
            size = min(max(count + count // 4, 2 * len(self.patches)), self.max_patches) + 1
            self.patches, self.positions = _lengthened(self.patches, size), _lengthened(self.positions, size)
            self.around = _lengthened(self.around, size)
            self._block_counts = _lengthened(self._block_counts, size)
            self._counts = _lengthened(self._counts, size)
            self.is_uncounted = _lengthened(self.is_uncounted, size)


def too_far_error() -> OutOfRoomError:
    return OutOfRoomError("Under this rule a world reaches only 2^61 squares from the centre.")


def _lengthened(array: NDArray[Any], length: int) -> NDArray[Any]:
    longer = np.zeros((length, *array.shape[1:]), array.dtype)
    longer[: len(array)] = array
    return longer
