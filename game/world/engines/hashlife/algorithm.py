"""Gosper's HashLife on whole arrays: the future of a node's centre is built from those of its parts.

Each level of the quadtree has a hash table of every node met so far, and arrays of their futures. Up to 1,024
nodes are computed together, so numpy does the hashing and the probing. A batch costs about 20 µs however
small it is, so a pattern in which little is new at any moment gains least. Each of its batches needs the last
one's answer, so they cannot be merged. Dictionaries and plain Python gain a quarter there at best.

Loading, jumping and rehashing are generators (see `base/work.py`). They pause at a deadline, and can be
dropped at any pause.
"""

from collections.abc import Iterator, Sequence
from math import inf
from time import perf_counter
from typing import NamedTuple

import numpy as np

from ....base.errors import OutOfRoomError
from ....base.work import Work
from ...cells.cell_set import CellSet
from ...cells.quadtree.node_table import Indices, NodeNumbers, NodeTable, Rows, clear_in_steps, distinct
from ...cells.quadtree.nodes import LEAF_LEVEL, MAX_LEVEL, SUBNODE_INDICES, pruned
from ...cells.quadtree.tree import Tree, build_tree
from ...rules.rule import Rule
from .leaves import BitLeaves, ByteLeaves

_FIRST_CAPACITY = 32
_NO_FUTURES = np.zeros(1, np.int32)


class TablesFullError(Exception):
    """The memory budget is spent, and nothing can be added until the tables are cleared."""


class _Memory:
    """The bytes that all the levels share."""

    def __init__(self, budget: int) -> None:
        self.budget, self.used = budget, 0
        # This scratch array is as long as the largest level.
        self.scratch: NodeNumbers = np.empty(0, np.int32)

    def check(self, more: int) -> None:
        if self.used + more > self.budget:
            raise TablesFullError


class _Level:
    """The nodes of one size, and their futures. It grows into a copy, so growing can be dropped half way."""

    def __init__(self, empty_table: Rows, memory: _Memory) -> None:
        self.nodes, self._memory = NodeTable(empty_table, 0), memory
        # For each power of two, an array gives each node's future, one level down, or -1 if it is unknown.
        self.futures: dict[int, NodeNumbers] = {}

    def grow(self, more: int) -> Iterator[None]:
        old, memory = self.nodes, self._memory
        capacity = max(_FIRST_CAPACITY, 1 << (old.count + more - 1).bit_length())
        memory.check(NodeTable.bytes_for(old.rows, capacity))
        new = NodeTable(old.rows, capacity)
        yield from new.initialise(old)
        memory.used += NodeTable.bytes_for(old.rows, capacity) - NodeTable.bytes_for(old.rows, old.capacity)
        self.nodes = new
        if len(memory.scratch) <= capacity:
            memory.used += 4 * (capacity + 1 - len(memory.scratch))
            memory.scratch = np.empty(capacity + 1, np.int32)

    def grow_futures(self, power: int) -> Work[NodeNumbers]:
        old = self.futures.get(power, _NO_FUTURES)
        self._memory.check(4 * self.nodes.capacity)
        new = np.empty(self.nodes.capacity, np.int32)
        yield from clear_in_steps(new)
        new[: len(old)] = old
        self._memory.used += new.nbytes - old.nbytes
        self.futures[power] = new
        return new


_CHUNK_NODES = 1024  # This many nodes are computed together.
_EMPTY_BRANCH_TABLE = np.zeros((0, 4), np.int32)
_MAX_UNSIFTED = 3  # So few nodes are not worth sifting for duplicates.
_MAX_SIFTED_BY_SET = 100  # For more nodes, numpy is quicker than a set.
_MAX_QUARTERS_LOOKED_UP = 16  # So few nodes' quarters are quicker to look up again than to splice in.
_NUMBER, _INDEX, _ZERO = np.dtype(np.int32), np.dtype(np.intp), np.array(0, np.int32)
_UNKNOWN = np.int32(-1).tobytes()  # Bytes are quicker to search than a small array.
_SECONDS_PER_WORK = 1e-6  # A unit of work is one node of a small batch, or two of a large one.
_BATCH_WORK = 20  # This is a batch's fixed cost.


def _for_a_chunk(fours: NodeNumbers, stride: int) -> NodeNumbers:
    """Repeat indices into one node for each node of a chunk. The nodes lie `stride` entries apart."""
    return (stride * np.arange(_CHUNK_NODES)[:, None, None] + fours).reshape(-1, 4)


