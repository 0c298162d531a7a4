"""HashLife's base case for two states: leaves of 16×16 bits, stepped by the rule's gates."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ...cells.cell_set import CellSet
from ...cells.quadtree.node_table import Rows
from ...cells.quadtree.nodes import LEAF_LEVEL, LEAF_SIDE, Nodes
from ...cells.quadtree.tree import Tree
from ...rules.abilities import transposed_circuit
from ...rules.circuit import Circuit
from ...rules.rule import Rule
from ..kernel import Call, Kernel, aligned, run
from .few_squares import GENERATIONS, MOST_SQUARES, FewSquares

_SIDE = 2 * LEAF_SIDE
_MARGIN = LEAF_SIDE // 2
_MOST = 1024


class BitLeaves:
    """Squares of 32×32 are stepped side by side, a row of them all after another.

    Each spills into the next, but that damage spreads one cell a generation and so never reaches a centre.
    """

    level = LEAF_LEVEL
    like = np.zeros((0, LEAF_SIDE), np.uint16)

    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self._kernel: Kernel | None = None
        self._sheets: dict[int, tuple[Rows, list[Call]]] = {}

    def tables(self, cells: CellSet, frame: Tree) -> Sequence[Rows]:
        return frame.squares.tables

    def cells(self, tables: Sequence[Rows], x: int, y: int) -> CellSet:
        return CellSet(Tree(Nodes(tuple(tables)), x, y))

    def centres(self, fours: Rows, generations: int) -> Rows:
        """From leaves [square, quarter] to the leaf at each square's centre, up to 8 generations on."""
        count = len(fours)
        if count > _MOST:
            return np.concatenate([self.centres(part, generations) for part in np.array_split(fours, 2)])
        if generations == GENERATIONS and count <= MOST_SQUARES:
            return self._few.centres(fours)
        rows = fours.reshape(count, 2, 2, LEAF_SIDE).transpose(1, 3, 0, 2)
        if generations:
            sheet, calls = self._sheet(count)
            sheet[:, :, :count] = rows
            run(calls * generations)
        else:
            sheet = np.ascontiguousarray(rows)
        across = 4 * sheet.shape[2]  # bytes
        return np.ndarray((count, LEAF_SIDE), np.uint16, sheet, across * _MARGIN + 1, (4, across)).copy()

    @cached_property
    def _few(self) -> FewSquares:
        assert self._rule.truth_table
        return FewSquares(self._rule.truth_table)

    @cached_property
    def _gates(self) -> Circuit:
        """The gates see the next bit as the cell below. Finding them can take a while, so it is put off."""
        return transposed_circuit(self._rule)

    def _sheet(self, count: int) -> tuple[Rows, list[Call]]:
        """Room for at least so many squares, and the calls that step all but its first and last row."""
        size = next(size for size in (32, 48, 64, 96, 128, 192, 256, 384, 512, 768, _MOST) if size >= count)
        if size not in self._sheets:
            self._kernel = self._kernel or Kernel(self._gates, _SIDE * _MOST // 2, _MOST // 2)
            words, stride = aligned(_SIDE * size // 2), size // 2
            calls = self._kernel.plan_shifted(words, words[stride:-stride], stride)
            self._sheets[size] = words.view(np.uint16).reshape(2, LEAF_SIDE, size, 2), calls
        return self._sheets[size]
