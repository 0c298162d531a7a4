"""Steps stacked words (see `bounded/stacked.py`) by looking up 4×4 cells to get their middle 2×2.

A lookup costs the same under every rule, and less than a long circuit does. It also needs no search for a
circuit. The four cells of a 2×2 block lie in four words, so their bits are first shuffled into nibbles, and
the answers are shuffled back.
"""

from functools import lru_cache

import numpy as np

from ...base.geometry import Bitmap, Words
from ..rules.circuit import Circuit, cost
from ..rules.truth_table import TruthTable
from .kernel import Call, aligned_zeros, word

# This many words of blocks are computed at a time, so that the scratch arrays stay in the processor's cache.
_BAND_WORDS = 4200
_MAX_GATES = 70
_CORNERS = ((0, 0), (0, 1), (1, 0), (1, 1))  # These are the row and column of each bit of a nibble.
_LOW_NIBBLES, _FOUR = word(0x0F0F_0F0F_0F0F_0F0F), word(4)


def is_slower_than_table(circuit: Circuit) -> bool:
    return cost(circuit) > _MAX_GATES


@lru_cache(maxsize=16)
def block_table(table: TruthTable) -> Bitmap:
    """Return the table from four blocks, a nibble each in reading order, to their middle's next state."""
    numbers = np.arange(1 << 16, dtype=np.uint16)
    cells = {
        (2 * down + row, 2 * across + column): numbers >> 4 * block + bit & 1
        for block, (down, across) in enumerate(_CORNERS)
        for bit, (row, column) in enumerate(_CORNERS)
    }
    next_states, result = np.frombuffer(table, np.uint8), np.zeros(1 << 16, np.uint8)
    for bit, (row, column) in enumerate(_CORNERS):
        result |= next_states[sum(cells[row + n // 3, column + n % 3] << 8 - n for n in range(9))] << bit
    return result


class BlockLookup:
    """Plans generations for words of one shape, which includes a halo one word deep."""

    def __init__(self, table: TruthTable, shape: tuple[int, ...]) -> None:
        self._table = block_table(table)
        self._blocks_per_row = (shape[1] + 1) // 2
        self._rows_per_band = max(1, min(_BAND_WORDS // self._blocks_per_row, (shape[0] - 1) // 2))
        size = (self._rows_per_band + 1) * self._blocks_per_row + 1
        self._blocks, self._answers = ([aligned_zeros(size) for _ in _CORNERS] for _ in range(2))
        self._nibbles, self._pairs = aligned_zeros(size), aligned_zeros(size)
        self._wide, self._numbers = (aligned_zeros(2 * size).view(np.uint16) for _ in range(2))

    def plan(self, source: Words, target: Words) -> list[Call]:
        """Return the calls that fill all of the target except its halo."""
        calls: list[Call] = []
        for top in range(0, len(source) - 2, 2 * self._rows_per_band):
            band = slice(top, top + 2 * self._rows_per_band + 2)
            calls += self._plan_band(source[band], target[band][1:-1, 1:-1])
        return calls

    def _plan_band(self, source: Words, target: Words) -> list[Call]:
        size = (len(target) + 1) // 2 * self._blocks_per_row
        blocks = [words[: size + self._blocks_per_row + 1] for words in self._blocks]
        answers = [words[:size] for words in self._answers]
        calls: list[Call] = [(np.copyto, pair) for pair in self._by_corner(blocks, source)]
        calls += self._shuffle(blocks)
        for both, answer in zip(blocks, answers, strict=True):
            nibbles, upper = self._nibbles[: len(both)], self._nibbles[:size]
            calls += [(np.bitwise_and, (both, _LOW_NIBBLES, nibbles)), *self._look_up(nibbles, answer)]
            calls += [(np.right_shift, (both, _FOUR, both)), (np.bitwise_and, (both, _LOW_NIBBLES, both))]
            calls += self._look_up(both, upper)
            calls += [(np.left_shift, (upper, _FOUR, upper)), (np.bitwise_or, (answer, upper, answer))]
        calls += self._shuffle(answers)
        return calls + [(np.copyto, pair[::-1]) for pair in self._by_corner(answers, target)]

    def _by_corner(self, blocks: list[Words], words: Words) -> list[tuple[Words, Words]]:
        """Pair each corner's part of the scratch arrays with the words that belong there."""
        pairs = []
        for flat, (row, column) in zip(blocks, _CORNERS, strict=True):
            height, width = (part := words[row::2, column::2]).shape
            rows = flat[: height * self._blocks_per_row].reshape(height, self._blocks_per_row)
            pairs.append((rows[:, :width], part))
        return pairs

    def _shuffle(self, four: list[Words]) -> list[Call]:
        """Return calls that swap bit j of each nibble of word k with bit k of that nibble of word j."""
        calls: list[Call] = []
        swaps = self._pairs[: len(four[0])]
        for first, span in ((0, 1), (2, 1), (0, 2), (1, 2)):
            low, high = four[first], four[first + span]
            calls += [
                (np.right_shift, (low, word(span), swaps)),
                (np.bitwise_xor, (swaps, high, swaps)),
                (np.bitwise_and, (swaps, word((2**64 - 1) // (2**span + 1)), swaps)),
                (np.bitwise_xor, (high, swaps, high)),
                (np.left_shift, (swaps, word(span), swaps)),
                (np.bitwise_xor, (low, swaps, low)),
            ]
        return calls

    def _look_up(self, nibbles: Words, out: Words) -> list[Call]:
        """Return calls that look up each four adjacent blocks. Both arrays hold one nibble in each byte."""
        pairs = self._pairs[: len(nibbles) - 1]
        wide, numbers = self._wide[: 8 * len(pairs)], self._numbers[: 8 * len(out)]
        below = wide[8 * self._blocks_per_row :].view(np.uint64)
        return [
            (np.left_shift, (nibbles[1:], _FOUR, pairs)),
            (np.bitwise_or, (pairs, nibbles[:-1], pairs)),
            (np.copyto, (wide, pairs.view(np.uint8))),
            (np.left_shift, (below, word(8), numbers.view(np.uint64))),
            (np.bitwise_or, (numbers, wide[: len(numbers)], numbers)),
            (self._table.take, (numbers, None, out.view(np.uint8), "wrap")),
        ]
