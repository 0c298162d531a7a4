"""Steps a batch of tiles that have several layers, as `batch.py` steps those that have one.

A batch is indexed [layer, row, tile]. Each numpy call moves all the layers to or from the store at once.
"""

import numpy as np

from ....base.geometry import TRANSPOSED, Words
from ...rules.circuit import Bit
from ...rules.rule import Rule
from ...rules.synthesis import transpose_circuit
from ..formulas import FormulaPlanner
from ..kernel import Call, Kernel, aligned_zeros, run_calls, word
from ..layer_codes import LayerCodes
from .batch import BATCH_TILES, cached_per_thread, disturbed
from .store import HALO, SIDE, Flags, Slots, TileStore

_HALO, _ROW_MASK = word(HALO), word((1 << SIDE) - 1)
_FROM_WEST, _FROM_EAST = word(SIDE - HALO), word(SIDE + HALO)

# A slab is HALO rows of a page. A tile with its halo takes a slab from above, its own, and one from below.
_SLABS = SIDE // HALO
_SLAB_NUMBERS = np.array([_SLABS - 1, *range(_SLABS), 0])[:, None]
_SLAB_SOURCES = np.add.outer(range(3), [0, *[3] * _SLABS, 6])  # These index the nine tiles round a tile.
_MIN_WIDTH_TO_TRIM = 32  # A narrower batch also computes its stale rows, so that one plan serves throughout.


class LayeredBatchStepper:
    def __init__(self, rule: Rule, formulas: tuple[Bit, ...]) -> None:
        self._depth, words = len(formulas), 64 * BATCH_TILES
        self._formulas = FormulaPlanner(formulas, words)
        circuits = {bit.circuit for bit in self._formulas.circuit_bits}
        if TRANSPOSED in rule.symmetries:
            transposed = {circuit: circuit for circuit in circuits}
        else:
            transposed = {circuit: transpose_circuit(circuit) for circuit in circuits}
        self._kernels = {old: Kernel(new, words, BATCH_TILES, words) for old, new in transposed.items()}
        self._results = [aligned_zeros(words) for _ in self._formulas.circuit_bits]
        self._buffer, self._fetched = (
            aligned_zeros(self._depth * words),
            aligned_zeros(3 * self._depth * words),
        )
        self._plans: dict[tuple[int, int], list[Call]] = {}

    def step(self, store: TileStore, slots: Slots, parity: int, generations: int) -> Flags:
        """Fill the tiles' hidden pages. Return what the change over the last two generations `disturbed`."""
        tiles = len(slots)
        width = (-(-tiles // 8) | 1) * 8
        batch = self._batch(width)
        self._fetch(store, slots, parity, batch[..., :tiles])
        # The space for fetching is free again, and now keeps the last three generations without their halos.
        kept = self._fetched[: 3 * self._depth * SIDE * width].reshape(3, self._depth, SIDE, width)
        for generation in range(generations + 1):
            if generation:
                run_calls(self._plan(width, generation - 1 if width >= _MIN_WIDTH_TO_TRIM else 0))
            if (age := generations - generation) < 3:
                np.right_shift(batch[:, HALO:-HALO], _HALO, out=kept[age])
        kept[:2] &= _ROW_MASK
        pages = kept[..., :tiles].swapaxes(2, 3)
        hidden = (store.even_page[slots] ^ 2) + store.layer_offsets
        for age in range(2):
            store.pages[hidden + (parity + generations - age & 1)] = pages[age]
        if generations == 1:
            pages[2] = store.current_layers(slots, 1 - parity)
        kept[2] ^= kept[0]
        return disturbed(np.bitwise_or.reduce(kept[2]).T[:tiles])

    def _batch(self, width: int) -> Words:
        return self._buffer[: self._depth * 64 * width].reshape(self._depth, 64, width)

    def _fetch(self, store: TileStore, slots: Slots, parity: int, batch: Words) -> None:
        """Fill the batch with the tiles and their halos."""
        pages_around = store.even_page.take(store.around.take(slots, axis=0).T)
        offsets = (store.layer_offsets[..., None] + parity) * _SLABS + _SLAB_NUMBERS
        numbers = (pages_around * _SLABS)[_SLAB_SOURCES][:, None] + offsets  # [side, layer, slab, tile]
        fetched = self._fetched[: 3 * batch.size].reshape(*numbers.shape, HALO)
        store.pages.reshape(-1, HALO).take(numbers, axis=0, out=fetched, mode="clip")
        west, own, east = fetched
        own <<= _HALO
        west >>= _FROM_WEST
        own |= west
        east <<= _FROM_EAST
        own |= east
        batch.reshape(self._depth, -1, HALO, len(slots))[:] = own.swapaxes(2, 3)

    def _plan(self, width: int, stale_rows: int) -> list[Call]:
        if (key := (width, stale_rows)) not in self._plans:
            rows = self._batch(width)[:, stale_rows : 64 - stale_rows]
            inner = [layer[1:-1].ravel() for layer in rows]
            results = [words[: len(inner[0])] for words in self._results]
            calls: list[Call] = []
            for bit, out in zip(self._formulas.circuit_bits, results, strict=True):
                calls += self._kernels[bit.circuit].plan_shifted(rows[bit.layer.index].ravel(), out, width)
            self._plans[key] = calls + self._formulas.plan(inner, results)
        return self._plans[key]


@cached_per_thread
def layered_stepper(codes: LayerCodes) -> LayeredBatchStepper:
    return LayeredBatchStepper(codes.rule, codes.formulas)
