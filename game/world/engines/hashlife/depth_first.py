"""HashLife one node at a time, with dictionaries, under a rule with a truth table.

It takes over the lowest levels from `algorithm.py` while their batches are small (see `level_split.py`).
Each dictionary computes what it lacks, so a lookup is also the recursive call.

A node has an *index* here and a *number* in the shared tables. Only the nodes that cross between the two are
given both. A leaf's quarters are *blocks* of 8×8 bits, held as integers whose rows lie 16 bits apart.
A *moment* is a number that the nodes of a level share if they start at the same generation of one call.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from struct import Struct
from typing import TypeVar

from ...cells.quadtree.node_table import NodeTable
from ...cells.quadtree.nodes import LEAF_LEVEL, LEAF_SIDE
from ...rules.rule import Rule
from ..integer import integer_stepper

Quarters = tuple[int, ...]  # These are four indices, in reading order.
_Key = TypeVar("_Key")

_BRANCH = Struct("4i")
_LEAF_MASK = (1 << LEAF_SIDE**2) - 1
_BLOCK_MASK = sum(0xFF << LEAF_SIDE * row for row in range(8))
_EAST, _SOUTH, _CENTRE = 8, 8 * LEAF_SIDE, 4 * LEAF_SIDE + 4  # These shifts reach a leaf's blocks.
_ENTRIES_PER_PAUSE = 512


class PauseError(Exception):
    """The caller must make room in the tables, call `resume` and ask again. No finished work is lost."""


class _Indices(dict[_Key, int]):
    """Gives each new key the next index."""

    __slots__ = "by_index", "parts"

    def __init__(self) -> None:
        self.by_index: list[_Key] = []
        self.parts: list[tuple[int, ...]] = []  # A node has its quarters and its future here, once needed.

    def __missing__(self, key: _Key) -> int:
        index = self[key] = len(self.by_index)
        self.by_index.append(key)
        self.parts.append(())
        return index


class _Conversions(dict[int, int]):
    """Caches the conversion of indices to numbers, or of numbers to indices."""

    __slots__ = "_convert", "limit"

    def __init__(self, convert: Callable[[int], int]) -> None:
        self._convert, self.limit = convert, _ENTRIES_PER_PAUSE

    def __missing__(self, key: int) -> int:
        if len(self) >= self.limit:
            raise PauseError
        value = self[key] = self._convert(key)
        return value


class _LeafFutures(dict[Quarters, int]):
    """Maps a leaf's quarters to the block at its centre, four generations later."""

    __slots__ = "_step", "below", "moment"

    def __init__(self, rule: Rule) -> None:
        self._step = integer_stepper(rule, LEAF_SIDE, _LEAF_MASK, _LEAF_MASK)
        self.below, self.moment = _Indices[int](), 0

    def __missing__(self, key: Quarters) -> int:
        step = self._step
        index = self[key] = self.below[step(step(step(step(self._bits(key))))) >> _CENTRE & _BLOCK_MASK]
        return index

    def quarters_of(self, row: bytes) -> Quarters:
        bits = int.from_bytes(row, "little")
        return tuple(self.below[bits >> shift & _BLOCK_MASK] for shift in (0, _EAST, _SOUTH, _SOUTH + _EAST))

    def row_of(self, key: Quarters) -> bytes:
        return self._bits(key).to_bytes(LEAF_SIDE**2 // 8, "little")

    def _bits(self, key: Quarters) -> int:
        blocks, (nw, ne, sw, se) = self.below.by_index, key
        return blocks[nw] | blocks[ne] << _EAST | (blocks[sw] | blocks[se] << _EAST) << _SOUTH


class _Futures(dict[Quarters, int]):
    """Maps a node's quarters to its centre, after as many generations as a quarter of its side."""

    __slots__ = "below", "indices", "limit", "lower", "moment", "moments", "numbers"

    def __init__(self, lower: _Futures | _LeafFutures, table_below: Callable[[], NodeTable]) -> None:
        def to_index(number: int) -> int:
            return below[lower.quarters_of(table_below().rows[number].tobytes())]

        def to_number(index: int) -> int:
            row, table = lower.row_of(below.by_index[index]), table_below()
            if table.count == table.capacity:
                raise PauseError
            number = table.intern_one(row)
            indices[number] = index
            return number

        below, indices = _Indices[Quarters](), _Conversions(to_index)
        self.below, self.indices, self.numbers = below, indices, _Conversions(to_number)
        self.lower, self.limit = lower, _ENTRIES_PER_PAUSE
        # Nodes that start at the same moment would share a batch, so the moments count the batches saved.
        self.moment, self.moments = 0, set[int]()

    def __missing__(self, key: Quarters) -> int:
        if len(self) >= self.limit:
            raise PauseError
        future, parts, moment = self.lower, self.below.parts, self.moment
        self.moments.add(moment)
        # Nine overlapping nodes go half way. Four of them are the quarters a, b, c and d.
        future.moment = moment = 2 * moment
        a, b, c, d = key
        _, a1, a2, a3, nw = parts[a] or self._find_parts(a)
        b0, _, b2, b3, ne = parts[b] or self._find_parts(b)
        c0, c1, _, c3, sw = parts[c] or self._find_parts(c)
        d0, d1, d2, _, se = parts[d] or self._find_parts(d)
        n, w, mid = future[a1, b0, a3, b2], future[a2, a3, c0, c1], future[a3, b2, c1, d0]
        e, s = future[b2, b3, d0, d1], future[c1, d0, c3, d2]
        # Four nodes made of those go the rest.
        future.moment = moment + 1
        index = self[key] = self.below[
            future[nw, n, w, mid], future[n, ne, mid, e], future[w, mid, sw, s], future[mid, e, s, se]
        ]
        return index

    @property
    def entries(self) -> int:
        of_leaves = len(self.lower) + len(self.lower.below) if isinstance(self.lower, _LeafFutures) else 0
        return (
            len(self)
            + len(self.below)
            + len(self.indices)
            + len(self.numbers)
            + len(self.moments)
            + of_leaves
        )

    def quarters_of(self, row: bytes) -> Quarters:
        return tuple(map(self.indices.__getitem__, _BRANCH.unpack(row)))

    def row_of(self, key: Quarters) -> bytes:
        return _BRANCH.pack(*map(self.numbers.__getitem__, key))

    def _find_parts(self, index: int) -> tuple[int, ...]:
        key = self.below.by_index[index]
        parts = self.below.parts[index] = *key, self.lower[key]
        return parts


class DepthFirst:
    """Holds the dictionaries of every level that is computed depth first.

    `table_of` gives a level's shared table, which is replaced whenever it grows.
    """

    def __init__(self, rule: Rule, table_of: Callable[[int], NodeTable]) -> None:
        self._rule, self._table_of = rule, table_of
        self._levels: dict[int, _Futures] = {}
        self._reported: dict[int, tuple[int, int]] = {}

    def futures(self, level: int, rows: list[list[int]], moment: int) -> list[int]:
        """Return the numbers of the futures of these table rows. Each call needs a `moment` of its own."""
        futures = self._level(level)
        futures.moment, indices, numbers = moment, futures.indices, futures.numbers
        return [numbers[futures[indices[a], indices[b], indices[c], indices[d]]] for a, b, c, d in rows]

    def resume(self) -> list[tuple[int, int, int]]:
        """Allow a little more work. Return what was done since the last call.

        Each item has a level, the batches that it saved, and the nodes that it computed.
        """
        done = []
        for level, futures in self._levels.items():
            for each in futures, futures.indices, futures.numbers:
                each.limit = len(each) + _ENTRIES_PER_PAUSE
            batches, nodes = self._reported.get(level, (0, 0))
            self._reported[level] = len(futures.moments), len(futures)
            done.append((level, len(futures.moments) - batches, len(futures) - nodes))
        return done

    @property
    def entries(self) -> int:
        """The length of all the dictionaries and sets together."""
        return sum(each.entries for each in self._levels.values())

    def drop_top_level(self) -> int:
        """Free the highest level's dictionaries, and return that level."""
        level, _ = self._levels.popitem()
        self._reported.pop(level, None)
        return level

    def forget(self) -> list[object]:
        """Start again, and return the old levels. Popping them from the list frees one at a time."""
        levels, self._levels, self._reported = self._levels, {}, {}
        return list(levels.values())

    def _level(self, level: int) -> _Futures:
        if level not in self._levels:
            lower = _LeafFutures(self._rule) if level == LEAF_LEVEL + 1 else self._level(level - 1)
            self._levels[level] = _Futures(lower, partial(self._table_of, level - 1))
        return self._levels[level]
