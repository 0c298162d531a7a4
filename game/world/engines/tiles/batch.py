"""Steps a batch of tiles, each inside a halo of its neighbours' cells, by up to HALO generations.

A word is a row here, where the kernel expects a column, so it takes the transposed rule's circuit. A batch is
indexed [row, tile], so each generation simply leaves out the two rows that have just gone stale.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from threading import get_ident
from typing import TypeVar

import numpy as np

from ....base.geometry import Words
from ...rules.abilities import transposed_circuit
from ...rules.circuit import Circuit
from ...rules.rule import Rule
from ..kernel import Call, Kernel, aligned_zeros, run_calls, word
from .store import HALO, SIDE, Flags, Slots, TileStore

_Key = TypeVar("_Key", bound=Hashable)
_Stepper = TypeVar("_Stepper")

BATCH_TILES = 41 * 8  # A larger batch's arrays spill out of the processor's cache.

_ROW = (1 << SIDE) - 1
_EDGE = (1 << HALO) - 1
_WEST_ALL_EAST = np.array([_EDGE, _ROW, _EDGE << SIDE - HALO], np.uint64)
_HALO, _ROW_MASK = word(HALO), word(_ROW)
_FROM_WEST, _FROM_EAST = word(SIDE - HALO), word(SIDE + HALO)

_SLABS = SIDE // HALO  # A slab is HALO rows of a page.
# For a pass of each length, this gives each generation's buffer. Only the last three differ, because working
# in place spares the cache.
_BUFFER_OF = [[0] * (length - 2) + [0, 1, 2][: length + 1] for length in range(HALO + 1)]


def disturbed(changes: Words) -> Flags:
    """Given each tile's changed cells, flag those of the nine tiles round it that the changes can affect."""
    rows, thirds = changes.T, np.empty((3, len(changes)), np.uint64)
    for part, third in zip((rows[:HALO], rows, rows[-HALO:]), thirds, strict=True):
        np.bitwise_or.reduce(part, axis=0, out=third)
    flags: Flags = ((thirds[:, None] & _WEST_ALL_EAST[:, None]) != 0).reshape(9, -1).T
    return flags


class BatchStepper:
    def __init__(self, circuit: Circuit) -> None:
        self._kernel = Kernel(circuit, 64 * BATCH_TILES, BATCH_TILES, band=64 * BATCH_TILES)
        self._buffers = [aligned_zeros(64 * BATCH_TILES) for _ in range(3)]
        self._fetched = aligned_zeros(3 * SIDE * BATCH_TILES)
        self._plans: dict[tuple[int, int, int, int], list[Call]] = {}

    def step(self, store: TileStore, slots: Slots, parity: int, generations: int) -> Flags:
        """Fill the tiles' hidden pages. Return what the change over the last two generations `disturbed`."""
        tiles = len(slots)
        # A row is an odd number of cache lines, so that a tile's rows do not compete for the cache.
        width = (-(-tiles // 8) | 1) * 8
        self._fetch(store, slots, parity, self._buffer(0, width)[:, :tiles])
        buffer_of = _BUFFER_OF[generations]
        for generation in range(generations):
            run_calls(self._plan(width, generation, buffer_of[generation], buffer_of[generation + 1]))

        newest = self._without_halo(buffer_of[-1], width)
        store.set_hidden(slots, parity + generations & 1, newest[:tiles])
        previous = self._without_halo(buffer_of[-2], width)
        store.set_hidden(slots, parity + generations - 1 & 1, previous[:tiles])
        if generations == 1:
            return disturbed(newest[:tiles] ^ store.current(slots, 1 - parity))
        newest ^= self._without_halo(buffer_of[-3], width)
        return disturbed(newest[:tiles])

    def _buffer(self, number: int, width: int) -> Words:
        return self._buffers[number][: 64 * width].reshape(64, width)

    def _fetch(self, store: TileStore, slots: Slots, parity: int, buffer: Words) -> None:
        """Fill the buffer with the tiles and their halos."""
        pages_around = store.even_page.take(store.around.take(slots, axis=0).T) + parity
        above, middle, below = pages_around.reshape(3, -1)
        slabs = store.pages.reshape(-1, HALO)
        for source, numbers, rows in (
            (slabs, above * _SLABS + (_SLABS - 1), buffer[:HALO]),
            (store.pages, middle, buffer[HALO:-HALO]),
            (slabs, below * _SLABS, buffer[-HALO:]),
        ):
            fetched = self._fetched[: 3 * rows.size].reshape(len(numbers), -1)
            source.take(numbers, axis=0, out=fetched, mode="clip")
            west, own, east = fetched.reshape(3, len(slots), -1)
            own <<= _HALO
            west >>= _FROM_WEST
            own |= west
            east <<= _FROM_EAST
            own |= east
            rows[:] = own.T

    def _without_halo(self, number: int, width: int) -> Words:
        rows = self._buffer(number, width)[HALO:-HALO]
        rows >>= _HALO
        rows &= _ROW_MASK
        return rows.T

    def _plan(self, width: int, generation: int, source: int, target: int) -> list[Call]:
        key = width, generation, source, target
        if key not in self._plans:
            here = self._buffer(source, width)[generation : 64 - generation].ravel()
            out = self._buffer(target, width)[generation + 1 : 63 - generation].ravel()
            self._plans[key] = self._kernel.plan_shifted(here, out, width)
        return self._plans[key]


def cached_per_thread(make: Callable[[_Key], _Stepper]) -> Callable[[_Key], _Stepper]:
    """Let the worlds of one thread share a stepper, because its buffers and plans are slow to make."""

    @lru_cache(maxsize=4)
    def cached(key: _Key, _thread: int) -> _Stepper:
        return make(key)

    return lambda key: cached(key, get_ident())


@cached_per_thread
def batch_stepper(rule: Rule) -> BatchStepper:
    return BatchStepper(transposed_circuit(rule))
