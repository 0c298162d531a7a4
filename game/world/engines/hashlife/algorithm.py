"""Gosper's recursion on whole arrays: the futures of many squares' centres, from those of their parts."""

from collections.abc import Iterator, Sequence
from math import inf
from time import perf_counter
from typing import NamedTuple

import numpy as np

from ....base.errors import OutOfRoomError
from ....base.work import Work
from ...cells.cell_set import CellSet
from ...cells.quadtree.node_table import NodeNumbers, NodeTable, Rows, clear_in_steps, distinct
from ...cells.quadtree.nodes import LEAF_LEVEL, MAX_LEVEL, SUBNODE_INDICES, pruned
from ...cells.quadtree.tree import Tree, build_tree
from ...rules.rule import Rule
from .leaves import BitLeaves, ByteLeaves

_FIRST_CAPACITY = 32
_NO_FUTURES = np.zeros(1, np.int32)


class FullError(Exception):
    """There is no room until something is forgotten."""


class Room:
    """The bytes that the levels have between them."""

    def __init__(self, budget: int) -> None:
        self.budget, self.used = budget, 0
        self.marks: NodeNumbers = np.empty(0, np.int32)  # scratch, as long as any level

    def check(self, more: int) -> None:
        if self.used + more > self.budget:
            raise FullError


class Tier:
    """The squares of one size. Whatever makes it larger is done aside, so it can be dropped half way."""

    def __init__(self, like: Rows, room: Room) -> None:
        self.squares, self._room = NodeTable(like, 0), room
        self.futures: dict[int, NodeNumbers] = {}  # by power: each square's number one level down, or -1

    def growing(self, more: int) -> Iterator[None]:
        old, room = self.squares, self._room
        capacity = max(_FIRST_CAPACITY, 1 << (old.count + more - 1).bit_length())
        room.check(NodeTable.bytes_for(old.rows, capacity))
        new = NodeTable(old.rows, capacity)
        yield from new.initialise(old)
        room.used += NodeTable.bytes_for(old.rows, capacity) - NodeTable.bytes_for(old.rows, old.capacity)
        self.squares = new
        if len(room.marks) <= capacity:
            room.used += 4 * (capacity + 1 - len(room.marks))
            room.marks = np.empty(capacity + 1, np.int32)

    def widening_futures(self, power: int) -> Work[NodeNumbers]:
        old = self.futures.get(power, _NO_FUTURES)
        self._room.check(4 * self.squares.capacity)
        new = np.empty(self.squares.capacity, np.int32)
        yield from clear_in_steps(new)
        new[: len(old)] = old
        self._room.used += new.nbytes - old.nbytes
        self.futures[power] = new
        return new


_CHUNK = 1024  # squares that are worked out together
_BRANCH = np.zeros((0, 4), np.int32)
_FEW, _MANY = 3, 100  # squares that are not worth sifting for repeats, and that numpy sifts sooner than a set
_ZERO = np.array(0, np.int32)


def _for_a_chunk(fours: NodeNumbers, stride: int) -> NodeNumbers:
    """The same places in each of a chunk's squares, which lie so far apart."""
    return (stride * np.arange(_CHUNK)[:, None, None] + fours).reshape(-1, 4)


# A square is covered by nine of half its side. Its own quarters come first, as in this map of them.
_NINE = np.array([[0, 4, 1], [5, 6, 7], [2, 8, 3]])
_IN_ORDER = SUBNODE_INDICES.reshape(9, 4)[np.argsort(_NINE.ravel())]
_ALL_NINE, _BETWEEN = _for_a_chunk(_IN_ORDER, 16), _for_a_chunk(_IN_ORDER[4:], 16)
_FOURS_OF_NINE = _for_a_chunk(
    np.array([_NINE[y : y + 2, x : x + 2].ravel() for y in (0, 1) for x in (0, 1)]), 9
)
_MIDDLE = SUBNODE_INDICES[1, 1]


class Root(NamedTuple):
    """A square that a jumper holds, and the cell just south-east of its centre."""

    level: int
    number: int
    x: int
    y: int


