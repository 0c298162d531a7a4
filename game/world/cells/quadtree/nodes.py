"""A quadtree as arrays, with a table of distinct nodes for each level.

Its population and bounds take time in proportion to its distinct nodes, however many cells it has.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Bitmap, Box
from .node_table import NodeNumbers, Rows, distinct, distinct_rows

LEAF_LEVEL = 4
LEAF_SIDE = 1 << LEAF_LEVEL
# HashLife recurses once for each level, so this keeps it well inside Python's recursion limit of 1,000.
MAX_LEVEL = 400


# A node's 16 grandchildren form a 4×4 grid. Item [y, x] indexes the 2×2 of them at that row and column.
_GRANDCHILDREN = np.arange(16).reshape(2, 2, 2, 2).swapaxes(1, 2).reshape(4, 4)
SUBNODE_INDICES = np.array(
    [[_GRANDCHILDREN[y : y + 2, x : x + 2].ravel() for x in range(3)] for y in range(3)]
)


@dataclass(frozen=True, eq=False)
class Nodes:
    """A root node and all its descendants. The arrays never change, so threads may share them.

    A leaf is 16 rows of 16 bits, with x = 0 the lowest. A branch is the numbers of its north-west,
    north-east, south-west and south-east quarters in the table below. Row 0 of every table is the empty node,
    no row comes twice, and all are part of the root, which is the last row of the last table.
    """

    tables: tuple[Rows, ...]  # The leaves come first, and then each level of branches.

    @classmethod
    def merged(cls, tables: Sequence[Rows]) -> Nodes:
        """Build from tables in which a node may come twice, or be empty."""
        rows, numbers = distinct_rows(np.ascontiguousarray(tables[0]))
        kept = [rows]
        for table in tables[1:]:
            rows, numbers = distinct_rows(numbers.take(table))
            kept.append(rows)
        return cls(tuple(kept))

    @property
    def level(self) -> int:
        return LEAF_LEVEL + len(self.tables) - 1

    @property
    def root(self) -> int:
        return len(self.tables[-1]) - 1

    @property
    def nbytes(self) -> int:
        return sum(table.nbytes + 150 for table in self.tables) if self.root else 0

    def table(self, level: int) -> Rows:
        return self.tables[level - LEAF_LEVEL]

    def widened(self, level: int) -> Nodes:
        """Return a tree of at least that level, with the same top left corner."""
        above = np.array([[0, 0, 0, 0], [1, 0, 0, 0]], np.int32)[: self.root + 1]
        return Nodes((*self.tables, *[above] * (level - self.level)))

    def number_at(self, column: int, row: int, level: int) -> int:
        """Return the number of a node, given its column and row among the nodes of its level.

        They are counted from the root's top left. The level must be no higher than the root's.
        """
        levels_down, number = self.level - level, self.root
        if column >> levels_down or row >> levels_down:
            return 0
        for bit in reversed(range(levels_down)):
            number = self.table(level + bit + 1).item(number, (row >> bit & 1) * 2 + (column >> bit & 1))
        return number


def pruned(tables: Sequence[Rows], root: int, scratch: NodeNumbers | None = None) -> list[Rows]:
    """Return the tables with only the descendants of `root`. `scratch` must be as long as any table."""
    scratch = np.empty(max(map(len, tables)), np.int32) if scratch is None else scratch
    wanted, kept = np.array([0, root] if root else [0], np.int32), []
    for table in reversed(tables[1:]):
        quarters = table.take(wanted, 0)
        wanted = with_empty(quarters.ravel(), scratch)
        kept.append(scratch.take(quarters))
    return [tables[0].take(wanted, 0), *reversed(kept)]


def with_empty(numbers: NodeNumbers, scratch: NodeNumbers) -> NodeNumbers:
    """Return 0 and then each other number once. Leave each one's index in that result in `scratch`."""
    unique = np.concatenate((np.zeros(1, np.int32), distinct(numbers.compress(numbers), scratch)))
    scratch.put(unique, np.arange(len(unique), dtype=np.int32))
    return unique


def leaf_bitmaps(leaves: Rows) -> Bitmap:
    packed = np.ascontiguousarray(leaves).view(np.uint8)
    return np.unpackbits(packed.ravel(), bitorder="little").reshape(-1, LEAF_SIDE, LEAF_SIDE)


def leaves_of(bitmaps: Bitmap) -> Rows:
    return np.packbits(bitmaps.ravel(), bitorder="little").view(np.uint16).reshape(-1, LEAF_SIDE)


_WEST, _EAST, _NORTH, _SOUTH = (0, 2), (1, 3), (0, 1), (2, 3)
_MAX_INT64_LEVEL = 31  # An int64 can still count the cells of a node of this level.


def count_cells(nodes: Nodes) -> int:
    return sum_over_leaves(nodes, np.bitwise_count(nodes.tables[0].view(np.uint64)))


def sum_over_leaves(nodes: Nodes, leaf_values: Rows) -> int:
    """Return the exact sum over every leaf of the tree, given four numbers for each distinct leaf."""
    sums: NDArray[Any] = leaf_values.dot(ones := np.ones(4, np.int64))
    for level, table in enumerate(nodes.tables[1:], LEAF_LEVEL + 1):
        sums = sums.take(table).dot(ones) if level <= _MAX_INT64_LEVEL else sums.astype(object)[table].sum(1)
    return int(sums[-1])


def find_bounds(nodes: Nodes) -> Box:
    """Return the box round the live cells, measured from the root's top left. The root must not be empty."""
    last = (1 << nodes.level) - 1
    left, right = _margin(nodes, _WEST, _EAST), last - _margin(nodes, _EAST, _WEST)
    top, bottom = _margin(nodes, _NORTH, _SOUTH), last - _margin(nodes, _SOUTH, _NORTH)
    return Box.spanning((left, top), (right, bottom))


def _margin(nodes: Nodes, near: tuple[int, int], far: tuple[int, int]) -> int:
    """Return how many empty lines lie along one side. `near` lists the quarters on that side."""
    outermost, margin = [nodes.root], 0
    for level in range(nodes.level, LEAF_LEVEL, -1):
        rows = nodes.table(level).take(outermost, 0).tolist()
        outermost = list({row[quarter] for row in rows for quarter in near} - {0})
        if not outermost:
            outermost = list({row[quarter] for row in rows for quarter in far} - {0})
            margin += 1 << level - 1
    lines = np.bitwise_or.reduce(nodes.tables[0].take(outermost, 0))
    if near in (_WEST, _EAST):
        lines = np.bitwise_or.reduce(lines) >> np.arange(LEAF_SIDE) & 1
    used = np.flatnonzero(lines)
    return margin + int(used[0] if near in (_WEST, _NORTH) else LEAF_SIDE - 1 - used[-1])
