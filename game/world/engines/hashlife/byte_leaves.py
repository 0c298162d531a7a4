"""HashLife's base case for more states: leaves of 4×4 bytes, stepped by `Rule.next`."""

from collections.abc import Sequence

import numpy as np

from ...cells.cell_set import CellSet
from ...cells.quadtree.node_table import Rows
from ...cells.quadtree.nodes import LEAF_SIDE
from ...cells.quadtree.state_trees import from_state_tree, join_quarters, split_into_quarters, to_state_tree
from ...cells.quadtree.tree import Tree
from ...rules.rule import Rule

_LEVEL = 2  # the WireWorld primes computer takes a fifth longer with leaves twice the size
_SIDE = 1 << _LEVEL


class ByteLeaves:
    level = _LEVEL
    like = np.zeros((0, _SIDE**2), np.uint8)

    def __init__(self, rule: Rule) -> None:
        self._rule = rule

    def tables(self, cells: CellSet, frame: Tree) -> Sequence[Rows]:
        states, branches = to_state_tree(cells, frame.x, frame.y, frame.squares.level)
        while states.shape[1] > _SIDE:
            states, table = split_into_quarters(states)
            branches.insert(0, table)
        return [states.reshape(-1, _SIDE**2), *branches]

    def cells(self, tables: Sequence[Rows], x: int, y: int) -> CellSet:
        leaves, *branches = tables
        states = leaves.reshape(-1, _SIDE, _SIDE)
        while states.shape[1] < LEAF_SIDE:
            states = join_quarters(states.take(branches.pop(0), 0))
        return from_state_tree(states, branches, x, y)

    def centres(self, fours: Rows, generations: int) -> Rows:
        """From leaves [square, quarter] to the leaf at each square's centre, up to 2 generations on.

        The squares are stepped as one wide sheet. What each spills into the next never reaches a centre.
        """
        count, spare = len(fours), _SIDE // 2 - generations
        words = fours.view(np.uint32).reshape(count, 2, 2, _SIDE).transpose(1, 3, 0, 2)
        sheet = np.ascontiguousarray(words).view(np.uint8).reshape(2 * _SIDE, -1)[spare : 2 * _SIDE - spare]
        for _ in range(generations):
            sheet = self._rule.next(sheet)
        sheet = np.ascontiguousarray(sheet)
        middles: Rows = np.ndarray((count, _SIDE), np.uint32, sheet, spare, (2 * _SIDE, sheet.shape[1]))
        return np.ascontiguousarray(middles).view(np.uint8)