class HashLife:
    """All that has been worked out under one rule. Only one piece of work may be under way at a time."""

    def __init__(self, rule: Rule, budget: int) -> None:
        self._leaves = BitLeaves(rule) if rule.truth_table else ByteLeaves(rule)
        self.room, self.deadline = Room(budget), inf
        self._levels = {self._leaves.level: Tier(self._leaves.like, self.room)}
        self._forgotten: list[Tier] = []

    def forget(self) -> None:
        """No root is of any use afterwards. The next planting frees the memory, a level at a time."""
        self._forgotten += self._levels.values()
        self.room = Room(self.room.budget)
        self._levels = {self._leaves.level: Tier(self._leaves.like, self.room)}

    def planting(self, cells: CellSet) -> Work[Root]:
        while self._forgotten:
            self._forgotten.pop()
            yield
        frame = cells.store if isinstance(cells.store, Tree) else (yield from build_tree(cells.store))
        numbers = None
        for level, table in enumerate(self._leaves.tables(cells, frame), self._leaves.level):
            parts = []
            for start in range(0, len(table), 8 * _CHUNK):
                rows = table[start : start + 8 * _CHUNK]
                squares = yield from self._with_room(level, len(rows))
                parts.append(squares.intern(np.ascontiguousarray(rows) if numbers is None else numbers[rows]))
                yield
            numbers = np.concatenate(parts)
        assert numbers is not None
        level, number, half = frame.nodes.level, int(numbers[-1]), 1 << frame.nodes.level - 1
        if level == LEAF_LEVEL:  # a bit leaf has no quarters to put round a centre
            level, half = level + 1, 2 * half
            (number,) = yield from self._joining(level, (number, 0, 0, 0))
        return Root(level, number, frame.x + half, frame.y + half)

    def cells(self, root: Root) -> CellSet:
        tables = [self._levels[level].squares.rows for level in range(self._leaves.level, root.level + 1)]
        half = 1 << root.level - 1
        return self._leaves.cells(pruned(tables, root.number, self.room.marks), root.x - half, root.y - half)

    def jumping(self, root: Root, power: int) -> Work[Root]:
        """The same cells 2^power generations on, under the smallest root with the same centre."""
        level, number = root.level, root.number
        # The cells must lie in the middle quarter of the side, and can move an eighth of it.
        if (wanted := max(level + 2, power + 3)) > MAX_LEVEL:
            raise OutOfRoomError(f"The world would need a space more than 2^{MAX_LEVEL} squares wide.")
        while level < wanted:
            nw, ne, sw, se = self._levels[level].squares.rows[number].tolist()
            quarters = yield from self._joining(
                level, (0, 0, 0, nw), (0, 0, ne, 0), (0, sw, 0, 0), (se, 0, 0, 0)
            )
            level += 1
            (number,) = yield from self._joining(level, quarters)
        number = int((yield from self._futures(level, power, np.array([number], np.int32)))[0])
        level -= 1
        while level > LEAF_LEVEL + 1:
            sixteen = self._levels[level - 1].squares.rows[self._levels[level].squares.rows[number]].ravel()
            if np.count_nonzero(sixteen) > np.count_nonzero(middle := sixteen[_MIDDLE]):
                break
            level -= 1
            (number,) = yield from self._joining(level, middle.tolist())
        return Root(level, number, root.x, root.y)

    def _joining(self, level: int, *fours: Sequence[int]) -> Work[list[int]]:
        squares = yield from self._with_room(level, len(fours))
        numbers: list[int] = squares.intern(np.array(fours, np.int32)).tolist()
        return numbers

    def _with_room(self, level: int, more: int) -> Work[NodeTable]:
        if level not in self._levels:
            self._levels[level] = Tier(_BRANCH, self.room)
        tier = self._levels[level]
        if tier.squares.count + more > tier.squares.capacity:
            yield from tier.growing(more)
        return tier.squares

    def _futures(self, level: int, power: int, squares: NodeNumbers) -> Work[NodeNumbers]:
        """Each square's centre after 2^power generations, which may be up to a quarter of its side."""
        here = self._levels[level]
        futures = here.futures.get(power)
        if futures is None or len(futures) < here.squares.count:
            futures = yield from here.widening_futures(power)
        found = futures.take(squares)
        unknown = squares[found < _ZERO]
        if not len(unknown):
            return found
        if len(unknown) > _MANY:
            unknown = distinct(unknown, self.room.marks)
        elif len(unknown) > _FEW:
            unknown = np.array([*{*unknown.tolist()}])
        rows, tier = here.squares.rows, self._levels[level - 1]
        is_base = level == self._leaves.level + 1
        for start in range(0, len(unknown), _CHUNK):
            chunk = unknown[start : start + _CHUNK]
            count, quarters = len(chunk), rows.take(chunk, 0)
            if tier.squares.count + (most := count if is_base else 10 * count) > tier.squares.capacity:
                yield from tier.growing(most)
            below = tier.squares
            parts = below.rows.take(quarters, 0)
            if is_base:
                answers = self._leaves.centres(parts, 1 << power)
            else:
                if power == level - 2:  # the nine go half way, and then the four go the rest
                    five = below.intern(parts.take(_BETWEEN[: 5 * count]))
                    nine = np.concatenate((quarters, five.reshape(count, 5)), 1)
                    nine = yield from self._futures(level - 1, power - 1, nine)
                else:  # the nine are only trimmed, and the four go all the way
                    centres = self._centres(level - 2, parts.take(_ALL_NINE[: 9 * count]))
                    nine = (yield from self._with_room(level - 2, 9 * count)).intern(centres)
                four = below.intern(nine.take(_FOURS_OF_NINE[: 4 * count]))
                answers = (yield from self._futures(level - 1, min(power, level - 3), four)).reshape(count, 4)
            futures.put(chunk, below.intern(answers))
            if perf_counter() > self.deadline:
                yield
        return futures.take(squares)

    def _centres(self, level: int, fours: NodeNumbers) -> Rows:
        """The row of the square in the middle of each four of a level."""
        parts: Rows = self._levels[level].squares.rows.take(fours, 0)
        if level == self._leaves.level:
            return self._leaves.centres(parts, 0)
        middles: Rows = parts.reshape(-1, 16).take(_MIDDLE, 1)
        return middles
