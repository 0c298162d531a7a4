"""Converts between states and the layers of bits that a `Layering` holds them in.

Each state has a binary code, and layer n holds bit n of every cell's code. Layer 0 holds the cells that are
not empty, so a layered engine can inherit whatever asks only where the cells are. A `CellSet` has other
codes: its "planes" here are its occupied cells, and then the bits of (state - 1).

A stack of layers or planes is indexed [layer, row, word], and its cells may lie in any layout.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

import numpy as np

from ...base.geometry import Bitmap, Words
from ..rules.rule import Rule
from .kernel import BAND_WORDS


class LayerCodes:
    """The codes for some of a rule's states, and for all that can arise from them."""

    def __init__(self, rule: Rule, states: frozenset[int]) -> None:
        layering = rule.layering_for(states)
        assert layering is not None
        codes, self.formulas, self._weights = layering
        self.rule, self._codes = rule, np.array(codes, np.min_scalar_type(max(codes)))
        self._code_of = {state: code for state, code in enumerate(codes) if code}
        self._has_every_state = len(self._code_of) == len(rule.states) - 1

    def __len__(self) -> int:
        return len(self.formulas)

    def widened_for_bitmap(self, states: Bitmap) -> LayerCodes:
        """Return codes that also cover the states in the bitmap. They are these, if these already do."""
        if self._has_every_state:
            return self
        return self._widened(set(np.flatnonzero(np.bincount(states[states > 0])).tolist()))

    def widened_for_planes(self, planes: Words) -> LayerCodes:
        if self._has_every_state:
            return self
        return self._widened({state for state, _, _ in _by_state(planes)})

    def from_planes(self, planes: Words) -> Words:
        layers = np.zeros((len(self), *planes.shape[1:]), np.uint64)
        for state, band, cells in _by_state(planes):
            for index, layer in enumerate(layers[:, band]):
                if self._code_of[state] >> index & 1:
                    layer |= cells
        return layers

    def to_planes(self, layers: Words) -> Words:
        """Add up the layers' weights in binary, which takes far fewer steps than there are states."""
        planes = np.zeros((1 + (max(self._code_of) - 1).bit_length(), *layers.shape[1:]), np.uint64)
        planes[0] = layers[0]
        weights = self._weights[0] - 1, *self._weights[1:]
        for band in _bands(layers):
            for layer, weight in zip(layers[:, band], weights, strict=True):
                for bit in range(len(planes) - 1):
                    if weight >> bit & 1:
                        _increment(planes[1 + bit :, band], layer)
        return planes

    def encode(self, states: Bitmap) -> list[Bitmap]:
        """Return a bitmap for each layer."""
        codes = self._codes.take(states)
        return [(codes >> index & 1).astype(np.uint8, copy=False) for index in range(len(self))]

    def decode(self, read_layer: Callable[[int], Bitmap], used: Iterable[int] = ()) -> Bitmap:
        """Return the states, given a function that returns a new bitmap of a layer.

        If `used` lists some layers, the others must be empty, and are not read.
        """
        states: Bitmap | None = None
        for index in used or range(len(self)):
            if weight := self._weights[index]:
                bits = read_layer(index)
                if weight != 1:
                    bits *= np.uint8(weight % 256)
                states = bits if states is None else np.add(states, bits, out=states)
        assert states is not None
        return states

    def _widened(self, states: set[int]) -> LayerCodes:
        if states <= self._code_of.keys():
            return self
        return layer_codes(self.rule, frozenset({*states, *self._code_of}))


@lru_cache(maxsize=16)
def layer_codes(rule: Rule, states: frozenset[int] = frozenset({1})) -> LayerCodes:
    return LayerCodes(rule, states)


def _increment(digits: Words, cells: Words) -> None:
    """Add 1 at these cells to a binary number, whose lowest digit comes first. It wraps round."""
    for digit in digits:
        if not np.count_nonzero(cells):
            return
        carry = digit & cells
        digit ^= cells
        cells = carry


def _bands(layers: Words) -> list[slice]:
    """Divide the rows into bands that fit in the processor's cache."""
    rows = max(1, BAND_WORDS // layers.shape[2])
    return [slice(top, top + rows) for top in range(0, layers.shape[1], rows)]


def _by_state(planes: Words) -> Iterator[tuple[int, slice, Words]]:
    """Yield each state that occurs in each band of rows, with the band and its cells of that state."""
    for band in _bands(planes):
        parts = [(1, len(planes) - 1, planes[0, band])]
        while parts:
            state, index, cells = parts.pop()
            if not np.count_nonzero(cells):
                continue
            if index:
                with_bit = cells & planes[index, band]
                parts += (state + (1 << index - 1), index - 1, with_bit), (state, index - 1, cells ^ with_bit)
            else:
                yield state, band, cells
