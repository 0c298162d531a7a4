"""The squares that a quadtree is made of, and the table that lets equal ones be one object."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...base.geometry import Bitmap, Point

LEAF_LEVEL = 4
LEAF_SIDE = 1 << LEAF_LEVEL
# Cell (x, y) of a leaf is bit STRIDE·y + x. The gaps let four leaves make a 32×32 square by shifts alone.
STRIDE = 2 * LEAF_SIDE
LEAF_BYTES = STRIDE * LEAF_SIDE // 8
# Walks recurse one frame a level, and so stay well inside Python's limit of 1,000.
DEEPEST = 400
BATCH = 1000  # nodes that work done a little at a time handles between pauses

_EVERY_ROW = sum(1 << STRIDE * y for y in range(LEAF_SIDE))


class Node:
    """A square of 2^level cells: a leaf with bits, or four quarters. Compared and hashed by identity.

    Only `thumbnail` ever changes, and it is replaced whole, so threads may share nodes.
    """

    __slots__ = ("bits", "level", "ne", "nw", "population", "se", "sw", "thumbnail")

    def __init__(
        self, level: int, population: int, bits: int, nw: Node, ne: Node, sw: Node, se: Node
    ) -> None:
        self.level, self.population, self.bits = level, population, bits
        self.nw, self.ne, self.sw, self.se = nw, ne, sw, se
        self.thumbnail: tuple[Point, bytes] | None = None


def _make_empty() -> Node:
    node = Node.__new__(Node)
    Node.__init__(node, 0, 0, 0, node, node, node, node)
    return node


# The one empty square, of every size and in every table. Its quarters are itself.
EMPTY = _make_empty()

Quarters = tuple[Node, Node, Node, Node]


class NodeTable:
    """Makes nodes, one for each content. They outlive it, and it takes quarters from any other table."""

    def __init__(self) -> None:
        self._leaves = {0: EMPTY}
        # One for each level, so that none takes long to grow.
        self._branches: dict[int, dict[Quarters, Node]] = {}

    @property
    def size(self) -> int:
        return len(self._leaves) + sum(map(len, self._branches.values()))

    def branches(self, level: int) -> dict[Quarters, Node]:
        """The nodes of a level by their quarters, for a caller that cannot spare the time to call `join`."""
        if level not in self._branches:
            self._branches[level] = {(EMPTY, EMPTY, EMPTY, EMPTY): EMPTY}
        return self._branches[level]

    def leaf(self, bits: int) -> Node:
        node = self._leaves.get(bits)
        if node is None:
            node = self._leaves[bits] = Node(LEAF_LEVEL, bits.bit_count(), bits, EMPTY, EMPTY, EMPTY, EMPTY)
        return node

    def join(self, nw: Node, ne: Node, sw: Node, se: Node) -> Node:
        below = nw.level or ne.level or sw.level or se.level
        if not below:
            return EMPTY
        nodes = self._branches.get(below + 1) or self.branches(below + 1)
        node = nodes.get(key := (nw, ne, sw, se))
        if node is None:
            population = nw.population + ne.population + sw.population + se.population
            node = nodes[key] = Node(below + 1, population, 0, nw, ne, sw, se)
        return node

    def adopting(self, root: Node) -> Iterator[None]:
        """Take in a tree's nodes as they are, a batch at a time."""
        layer = [root]
        for level in range(root.level, LEAF_LEVEL - 1, -1):
            below: set[Node] = set()
            for start in range(0, len(layer), BATCH):
                for node in layer[start : start + BATCH]:
                    if level == LEAF_LEVEL:
                        self._leaves.setdefault(node.bits, node)
                    else:
                        self.branches(level).setdefault(key := (node.nw, node.ne, node.sw, node.se), node)
                        below.update(key)
                yield
            layer = list(below)

    def surrender(self) -> list[dict[Any, Node]]:
        """Become empty, and hand over the old dictionaries from the top level down."""
        old: list[dict[Any, Node]] = [self._branches[level] for level in sorted(self._branches, reverse=True)]
        old.append(self._leaves)
        self._leaves, self._branches = {0: EMPTY}, {}
        return old


def corner_mask(width: int, height: int) -> int:
    """The bits of a leaf's top left corner."""
    return ((1 << width) - 1) * _EVERY_ROW & (1 << STRIDE * height) - 1


def side_by_side(nw: int, ne: int, sw: int, se: int, side: int = LEAF_SIDE) -> int:
    """The bits of four squares as one of twice the side."""
    return nw | ne << side | (sw | se << side) << STRIDE * side


def leaf_octets(leaves: Sequence[Node]) -> Bitmap:
    """Indexed [leaf, y, x // 8]."""
    data = b"".join([leaf.bits.to_bytes(LEAF_BYTES, "little") for leaf in leaves])
    return np.frombuffer(data, np.uint8).reshape(-1, LEAF_SIDE, STRIDE // 8)[..., : LEAF_SIDE // 8]


def leaf_bitmaps(leaves: Sequence[Node]) -> Bitmap:
    return np.unpackbits(leaf_octets(leaves).ravel(), bitorder="little").reshape(-1, LEAF_SIDE, LEAF_SIDE)


def leaves_from_octets(octets: Bitmap, table: NodeTable) -> list[Node]:
    spaced = np.zeros((len(octets), LEAF_SIDE, STRIDE // 8), np.uint8)
    spaced[..., : LEAF_SIDE // 8] = octets
    rows = spaced.reshape(-1).view(f"V{LEAF_BYTES}").tolist()
    return [table.leaf(int.from_bytes(row, "little")) for row in rows]


def layers(root: Node) -> list[list[Node]]:
    """The distinct live nodes of each level, from the leaves up."""
    found = [[root] if root.population else []]
    for _ in range(root.level - LEAF_LEVEL):
        below = dict.fromkeys([part for node in found[-1] for part in (node.nw, node.ne, node.sw, node.se)])
        below.pop(EMPTY, None)
        found.append(list(below))
    return found[::-1]


def count_nodes(root: Node, most: float) -> int:
    """The distinct live nodes. Counting stops soon after it passes `most`."""
    layer, count = {root} - {EMPTY}, 0
    while layer and (count := count + len(layer)) <= most:
        layer = {part for node in layer for part in (node.nw, node.ne, node.sw, node.se)} - {EMPTY}
    return count


def square_at(root: Node, column: int, row: int, level: int, table: NodeTable) -> Node:
    """One of the squares of 2^level cells that tile the plane from the root's top left."""
    levels_down = max(root.level - level, 0)
    if root is EMPTY or column >> levels_down or row >> levels_down:
        return EMPTY
    node = root
    for bit in reversed(range(levels_down)):
        node = (node.nw, node.ne, node.sw, node.se)[(row >> bit & 1) * 2 + (column >> bit & 1)]
    for _ in range(level - root.level):
        node = table.join(node, EMPTY, EMPTY, EMPTY)
    return node
