"""Runs a rule's circuit over numpy words, 64 cells to a word.

A generation is planned once, as a list of numpy calls that write in place. Stepping only replays the list, so
it allocates nothing.

On a large grid the time goes on numpy's passes over memory. Only compiled code could merge those, and a
second thread gains only about a quarter.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ...base.arrays import aligned_array
from ...base.geometry import Words
from ..rules.circuit import ABOVE, BELOW, HERE, INPUTS, Circuit, Op

Call = tuple[Callable[..., object], tuple[object, ...]]

# This many words are computed at a time, so that the scratch arrays stay in the processor's cache.
BAND_WORDS = 22_000
CACHE_LINE_WORDS = 8

UFUNCS = {Op.AND: np.bitwise_and, Op.OR: np.bitwise_or, Op.XOR: np.bitwise_xor, Op.NOT: np.invert}
_OFFSETS = {Op.LEFT: -1, Op.RIGHT: 1}


def run_calls(calls: list[Call]) -> None:
    for function, arguments in calls:
        function(*arguments)


def word(value: int) -> Words:
    """Return a constant as an array, which a ufunc takes faster than a number."""
    return np.array(value, np.uint64)


class _View(NamedTuple):
    """An operand or a result of a gate: a part of one of the arrays."""

    array: int  # It is one of INPUTS, or _OUT, or a scratch array from _SCRATCH up.
    # It counts strides from the output's position. None means the whole length of the inputs.
    offset: int | None


_Steps = list[tuple[np.ufunc, list[_View]]]
_OUT, _SCRATCH = len(INPUTS), len(INPUTS) + 1


class Kernel:
    """Plans generations for any layout where a cell's left and right neighbours are `stride` words away."""

    def __init__(
        self,
        circuit: Circuit,
        words: int = BAND_WORDS,
        max_stride: int = 1,
        band: int = BAND_WORDS,
        dtype: DTypeLike = np.uint64,
    ) -> None:
        self._circuit, self._dtype = circuit, dtype
        self._band = min(words, band)
        self._scratch_words = self._band + CACHE_LINE_WORDS + 2 * max(max_stride, CACHE_LINE_WORDS)
        self._scratch: list[Words] = []

    def plan(self, above: Words, here: Words, below: Words, out: Words, stride: int = 1) -> list[Call]:
        """Return the calls that fill `out`. The flat inputs overhang each end by at least `stride` words.

        They run fastest if every array starts on a cache line and overhangs by whole lines.
        """
        bands = -(-len(out) // self._band)
        length = -(-len(out) // (bands * CACHE_LINE_WORDS)) * CACHE_LINE_WORDS
        steps, calls, overhang = _steps(self._circuit, ABOVE, BELOW), [], len(here) - len(out)
        for start in range(0, len(out), length):
            inputs = [words[start : start + length + overhang] for words in (above, here, below)]
            calls += self._calls(steps, [*inputs, out[start : start + length]], stride)
        return calls

    def plan_shifted(self, here: NDArray[Any], out: NDArray[Any], stride: int) -> list[Call]:
        """Plan one band in a layout where the cells above and below are the adjacent bits of the same word.

        Only the last call writes to `out`, so it may be the middle of `here`. Both have the kernel's `dtype`.
        """
        above, below = (self._scratch_array(slot)[: len(here)] for slot in range(2))
        return [
            (np.add, (here, here, above)),
            (np.right_shift, (here, np.array(1, self._dtype), below)),
            *self._calls(_steps(self._circuit, _SCRATCH, _SCRATCH + 1), [above, here, below, out], stride),
        ]

    def _calls(self, steps: _Steps, arrays: list[Words], stride: int) -> list[Call]:
        size, whole = len(arrays[_OUT]), len(arrays[HERE])
        parts = {_View(_OUT, 0): arrays[_OUT]}
        for view in {view for _, views in steps for view in views} - parts.keys():
            slot = view.array - _SCRATCH
            array = arrays[view.array] if slot < 0 else self._scratch_array(slot)
            if view.offset is None:
                parts[view] = array[:whole]
            else:
                start = (whole - size) // 2 + view.offset * stride
                parts[view] = array[start : start + size]
        return [(ufunc, tuple(map(parts.__getitem__, views))) for ufunc, views in steps]

    def _scratch_array(self, slot: int) -> Words:
        while slot >= len(self._scratch):
            self._scratch.append(aligned_zeros(self._scratch_words).view(self._dtype))
        return self._scratch[slot]


@lru_cache(maxsize=512)
def _steps(gates: Circuit, above: int, below: int) -> _Steps:
    """Return each gate's ufunc, operands and result, given which arrays hold the cells above and below."""
    wires = [_View(array, None) for array in (above, HERE, below)]
    owner = list(INPUTS)  # A shifted wire is a view of its owner's memory.
    last_use: dict[int, int] = {}
    for index, gate in enumerate(gates):
        owner.append(owner[gate.a] if gate.op in _OFFSETS else len(owner))
        last_use[owner[gate.a]] = last_use[owner[gate.b]] = index

    steps: _Steps = []
    # This maps each wire that is still needed to its scratch array.
    held = {wire: view.array for wire, view in enumerate(wires) if view.array >= _SCRATCH}
    for index, gate in enumerate(gates):
        if gate.op in _OFFSETS:
            wires.append(_View(wires[gate.a].array, _OFFSETS[gate.op]))
            continue
        sources = [gate.a] if gate.op is Op.NOT else [gate.a, gate.b]
        is_last = index == len(gates) - 1
        views = [wires[source] for source in sources]
        offset = None if not is_last and all(view.offset is None for view in views) else 0
        operands = [_View(view.array, offset) if view.offset is None else view for view in views]
        # Writing over an operand is fastest, but numpy copies first if the other one overlaps it.
        owners = [owner[source] for source in sources]
        reusable = [o for o in owners if o in held and last_use[o] == index and owners.count(o) == 1]
        if is_last:
            result = _View(_OUT, 0)
        elif reusable:
            result = operands[owners.index(reusable[-1])]
        else:
            result = _View(min(set(range(_SCRATCH, _SCRATCH + len(held) + 1)) - set(held.values())), offset)
        held = {wire: array for wire, array in held.items() if last_use.get(wire, 0) > index}
        held[len(wires)] = result.array
        wires.append(result)
        steps.append((UFUNCS[gate.op], [*operands, result]))
    return steps


def aligned_zeros(words: int) -> Words:
    """Return an array of zeros that starts on a cache line."""
    zeros = aligned_array(words, np.uint64)
    zeros.fill(0)
    return zeros
