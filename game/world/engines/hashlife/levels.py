"""HashLife's tables of nodes and of futures, level by level, within a memory budget."""

from collections.abc import Iterator

import numpy as np

from ....base.work import Work
from ...cells.quadtree.node_table import NodeNumbers, NodeTable, Rows, clear_in_steps
from ..budget import release_freed_memory

_FIRST_CAPACITY = 32
_BYTES_BETWEEN_RELEASES = 64_000_000
_NO_FUTURES = np.zeros(1, np.int32)
_EMPTY_BRANCH_TABLE = np.zeros((0, 4), np.int32)


class TablesFullError(Exception):
    """The memory budget is spent, and nothing can be added until the tables are cleared."""


class Memory:
    """The bytes that all the levels share."""

    def __init__(self, budget: int) -> None:
        self.budget, self.used = budget, 0
        # This scratch array is as long as the largest level.
        self.scratch: NodeNumbers = np.empty(0, np.int32)

    def check(self, more: int) -> None:
        if self.used + more > self.budget:
            raise TablesFullError

    def add(self, more: int) -> None:
        before, self.used = self.used, self.used + more
        if self.used // _BYTES_BETWEEN_RELEASES > before // _BYTES_BETWEEN_RELEASES:
            release_freed_memory()


class Level:
    """The nodes of one size, and their futures. It grows into a copy, so growing can be dropped half way."""

    def __init__(self, empty_table: Rows, memory: Memory) -> None:
        self.nodes, self._memory = NodeTable(empty_table, 0), memory
        # For each power of two, an array gives each node's future, one level down, or -1 if it is unknown.
        self.futures: dict[int, NodeNumbers] = {}

    def grow(self, more: int) -> Iterator[None]:
        old, memory = self.nodes, self._memory
        capacity = max(_FIRST_CAPACITY, 1 << (old.count + more - 1).bit_length())
        memory.check(NodeTable.bytes_for(old.rows, capacity))
        new = NodeTable(old.rows, capacity)
        yield from new.initialise(old)
        memory.add(NodeTable.bytes_for(old.rows, capacity) - NodeTable.bytes_for(old.rows, old.capacity))
        self.nodes = new
        if len(memory.scratch) <= capacity:
            memory.add(4 * (capacity + 1 - len(memory.scratch)))
            memory.scratch = np.empty(capacity + 1, np.int32)

    def grow_futures(self, power: int) -> Work[NodeNumbers]:
        old = self.futures.get(power, _NO_FUTURES)
        self._memory.check(4 * self.nodes.capacity)
        new = np.empty(self.nodes.capacity, np.int32)
        yield from clear_in_steps(new)
        new[: len(old)] = old
        self._memory.add(new.nbytes - old.nbytes)
        self.futures[power] = new
        return new


class Levels(dict[int, Level]):
    def __init__(self, leaf_level: int, empty_leaf_table: Rows, budget: int) -> None:
        self.memory = Memory(budget)
        self[leaf_level] = Level(empty_leaf_table, self.memory)

    def table(self, level: int) -> NodeTable:
        return self[level].nodes

    def reserve(self, level: int, more: int) -> Work[NodeTable]:
        """Return a level's table, once it has space for `more` nodes."""
        if level not in self:
            self[level] = Level(_EMPTY_BRANCH_TABLE, self.memory)
        entry = self[level]
        if entry.nodes.count + more > entry.nodes.capacity:
            yield from entry.grow(more)
        return entry.nodes
