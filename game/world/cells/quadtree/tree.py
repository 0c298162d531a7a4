"""Cells held as a quadtree, with exact coordinates and population however large they are."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from operator import and_

import numpy as np

from ....base.errors import LifeglowError, OutOfRoomError
from ....base.geometry import Bitmap, Box, Coordinates, Point, Words
from ....base.work import Work, run_to_end
from ..blocks import BitOperation, Blocks
from ..density import Shades
from . import operations, views
from .node_table import Rows, distinct_rows
from .nodes import LEAF_LEVEL, LEAF_SIDE, MAX_LEVEL, Nodes, count_cells, find_bounds, sum_over_leaves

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
        return count_cells(self.nodes)

    @cached_property
    def bounds(self) -> Box | None:
        return find_bounds(self.nodes).moved(self.x, self.y) if self.nodes.root else None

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
        return self._is_near() and self.population <= 64 * most and count_blocks(self.nodes) <= most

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
        return blocks_of(self.nodes, (self.x, self.y))

    def moved(self, dx: int, dy: int) -> Tree:
        return Tree(self.nodes, self.x + dx, self.y + dy)

    def inside(self, box: Box) -> Tree:
        return self._cut(box, and_)

    def without(self, box: Box) -> Tree:
        return self._cut(box, lambda ours, boxed: ours & ~boxed)

    def transposed(self) -> Tree:
        return Tree(operations.transposed(self.nodes), self.y, self.x)

    def mirrored(self) -> Tree:
        return Tree(operations.mirrored(self.nodes), -self.x - (1 << self.nodes.level), self.y)

    def combined(self, other: Tree, operation: BitOperation) -> Tree:
        """Of two trees that are not empty."""
        assert self.bounds and other.bounds
        # Only the smaller is shifted: the frame is in step with the larger at every level that it has.
        large = max(other, self, key=lambda tree: tree.nbytes)
        whole, unit = self.bounds.union(other.bounds), 1 << large.nodes.level - 1
        x, y = whole.x - (whole.x - large.x) % unit, whole.y - (whole.y - large.y) % unit
        level = _checked(max(LEAF_LEVEL, (max(whole.right - x, whole.bottom - y) - 1).bit_length()))
        return Tree(operations.combined(self.window(x, y, level), other.window(x, y, level), operation), x, y)

    def window(self, x: int, y: int, level: int) -> Nodes:
        """The square of 2^level cells whose top left is (x, y)."""
        return operations.window(self.nodes, x - self.x, y - self.y, level)

    def _cut(self, box: Box, operation: BitOperation) -> Tree:
        boxed = operations.solid(box.moved(-self.x, -self.y), self.nodes.level)
        return Tree(operations.combined(self.nodes, boxed, operation), self.x, self.y)

    def _is_near(self) -> bool:
        return self.bounds is None or Box.centred(2 * MAX_BLOCKS_REACH - 1, 2 * MAX_BLOCKS_REACH - 1).covers(
            self.bounds
        )


def build_tree(blocks: Blocks) -> Work[Tree]:
    level = level_to_hold(blocks.bounds, 0, 0)
    half = 1 << level - 1
    return Tree((yield from growing_tree(blocks, level)), -half, -half)


def level_to_hold(bounds: Box | None, x: int, y: int) -> int:
    reach = max(x - bounds.x, y - bounds.y, bounds.right - x, bounds.bottom - y) if bounds else 1
    return _checked(max(LEAF_LEVEL, (reach - 1).bit_length()) + 1)


def _checked(level: int) -> int:
    if level > MAX_LEVEL:
        raise LifeglowError(f"The pattern would need a space more than 2^{MAX_LEVEL} squares wide.")
    return level


MAX_NODES = 4_000_000


def growing_tree(blocks: Blocks, level: int) -> Work[Nodes]:
    """The square of 2^level cells round the origin, which must hold all the blocks."""
    columns, rows = blocks.columns + (1 << level - 4), blocks.rows + (1 << level - 4)
    values: Rows = blocks.bits
    tables: list[Rows] = []
    for _ in range(LEAF_LEVEL, level + 1):
        columns, rows, fours = _grouped(columns, rows, values)
        # Scattered cells each need a node at every level, so a modest pattern can ask for very many.
        if len(fours) + sum(map(len, tables)) > MAX_NODES:
            raise OutOfRoomError(
                f"The pattern is too large or scattered for a tree of {MAX_NODES:,} patches."
            )
        yield
        table, values = distinct_rows(fours if tables else _block_leaves(fours))
        tables.append(table)
        yield
    return Nodes(tuple(tables))


def _grouped(columns: Coordinates, rows: Coordinates, values: Rows) -> tuple[Coordinates, Coordinates, Rows]:
    """The places one level up, each with the values of its four quarters, or 0."""
    order = np.lexsort((columns >> 1, rows >> 1))
    columns, rows = columns[order], rows[order]
    is_first = (np.diff(columns >> 1, prepend=-1) | np.diff(rows >> 1, prepend=-1)) != 0
    fours = np.zeros((np.count_nonzero(is_first), 4), values.dtype)
    fours[np.cumsum(is_first) - 1, (rows & 1) * 2 + (columns & 1)] = values[order]
    return columns[is_first] >> 1, rows[is_first] >> 1, fours


def _block_leaves(fours: Words) -> Rows:
    octets = fours.view(np.uint8).reshape(-1, 2, 2, 8).swapaxes(2, 3)
    return np.ascontiguousarray(octets).view(np.uint16).reshape(-1, LEAF_SIDE)


def leaf_blocks(leaves: Rows) -> Words:
    """Each leaf's four 8×8 blocks, in reading order."""
    octets = leaves.view(np.uint8).reshape(-1, 2, 8, 2).swapaxes(2, 3)
    return np.ascontiguousarray(octets).view(np.uint64).reshape(-1, 4)


def count_blocks(nodes: Nodes) -> int:
    return sum_over_leaves(nodes, leaf_blocks(nodes.tables[0]) != 0)


def blocks_of(nodes: Nodes, corner: Point) -> Blocks:
    """Every live cell must lie within what numpy's integers can hold, though the root's corner need not."""
    # Sums are taken modulo 2^64, which is exact wherever the true result is in range.
    columns, rows = (np.array([(start >> 3) % 2**64], np.uint64) for start in corner)
    values: Rows = np.array([nodes.root])
    for level in range(nodes.level, LEAF_LEVEL - 1, -1):
        table = nodes.table(level)
        fours = (table if level > LEAF_LEVEL else leaf_blocks(table)).take(values, 0).ravel()
        used, step = np.flatnonzero(fours), np.uint64((1 << level - 4) % 2**64)
        values, part = fours.take(used), used.view(np.uint64)
        columns = columns.take(used >> 2) + (part & 1) * step
        rows = rows.take(used >> 2) + (part >> 1 & 1) * step
    blocks = Blocks.from_blocks(columns.view(np.int64), rows.view(np.int64), values)
    return blocks.moved(corner[0] & 7, corner[1] & 7)
