"""Converts between states and the layers of bits that a `Layering` holds them in.

Each state has a binary code, and layer n holds bit n of every cell's code. Layer 0 holds the cells that are
not empty, so a layered engine can inherit whatever asks only where the cells are. A `CellSet` has other
codes: its "planes" here are its occupied cells, and then the bits of (state - 1).

A stack of layers or planes is indexed [layer, row, word], and its cells may lie in any layout.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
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
        return self._widened({(code >> 1) + 1 for code, _, _ in _by_code(planes)})

    def from_planes(self, planes: Words) -> Words:
        return _recoded(planes, {2 * state - 1: code for state, code in self._code_of.items()}, len(self))

    def to_planes(self, layers: Words) -> Words:
        new_codes = {code: 2 * state - 1 for state, code in self._code_of.items()}
        return _recoded(layers, new_codes, max(new_codes.values()).bit_length())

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


def _recoded(layers: Words, new_codes: Mapping[int, int], count: int) -> Words:
    """Return `count` layers in which each cell has the new code for its old one."""
    result = np.zeros((count, *layers.shape[1:]), np.uint64)
    for code, band, cells in _by_code(layers):
        for index in range(count):
            if new_codes[code] >> index & 1:
                layer = result[index, band]
                layer |= cells
    return result


def _by_code(layers: Words) -> Iterator[tuple[int, slice, Words]]:
    """Yield each code that occurs in each band of rows, with the band and its cells of that code."""
    rows = max(1, BAND_WORDS // layers.shape[2])
    for top in range(0, layers.shape[1], rows):
        band = slice(top, top + rows)
        parts = [(1, len(layers) - 1, layers[0, band])]
        while parts:
            code, index, cells = parts.pop()
            if not np.count_nonzero(cells):
                continue
            if index:
                with_bit = cells & layers[index, band]
                parts += (code | 1 << index, index - 1, with_bit), (code, index - 1, cells ^ with_bit)
            else:
                yield code, band, cells
