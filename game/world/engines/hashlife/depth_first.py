"""HashLife one node at a time, with dictionaries, under a rule with a truth table.

It takes over the lowest levels from `algorithm.py` while their batches are small (see `level_split.py`).

A node has an *index* here and a *number* in the shared tables. Only the nodes that cross between the two are
given both. Futures are cached by the *signatures* of their quarters (see `signatures.py`).
A *moment* is a number that the nodes of a level share if they start at the same generation of one call.

A cached call is written out as `get(key) or compute(key)`, which is quicker than a `__missing__` method.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from struct import Struct
from typing import TypeVar

from ...cells.quadtree.node_table import NodeTable
from ...cells.quadtree.nodes import LEAF_LEVEL
from ...rules.rule import Rule
from .signatures import INDEX, Four, LeafFutures, Node, Nodes

_Value = TypeVar("_Value")

_BRANCH = Struct("4i")
_ENTRIES_PER_PAUSE = 512


class PauseError(Exception):
    """The caller must make room in the tables, call `resume` and ask again. No finished work is lost."""


class _Conversions(dict[int, _Value]):
    """Caches the conversion of indices to numbers, or of numbers to nodes."""

    __slots__ = "_convert", "limit"

    def __init__(self, convert: Callable[[int], _Value]) -> None:
        self._convert, self.limit = convert, _ENTRIES_PER_PAUSE

    def __missing__(self, key: int) -> _Value:
        if len(self) >= self.limit:
            raise PauseError
        value = self[key] = self._convert(key)
        return value


class _Futures:
    """Finds a node's centre, after as many generations as a quarter of its side."""

    __slots__ = "below", "cache", "from_numbers", "limit", "lower", "moments", "nodes", "numbers"

    def __init__(self, lower: _Futures | LeafFutures, table_below: Callable[[], NodeTable]) -> None:
        below = Nodes(lower)

        def from_number(number: int) -> Node:
            quarters = lower.quarters_of(table_below().rows[number].tobytes())
            return below.by_quarters.get(quarters) or below.add(quarters, 0)

        from_numbers = _Conversions(from_number)

        def to_number(index: int) -> int:
            row, table = lower.row_of(below.quarters[index]), table_below()
            if table.count == table.capacity:
                raise PauseError
            number = table.intern_one(row)
            from_numbers[number] = below.by_index[index]
            return number

        self.below, self.from_numbers, self.numbers = below, from_numbers, _Conversions(to_number)
        self.lower, self.limit, self.nodes = lower, _ENTRIES_PER_PAUSE, below.by_index
        self.cache: dict[Four, Node] = {}
        # Nodes that start at the same moment would share a batch, so the moments count the batches saved.
        self.moments = set[int]()

    @property
    def entries(self) -> int:
        held = self.cache, self.nodes, self.below.signatures, self.from_numbers, self.numbers, self.moments
        return sum(map(len, held)) + (self.lower.entries if isinstance(self.lower, LeafFutures) else 0)

    def compute(self, key: Four, moment: int) -> Node:
        """Compute a future that is not cached. A name such as `w2` is quarter 2 of the west node of nine."""
        cache, lower, below = self.cache, self.lower, self.below
        if len(cache) >= self.limit:
            raise PauseError
        self.moments.add(moment)
        known, signatures = lower.cache, below.signatures.by_id
        # Nine overlapping nodes go half way. Four of them are the quarters, whose futures are known.
        moment += moment
        a, b, c, d = key
        nw, n0, w0, mid0, w1, n2 = signatures[a]
        ne, n1, e1, mid1, e0, n3 = signatures[b]
        sw, s2, w2, mid2, w3, s0 = signatures[c]
        se, s3, e3, mid3, e2, s1 = signatures[d]
        n = known.get(part := (n0, n1, n2, n3)) or lower.compute(part, moment)
        w = known.get(part := (w0, w1, w2, w3)) or lower.compute(part, moment)
        mid = known.get(part := (mid0, mid1, mid2, mid3)) or lower.compute(part, moment)
        e = known.get(part := (e0, e1, e2, e3)) or lower.compute(part, moment)
        s = known.get(part := (s0, s1, s2, s3)) or lower.compute(part, moment)
        # Four nodes made of those go the rest.
        moment += 1
        centre = (
            (known.get(part := (nw, n[1], w[2], mid[3])) or lower.compute(part, moment))[INDEX],
            (known.get(part := (n[0], ne, mid[2], e[3])) or lower.compute(part, moment))[INDEX],
            (known.get(part := (w[0], mid[1], sw, s[3])) or lower.compute(part, moment))[INDEX],
            (known.get(part := (mid[0], e[1], s[2], se)) or lower.compute(part, moment))[INDEX],
        )
        node = cache[key] = below.by_quarters.get(centre) or below.add(centre, moment + 1)
        return node

    def quarters_of(self, row: bytes) -> Four:
        return tuple(self.from_numbers[number][INDEX] for number in _BRANCH.unpack(row))

    def row_of(self, quarters: Four) -> bytes:
        return _BRANCH.pack(*map(self.numbers.__getitem__, quarters))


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
        known, nodes, numbers, found = futures.cache, futures.from_numbers, futures.numbers, []
        for a, b, c, d in rows:
            key = nodes[a][0], nodes[b][1], nodes[c][2], nodes[d][3]
            found.append(numbers[(known.get(key) or futures.compute(key, moment))[INDEX]])
        return found

    def resume(self) -> list[tuple[int, int, int]]:
        """Allow a little more work. Return what was done since the last call.

        Each item has a level, the batches that it saved, and the nodes that it computed.
        """
        done = []
        for level, futures in self._levels.items():
            futures.limit = len(futures.cache) + _ENTRIES_PER_PAUSE
            for each in futures.from_numbers, futures.numbers:
                each.limit = len(each) + _ENTRIES_PER_PAUSE
            batches, nodes = self._reported.get(level, (0, 0))
            self._reported[level] = len(futures.moments), len(futures.cache)
            done.append((level, len(futures.moments) - batches, len(futures.cache) - nodes))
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
            lower = LeafFutures(self._rule) if level == LEAF_LEVEL + 1 else self._level(level - 1)
            self._levels[level] = _Futures(lower, partial(self._table_of, level - 1))
        return self._levels[level]
