"""A hash table that gives equal quadtree nodes the same number, for many nodes at a time.

A node is one row of an array. The row of zeros, which is the empty node, is always number 0.
"""

from __future__ import annotations

from collections.abc import Iterator
from operator import mul
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ....base.work import Work, run_to_end

NodeNumbers = NDArray[np.int32]
Indices = NDArray[np.intp]  # A few of these index an array several times as quickly as `NodeNumbers` do.
Rows = NDArray[Any]  # It is contiguous, with 8, 16, 32 or 64 bytes to a row.
_Integer = TypeVar("_Integer", np.int32, np.intp)

_MAX_SINGLE_LOOKUPS = 40  # This many rows or words are quicker to look up one by one than with numpy.
_ROWS_PER_PAUSE = 1 << 15
# The hash multiplies by these numbers, which are odd and have no pattern.
_MULTIPLIERS = np.array([pow(0x9E37_79B9_7F4A_7C15, 3 + 4 * n, 1 << 63) for n in range(16)])
_INTEGER_MULTIPLIERS, _SIGN, _WORD_MASK = _MULTIPLIERS.tolist(), 1 << 63, (1 << 64) - 1
_MIN_VECDOT_ROWS = 64  # `vecdot` is slower to start than `dot`, but three times as quick for each row.
_WORD, _INDEX, _ZERO = np.dtype(np.int64), np.dtype(np.intp), np.array(0)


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
        self._row_bytes, self._row_words = self.rows.strides[0], self._words.shape[1]
        self._row_flags_type = np.dtype(f"u{self._row_words}")
        # A multiplication carries only upwards, so a word of cells is hashed in halves to mix its high bits.
        self._is_halved = example.dtype != np.int32
        self._multipliers = _MULTIPLIERS[: self._words.shape[1] << self._is_halved]
        self._integer_shift = 64 - (len(self._slots) - 1).bit_length()
        self._shift = np.array(self._integer_shift)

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
                self._slots[slot_indices.take(free)] = numbers.take(free)
                missed = (self._slots.take(slot_indices) != numbers).nonzero()[0]
                numbers, slot_indices = numbers.take(missed), slot_indices.take(missed) + 1
            yield

    def intern(self, rows: Rows, slot_indices: Indices | None = None) -> Indices:
        """Return each row's number, adding the rows that are new. There must be room for all to be new.

        Only the method itself passes `slot_indices`, to carry on probing from there.
        """
        keys = rows.view(_WORD)
        if slot_indices is None:
            slot_indices = self._hash(keys)
        found = self._slots[slot_indices].astype(_INDEX)
        differs = self._words.take(found, 0) != keys
        flags = differs.tobytes()  # Bytes are quicker to search than a small array.
        if (word := flags.find(1)) < 0:
            return found
        if flags.count(1) > _MAX_SINGLE_LOOKUPS:
            missed = differs.view(self._row_flags_type).ravel().astype(bool).nonzero()[0]
            keys, slot_indices, is_free = keys.take(missed, 0), slot_indices[missed], found[missed] < _ZERO
            self._claim(keys, slot_indices, is_free.nonzero()[0])
            found[missed] = self.intern(keys, slot_indices + ~is_free)
            return found
        size, width = self._row_bytes, self._row_words
        key_bytes, starts, answers = keys.tobytes(), slot_indices.data, found.data
        while word >= 0:
            index = word // width
            answers[index] = self._probe(key_bytes[(start := index * size) : start + size], starts[index])
            word = flags.find(1, (index + 1) * width)
        return found

    def intern_one(self, row: bytes) -> int:
        """Do as `intern` does for one row, without the cost of calling numpy."""
        total = sum(map(mul, memoryview(row).cast("I" if self._is_halved else "q"), _INTEGER_MULTIPLIERS))
        return self._probe(row, (total + _SIGN & _WORD_MASK) - _SIGN >> self._integer_shift)

    def _probe(self, row: bytes, slot_index: int) -> int:
        slots, stored, size = self._slot_view, self._bytes, self._row_bytes
        while (number := slots[slot_index]) >= 0:
            if stored[(start := number * size) : start + size] == row:
                return number
            slot_index += 1
        number = slots[slot_index] = self.count
        self.count = number + 1
        stored[(start := number * size) : start + size] = row
        return number

    def _hash(self, keys: Rows) -> Indices:
        parts = keys.view(np.uint32) if self._is_halved else keys
        slot_indices: Indices = (
            parts.dot(self._multipliers)
            if len(keys) < _MIN_VECDOT_ROWS
            else np.vecdot(parts, self._multipliers)
        )
        slot_indices >>= self._shift
        return slot_indices

    def _claim(self, keys: Rows, slot_indices: Indices, claimants: Indices) -> None:
        """Store new keys in their free slots. If several want one slot, the last to write to it wins."""
        slot_indices, marks = slot_indices[claimants], claimants.astype(np.int32)
        self._slots[slot_indices] = marks
        winners = (self._slots[slot_indices] == marks).nonzero()[0]
        start, self.count = self.count, self.count + len(winners)
        self._words[start : self.count] = keys.take(claimants[winners], 0)
        self._slots[slot_indices[winners]] = np.arange(start, self.count, dtype=np.int32)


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
    numbers = table.intern(rows).astype(np.int32)
    return table.rows[: table.count].copy(), numbers


def distinct(numbers: NDArray[_Integer], scratch: NodeNumbers) -> NDArray[_Integer]:
    """Return each number once. `scratch` must be longer than the largest number."""
    order = np.arange(len(numbers), dtype=np.int32)
    scratch[numbers] = order
    unique: NDArray[_Integer] = numbers.compress(scratch.take(numbers) == order)
    return unique
