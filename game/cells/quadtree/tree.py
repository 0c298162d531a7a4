"""Cells held as a quadtree, with exact coordinates and population however large they are."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import inf

import numpy as np

from ...base.errors import LifeglowError
from ...base.geometry import Bitmap, Box
from ..blocks import BitOperation, Blocks
from ..density import Shades
from . import conversion, flat, measures, surgery, views
from .nodes import DEEPEST, EMPTY, LEAF_LEVEL, Node, NodeTable, count_nodes

# The most that `as_blocks` writes out.
MOST_BLOCKS = 8_000_000
FARTHEST_WRITTEN_OUT = 10**18

_NODE_BYTES = 170  # a node, with its bits or its population
_QUICK_COUNT = 2000  # nodes


@dataclass(frozen=True, eq=False)
class Tree:
    """The root's top left cell is (x, y), which may be anywhere."""

    root: Node
    x: int = 0
    y: int = 0
    new_nodes: int | None = None  # at most so many were made since the tree that it grew from

    @classmethod
    def of(cls, blocks: Blocks) -> Tree:
        level = level_round(blocks.bounds, 0, 0)
        half = 1 << level - 1
        return cls(conversion.tree_of(blocks, level, NodeTable()), -half, -half)

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (flat.flattened(self.root), self.x, self.y)

    def __deepcopy__(self, _: object) -> Tree:
        return self  # it never changes

    @property
    def population(self) -> int:
        return self.root.population

    @cached_property
    def bounds(self) -> Box | None:
        return None if self.root is EMPTY else measures.bounds(self.root).moved(self.x, self.y)

    @cached_property
    def nbytes(self) -> int:
        """Shared nodes count in full, unless there are many and it is known how many are new."""
        if self.new_nodes is None:
            return _NODE_BYTES * count_nodes(self.root, inf)
        count = count_nodes(self.root, _QUICK_COUNT)
        return _NODE_BYTES * (count if count <= _QUICK_COUNT else max(count, self.new_nodes))

    def read(self, box: Box) -> Bitmap:
        if not box.area:
            return np.zeros((box.height, box.width), np.uint8)
        return views.read(self.root, box.moved(-self.x, -self.y))

    def coarse(self, box: Box, level: int) -> Shades:
        return (
            views.coarse(self.root, (self.x, self.y), box, level) if level else self.read(box) * np.uint8(255)
        )

    def fits_blocks(self, most: int = MOST_BLOCKS) -> bool:
        """Whether it is near enough to write out, in no more than so many 8×8 blocks."""
        return self._is_near() and self.population <= 64 * most and conversion.count_blocks(self.root) <= most

    def as_blocks(self) -> Blocks:
        if not self._is_near():
            raise LifeglowError(
                f"The pattern reaches more than {FARTHEST_WRITTEN_OUT:,} squares from the centre, "
                "too far to write out square by square. A macrocell file (.mc) can hold it."
            )
        if not self.fits_blocks():
            raise LifeglowError(
                f"The pattern covers more than {MOST_BLOCKS:,} patches of 8x8, "
                "too many to write out square by square. A macrocell file (.mc) can hold it."
            )
        return conversion.blocks_of(self.root, (self.x, self.y))

    def moved(self, dx: int, dy: int) -> Tree:
        return Tree(self.root, self.x + dx, self.y + dy, self.new_nodes)

    def inside(self, box: Box) -> Tree:
        return self._cut(box, keep_inside=True)

    def without(self, box: Box) -> Tree:
        return self._cut(box, keep_inside=False)

    def transposed(self) -> Tree:
        return Tree(surgery.transposed(self.root), self.y, self.x)

    def mirrored(self) -> Tree:
        return Tree(surgery.mirrored(self.root), -self.x - (1 << self.root.level), self.y)

    def combined(self, other: Tree, operation: BitOperation) -> Tree:
        """Of two trees that are not empty."""
        assert self.bounds and other.bounds
        # Only the smaller is shifted: the frame is in step with the larger at every level that it has.
        large = max(other, self, key=lambda tree: tree.nbytes)
        whole, unit = self.bounds.union(other.bounds), 1 << large.root.level - 1
        x, y = whole.x - (whole.x - large.x) % unit, whole.y - (whole.y - large.y) % unit
        level = _checked(max(LEAF_LEVEL, (max(whole.right - x, whole.bottom - y) - 1).bit_length()))
        table = NodeTable()
        ours, theirs = (surgery.window(t.root, x - t.x, y - t.y, level, table) for t in (self, other))
        return Tree(surgery.combined(ours, theirs, operation, table, {}), x, y)

    def centred_root(self, level: int, table: NodeTable) -> Node:
        """The node of that level whose south-east quarter starts at (0, 0)."""
        half = 1 << level - 1
        return surgery.window(self.root, -half - self.x, -half - self.y, level, table)

    def _cut(self, box: Box, keep_inside: bool) -> Tree:
        box = box.moved(-self.x, -self.y)
        root = surgery.cut(self.root, (box.x, box.y, box.right, box.bottom), keep_inside, NodeTable(), {})
        return Tree(root, self.x, self.y)

    def _is_near(self) -> bool:
        return self.bounds is None or Box.centred(
            2 * FARTHEST_WRITTEN_OUT - 1, 2 * FARTHEST_WRITTEN_OUT - 1
        ).covers(self.bounds)


def _unpickled(nodes: flat.Flat, x: int, y: int) -> Tree:
    return Tree(flat.rebuilt(nodes), x, y)


def level_round(bounds: Box | None, x: int, y: int) -> int:
    reach = max(x - bounds.x, y - bounds.y, bounds.right - x, bounds.bottom - y) if bounds else 1
    return _checked(max(LEAF_LEVEL, (reach - 1).bit_length()) + 1)


def _checked(level: int) -> int:
    if level > DEEPEST:
        raise LifeglowError(f"The pattern would need a space more than 2^{DEEPEST} squares wide.")
    return level