# Nine overlapping nodes of half the side cover a node. This map numbers them, with its own quarters first.
_NINE = np.array([[0, 4, 1], [5, 6, 7], [2, 8, 3]])
_NINE_IN_ORDER = SUBNODE_INDICES.reshape(9, 4)[np.argsort(_NINE.ravel())]
_ALL_NINE, _FIVE_BETWEEN_QUARTERS = _for_a_chunk(_NINE_IN_ORDER, 16), _for_a_chunk(_NINE_IN_ORDER[4:], 16)
_FOURS_OF_NINE = _for_a_chunk(
    np.array([_NINE[y : y + 2, x : x + 2].ravel() for y in (0, 1) for x in (0, 1)]), 9
)
_MIDDLE = SUBNODE_INDICES[1, 1]


class Root(NamedTuple):
    """The top node of a world in the tables. (x, y) is the cell just south-east of its centre."""

    level: int
    number: int
    x: int
    y: int


class HashLife:
    """The nodes and futures computed under one rule. Only one piece of work may be under way at a time."""

    def __init__(self, rule: Rule, budget: int) -> None:
        self._leaves = BitLeaves(rule) if rule.truth_table else ByteLeaves(rule)
        self.memory, self.deadline = _Memory(budget), inf
        self._work = 0
        self._base_level = self._leaves.level + 1
        self._levels = {self._leaves.level: _Level(self._leaves.empty_table, self.memory)}
        self._discarded: list[_Level] = []

    @property
    def nominal_seconds(self) -> float:
        """The time that the work so far takes on a typical computer. It is counted, so it has no noise."""
        return (self._work + self._leaves.work) * _SECONDS_PER_WORK

    def clear(self) -> None:
        """Empty the tables, which invalidates every root. The next `load` frees the memory in steps."""
        self._discarded += self._levels.values()
        self.memory = _Memory(self.memory.budget)
        self._levels = {self._leaves.level: _Level(self._leaves.empty_table, self.memory)}

    def load(self, cells: CellSet) -> Work[Root]:
        """Add the cells' nodes to the tables, and return their root."""
        while self._discarded:
            self._discarded.pop()
            yield
        tree = cells.store if isinstance(cells.store, Tree) else (yield from build_tree(cells.store))
        numbers = None
        for level, table in enumerate(self._leaves.tables(cells, tree), self._leaves.level):
            parts = []
            for start in range(0, len(table), 8 * _CHUNK_NODES):
                rows = table[start : start + 8 * _CHUNK_NODES]
                nodes = yield from self._reserve(level, len(rows))
                parts.append(nodes.intern(np.ascontiguousarray(rows) if numbers is None else numbers[rows]))
                self._work += _BATCH_WORK + len(rows) // 2
                yield
            numbers = np.concatenate(parts, dtype=np.int32)
        assert numbers is not None
        level, number, half = tree.nodes.level, int(numbers[-1]), 1 << tree.nodes.level - 1
        if level == LEAF_LEVEL:  # A leaf of bits has no quarters to put round a centre.
            level, half = level + 1, 2 * half
            (number,) = yield from self._join(level, (number, 0, 0, 0))
        return Root(level, number, tree.x + half, tree.y + half)

    def cells(self, root: Root) -> CellSet:
        tables = [self._levels[level].nodes.rows for level in range(self._leaves.level, root.level + 1)]
        half = 1 << root.level - 1
        used = pruned(tables, root.number, self.memory.scratch)
        return self._leaves.cells(used, root.x - half, root.y - half)

    def jump(self, root: Root, power: int) -> Work[Root]:
        """Return the cells 2^power generations later, under the smallest root with the same centre."""
        level, number = root.level, root.number
        # The cells must lie in the middle quarter of the side, and can move an eighth of it.
        if (wanted := max(level + 2, power + 3)) > MAX_LEVEL:
            raise OutOfRoomError(f"The world would need a space more than 2^{MAX_LEVEL} squares wide.")
        while level < wanted:
            nw, ne, sw, se = self._levels[level].nodes.rows[number].tolist()
            padded = (0, 0, 0, nw), (0, 0, ne, 0), (0, sw, 0, 0), (se, 0, 0, 0)
            quarters = yield from self._join(level, *padded)
            level += 1
            (number,) = yield from self._join(level, quarters)
        number = int((yield from self._futures(level, power, np.array([number])))[0])
        level -= 1
        while level > LEAF_LEVEL + 1:
            sixteen = self._levels[level - 1].nodes.rows[self._levels[level].nodes.rows[number]].ravel()
            if np.count_nonzero(sixteen) > np.count_nonzero(middle := sixteen[_MIDDLE]):
                break
            level -= 1
            (number,) = yield from self._join(level, middle.tolist())
        return Root(level, number, root.x, root.y)

    def _join(self, level: int, *fours: Sequence[int]) -> Work[list[int]]:
        """Return the number of the node that each four quarters make."""
        nodes = yield from self._reserve(level, len(fours))
        self._work += _BATCH_WORK // 2
        numbers: list[int] = nodes.intern(np.array(fours, np.int32)).tolist()
        return numbers

    def _reserve(self, level: int, more: int) -> Work[NodeTable]:
        """Return a level's table, once it has space for `more` nodes."""
        if level not in self._levels:
            self._levels[level] = _Level(_EMPTY_BRANCH_TABLE, self.memory)
        entry = self._levels[level]
        if entry.nodes.count + more > entry.nodes.capacity:
            yield from entry.grow(more)
        return entry.nodes

    def _futures(self, level: int, power: int, nodes: Indices) -> Work[NodeNumbers]:
        """Return each node's centre after 2^power generations, which may be up to a quarter of its side."""
        here = self._levels[level]
        futures = here.futures.get(power)
        if futures is None or len(futures) < here.nodes.count:
            futures = yield from here.grow_futures(power)
        found = futures[nodes]
        if _UNKNOWN not in found.tobytes():
            return found
        unknown = nodes[found < _ZERO]
        if len(unknown) > _MAX_SIFTED_BY_SET:
            unknown = distinct(unknown, self.memory.scratch)
        elif len(unknown) > _MAX_UNSIFTED:
            unknown = np.fromiter({*unknown.tolist()}, _INDEX)
        rows, lower = here.nodes.rows, self._levels[level - 1]
        is_base = level == self._base_level
        for chunk in (unknown,) if len(unknown) <= _CHUNK_NODES else _chunks(unknown):
            count, quarters = len(chunk), rows.take(chunk, 0)
            if lower.nodes.count + (max_new := count if is_base else 10 * count) > lower.nodes.capacity:
                yield from lower.grow(max_new)
            below = lower.nodes
            parts = below.rows.take(quarters, 0)
            if is_base:
                answers = self._leaves.centres(parts, 1 << power)
            else:
                if power < level - 2:  # The nine are only trimmed, and the four go all the way.
                    centres = self._centres(level - 2, parts.take(_ALL_NINE[: 9 * count]))
                    nine = (yield from self._reserve(level - 2, 9 * count)).intern(centres).astype(_NUMBER)
                else:  # The nine go half way, and then the four go the rest.
                    if count <= _MAX_QUARTERS_LOOKED_UP:
                        starts = below.intern(parts.take(_ALL_NINE[: 9 * count]))
                    else:
                        five = below.intern(parts.take(_FIVE_BETWEEN_QUARTERS[: 5 * count]))
                        starts = np.concatenate((quarters, five.reshape(count, 5)), 1)
                    nine = yield from self._futures(level - 1, power - 1, starts)
                four = below.intern(nine.take(_FOURS_OF_NINE[: 4 * count]))
                answers = yield from self._futures(level - 1, power if power < level - 2 else power - 1, four)
                answers = answers.reshape(count, 4)
            futures[chunk] = below.intern(answers).astype(_NUMBER)
            self._work += _BATCH_WORK + min(count, _BATCH_WORK + count // 2)
            if perf_counter() > self.deadline:
                yield
        return futures[nodes]

    def _centres(self, level: int, fours: NodeNumbers) -> Rows:
        """Return the table row of the node in the middle of each four nodes of a level."""
        parts: Rows = self._levels[level].nodes.rows.take(fours, 0)
        if level == self._leaves.level:
            return self._leaves.centres(parts, 0)
        middles: Rows = parts.reshape(-1, 16).take(_MIDDLE, 1)
        return middles


def _chunks(nodes: Indices) -> list[Indices]:
    return [nodes[start : start + _CHUNK_NODES] for start in range(0, len(nodes), _CHUNK_NODES)]
