"""Steps a crowded world as one sheet, which spends nothing on halos, until a cell nears the sheet's edge.

The layout is the bounded engine's: bit k of the word in row r is the cell in row k·depth + r.
"""

import numpy as np

from ....base.geometry import Box, Coordinates, Words
from ...rules.abilities import plane_circuit
from ...rules.rule import Rule
from ..block_table import BlockLookup, is_slower_than_table
from ..kernel import LINE, Call, Kernel, aligned, run, word
from .store import SIDE, Slots, TileStore

_MARGIN = 40  # empty cells round the pattern; a glider takes four generations to cross each
_QUARTERS = SIDE // 16  # the 16-bit parts of a page's word that hold cells


def sheet_box(bounds: Box) -> Box:
    """Whole words deep, and whole cache lines wide."""
    box = bounds.grown(_MARGIN)
    return Box(box.x, box.y, box.width + -box.width % LINE, box.height + -box.height % 64)


class TileSheet:
    def __init__(self, rule: Rule, store: TileStore, parity: int, box: Box) -> None:
        self._box, self._depth = box, box.height // 64
        left, top = box.x // SIDE, box.y // SIDE
        across, down = (box.right - 1) // SIDE + 1 - left, (box.bottom - 1) // SIDE + 1 - top
        self._tiles = Box(left, top, across + -across % 4, down)  # four tiles fill whole words
        self._rows, self._columns = box.slices_in(Box(left * SIDE, top * SIDE, across * SIDE, down * SIDE))
        first, second = (aligned((self._depth + 2) * box.width + 2 * LINE) for _ in range(2))
        self._words, self._spare = (flat[LINE:-LINE].reshape(-1, box.width) for flat in (first, second))
        self._fill(store, parity)
        circuit, table = plane_circuit(rule), rule.truth_table
        way = (
            BlockLookup(table, self._words.shape)
            if table and is_slower_than_table(circuit)
            else Kernel(circuit, self._words.size)
        )
        self._plans = [_plan(way, first, self._spare), _plan(way, second, self._words)]

    def safe_generations(self) -> int:
        """How long the outermost cells are sure to stay empty, since nothing outruns a cell a generation."""
        words = self._words[1:-1]
        columns = np.flatnonzero(np.bitwise_or.reduce(words, axis=0))
        if not len(columns):
            return _MARGIN
        strips = np.arange(64, dtype=np.uint64)[:, None]
        rows = np.flatnonzero(np.bitwise_or.reduce(words, axis=1) >> strips & np.uint64(1))
        gaps = columns[0], rows[0], self._box.width - 1 - columns[-1], self._box.height - 1 - rows[-1]
        return int(min(gaps)) - 1

    def step(self) -> None:
        run(self._plans[0])
        self._plans.reverse()
        self._words, self._spare = self._spare, self._words

    def finish(self) -> tuple[Coordinates, Coordinates, Words, Words, Words]:
        """Step twice more. Gives the columns and rows of the tiles in use, and their last three pages."""
        first = self._pages()
        self.step()
        second = self._pages()
        self.step()
        third = self._pages()
        used: Slots = np.flatnonzero(np.bitwise_or.reduce(first | second | third, axis=1))
        rows, columns = np.divmod(used, self._tiles.width)
        return columns + self._tiles.x, rows + self._tiles.y, first[used], second[used], third[used]

    def _fill(self, store: TileStore, parity: int) -> None:
        tiles, slots = self._tiles, store.touching(self._box)
        layout = np.zeros((tiles.height, tiles.width), np.int64)
        layout[store.rows[slots] - tiles.y, store.columns[slots] - tiles.x] = slots
        pages = store.shown(layout, parity).view(np.uint16).reshape(*layout.shape, SIDE, 4)
        lines = np.empty((tiles.height, SIDE, tiles.width, _QUARTERS), np.uint16)
        for quarter in range(_QUARTERS):
            lines[..., quarter] = pages[..., quarter].transpose(0, 2, 1)
        strips = lines.reshape(tiles.height * SIDE, -1).view(np.uint64)[self._rows].reshape(64, -1)
        _transpose_bits(strips)
        self._words[1:-1] = strips.T.reshape(self._depth, -1)[:, self._columns]

    def _pages(self) -> Words:
        tiles = self._tiles
        stacked = np.zeros((self._depth, tiles.width * SIDE), np.uint64)
        stacked[:, self._columns] = self._words[1:-1]
        packed = np.zeros((tiles.height * SIDE, tiles.width * SIDE // 64), np.uint64)
        strips = packed[self._rows].reshape(64, -1)
        strips[:] = stacked.reshape(-1, 64).T
        _transpose_bits(strips)
        lines = packed.view(np.uint16).reshape(tiles.height, SIDE, tiles.width, _QUARTERS)
        pages = np.zeros((tiles.height, tiles.width, SIDE, 4), np.uint16)
        for quarter in range(_QUARTERS):
            pages[..., quarter] = lines[..., quarter].transpose(0, 2, 1)
        return pages.view(np.uint64).reshape(-1, SIDE)


def _plan(way: Kernel | BlockLookup, flat: Words, target: Words) -> list[Call]:
    """Each row runs on into the next, which does no harm while the outermost cells are empty."""
    row, source = target.shape[1], flat[LINE:-LINE].reshape(target.shape)
    if isinstance(way, BlockLookup):
        generation = way.plan(source, target)
    else:
        generation = way.plan(flat[: -2 * row], flat[row:-row], flat[2 * row :], target[1:-1].ravel())
    return [
        (np.left_shift, (source[-2], word(1), source[0])),
        (np.right_shift, (source[1], word(1), source[-1])),
        *generation,
    ]


def _transpose_bits(words: Words) -> None:
    """In each column of 64 words, bit j of word k changes places with bit k of word j."""
    differing = np.empty(words.size // 2, np.uint64)
    for span in (32, 16, 8, 4, 2, 1):
        low, high = words.reshape(32 // span, 2, -1).transpose(1, 0, 2)
        swaps = np.right_shift(low, word(span), out=differing.reshape(low.shape))
        swaps ^= high
        swaps &= word((2**64 - 1) // (2**span + 1))
        high ^= swaps
        swaps <<= word(span)
        low ^= swaps
