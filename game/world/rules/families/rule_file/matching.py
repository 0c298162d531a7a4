"""Running a table that is too large for a decision tree, by matching each distinct neighbourhood to it."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from .....base.geometry import Bitmap
from .sections import MAX_TRANSITIONS, too_many_transitions
from .table import StateSet, Table

_WORDS_AT_ONCE = 1 << 16


class TableMatcher:
    def __init__(self, table: Table) -> None:
        self.neighbourhood, self.offsets = table.neighbourhood, ((0, 0), *table.ring)
        self.state_count = table.state_count
        expanded = list(islice(_expand(table), MAX_TRANSITIONS + 1))
        if len(expanded) > MAX_TRANSITIONS:
            raise too_many_transitions(table.line)
        self._results = np.array([becomes for _, becomes in expanded], np.uint8)
        # Item [cell][state] has a bit for each transition that allows that cell to be in that state.
        self._allowing = [
            self._transition_bits([sets[n] for sets, _ in expanded]) for n in range(len(self.offsets))
        ]

    def next(self, padded: Bitmap) -> Bitmap:
        own = padded[1:-1, 1:-1]
        height, width = own.shape
        rings = np.zeros((height, width, 8), np.uint8)
        for n, (dx, dy) in enumerate(self.offsets[1:]):
            rings[..., n] = padded[1 + dy :, 1 + dx :][:height, :width]
        keys, after = rings.view(np.uint64)[..., 0], own.copy()
        for state in np.flatnonzero(np.bincount(own.ravel())).tolist():
            if (words := np.flatnonzero(self._allowing[0][state])).size:
                distinct, distinct_index = np.unique(keys[where := own == state], return_inverse=True)
                next_states = self._next_states(state, words, distinct.view(np.uint8).reshape(-1, 8))
                after[where] = next_states[distinct_index]
        return after

    def ignores_neighbours(self, own: int) -> bool:
        return not self._allowing[0][own].any()

    def _next_states(self, own: int, words: NDArray[np.intp], rings: Bitmap) -> Bitmap:
        """Return the next state for each ring of neighbours, from the first transition that matches."""
        next_states, at_once = np.full(len(rings), own, np.uint8), max(1, _WORDS_AT_ONCE // len(words))
        for start in range(0, len(rings), at_once):
            matching = self._allowing[0][own, words]
            for allowing, states in zip(self._allowing[1:], rings[start : start + at_once].T, strict=False):
                matching = matching & allowing[states[:, None], words]
            found = np.flatnonzero(matching.any(axis=1))
            first = (matching[found] != 0).argmax(axis=1)
            word = matching[found, first]
            lowest = np.frexp((word & ~(word - np.uint64(1))).astype(np.float64))[1] - 1
            next_states[start + found] = self._results[words[first] * 64 + lowest]
        return next_states

    def _transition_bits(self, sets: list[StateSet]) -> NDArray[np.uint64]:
        packed = b"".join(states.to_bytes(32, "little") for states in sets) + bytes(-len(sets) % 64 * 32)
        members = np.frombuffer(packed, np.uint8).reshape(-1, 32).T.copy()
        rows = [members[state // 8] >> state % 8 & 1 for state in range(self.state_count)]
        return np.packbits(rows, axis=1, bitorder="little").view("<u8")


def _expand(table: Table) -> Iterator[tuple[tuple[StateSet, ...], int]]:
    """Yield each transition's inputs and result, once for every arrangement of its neighbours."""
    for own, rings, in_any_order, becomes in table.transitions:
        for ring in rings:
            yield from (((own, *each), becomes) for each in (_permutations(ring) if in_any_order else [ring]))


def _permutations(ring: tuple[StateSet, ...]) -> Iterator[tuple[StateSet, ...]]:
    """Yield each distinct permutation of the ring once."""
    if len(indices := {states: n for n, states in enumerate(ring)}) == 1:
        yield ring
        return
    for states, n in indices.items():
        yield from ((states, *rest) for rest in _permutations(ring[:n] + ring[n + 1 :]))
