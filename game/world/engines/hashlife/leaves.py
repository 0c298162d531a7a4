"""HashLife's base case, which steps the smallest nodes directly.

A rule with a truth table has leaves of 16×16 bits. Any other rule has leaves of 4×4 bytes. Both kinds take
`fours`, an array of leaves indexed [node, quarter], and return the leaf at each node's centre.
"""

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
from ..kernel import Call, Kernel, aligned_zeros, run_calls

_SMALL_BATCH_GENERATIONS = 8
_MAX_SMALL_BATCH = 28
_BLOCKS_PER_SIDE = 16
_SIXTEEN = np.array(16, np.uint8)
# These give a block's two rows, 16 bits apart, and where each of eight blocks lies along them.
_ROW_PAIRS = np.array([block & 3 | block >> 2 << 16 for block in range(16)], np.uint32)
_BLOCK_SHIFTS = 4 ** np.arange(8, dtype=np.uint32)


class _SmallBatchStepper:
    """Steps a few nodes of 32×32 by 8 generations, in a fifth of the numpy calls that a circuit takes.

    Each byte holds a block of 2×2 cells. Four blocks look up the 2×2 in their middle, one generation later.
    """

    def __init__(self, table: TruthTable) -> None:
        # The index has the left column of blocks in its low byte, and the right column in its high byte.
        self._table = block_table(table).reshape(16, 16, 16, 16).swapaxes(1, 2).ravel()
        self._blocks, self._columns = np.zeros((2, _MAX_SMALL_BATCH * _BLOCKS_PER_SIDE**2), np.uint8)
        self._plans: dict[int, tuple[Rows, Rows, list[Call], Rows]] = {}

    def centres(self, fours: Rows) -> Rows:
        order, blocks, calls, middles = self._plans.get(len(fours)) or self._plan(len(fours))
        _blocks_by_rows().take(fours.view(np.uint8).take(order).view(np.uint16), None, blocks, "clip")
        run_calls(calls)
        leaves: Rows = _ROW_PAIRS.take(self._blocks.take(middles)).dot(_BLOCK_SHIFTS).view(np.uint16)
        return leaves

    def _plan(self, count: int) -> tuple[Rows, Rows, list[Call], Rows]:
        """Plan for nodes laid side by side. Each generation is a row and a block shorter than the last."""
        blocks, row = self._blocks, count * _BLOCKS_PER_SIDE
        calls: list[Call] = []
        for rows in range(_BLOCKS_PER_SIDE - 1, _BLOCKS_PER_SIDE - _SMALL_BATCH_GENERATIONS - 1, -1):
            size = rows * row
            columns, pairs = self._columns[:size], np.ndarray(size - 1, np.uint16, self._columns, 0, 1)
            calls += [
                (np.multiply, (blocks[row : row + size], _SIXTEEN, columns)),
                (np.add, (columns, blocks[:size], columns)),
                (self._table.take, (pairs, None, blocks[: size - 1], "clip")),
            ]
        # The input is indexed [node, south, east, pair of rows, row, byte]. This order pairs each byte with
        # the one below it.
        order = np.arange(128 * count).reshape(count, 2, 2, 8, 2, 2).transpose(1, 3, 0, 2, 5, 4).ravel()
        middles = np.arange(8 * row).reshape(8, count, _BLOCKS_PER_SIDE)[..., :8].swapaxes(0, 1).copy()
        plan = self._plans[count] = order, blocks[: _BLOCKS_PER_SIDE * row].view(np.uint32), calls, middles
        return plan


@cache
def _blocks_by_rows() -> Rows:
    """Return the table from two rows of 8 cells, the upper in the low byte, to four blocks of a byte each."""
    spread = sum((np.arange(256, dtype=np.uint32) >> 2 * n & 3) << 8 * n for n in range(4))
    blocks: Rows = np.add.outer(np.multiply(spread, 4), spread).ravel()
    return blocks


_NODE_SIDE = 2 * LEAF_SIDE
_MARGIN = LEAF_SIDE // 2
_MAX_BATCH = 1024
_CALL_NODES = 100  # A numpy call's fixed cost is that of one gate on this many nodes.
_GATES_PER_WORK = 300  # This many gates on one node are a unit of work.


