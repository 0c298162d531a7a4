"""`Tree`, a quadtree at a position on the plane, and its conversion to and from `Blocks`.

Its coordinates and population are exact, however large they are.
"""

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

# `as_blocks` writes out at most this many blocks, and no cell this far from the origin.
MAX_BLOCKS = 8_000_000
MAX_BLOCKS_REACH = 10**18
_WRITABLE_AREA = Box.centred(2 * MAX_BLOCKS_REACH - 1, 2 * MAX_BLOCKS_REACH - 1)
MAX_NODES = 4_000_000


@dataclass(frozen=True, eq=False)
class Tree:
    """An immutable set of live cells. The root's top left cell is (x, y), which may be anywhere."""

    nodes: Nodes
    x: int = 0
    y: int = 0

    @classmethod
    def of(cls, blocks: Blocks) -> Tree:
        return run_to_end(build_tree(blocks))

    def __deepcopy__(self, _: object) -> Tree:
        return self  # It never changes.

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
        """Whether it would be many times larger if it were written out as blocks."""
        return not self.fits_blocks(self.nbytes // 4)

    def read(self, box: Box) -> Bitmap:
        if not box.area:
            return np.zeros((box.height, box.width), np.uint8)
        return views.read(self.nodes, box.moved(-self.x, -self.y))

    def read_zoomed_out(self, box: Box, level: int) -> Shades:
        if not level:
            return self.read(box) * np.uint8(255)
        return views.read_zoomed_out(self.nodes, (self.x, self.y), box, level)

    def fits_blocks(self, max_blocks: int = MAX_BLOCKS) -> bool:
        """Return whether it is near enough to the origin to write out, in at most that many 8×8 blocks."""
        may_fit = self._is_near_origin() and self.population <= 64 * max_blocks
        return may_fit and _count_blocks(self.nodes) <= max_blocks

    def as_blocks(self) -> Blocks:
        if not self._is_near_origin():
            raise LifeglowError(
                f"The pattern reaches more than {MAX_BLOCKS_REACH:,} squares from the centre, "
                "too far to write out square by square. A macrocell file (.mc) can hold it."
            )
        if not self.fits_blocks():
            raise LifeglowError(
                f"The pattern covers more than {MAX_BLOCKS:,} patches of 8x8, "
                "too many to write out square by square. A macrocell file (.mc) can hold it."
            )
        return _to_blocks(self.nodes, (self.x, self.y))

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
        """Apply the operation cell by cell. Neither tree may be empty."""
        assert self.bounds and other.bounds
        # The result is aligned with the larger tree's nodes, so only the smaller tree has to be shifted.
        large = max(other, self, key=lambda tree: tree.nbytes)
        whole, unit = self.bounds.union(other.bounds), 1 << large.nodes.level - 1
        x, y = whole.x - (whole.x - large.x) % unit, whole.y - (whole.y - large.y) % unit
        level = _checked_level(max(LEAF_LEVEL, (max(whole.right - x, whole.bottom - y) - 1).bit_length()))
        return Tree(operations.combined(self.window(x, y, level), other.window(x, y, level), operation), x, y)

    def window(self, x: int, y: int, level: int) -> Nodes:
        """Return the nodes of the area, 2^level cells a side, whose top left is (x, y)."""
        return operations.window(self.nodes, x - self.x, y - self.y, level)

    def _cut(self, box: Box, operation: BitOperation) -> Tree:
        boxed = operations.solid(box.moved(-self.x, -self.y), self.nodes.level)
        return Tree(operations.combined(self.nodes, boxed, operation), self.x, self.y)

    def _is_near_origin(self) -> bool:
        return self.bounds is None or _WRITABLE_AREA.covers(self.bounds)


def build_tree(blocks: Blocks) -> Work[Tree]:
    level = level_to_hold(blocks.bounds, 0, 0)
    half = 1 << level - 1
    return Tree((yield from _build_nodes(blocks, level)), -half, -half)


def level_to_hold(bounds: Box | None, x: int, y: int) -> int:
    """Return the lowest level at which a node centred on (x, y) contains the bounds."""
    reach = max(x - bounds.x, y - bounds.y, bounds.right - x, bounds.bottom - y) if bounds else 1
    return _checked_level(max(LEAF_LEVEL, (reach - 1).bit_length()) + 1)


def _checked_level(level: int) -> int:
    if level > MAX_LEVEL:
        raise LifeglowError(f"The pattern would need a space more than 2^{MAX_LEVEL} squares wide.")
    return level


def _build_nodes(blocks: Blocks, level: int) -> Work[Nodes]:
    """Build the node of that level that is centred on the origin. It must contain all the blocks."""
    columns, rows = blocks.columns + (1 << level - 4), blocks.rows + (1 << level - 4)
    values: Rows = blocks.bits
    tables: list[Rows] = []
    for _ in range(LEAF_LEVEL, level + 1):
        columns, rows, quarters = _group_by_parent(columns, rows, values)
        # Scattered cells each need a node at every level, so a modest pattern can ask for very many.
        if len(quarters) + sum(map(len, tables)) > MAX_NODES:
            raise OutOfRoomError(
                f"The pattern is too large or scattered for a tree of {MAX_NODES:,} patches."
            )
        yield
        table, values = distinct_rows(quarters if tables else _leaves_from_blocks(quarters))
        tables.append(table)
        yield
    return Nodes(tuple(tables))


def _group_by_parent(
    columns: Coordinates, rows: Coordinates, values: Rows
) -> tuple[Coordinates, Coordinates, Rows]:
    """Return the columns and rows of the parents, and the values of each one's four quarters (0 if empty)."""
    order = np.lexsort((columns >> 1, rows >> 1))
    columns, rows = columns[order], rows[order]
    is_first = (np.diff(columns >> 1, prepend=-1) | np.diff(rows >> 1, prepend=-1)) != 0
    quarters = np.zeros((np.count_nonzero(is_first), 4), values.dtype)
    quarters[np.cumsum(is_first) - 1, (rows & 1) * 2 + (columns & 1)] = values[order]
    return columns[is_first] >> 1, rows[is_first] >> 1, quarters


def _leaves_from_blocks(quarters: Words) -> Rows:
    packed = quarters.view(np.uint8).reshape(-1, 2, 2, 8).swapaxes(2, 3)
    return np.ascontiguousarray(packed).view(np.uint16).reshape(-1, LEAF_SIDE)


def leaf_blocks(leaves: Rows) -> Words:
    """Return each leaf's four 8×8 blocks, in reading order."""
    packed = leaves.view(np.uint8).reshape(-1, 2, 8, 2).swapaxes(2, 3)
    return np.ascontiguousarray(packed).view(np.uint64).reshape(-1, 4)


def _count_blocks(nodes: Nodes) -> int:
    return sum_over_leaves(nodes, leaf_blocks(nodes.tables[0]) != 0)


def _to_blocks(nodes: Nodes, corner: Point) -> Blocks:
    """Write the tree out. Every live cell must be within the range of an int64, though `corner` need not."""
    # Sums are taken modulo 2^64, which is exact wherever the true result is in range.
    columns, rows = (np.array([(start >> 3) % 2**64], np.uint64) for start in corner)
    values: Rows = np.array([nodes.root])
    for level in range(nodes.level, LEAF_LEVEL - 1, -1):
        table = nodes.table(level)
        quarters = (table if level > LEAF_LEVEL else leaf_blocks(table)).take(values, 0).ravel()
        used, step = np.flatnonzero(quarters), np.uint64((1 << level - 4) % 2**64)
        values, part = quarters.take(used), used.view(np.uint64)
        columns = columns.take(used >> 2) + (part & 1) * step
        rows = rows.take(used >> 2) + (part >> 1 & 1) * step
    blocks = Blocks.from_blocks(columns.view(np.int64), rows.view(np.int64), values)
    return blocks.moved(corner[0] & 7, corner[1] & 7)
