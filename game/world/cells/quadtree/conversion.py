"""Between blocks and trees, a level at a time."""

import numpy as np

from ....base.errors import OutOfRoomError
from ....base.geometry import Coordinates, Point, Words
from ....base.work import Work
from ..blocks import Blocks
from . import measures
from .node_table import Rows, distinct_rows
from .nodes import LEAF_LEVEL, LEAF_SIDE, Nodes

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
    return measures.total(nodes, leaf_blocks(nodes.tables[0]) != 0)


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
