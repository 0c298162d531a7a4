"""A quadtree as arrays: for each level, a table of the different squares of that size."""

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
# A jump recurses one frame a level, and so stays well inside Python's limit of 1,000.
MAX_LEVEL = 400


def _fours(*corners: tuple[int, int]) -> NodeNumbers:
    """Among the 16 quarters of four squares' quarters, those of the 2×2 at each row and column."""
    laid_out = np.arange(16).reshape(2, 2, 2, 2).swapaxes(1, 2).reshape(4, 4)
    return np.array([laid_out[y : y + 2, x : x + 2].ravel() for y, x in corners])


SUBNODE_INDICES = _fours(*((y, x) for y in range(3) for x in range(3))).reshape(3, 3, 4)


@dataclass(frozen=True, eq=False)
class Nodes:
    """A square of 2^level cells. Its arrays never change, so threads may share it.

    A leaf is 16 rows of 16 bits, with x = 0 the lowest. A branch is the numbers of its north-west,
    north-east, south-west and south-east quarters in the table below. Row 0 of every table is the empty
    square, no row comes twice, and all are part of the root, which is the last row of the last table.
    """

    tables: tuple[Rows, ...]  # the leaves, and then each level of branches

    @classmethod
    def merged(cls, tables: Sequence[Rows]) -> Nodes:
        """From tables in which a square may come twice, or be empty."""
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
        """Of at least that level, with the same top left."""
        above = np.array([[0, 0, 0, 0], [1, 0, 0, 0]], np.int32)[: self.root + 1]
        return Nodes((*self.tables, *[above] * (level - self.level)))

    def number_at(self, column: int, row: int, level: int) -> int:
        """One of the squares of a level, no higher than the root's, that tile the plane from its top left."""
        levels_down, number = self.level - level, self.root
        if column >> levels_down or row >> levels_down:
            return 0
        for bit in reversed(range(levels_down)):
            number = self.table(level + bit + 1).item(number, (row >> bit & 1) * 2 + (column >> bit & 1))
        return number


def pruned(tables: Sequence[Rows], root: int, marks: NodeNumbers | None = None) -> list[Rows]:
    """Only the rows that are part of one in the last table. `marks` is scratch, as long as any table."""
    marks = np.empty(max(map(len, tables)), np.int32) if marks is None else marks
    wanted, kept = np.array([0, root] if root else [0], np.int32), []
    for table in reversed(tables[1:]):
        quarters = table.take(wanted, 0)
        wanted = with_empty(quarters.ravel(), marks)
        kept.append(marks.take(quarters))
    return [tables[0].take(wanted, 0), *reversed(kept)]


def with_empty(numbers: NodeNumbers, marks: NodeNumbers) -> NodeNumbers:
    """0, and then each of the others once. Leaves each one's place among those in `marks`."""
    once = np.concatenate((np.zeros(1, np.int32), distinct(numbers.compress(numbers), marks)))
    marks.put(once, np.arange(len(once), dtype=np.int32))
    return once


def leaf_bitmaps(leaves: Rows) -> Bitmap:
    octets = np.ascontiguousarray(leaves).view(np.uint8)
    return np.unpackbits(octets.ravel(), bitorder="little").reshape(-1, LEAF_SIDE, LEAF_SIDE)


def leaves_of(bitmaps: Bitmap) -> Rows:
    return np.packbits(bitmaps.ravel(), bitorder="little").view(np.uint16).reshape(-1, LEAF_SIDE)


_WEST, _EAST, _NORTH, _SOUTH = (0, 2), (1, 3), (0, 1), (2, 3)
_HIGHEST_IN_64_BITS = 31  # the level whose cells an int64 can still count


def count_cells(nodes: Nodes) -> int:
    return sum_over_leaves(nodes, np.bitwise_count(nodes.tables[0].view(np.uint64)))


def sum_over_leaves(nodes: Nodes, of_leaves: Rows) -> int:
    """The exact sum, over all the tree's leaves, of four numbers for each."""
    sums: NDArray[Any] = of_leaves.dot(ones := np.ones(4, np.int64))
    for level, table in enumerate(nodes.tables[1:], LEAF_LEVEL + 1):
        sums = (
            sums.take(table).dot(ones) if level <= _HIGHEST_IN_64_BITS else sums.astype(object)[table].sum(1)
        )
    return int(sums[-1])


def find_bounds(nodes: Nodes) -> Box:
    """From the top left of a root that is not empty."""
    last = (1 << nodes.level) - 1
    left, right = _margin(nodes, _WEST, _EAST), last - _margin(nodes, _EAST, _WEST)
    top, bottom = _margin(nodes, _NORTH, _SOUTH), last - _margin(nodes, _SOUTH, _NORTH)
    return Box.spanning((left, top), (right, bottom))


def _margin(nodes: Nodes, near: tuple[int, int], far: tuple[int, int]) -> int:
    """How many empty lines lie along one side."""
    front, margin = [nodes.root], 0
    for level in range(nodes.level, LEAF_LEVEL, -1):
        rows = nodes.table(level).take(front, 0).tolist()
        front = list({row[quarter] for row in rows for quarter in near} - {0})
        if not front:
            front = list({row[quarter] for row in rows for quarter in far} - {0})
            margin += 1 << level - 1
    lines = np.bitwise_or.reduce(nodes.tables[0].take(front, 0))
    if near in (_WEST, _EAST):
        lines = np.bitwise_or.reduce(lines) >> np.arange(LEAF_SIDE) & 1
    used = np.flatnonzero(lines)
    return margin + int(used[0] if near in (_WEST, _NORTH) else LEAF_SIDE - 1 - used[-1])
