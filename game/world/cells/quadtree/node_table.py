"""A hash table that gives equal quadtree nodes the same number, for many nodes at a time.

A node is one row of an array. The row of zeros, which is the empty node, is always number 0.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....base.work import Work, run_to_end

NodeNumbers = NDArray[np.int32]
Rows = NDArray[Any]  # It is contiguous, with 8, 16, 32 or 64 bytes to a row.

_MAX_SINGLE_LOOKUPS = 40  # This many rows are quicker to look up one by one than with numpy.
_ROWS_PER_PAUSE = 1 << 15
# The hash multiplies by these numbers, which are odd and have no pattern.
_MULTIPLIERS = np.array([pow(0x9E37_79B9_7F4A_7C15, 3 + 4 * n, 1 << 63) for n in range(16)])
_WORD = np.dtype(np.int64)


class NodeTable:
    """A hash table with linear probing. Its capacity is a power of two. Run `initialise` before use.

    A row's slot is the first one, from where its hash points, that is free (-1) or holds its number. Hashes
    are signed, so slot indices start at minus half the slots, and probing never has to wrap round.
    """

    def __init__(self, example: Rows, capacity: int) -> None:
        self.rows: Rows = np.zeros((capacity + 1, example.shape[1]), example.dtype)  # Row -1 always stays 0.
        self.capacity, self.count = capacity, 1
        self._words = self.rows.view(_WORD)
        self._slots: NodeNumbers = np.empty(_slots_for(capacity), np.int32)
        self._slot_view, self._bytes = self._slots.data, self.rows.data.cast("B")
        self._row_flags_type = np.dtype(f"u{self._words.shape[1]}")
        # A multiplication carries only upwards, so a word of cells is hashed in halves to mix its high bits.
        self._is_halved = example.dtype != np.int32
        self._multipliers = _MULTIPLIERS[: self._words.shape[1] << self._is_halved]
        self._shift = np.array(64 - (len(self._slots) - 1).bit_length())

    @staticmethod
    def bytes_for(example: Rows, capacity: int) -> int:
        return capacity * int(example.shape[1]) * example.itemsize + 4 * _slots_for(capacity)

    def initialise(self, old: NodeTable | None = None) -> Work[None]:
        """Clear the slots and copy in the rows of a smaller table, which keep their numbers."""
        yield from clear_in_steps(self._slots)
        self._slots[0] = 0
        if old is None:
            return
        for start in range(1, old.count, _ROWS_PER_PAUSE):
            self.count = min(start + _ROWS_PER_PAUSE, old.count)
            self.rows[start : self.count] = old.rows[start : self.count]
            numbers = np.arange(start, self.count, dtype=np.int32)
            slot_indices = self._hash(self._words[start : self.count])
            while len(numbers):
                free = (self._slots.take(slot_indices) < 0).nonzero()[0]
                self._slots.put(slot_indices.take(free), numbers.take(free))
                missed = (self._slots.take(slot_indices) != numbers).nonzero()[0]
                numbers, slot_indices = numbers.take(missed), slot_indices.take(missed) + 1
            yield

    def intern(self, rows: Rows) -> NodeNumbers:
        """Return each row's number, adding the rows that are new. There must be room for all to be new."""
        slot_indices = self._hash(keys := rows.view(_WORD))
        found = slot_values = self._slots[slot_indices]
        # `missed` indexes the keys still being probed, and `unresolved` indexes the same rows in the input.
        missed = (self._words.take(slot_values, 0) != keys).view(self._row_flags_type).nonzero()[0]
        unresolved = missed
        while len(missed) > _MAX_SINGLE_LOOKUPS:
            keys, slot_indices = keys.take(missed, 0), slot_indices.take(missed)
            is_taken = slot_values.take(missed) >= 0
            self._claim(keys, slot_indices, (~is_taken).nonzero()[0])
            slot_indices += is_taken
            slot_values = self._slots.take(slot_indices)
            found.put(unresolved, slot_values)
            missed = (self._words.take(slot_values, 0) != keys).view(self._row_flags_type).nonzero()[0]
            unresolved = unresolved.take(missed)
        if len(missed):
            slots, stored, size = self._slot_view, self._bytes, self.rows.strides[0]
            key_bytes, starts, answers = keys.tobytes(), slot_indices.data, found.data
            for index, input_index in zip(missed.tolist(), unresolved.tolist(), strict=True):
                key, slot_index = key_bytes[index * size : (index + 1) * size], starts[index]
                while (number := slots[slot_index]) >= 0:
                    if stored[number * size : (number + 1) * size] == key:
                        break
                    slot_index += 1
                if number < 0:
                    number = slots[slot_index] = self.count
                    self.count += 1
                    stored[number * size : (number + 1) * size] = key
                answers[input_index] = number
        return found

    def _hash(self, keys: Rows) -> NDArray[np.int64]:
        parts = keys.view(np.uint32) if self._is_halved else keys
        slot_indices: NDArray[np.int64] = parts.dot(self._multipliers)
        slot_indices >>= self._shift
        return slot_indices

    def _claim(self, keys: Rows, slot_indices: NDArray[np.int64], claimants: NDArray[np.intp]) -> None:
        """Store new keys in their free slots. If several want one slot, the last to write to it wins."""
        slot_indices = slot_indices.take(claimants)
        self._slots.put(slot_indices, claimants)
        winners = (self._slots.take(slot_indices) == claimants).nonzero()[0]
        start, self.count = self.count, self.count + len(winners)
        self._words[start : self.count] = keys.take(claimants.take(winners), 0)
        self._slots.put(slot_indices.take(winners), np.arange(start, self.count, dtype=np.int32))


def _slots_for(capacity: int) -> int:
    """Return how many slots to use. A small table can afford more, so that fewer rows collide."""
    return capacity * (8 if capacity <= 1 << 19 else 4)


def clear_in_steps(numbers: NodeNumbers) -> Iterator[None]:
    """Fill the array with -1, with pauses, because memory is slow when it is first touched."""
    for start in range(0, len(numbers), 32 * _ROWS_PER_PAUSE):
        if start:
            yield
        numbers[start : start + 32 * _ROWS_PER_PAUSE] = -1


def distinct_rows(rows: Rows) -> tuple[Rows, NodeNumbers]:
    """Return the distinct rows, starting with a row of zeros, and each given row's index among them."""
    if len(rows) <= _MAX_SINGLE_LOOKUPS:  # A table would take longer to set up.
        known = {bytes(size := rows.shape[1] * rows.itemsize): 0}
        found = [known.setdefault(key, len(known)) for key in rows.view(f"V{size}").ravel().tolist()]
        return np.frombuffer(b"".join(known), rows.dtype).reshape(len(known), -1), np.array(found, np.int32)
    table = NodeTable(rows, 1 << len(rows).bit_length())
    run_to_end(table.initialise())
    numbers = table.intern(rows)
    return table.rows[: table.count].copy(), numbers


def distinct(numbers: NodeNumbers, scratch: NodeNumbers) -> NodeNumbers:
    """Return each number once. `scratch` must be longer than the largest number."""
    order = np.arange(len(numbers), dtype=np.int32)
    scratch.put(numbers, order)
    unique: NodeNumbers = numbers.compress(scratch.take(numbers) == order)
    return unique
