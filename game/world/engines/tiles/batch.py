"""Steps a batch of tiles, each inside a halo of its neighbours' cells, by up to HALO generations.

A word is a row here, where the kernel expects a column. So it takes the transposed rule's circuit.
A batch is indexed [row, tile], so each generation simply leaves out the two rows that have just gone stale.
"""

import numpy as np

from ....base.geometry import Words
from ...rules.circuit import Circuit
from ..kernel import Call, Kernel, aligned, run, word
from .store import HALO, SIDE, Flags, Slots, TileStore

BATCH = 65 * 8

_ROW = (1 << SIDE) - 1
_EDGE = (1 << HALO) - 1
_WEST_ALL_EAST = np.array([_EDGE, _ROW, _EDGE << SIDE - HALO], np.uint64)
_HALO, _ROW_MASK = word(HALO), word(_ROW)
_FROM_WEST, _FROM_EAST = word(SIDE - HALO), word(SIDE + HALO)

_SLABS = SIDE // HALO  # a slab is HALO rows of a page


def disturbed(changes: Words) -> Flags:
    """For each tile's changed cells: which of the nine tiles round it have one in or near them."""
    rows, thirds = changes.T, np.empty((3, len(changes)), np.uint64)
    for part, third in zip((rows[:HALO], rows, rows[-HALO:]), thirds, strict=True):
        np.bitwise_or.reduce(part, axis=0, out=third)
    flags: Flags = ((thirds[:, None] & _WEST_ALL_EAST[:, None]) != 0).reshape(9, -1).T
    return flags


class BatchStepper:
    def __init__(self, circuit: Circuit) -> None:
        self._kernel = Kernel(circuit, 64 * BATCH, BATCH, band=64 * BATCH)
        self._states = [aligned(64 * BATCH) for _ in range(3)]
        self._fetched = aligned(3 * SIDE * BATCH)
        self._plans: dict[tuple[int, int, int, int], list[Call]] = {}

    def prepare(self, store: TileStore, slots: Slots, parity: int, generations: int) -> Flags:
        """Fill the tiles' hidden pages. Tells what is `disturbed` by change over two generations."""
        tiles = len(slots)
        # An odd number of cache lines a row, so that a tile's rows do not compete for one place in the cache.
        width = (-(-tiles // 8) | 1) * 8
        self._fetch(store, slots, parity, self._state(0, width)[:, :tiles])
        # Which state holds each generation. Only the last three are kept; working in place spares the cache.
        held = [max(0, generation - max(0, generations - 2)) for generation in range(generations + 1)]
        for generation in range(generations):
            run(self._plan(width, generation, held[generation], held[generation + 1]))

        newest = self._without_halo(held[-1], width)
        store.prepare(slots, parity + generations & 1, newest[:tiles])
        store.prepare(slots, parity + generations - 1 & 1, self._without_halo(held[-2], width)[:tiles])
        if generations == 1:
            return disturbed(newest[:tiles] ^ store.shown(slots, 1 - parity))
        newest ^= self._without_halo(held[-3], width)
        return disturbed(newest[:tiles])

    def _state(self, number: int, width: int) -> Words:
        return self._states[number][: 64 * width].reshape(64, width)

    def _fetch(self, store: TileStore, slots: Slots, parity: int, state: Words) -> None:
        """Fill the state with the tiles and their halos."""
        above, level, below = (store.even_page.take(store.around.take(slots, axis=0).T) + parity).reshape(
            3, -1
        )
        slabs = store.pages.reshape(-1, HALO)
        for source, numbers, rows in (
            (slabs, above * _SLABS + (_SLABS - 1), state[:HALO]),
            (store.pages, level, state[HALO:-HALO]),
            (slabs, below * _SLABS, state[-HALO:]),
        ):
            fetched = self._fetched[: 3 * rows.size].reshape(len(numbers), -1)
            west, own, east = source.take(numbers, axis=0, out=fetched, mode="clip").reshape(
                3, len(slots), -1
            )
            own <<= _HALO
            west >>= _FROM_WEST
            own |= west
            east <<= _FROM_EAST
            own |= east
            rows[:] = own.T

    def _without_halo(self, number: int, width: int) -> Words:
        rows = self._state(number, width)[HALO:-HALO]
        rows >>= _HALO
        rows &= _ROW_MASK
        return rows.T

    def _plan(self, width: int, generation: int, source: int, target: int) -> list[Call]:
        key = width, generation, source, target
        if key not in self._plans:
            here = self._state(source, width)[generation : 64 - generation].ravel()
            out = self._state(target, width)[generation + 1 : 63 - generation].ravel()
            self._plans[key] = self._kernel.plan_shifted(here, out, width)
        return self._plans[key]
