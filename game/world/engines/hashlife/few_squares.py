"""Steps a few squares of 32×32 by 8 generations, in a fifth of the numpy calls that gates would take.

Each byte holds 2×2 cells, and four of those look up the 2×2 in their middle, a generation on.
"""

from functools import cache

import numpy as np

from ...cells.quadtree.node_table import Rows
from ...rules.truth_table import TruthTable
from ..bounded.lookup import block_table
from ..kernel import Call, run

GENERATIONS = 8
MOST_SQUARES = 28
_SIDE = 16  # blocks
_SIXTEEN = np.array(16, np.uint8)
# A block's two rows, 16 bits apart, and where each of eight blocks lies along them.
_ROW_PAIRS = np.array([block & 3 | block >> 2 << 16 for block in range(16)], np.uint32)
_ALONG = 4 ** np.arange(8, dtype=np.uint32)


class FewSquares:
    def __init__(self, table: TruthTable) -> None:
        # By the left column of blocks in the low byte, and the right in the high.
        self._table = block_table(table).reshape(16, 16, 16, 16).swapaxes(1, 2).ravel()
        self._blocks, self._columns = np.zeros((2, MOST_SQUARES * _SIDE**2), np.uint8)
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
        blocks, row = self._blocks, count * _SIDE
        calls: list[Call] = []
        for size in range(_SIDE * row - row, (_SIDE - GENERATIONS - 1) * row, -row):
            columns, pairs = self._columns[:size], np.ndarray(size - 1, np.uint16, self._columns, 0, 1)
            calls += [
                (np.multiply, (blocks[row : row + size], _SIXTEEN, columns)),
                (np.add, (columns, blocks[:size], columns)),
                (self._table.take, (pairs, None, blocks[: size - 1], "clip")),
            ]
        # From [square, south, east, pair of rows, row, byte], so that a byte and the one below it meet.
        order = np.arange(128 * count).reshape(count, 2, 2, 8, 2, 2).transpose(1, 3, 0, 2, 5, 4).ravel()
        middles = np.arange(8 * row).reshape(8, count, _SIDE)[..., :8].swapaxes(0, 1).copy()
        plan = self._plans[count] = order, blocks[: _SIDE * row].view(np.uint32), calls, middles
        return plan


@cache
def _blocks_by_rows() -> Rows:
    """From eight cells in the low byte and the eight below them in the high: four blocks, a byte each."""
    spread = sum((np.arange(256, dtype=np.uint32) >> 2 * n & 3) << 8 * n for n in range(4))
    blocks: Rows = np.add.outer(np.multiply(spread, 4), spread).ravel()
    return blocks
