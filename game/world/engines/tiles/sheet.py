"""Steps a crowded world as one sheet, which spends nothing on halos, until a cell nears the sheet's edge.

The sheet has the layout of `bounded/stacked.py`. Each row runs on into the next, which does no harm while the
outermost cells are empty.
"""

import numpy as np

from ....base.geometry import Box, Coordinates, Words
from ...rules.abilities import plane_circuit
from ...rules.rule import Rule
from ..bounded import stacked
from ..kernel import CACHE_LINE_WORDS, aligned_zeros, run_calls, word
from .store import SIDE, Slots, TileStore

# This many empty cells surround the pattern. A glider crosses one in four generations.
_MARGIN = 56
_QUARTERS = SIDE // 16  # This many 16-bit parts of a page's word hold cells.


def sheet_box(bounds: Box) -> Box:
    """Return the box for a sheet round these bounds: whole words deep, and whole cache lines wide."""
    box = bounds.grown(_MARGIN)
    return Box(box.x, box.y, box.width + -box.width % CACHE_LINE_WORDS, box.height + -box.height % 64)


class TileSheet:
    def __init__(self, rule: Rule, store: TileStore, parity: int, box: Box) -> None:
        self._box, self._depth = box, box.height // 64
        left, top = box.x // SIDE, box.y // SIDE
        across, down = (box.right - 1) // SIDE + 1 - left, (box.bottom - 1) // SIDE + 1 - top
        # Four tiles fill a whole number of words.
        self._tiles = Box(left, top, across + -across % 4, down)
        self._rows, self._columns = box.slices_in(Box(left * SIDE, top * SIDE, across * SIDE, down * SIDE))
        length = (self._depth + 2) * box.width + 2 * CACHE_LINE_WORDS
        first, second = aligned_zeros(length), aligned_zeros(length)
        self._words, self._spare = (
            flat[CACHE_LINE_WORDS:-CACHE_LINE_WORDS].reshape(-1, box.width) for flat in (first, second)
        )
        self._fill(store, parity)
        assert rule.truth_table is not None
        planner = stacked.choose_planner(rule.truth_table, plane_circuit(rule), self._words.shape)
        directions = (self._words, self._spare, first), (self._spare, self._words, second)
        self._plans = [
            stacked.plan_strip_halo(source) + stacked.plan_generation(planner, source, target, padded)
            for source, target, padded in directions
        ]

    def safe_generations(self) -> int:
        """Return how long the outermost cells are sure to stay empty. Nothing outruns a cell a generation."""
        if (live := stacked.bounds(self._words[1:-1])) is None:
            return _MARGIN
        return min(live.x, live.y, self._box.width - live.right, self._box.height - live.bottom) - 1

    def step(self) -> None:
        run_calls(self._plans[0])
        self._plans.reverse()
        self._words, self._spare = self._spare, self._words

    def tiles(self) -> tuple[Coordinates, Coordinates, Words]:
        """Return the columns, the rows and the pages of the tiles that are not empty."""
        pages = self._pages()
        used: Slots = np.flatnonzero(np.bitwise_or.reduce(pages, axis=1))
        rows, columns = np.divmod(used, self._tiles.width)
        return columns + self._tiles.x, rows + self._tiles.y, pages[used]

    def _fill(self, store: TileStore, parity: int) -> None:
        tiles, slots = self._tiles, store.touching(self._box)
        layout = np.zeros((tiles.height, tiles.width), np.int64)
        layout[store.rows[slots] - tiles.y, store.columns[slots] - tiles.x] = slots
        pages = store.current(layout, parity).view(np.uint16).reshape(*layout.shape, SIDE, 4)
        lines = np.empty((tiles.height, SIDE, tiles.width, _QUARTERS), np.uint16)
        for quarter in range(_QUARTERS):
            lines[..., quarter] = pages[..., quarter].transpose(0, 2, 1)
        strips = lines.reshape(tiles.height * SIDE, -1).view(np.uint64)[self._rows].reshape(64, -1)
        _transpose_bits(strips)
        self._words[1:-1] = strips.T.reshape(self._depth, -1)[:, self._columns]

    def _pages(self) -> Words:
        tiles = self._tiles
        words = np.zeros((self._depth, tiles.width * SIDE), np.uint64)
        words[:, self._columns] = self._words[1:-1]
        packed = np.zeros((tiles.height * SIDE, tiles.width * SIDE // 64), np.uint64)
        strips = packed[self._rows].reshape(64, -1)
        strips[:] = words.reshape(-1, 64).T
        _transpose_bits(strips)
        lines = packed.view(np.uint16).reshape(tiles.height, SIDE, tiles.width, _QUARTERS)
        pages = np.zeros((tiles.height, tiles.width, SIDE, 4), np.uint16)
        for quarter in range(_QUARTERS):
            pages[..., quarter] = lines[..., quarter].transpose(0, 2, 1)
        return pages.view(np.uint64).reshape(-1, SIDE)


def _transpose_bits(words: Words) -> None:
    """In each column of 64 words, swap bit j of word k with bit k of word j."""
    differing = np.empty(words.size // 2, np.uint64)
    for span in (32, 16, 8, 4, 2, 1):
        low, high = words.reshape(32 // span, 2, -1).transpose(1, 0, 2)
        swaps = np.right_shift(low, word(span), out=differing.reshape(low.shape))
        swaps ^= high
        swaps &= word((2**64 - 1) // (2**span + 1))
        high ^= swaps
        swaps <<= word(span)
        low ^= swaps
