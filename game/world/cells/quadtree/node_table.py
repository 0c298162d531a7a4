"""Gives equal rows of an array one number, many rows at a time. A row of zeros is number 0."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....base.work import Work, run_to_end

NodeNumbers = NDArray[np.int32]
Rows = NDArray[Any]  # contiguous, with 8, 16, 32 or 64 bytes to a row

_MAX_SINGLE_LOOKUPS = 40  # rows that are quicker to seek one by one
_ROWS_PER_PAUSE = 1 << 15  # rows that work done a little at a time handles between pauses
# Odd, and with no pattern.
_MULTIPLIERS = np.array([pow(0x9E37_79B9_7F4A_7C15, 3 + 4 * n, 1 << 63) for n in range(16)])
_WORD = np.dtype(np.int64)


class NodeTable:
    """A hash table with room for so many rows, a power of two. It is ready once it has been `filled`.

    A row's slot is the first, from where its hash points, that is free or holds its number. Places run from
    minus half the slots, so that the next after any place is an index too.
    """

    def __init__(self, like: Rows, capacity: int) -> None:
        self.rows: Rows = np.zeros((capacity + 1, like.shape[1]), like.dtype)  # the last stays 0, for -1
        self.capacity, self.count = capacity, 1
        self._words = self.rows.view(_WORD)
        self._slots: NodeNumbers = np.empty(_slots_for(capacity), np.int32)
        self._slot_view, self._bytes = self._slots.data, self.rows.data.cast("B")
        self._flags = np.dtype(f"u{self._words.shape[1]}")
        # A multiplication carries only upwards, so words of cells are hashed in halves, to leave it room.
        self._is_halved = like.dtype != np.int32
        self._multipliers = _MULTIPLIERS[: self._words.shape[1] << self._is_halved]
        self._shift = np.array(64 - (len(self._slots) - 1).bit_length())

    @staticmethod
    def bytes_for(like: Rows, capacity: int) -> int:
        return capacity * int(like.shape[1]) * like.itemsize + 4 * _slots_for(capacity)

    def initialise(self, old: NodeTable | None = None) -> Work[None]:
        """A little at a time. The rows of a smaller table get the numbers that they have there."""
        yield from clear_in_steps(self._slots)
        self._slots[0] = 0
        if old is None:
            return
        for start in range(1, old.count, _ROWS_PER_PAUSE):
            self.count = min(start + _ROWS_PER_PAUSE, old.count)
            self.rows[start : self.count] = old.rows[start : self.count]
            numbers = np.arange(start, self.count, dtype=np.int32)
            places = self._places(self._words[start : self.count])
            while len(numbers):
                free = (self._slots.take(places) < 0).nonzero()[0]
                self._slots.put(places.take(free), numbers.take(free))
                astray = (self._slots.take(places) != numbers).nonzero()[0]
                numbers, places = numbers.take(astray), places.take(astray) + 1
            yield

    def intern(self, rows: Rows) -> NodeNumbers:
        """There must be room for them all to be new."""
        places = self._places(keys := rows.view(_WORD))
        found = held = self._slots[places]
        lost = astray = (self._words.take(held, 0) != keys).view(self._flags).nonzero()[0]
        while len(astray) > _MAX_SINGLE_LOOKUPS:
            keys, places, is_taken = keys.take(astray, 0), places.take(astray), held.take(astray) >= 0
            self._claim(keys, places, (~is_taken).nonzero()[0])
            places += is_taken
            held = self._slots.take(places)
            found.put(lost, held)
            astray = (self._words.take(held, 0) != keys).view(self._flags).nonzero()[0]
            lost = lost.take(astray)
        if len(astray):
            slots, stored, size = self._slot_view, self._bytes, self.rows.strides[0]
            given, starts, answers = keys.tobytes(), places.data, found.data
            for index, asker in zip(astray.tolist(), lost.tolist(), strict=True):
                key, place = given[index * size : (index + 1) * size], starts[index]
                while (number := slots[place]) >= 0 and stored[number * size : (number + 1) * size] != key:
                    place += 1
                if number < 0:
                    number = slots[place] = self.count
                    self.count += 1
                    stored[number * size : (number + 1) * size] = key
                answers[asker] = number
        return found

    def _places(self, keys: Rows) -> NDArray[np.int64]:
        places: NDArray[np.int64] = (keys.view(np.uint32) if self._is_halved else keys).dot(self._multipliers)
        places >>= self._shift
        return places

    def _claim(self, keys: Rows, places: NDArray[np.int64], claimants: NDArray[np.intp]) -> None:
        """Of those that want one free slot, whichever reads back its own mark has it."""
        places = places.take(claimants)
        self._slots.put(places, claimants)
        winners = (self._slots.take(places) == claimants).nonzero()[0]
        start, self.count = self.count, self.count + len(winners)
        self._words[start : self.count] = keys.take(claimants.take(winners), 0)
        self._slots.put(places.take(winners), np.arange(start, self.count, dtype=np.int32))


def _slots_for(capacity: int) -> int:
    """Fewer rows collide in an emptier table, which a small one can afford."""
    return capacity * (8 if capacity <= 1 << 19 else 4)


def clear_in_steps(numbers: NodeNumbers) -> Iterator[None]:
    """Set them all to -1, a little at a time: memory is slow when it is first touched."""
    for start in range(0, len(numbers), 32 * _ROWS_PER_PAUSE):
        if start:
            yield
        numbers[start : start + 32 * _ROWS_PER_PAUSE] = -1


def distinct_rows(rows: Rows) -> tuple[Rows, NodeNumbers]:
    """Each row once, after one of zeros, and where each of the given rows is among those."""
    if len(rows) <= _MAX_SINGLE_LOOKUPS:  # a table would take longer to set up
        known = {bytes(size := rows.shape[1] * rows.itemsize): 0}
        found = [known.setdefault(key, len(known)) for key in rows.view(f"V{size}").ravel().tolist()]
        return np.frombuffer(b"".join(known), rows.dtype).reshape(len(known), -1), np.array(found, np.int32)
    numbering = NodeTable(rows, 1 << len(rows).bit_length())
    run_to_end(numbering.initialise())
    numbers = numbering.intern(rows)
    return numbering.rows[: numbering.count].copy(), numbers


def distinct(numbers: NodeNumbers, marks: NodeNumbers) -> NodeNumbers:
    """Each once. `marks` is scratch, longer than the largest number."""
    order = np.arange(len(numbers), dtype=np.int32)
    marks.put(numbers, order)
    once: NodeNumbers = numbers.compress(marks.take(numbers) == order)
    return once
