"""Cells held as a quadtree, with exact coordinates and population however large they are."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from operator import and_

import numpy as np

from ....base.errors import LifeglowError
from ....base.geometry import Bitmap, Box
from ....base.work import Work, run_to_end
from ..blocks import BitOperation, Blocks
from ..density import Shades
from . import conversion, measures, views
from . import operations as surgery
from .nodes import LEAF_LEVEL, MAX_LEVEL, Nodes

# The most that `as_blocks` writes out.
MAX_BLOCKS = 8_000_000
MAX_BLOCKS_REACH = 10**18


@dataclass(frozen=True, eq=False)
class Tree:
    """The root's top left cell is (x, y), which may be anywhere."""

    nodes: Nodes
    x: int = 0
    y: int = 0

    @classmethod
    def of(cls, blocks: Blocks) -> Tree:
        return run_to_end(build_tree(blocks))

    def __deepcopy__(self, _: object) -> Tree:
        return self  # it never changes

    @cached_property
    def population(self) -> int:
        return measures.population(self.nodes)

    @cached_property
    def bounds(self) -> Box | None:
        return measures.bounds(self.nodes).moved(self.x, self.y) if self.nodes.root else None

    @property
    def nbytes(self) -> int:
        return self.nodes.nbytes

    @property
    def is_repetitive(self) -> bool:
        """Whether it would be many times larger written out."""
        return not self.fits_blocks(self.nbytes // 4)

    def read(self, box: Box) -> Bitmap:
        if not box.area:
            return np.zeros((box.height, box.width), np.uint8)
        return views.read(self.nodes, box.moved(-self.x, -self.y))

    def coarse(self, box: Box, level: int) -> Shades:
        return (
            views.coarse(self.nodes, (self.x, self.y), box, level)
            if level
            else self.read(box) * np.uint8(255)
        )

    def fits_blocks(self, most: int = MAX_BLOCKS) -> bool:
        """Whether it is near enough to write out, in no more than so many 8×8 blocks."""
        return (
            self._is_near() and self.population <= 64 * most and conversion.count_blocks(self.nodes) <= most
        )

    def as_blocks(self) -> Blocks:
        if not self._is_near():
            raise LifeglowError(
                f"The pattern reaches more than {MAX_BLOCKS_REACH:,} squares from the centre, "
                "too far to write out square by square. A macrocell file (.mc) can hold it."
            )
        if not self.fits_blocks():
            raise LifeglowError(
                f"The pattern covers more than {MAX_BLOCKS:,} patches of 8x8, "
                "too many to write out square by square. A macrocell file (.mc) can hold it."
            )
        return conversion.blocks_of(self.nodes, (self.x, self.y))

    def moved(self, dx: int, dy: int) -> Tree:
        return Tree(self.nodes, self.x + dx, self.y + dy)

    def inside(self, box: Box) -> Tree:
        return self._cut(box, and_)

    def without(self, box: Box) -> Tree:
        return self._cut(box, lambda ours, boxed: ours & ~boxed)

    def transposed(self) -> Tree:
        return Tree(surgery.transposed(self.nodes), self.y, self.x)

    def mirrored(self) -> Tree:
        return Tree(surgery.mirrored(self.nodes), -self.x - (1 << self.nodes.level), self.y)

    def combined(self, other: Tree, operation: BitOperation) -> Tree:
        """Of two trees that are not empty."""
        assert self.bounds and other.bounds
        # Only the smaller is shifted: the frame is in step with the larger at every level that it has.
        large = max(other, self, key=lambda tree: tree.nbytes)
        whole, unit = self.bounds.union(other.bounds), 1 << large.nodes.level - 1
        x, y = whole.x - (whole.x - large.x) % unit, whole.y - (whole.y - large.y) % unit
        level = _checked(max(LEAF_LEVEL, (max(whole.right - x, whole.bottom - y) - 1).bit_length()))
        return Tree(surgery.combined(self.window(x, y, level), other.window(x, y, level), operation), x, y)

    def window(self, x: int, y: int, level: int) -> Nodes:
        """The square of 2^level cells whose top left is (x, y)."""
        return surgery.window(self.nodes, x - self.x, y - self.y, level)

    def _cut(self, box: Box, operation: BitOperation) -> Tree:
        boxed = surgery.solid(box.moved(-self.x, -self.y), self.nodes.level)
        return Tree(surgery.combined(self.nodes, boxed, operation), self.x, self.y)

    def _is_near(self) -> bool:
        return self.bounds is None or Box.centred(2 * MAX_BLOCKS_REACH - 1, 2 * MAX_BLOCKS_REACH - 1).covers(
            self.bounds
        )


def build_tree(blocks: Blocks) -> Work[Tree]:
    level = level_to_hold(blocks.bounds, 0, 0)
    half = 1 << level - 1
    return Tree((yield from conversion.growing_tree(blocks, level)), -half, -half)


def level_to_hold(bounds: Box | None, x: int, y: int) -> int:
    reach = max(x - bounds.x, y - bounds.y, bounds.right - x, bounds.bottom - y) if bounds else 1
    return _checked(max(LEAF_LEVEL, (reach - 1).bit_length()) + 1)


def _checked(level: int) -> int:
    if level > MAX_LEVEL:
        raise LifeglowError(f"The pattern would need a space more than 2^{MAX_LEVEL} squares wide.")
    return level
