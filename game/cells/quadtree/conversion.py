"""Between blocks and trees, a level at a time."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ...base.errors import LifeglowError
from ...base.geometry import Coordinates, Point, Words
from ..blocks import Blocks
from .nodes import (
    BATCH,
    EMPTY,
    LEAF_LEVEL,
    Node,
    NodeTable,
    layers,
    leaf_octets,
    leaves_from_octets,
)
from .views import quartered

MOST_NODES = 2_000_000


def tree_of(blocks: Blocks, level: int, table: NodeTable) -> Node:
    """The square of 2^level cells round the origin, which must hold all the blocks."""
    return next(filter(None, growing_tree(blocks, level, table)))


def growing_tree(blocks: Blocks, level: int, table: NodeTable) -> Iterator[Node | None]:
    """As `tree_of`, a batch at a time: None after each, and the root at last."""
    if not len(blocks.bits):
        yield EMPTY
        return
    half, most = 1 << level - 4, table.size + MOST_NODES
    columns, rows, fours = _grouped(blocks.columns + half, blocks.rows + half, blocks.bits)
    _check_room(table.size + len(fours), most)
    nodes: list[Node] = []
    for start in range(0, len(fours), BATCH):
        yield None
        octets = fours[start : start + BATCH].view(np.uint8).reshape(-1, 2, 2, 8).swapaxes(2, 3)
        nodes += leaves_from_octets(octets.reshape(-1, 16, 2), table)
    for _ in range(LEAF_LEVEL, level):
        columns, rows, fours = _grouped(columns, rows, np.arange(1, len(nodes) + 1, dtype=np.uint64))
        _check_room(table.size + len(fours), most)
        below, nodes = [EMPTY, *nodes], []
        for start in range(0, len(fours), BATCH):
            yield None
            batch = fours[start : start + BATCH].tolist()
            nodes += [table.join(below[a], below[b], below[c], below[d]) for a, b, c, d in batch]
    yield nodes[0]


def _check_room(nodes: int, most: int) -> None:
    """Scattered cells each need a node at every level, so a modest pattern can ask for very many."""
    if nodes > most:
        raise LifeglowError(f"The pattern is too large or scattered for a tree of {MOST_NODES:,} patches.")


def _grouped(
    columns: Coordinates, rows: Coordinates, values: Words
) -> tuple[Coordinates, Coordinates, Words]:
    """The places one level up, each with the values of its four quarters, or 0."""
    order = np.lexsort((columns >> 1, rows >> 1))
    columns, rows = columns[order], rows[order]
    is_first: NDArray[np.bool_] = (np.diff(columns >> 1, prepend=-1) | np.diff(rows >> 1, prepend=-1)) != 0
    fours = np.zeros((np.count_nonzero(is_first), 4), np.uint64)
    fours[np.cumsum(is_first) - 1, (rows & 1) * 2 + (columns & 1)] = values[order]
    return columns[is_first] >> 1, rows[is_first] >> 1, fours


def leaf_blocks(leaves: list[Node]) -> Words:
    """Each leaf's four 8×8 blocks, in reading order."""
    octets = leaf_octets(leaves).reshape(-1, 2, 8, 2).swapaxes(2, 3)
    return np.ascontiguousarray(octets).view(np.uint64).reshape(-1, 4)


def count_blocks(root: Node) -> int:
    leaves, *branches = layers(root)
    in_leaves = np.count_nonzero(leaf_blocks(leaves), axis=1).tolist()
    counts: dict[Node, int] = {EMPTY: 0} | dict(zip(leaves, in_leaves, strict=True))
    for layer in branches:
        for node in layer:
            counts[node] = counts[node.nw] + counts[node.ne] + counts[node.sw] + counts[node.se]
    return counts[root]


def blocks_of(root: Node, corner: Point) -> Blocks:
    """Every live cell must lie within what numpy's integers can hold, though the root's corner need not."""
    # Sums are taken modulo 2^64, which is exact wherever the true result is in range.
    columns, rows = (np.array([(start >> 3) % 2**64], np.uint64) for start in corner)
    nodes, which = [root], np.zeros(1, np.int64)
    for level in reversed(range(LEAF_LEVEL, root.level)):
        nodes, indices = quartered(nodes)
        is_live = np.array([node is not EMPTY for node in nodes])
        parent, down, across = np.nonzero(is_live[indices][which])
        which, step = indices[which[parent], down, across], np.uint64((1 << level - 3) % 2**64)
        columns = columns[parent] + across.astype(np.uint64) * step
        rows = rows[parent] + down.astype(np.uint64) * step
    fours = leaf_blocks(nodes)
    parent, part = np.nonzero((fours != 0)[which])
    blocks = Blocks.from_blocks(
        columns.view(np.int64)[parent] + (part & 1),
        rows.view(np.int64)[parent] + (part >> 1),
        fours[which[parent], part],
    )
    return blocks.moved(corner[0] & 7, corner[1] & 7)
