"""Running a table whose tree would be too large: each kind of neighbourhood is tried on every transition."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from .....base.geometry import Bitmap
from .sections import MOST_TRANSITIONS, too_many_transitions
from .table import StateSet, Table

_WORDS_AT_ONCE = 1 << 16


class TableMatcher:
    def __init__(self, table: Table) -> None:
        self.neighbourhood, self.squares = table.neighbourhood, ((0, 0), *table.ring)
        self.state_count = table.state_count
        written = list(islice(_written_out(table), MOST_TRANSITIONS + 1))
        if len(written) > MOST_TRANSITIONS:
            raise too_many_transitions(table.line)
        self._results = np.array([becomes for _, becomes in written], np.uint8)
        # By square and by state, a bit for each transition that allows it.
        self._allowing = [self._bits([sets[n] for sets, _ in written]) for n in range(len(self.squares))]

    def next(self, padded: Bitmap) -> Bitmap:
        own = padded[1:-1, 1:-1]
        height, width = own.shape
        rings = np.zeros((height, width, 8), np.uint8)
        for n, (dx, dy) in enumerate(self.squares[1:]):
            rings[..., n] = padded[1 + dy :, 1 + dx :][:height, :width]
        keys, after = rings.view(np.uint64)[..., 0], own.copy()
        for state in np.flatnonzero(np.bincount(own.ravel())).tolist():
            if (words := np.flatnonzero(self._allowing[0][state])).size:
                kinds, kind_of = np.unique(keys[where := own == state], return_inverse=True)
                after[where] = self._fates(state, words, kinds.view(np.uint8).reshape(-1, 8))[kind_of]
        return after

    def is_fated(self, own: int) -> bool:
        return not self._allowing[0][own].any()

    def _fates(self, own: int, words: NDArray[np.intp], rings: Bitmap) -> Bitmap:
        fates, at_once = np.full(len(rings), own, np.uint8), max(1, _WORDS_AT_ONCE // len(words))
        for start in range(0, len(rings), at_once):
            fitting = self._allowing[0][own, words]
            for allowing, states in zip(self._allowing[1:], rings[start : start + at_once].T, strict=False):
                fitting = fitting & allowing[states[:, None], words]
            found = np.flatnonzero(fitting.any(axis=1))
            first = (fitting[found] != 0).argmax(axis=1)
            word = fitting[found, first]
            lowest = np.frexp((word & ~(word - np.uint64(1))).astype(np.float64))[1] - 1
            fates[start + found] = self._results[words[first] * 64 + lowest]
        return fates

    def _bits(self, sets: list[StateSet]) -> NDArray[np.uint64]:
        packed = b"".join(states.to_bytes(32, "little") for states in sets) + bytes(-len(sets) % 64 * 32)
        members = np.frombuffer(packed, np.uint8).reshape(-1, 32).T.copy()
        rows = [members[state // 8] >> state % 8 & 1 for state in range(self.state_count)]
        return np.packbits(rows, axis=1, bitorder="little").view("<u8")


def _written_out(table: Table) -> Iterator[tuple[tuple[StateSet, ...], int]]:
    for own, rings, in_any_order, becomes in table.transitions:
        for ring in rings:
            yield from (((own, *each), becomes) for each in (_orders(ring) if in_any_order else [ring]))


def _orders(ring: tuple[StateSet, ...]) -> Iterator[tuple[StateSet, ...]]:
    """Each distinct one, once."""
    if len(places := {states: n for n, states in enumerate(ring)}) == 1:
        yield ring
        return
    for states, n in places.items():
        yield from ((states, *rest) for rest in _orders(ring[:n] + ring[n + 1 :]))
