"""New trees from old. Each operation remembers its results, so a shared square is worked on once."""

from collections.abc import Callable

import numpy as np

from ...base.errors import LifeglowError
from ...base.geometry import Bitmap
from ..blocks import BitOperation
from .nodes import (
    EMPTY,
    LEAF_LEVEL,
    LEAF_SIDE,
    STRIDE,
    Node,
    NodeTable,
    Quarters,
    corner_mask,
    layers,
    leaf_bitmaps,
    leaves_from_octets,
    side_by_side,
    square_at,
)

# Shifting and merging can pair every square with every other, so they alone need a limit.
MOST_STEPS = 1_000_000

_WHOLE_LEAF = corner_mask(LEAF_SIDE, LEAF_SIDE)

Edges = tuple[int, int, int, int]  # left, top, right and bottom, from a node's top left


def window(root: Node, x: int, y: int, level: int, table: NodeTable) -> Node:
    """The square of 2^level cells whose top left is (x, y) from the root's."""
    nw, ne, sw, se = (
        square_at(root, (x >> level) + across, (y >> level) + down, level, table)
        for down in (0, 1)
        for across in (0, 1)
    )
    return _shifted((nw, ne, sw, se), x, y, level, table, {(EMPTY, EMPTY, EMPTY, EMPTY): EMPTY})


def _shifted(
    four: Quarters, x: int, y: int, level: int, table: NodeTable, done: dict[Quarters, Node]
) -> Node:
    x, y = x & (1 << level) - 1, y & (1 << level) - 1
    a, b, c, d = four
    if not x:
        b = d = EMPTY
    if not y:
        c = d = EMPTY
    if not x and not y:
        return a
    four = a, b, c, d
    if (node := done.get(four)) is not None:
        return node
    _check_effort(len(done))
    if level == LEAF_LEVEL:
        node = table.leaf(side_by_side(a.bits, b.bits, c.bits, d.bits) >> STRIDE * y + x & _WHOLE_LEAF)
    else:
        level -= 1
        parts = [a.nw, a.ne, b.nw, b.ne, a.sw, a.se, b.sw, b.se]
        parts += [c.nw, c.ne, d.nw, d.ne, c.sw, c.se, d.sw, d.se]
        first, quarters = (y >> level) * 4 + (x >> level), []
        for at in (first, first + 1, first + 4, first + 5):
            near = parts[at], parts[at + 1], parts[at + 4], parts[at + 5]
            quarters.append(_shifted(near, x, y, level, table, done))
        node = table.join(*quarters)
    done[four] = node
    return node


def combined(
    a: Node, b: Node, operation: BitOperation, table: NodeTable, done: dict[tuple[Node, Node], Node]
) -> Node:
    """Two squares of one size, cell by cell."""
    if a is EMPTY or b is EMPTY or a is b:
        return (b if a is EMPTY else a) if operation(int(a is not EMPTY), int(b is not EMPTY)) else EMPTY
    if a.level == LEAF_LEVEL:
        return table.leaf(operation(a.bits, b.bits))
    if (node := done.get((a, b))) is None:
        _check_effort(len(done))
        node = done[a, b] = table.join(
            combined(a.nw, b.nw, operation, table, done),
            combined(a.ne, b.ne, operation, table, done),
            combined(a.sw, b.sw, operation, table, done),
            combined(a.se, b.se, operation, table, done),
        )
    return node


def cut(
    node: Node, edges: Edges, keep_inside: bool, table: NodeTable, done: dict[tuple[Node, Edges], Node]
) -> Node:
    """What lies inside the edges, or else what lies outside them."""
    side = 1 << node.level
    left, top, right, bottom = edges = (
        max(edges[0], 0),
        max(edges[1], 0),
        min(edges[2], side),
        min(edges[3], side),
    )
    if node is EMPTY or left >= right or top >= bottom:
        return EMPTY if keep_inside else node
    if edges == (0, 0, side, side):
        return node if keep_inside else EMPTY
    if node.level == LEAF_LEVEL:
        mask = corner_mask(right - left, bottom - top) << STRIDE * top + left
        return table.leaf(node.bits & (mask if keep_inside else ~mask))
    if (result := done.get((node, edges))) is None:
        half, quarters = side // 2, []
        for part, x, y in ((node.nw, 0, 0), (node.ne, half, 0), (node.sw, 0, half), (node.se, half, half)):
            quarters.append(cut(part, (left - x, top - y, right - x, bottom - y), keep_inside, table, done))
        result = done[node, edges] = table.join(*quarters)
    return result


def transposed(root: Node) -> Node:
    return _reflected(root, lambda leaves: leaves.transpose(0, 2, 1), lambda n: (n.nw, n.sw, n.ne, n.se))


def mirrored(root: Node) -> Node:
    return _reflected(root, lambda leaves: leaves[..., ::-1], lambda n: (n.ne, n.nw, n.se, n.sw))


def _reflected(root: Node, turn: Callable[[Bitmap], Bitmap], reorder: Callable[[Node], Quarters]) -> Node:
    table, (leaves, *branches) = NodeTable(), layers(root)
    octets = np.packbits(turn(leaf_bitmaps(leaves)), axis=2, bitorder="little")
    images = {EMPTY: EMPTY} | dict(zip(leaves, leaves_from_octets(octets, table), strict=True))
    for layer in branches:
        for node in layer:
            images[node] = table.join(*[images[part] for part in reorder(node)])
    return images[root]


def _check_effort(steps: int) -> None:
    if steps > MOST_STEPS:
        raise LifeglowError(
            f"The pattern is too intricate to shift or merge: it takes over {MOST_STEPS:,} steps."
        )
