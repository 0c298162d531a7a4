"""Facts about a tree, in time that follows its distinct squares and not its cells."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Box
from .node_table import Rows
from .nodes import LEAF_LEVEL, LEAF_SIDE, Nodes

_WEST, _EAST, _NORTH, _SOUTH = (0, 2), (1, 3), (0, 1), (2, 3)
_HIGHEST_IN_64_BITS = 31  # the level whose cells an int64 can still count


def population(nodes: Nodes) -> int:
    return total(nodes, np.bitwise_count(nodes.tables[0].view(np.uint64)))


def total(nodes: Nodes, of_leaves: Rows) -> int:
    """The exact sum, over all the tree's leaves, of four numbers for each."""
    sums: NDArray[Any] = of_leaves.dot(ones := np.ones(4, np.int64))
    for level, table in enumerate(nodes.tables[1:], LEAF_LEVEL + 1):
        sums = (
            sums.take(table).dot(ones) if level <= _HIGHEST_IN_64_BITS else sums.astype(object)[table].sum(1)
        )
    return int(sums[-1])


def bounds(nodes: Nodes) -> Box:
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
