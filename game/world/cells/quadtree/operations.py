"""Operations that make new quadtrees from old. A node that occurs many times is worked on only once."""

from collections.abc import Sequence

import numpy as np

from ....base.errors import LifeglowError
from ....base.geometry import Box
from ..blocks import BitOperation
from .node_table import NodeNumbers, Rows, distinct_rows
from .nodes import LEAF_LEVEL, LEAF_SIDE, SUBNODE_INDICES, Nodes, leaf_bitmaps, leaves_of

# Shifting and merging can pair every node with every other, so they alone need a limit.
MAX_STEPS = 4_000_000

Edges = tuple[int, int, int, int]  # These are left, top, right and bottom, from a node's top left.


def window(nodes: Nodes, x: int, y: int, level: int) -> Nodes:
    """Return the tree of that level whose top left is (x, y), measured from the root's top left."""
    nodes = nodes.widened(level)
    if (x, y, level) == (0, 0, nodes.level):
        return nodes
    around = [nodes.number_at((x >> level) + dx, (y >> level) + dy, level) for dy in (0, 1) for dx in (0, 1)]
    quads, _ = distinct_rows(np.array([around], np.int32) * _overlap_flags(x, y, level))
    branches: list[Rows] = []
    for below in reversed(range(LEAF_LEVEL, level)):
        down, across = y >> below & 1, x >> below & 1
        grandchildren = nodes.table(below + 1).take(quads, 0).reshape(-1, 16)
        indices = SUBNODE_INDICES[down : down + 2, across : across + 2].ravel()
        parts = grandchildren.take(indices, 1).reshape(-1, 4)
        quads = _add_level(parts * _overlap_flags(x, y, below), branches)
    halves = nodes.tables[0].take(quads, 0).reshape(-1, 2, 2, LEAF_SIDE).astype(np.uint32)
    rows = (halves[:, :, 0] | halves[:, :, 1] << LEAF_SIDE).reshape(-1, 2 * LEAF_SIDE)
    leaves = rows[:, y % LEAF_SIDE :][:, :LEAF_SIDE] >> x % LEAF_SIDE
    return Nodes.merged([leaves.astype(np.uint16), *reversed(branches)])


def _overlap_flags(x: int, y: int, level: int) -> NodeNumbers:
    """Return a flag for each of 2×2 nodes of the level: whether a window at (x, y) reaches into it."""
    across, down = x % (1 << level) > 0, y % (1 << level) > 0
    return np.array([True, across, down, across and down], np.int32)


def zipped(trees: Sequence[Nodes]) -> tuple[list[Rows], list[Rows]]:
    """Overlay trees of the same level. Return each tree's leaves, and the branches that they all share."""
    width = max(2, 1 << (len(trees) - 1).bit_length())
    roots = np.zeros((1, width), np.int32)
    roots[0, : len(trees)] = [tree.root for tree in trees]
    stacks, _ = distinct_rows(roots)
    branches: list[Rows] = []
    for level in range(trees[0].level, LEAF_LEVEL, -1):
        parts = np.zeros((len(stacks), 4, width), np.int32)
        for index, tree in enumerate(trees):
            parts[..., index] = tree.table(level).take(stacks[:, index], 0)
        stacks = _add_level(parts.reshape(-1, width), branches)
    return [tree.tables[0].take(stacks[:, index], 0) for index, tree in enumerate(trees)], branches[::-1]


def _add_level(parts: Rows, branches: list[Rows]) -> Rows:
    """Return the distinct parts, and append a table to `branches` with a row for every four parts."""
    if len(parts) // 4 + sum(map(len, branches)) > MAX_STEPS:
        raise LifeglowError(
            f"The pattern is too intricate to shift or merge: it takes over {MAX_STEPS:,} steps."
        )
    kept, numbers = distinct_rows(parts)
    branches.append(numbers.reshape(-1, 4))
    return kept


def combined(a: Nodes, b: Nodes, operation: BitOperation) -> Nodes:
    """Apply the operation cell by cell to two trees of the same level."""
    leaves, branches = zipped([a, b])
    return Nodes.merged([operation(*leaves), *branches])


def solid(box: Box, level: int) -> Nodes:
    """Return a tree of the level in which exactly the box is alive. The box is measured from its top left."""
    nothing = (0, 0, 0, 0)

    def clipped(edges: Edges, x: int, y: int, side: int) -> Edges:
        left, top = max(edges[0] - x, 0), max(edges[1] - y, 0)
        right, bottom = min(edges[2] - x, side), min(edges[3] - y, side)
        return (left, top, right, bottom) if left < right and top < bottom else nothing

    node_numbers = {nothing: 0}
    node_numbers.setdefault(clipped((box.x, box.y, box.right, box.bottom), 0, 0, 1 << level), 1)
    branches = []
    for half in (1 << below for below in reversed(range(LEAF_LEVEL, level))):
        parts = [clipped(edges, x, y, half) for edges in node_numbers for y in (0, half) for x in (0, half)]
        node_numbers = {edges: number for number, edges in enumerate(dict.fromkeys(parts))}
        branches.append(np.array([node_numbers[part] for part in parts], np.int32).reshape(-1, 4))
    leaves = np.zeros((len(node_numbers), LEAF_SIDE), np.uint16)
    for leaf, (left, top, right, bottom) in zip(leaves, node_numbers, strict=True):
        leaf[top:bottom] = (1 << right) - (1 << left)
    return Nodes((leaves, *reversed(branches)))


def transposed(nodes: Nodes) -> Nodes:
    leaves, *branches = nodes.tables
    turned = leaves_of(leaf_bitmaps(leaves).transpose(0, 2, 1))
    return Nodes((turned, *(table.take([0, 2, 1, 3], 1) for table in branches)))


def mirrored(nodes: Nodes) -> Nodes:
    leaves, *branches = nodes.tables
    turned = leaves_of(leaf_bitmaps(leaves)[..., ::-1])
    return Nodes((turned, *(table.take([1, 0, 3, 2], 1) for table in branches)))
