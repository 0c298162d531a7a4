"""HashLife's base case for two states: leaves of 16×16 bits, stepped by the rule's gates."""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from ...cells.cell_set import CellSet
from ...cells.quadtree.node_table import Rows
from ...cells.quadtree.nodes import LEAF_LEVEL, LEAF_SIDE, Nodes
from ...cells.quadtree.state_trees import from_state_tree, join_quarters, split_into_quarters, to_state_tree
from ...cells.quadtree.tree import Tree
from ...rules.abilities import transposed_circuit
from ...rules.circuit import Circuit
from ...rules.rule import Rule
from ...rules.truth_table import TruthTable
from ..block_table import block_table
from ..kernel import Call, Kernel, aligned, run

GENERATIONS = 8
MOST_SQUARES = 28
_BLOCKS_PER_SIDE = 16  # blocks
_SIXTEEN = np.array(16, np.uint8)
# A block's two rows, 16 bits apart, and where each of eight blocks lies along them.
_ROW_PAIRS = np.array([block & 3 | block >> 2 << 16 for block in range(16)], np.uint32)
_ALONG = 4 ** np.arange(8, dtype=np.uint32)


class FewSquares:
    def __init__(self, table: TruthTable) -> None:
        # By the left column of blocks in the low byte, and the right in the high.
        self._table = block_table(table).reshape(16, 16, 16, 16).swapaxes(1, 2).ravel()
        self._blocks, self._columns = np.zeros((2, MOST_SQUARES * _BLOCKS_PER_SIDE**2), np.uint8)
        self._plans: dict[int, tuple[Rows, Rows, list[Call], Rows]] = {}

    def centres(self, fours: Rows) -> Rows:
        """From leaves [square, quarter] to the leaf at each square's centre."""
        order, blocks, calls, middles = self._plans.get(len(fours)) or self._plan(len(fours))
        _blocks_by_rows().take(fours.view(np.uint8).take(order).view(np.uint16), None, blocks, "clip")
        run(calls)
        leaves: Rows = _ROW_PAIRS.take(self._blocks.take(middles)).dot(_ALONG).view(np.uint16)
        return leaves

    def _plan(self, count: int) -> tuple[Rows, Rows, list[Call], Rows]:
        """The squares lie side by side. Each generation is a row and a block shorter than the last."""
        blocks, row = self._blocks, count * _BLOCKS_PER_SIDE
        calls: list[Call] = []
        for size in range(_BLOCKS_PER_SIDE * row - row, (_BLOCKS_PER_SIDE - GENERATIONS - 1) * row, -row):
            columns, pairs = self._columns[:size], np.ndarray(size - 1, np.uint16, self._columns, 0, 1)
            calls += [
                (np.multiply, (blocks[row : row + size], _SIXTEEN, columns)),
                (np.add, (columns, blocks[:size], columns)),
                (self._table.take, (pairs, None, blocks[: size - 1], "clip")),
            ]
        # From [square, south, east, pair of rows, row, byte], so that a byte and the one below it meet.
        order = np.arange(128 * count).reshape(count, 2, 2, 8, 2, 2).transpose(1, 3, 0, 2, 5, 4).ravel()
        middles = np.arange(8 * row).reshape(8, count, _BLOCKS_PER_SIDE)[..., :8].swapaxes(0, 1).copy()
        plan = self._plans[count] = order, blocks[: _BLOCKS_PER_SIDE * row].view(np.uint32), calls, middles
        return plan


@cache
def _blocks_by_rows() -> Rows:
    """From eight cells in the low byte and the eight below them in the high: four blocks, a byte each."""
    spread = sum((np.arange(256, dtype=np.uint32) >> 2 * n & 3) << 8 * n for n in range(4))
    blocks: Rows = np.add.outer(np.multiply(spread, 4), spread).ravel()
    return blocks


_NODE_SIDE = 2 * LEAF_SIDE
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
        return frame.nodes.tables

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
            self._kernel = self._kernel or Kernel(self._gates, _NODE_SIDE * _MOST // 2, _MOST // 2)
            words, stride = aligned(_NODE_SIDE * size // 2), size // 2
            calls = self._kernel.plan_shifted(words, words[stride:-stride], stride)
            self._sheets[size] = words.view(np.uint16).reshape(2, LEAF_SIDE, size, 2), calls
        return self._sheets[size]


_LEVEL = 2  # the WireWorld primes computer takes a fifth longer with leaves twice the size
_BYTE_LEAF_SIDE = 1 << _LEVEL


class ByteLeaves:
    level = _LEVEL
    like = np.zeros((0, _BYTE_LEAF_SIDE**2), np.uint8)

    def __init__(self, rule: Rule) -> None:
        self._rule = rule

    def tables(self, cells: CellSet, frame: Tree) -> Sequence[Rows]:
        states, branches = to_state_tree(cells, frame.x, frame.y, frame.nodes.level)
        while states.shape[1] > _BYTE_LEAF_SIDE:
            states, table = split_into_quarters(states)
            branches.insert(0, table)
        return [states.reshape(-1, _BYTE_LEAF_SIDE**2), *branches]

    def cells(self, tables: Sequence[Rows], x: int, y: int) -> CellSet:
        leaves, *branches = tables
        states = leaves.reshape(-1, _BYTE_LEAF_SIDE, _BYTE_LEAF_SIDE)
        while states.shape[1] < LEAF_SIDE:
            states = join_quarters(states.take(branches.pop(0), 0))
        return from_state_tree(states, branches, x, y)

    def centres(self, fours: Rows, generations: int) -> Rows:
        """From leaves [square, quarter] to the leaf at each square's centre, up to 2 generations on.

        The squares are stepped as one wide sheet. What each spills into the next never reaches a centre.
        """
        count, spare = len(fours), _BYTE_LEAF_SIDE // 2 - generations
        words = fours.view(np.uint32).reshape(count, 2, 2, _BYTE_LEAF_SIDE).transpose(1, 3, 0, 2)
        sheet = (
            np.ascontiguousarray(words)
            .view(np.uint8)
            .reshape(2 * _BYTE_LEAF_SIDE, -1)[spare : 2 * _BYTE_LEAF_SIDE - spare]
        )
        for _ in range(generations):
            sheet = self._rule.next(sheet)
        sheet = np.ascontiguousarray(sheet)
        middles: Rows = np.ndarray(
            (count, _BYTE_LEAF_SIDE), np.uint32, sheet, spare, (2 * _BYTE_LEAF_SIDE, sheet.shape[1])
        )
        return np.ascontiguousarray(middles).view(np.uint8)
