"""Exact facts about a tree, in time that follows its distinct nodes and not its cells."""

from operator import attrgetter

import numpy as np

from ...base.geometry import Box
from .nodes import EMPTY, LEAF_LEVEL, LEAF_SIDE, Node, corner_mask, leaf_bitmaps

_WEST, _EAST, _NORTH, _SOUTH = ("nw", "sw"), ("ne", "se"), ("nw", "ne"), ("sw", "se")


def bounds(root: Node) -> Box:
    """From the top left of a root that is not empty."""
    last = (1 << root.level) - 1
    left, right = _margin(root, _WEST, _EAST), last - _margin(root, _EAST, _WEST)
    top, bottom = _margin(root, _NORTH, _SOUTH), last - _margin(root, _SOUTH, _NORTH)
    return Box.spanning((left, top), (right, bottom))


def _margin(root: Node, near: tuple[str, str], far: tuple[str, str]) -> int:
    """How many empty lines lie along one side."""
    front, margin = {root}, 0
    for level in reversed(range(LEAF_LEVEL, root.level)):
        nearest = _halves(front, near)
        margin += 0 if nearest else 1 << level
        front = nearest or _halves(front, far)
    used = np.flatnonzero(leaf_bitmaps(list(front)).any(axis=(0, 1 if near in (_WEST, _EAST) else 2)))
    return margin + int(used[0] if near in (_WEST, _NORTH) else LEAF_SIDE - 1 - used[-1])


def _halves(nodes: set[Node], side: tuple[str, str]) -> set[Node]:
    return {part for pair in map(attrgetter(*side), nodes) for part in pair} - {EMPTY}


def corner_population(node: Node, width: int, height: int, done: dict[tuple[Node, int, int], int]) -> int:
    """The live cells in the node's top left corner."""
    if node is EMPTY or width <= 0 or height <= 0:
        return 0
    side = 1 << node.level
    width, height = min(width, side), min(height, side)
    if width == height == side:
        return node.population
    if node.level == LEAF_LEVEL:
        return (node.bits & corner_mask(width, height)).bit_count()
    if (count := done.get((node, width, height))) is None:
        half = side // 2
        count = done[node, width, height] = (
            corner_population(node.nw, width, height, done)
            + corner_population(node.ne, width - half, height, done)
            + corner_population(node.sw, width, height - half, done)
            + corner_population(node.se, width - half, height - half, done)
        )
    return count