class BitLeaves:
    """Leaves of 16×16 bits. Their nodes of 32×32 are laid side by side, and stepped by the rule's circuit.

    Each node spills into the next, but that error spreads one cell a generation and never reaches a centre.
    """

    level = LEAF_LEVEL
    empty_table = np.zeros((0, LEAF_SIDE), np.uint16)

    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self.work = 0  # This counts the cost of running the circuit, in the unit of HashLife's own count.
        self._kernel: Kernel | None = None
        self._sheets: dict[int, tuple[Rows, list[Call]]] = {}

    def tables(self, cells: CellSet, tree: Tree) -> Sequence[Rows]:
        return tree.nodes.tables

    def cells(self, tables: Sequence[Rows], x: int, y: int) -> CellSet:
        return CellSet(Tree(Nodes(tuple(tables)), x, y))

    def centres(self, fours: Rows, generations: int) -> Rows:
        """Return the leaf at each node's centre, up to 8 generations later."""
        count = len(fours)
        if count > _MAX_BATCH:
            return np.concatenate([self.centres(part, generations) for part in np.array_split(fours, 2)])
        if generations == _SMALL_BATCH_GENERATIONS and count <= _MAX_SMALL_BATCH:
            return self._small_batches.centres(fours)
        rows = fours.reshape(count, 2, 2, LEAF_SIDE).transpose(1, 3, 0, 2)
        if generations:
            sheet, calls = self._sheet(count)
            sheet[:, :, :count] = rows
            run_calls(calls * generations)
            self.work += len(calls) * generations * (count + _CALL_NODES) // _GATES_PER_WORK
        else:
            sheet = np.ascontiguousarray(rows)
        row_bytes = 4 * sheet.shape[2]
        start, strides = row_bytes * _MARGIN + 1, (4, row_bytes)
        return np.ndarray((count, LEAF_SIDE), np.uint16, sheet, start, strides).copy()

    @cached_property
    def _small_batches(self) -> _SmallBatchStepper:
        assert self._rule.truth_table
        return _SmallBatchStepper(self._rule.truth_table)

    @cached_property
    def _circuit(self) -> Circuit:
        """The circuit takes the next bit as the cell below. It is slow to find, so waits for first use."""
        return transposed_circuit(self._rule)

    def _sheet(self, count: int) -> tuple[Rows, list[Call]]:
        """Return an array for at least `count` nodes, and the calls that step all but its outermost rows."""
        sizes = 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, _MAX_BATCH
        size = next(size for size in sizes if size >= count)
        if size not in self._sheets:
            max_stride = _MAX_BATCH // 2
            self._kernel = self._kernel or Kernel(self._circuit, _NODE_SIDE * max_stride, max_stride)
            words, stride = aligned_zeros(_NODE_SIDE * size // 2), size // 2
            calls = self._kernel.plan_shifted(words, words[stride:-stride], stride)
            self._sheets[size] = words.view(np.uint16).reshape(2, LEAF_SIDE, size, 2), calls
        return self._sheets[size]


_BYTE_LEAF_LEVEL = 2  # The WireWorld primes computer takes a fifth longer with leaves of twice the size.
_BYTE_LEAF_SIDE = 1 << _BYTE_LEAF_LEVEL


class ByteLeaves:
    """Leaves of 4×4 bytes, which are stepped by `Rule.next`."""

    level = _BYTE_LEAF_LEVEL
    empty_table = np.zeros((0, _BYTE_LEAF_SIDE**2), np.uint8)
    work = 0  # Stepping such small leaves costs little beside looking them up.

    def __init__(self, rule: Rule) -> None:
        self._rule = rule

    def tables(self, cells: CellSet, tree: Tree) -> Sequence[Rows]:
        states, branches = to_state_tree(cells, tree.x, tree.y, tree.nodes.level)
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
        """Return the leaf at each node's centre, up to 2 generations later.

        The nodes are stepped as one wide sheet. What each spills into the next never reaches a centre.
        """
        count, spare = len(fours), _BYTE_LEAF_SIDE // 2 - generations
        words = fours.view(np.uint32).reshape(count, 2, 2, _BYTE_LEAF_SIDE).transpose(1, 3, 0, 2)
        side = 2 * _BYTE_LEAF_SIDE
        sheet = np.ascontiguousarray(words).view(np.uint8).reshape(side, -1)[spare : side - spare]
        for _ in range(generations):
            sheet = self._rule.next(sheet)
        sheet = np.ascontiguousarray(sheet)
        middles: Rows = np.ndarray((count, _BYTE_LEAF_SIDE), np.uint32, sheet, spare, (side, sheet.shape[1]))
        return np.ascontiguousarray(middles).view(np.uint8)
