"""A bounded grid under a rule with more states: a layer of words for each bit of a state's code.

Layer 0 holds the squares that are not empty, so all that asks only where they are is inherited.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from time import perf_counter

import numpy as np

from ....base.geometry import Bitmap, Box, Words
from ....base.grid import Grid
from ...cells.cell_set import NO_CELLS, CellSet
from ...rules.circuit import Bit, CircuitBit, CodeBit, GateBit
from ...rules.rule import Rule
from ..byte_grid import bands, clipped
from ..kernel import BAND, UFUNCS, Call, Kernel, aligned, run
from . import stacked
from .world import BoundedWorld


class LayeredWorld(BoundedWorld):
    """For a rule that has a layering."""

    def __init__(self, rule: Rule, grid: Grid, cells: CellSet = NO_CELLS, generation: int = 0) -> None:
        super().__init__(rule, grid, cells.occupied, generation)
        assert rule.layering is not None
        codes, self._after = rule.layering
        self._codes = np.array(codes, np.min_scalar_type(max(codes)))
        self._states = np.zeros(max(256, 1 << len(self._after)), np.uint8)
        self._states[self._codes] = range(len(codes))
        self._layers = [self._words, *(np.zeros(self._words.shape, np.uint64) for _ in self._after[1:])]
        self._calls: list[Call] = []
        if not cells.planes:
            for index, layer in enumerate(self._layers):
                if codes[1] >> index & 1:
                    layer[:] = self._words
        elif box := self.bounds():
            for band in bands(box):
                self.write(band.x, band.y, cells.read(band))

    def __reduce__(self) -> tuple[object, ...]:
        """The plans hold views, which a copy would cut loose."""
        return type(self), (self.rule, self.grid, self.cells(), self.generation)

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        self._calls = self._calls or self._plan_generation()
        goal = self.generation + generations
        while self.generation < goal:
            run(self._calls)
            self.generation += 1
            self.generation += self._cycles.skippable(self.state, self.generation, goal)
            if deadline is not None and perf_counter() >= deadline:
                break
        if self.grid.height % 64:
            for layer in self._layers:
                np.bitwise_and(layer[1:-1], self._used_bits, out=layer[1:-1])

    def read(self, box: Box) -> Bitmap:
        codes = np.zeros((box.height, box.width), self._codes.dtype)
        for layer in reversed(self._layers):
            codes += codes
            codes += stacked.read(layer[1:-1, 1:-1], self._box, box)
        if codes.itemsize > 1:
            return self._states.take(codes)
        states = bytearray(codes.data).translate(self._states.tobytes())  # several times quicker than `take`
        return np.frombuffer(states, np.uint8).reshape(codes.shape)

    def sample(self, box: Box, step: int) -> Bitmap:
        codes = np.zeros((-(-box.height // step), -(-box.width // step)), self._codes.dtype)
        for layer in reversed(self._layers):
            codes += codes
            codes += stacked.sample(layer[1:-1, 1:-1], self._box, box, step)
        return self._states.take(codes)

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        if (part := clipped(bitmap, x, y, self._box)) is None:
            return
        source, rows, columns = part
        codes = self._codes.take(source)
        self._cycles.forget()
        for index, layer in enumerate(self._layers):
            stacked.write(layer[1:-1, 1:-1], rows, columns, (codes >> index & 1).astype(np.uint8))

    def cells(self) -> CellSet:
        planes = np.zeros(((len(self._codes) - 2).bit_length(), *self._inner.shape), np.uint64)
        rows = max(1, BAND // self.grid.width)
        for top in range(0, self._depth, rows):
            present, *others = (layer[1:-1, 1:-1][top : top + rows] for layer in self._layers)
            for code, squares in _by_code(present, others):
                for bit, plane in enumerate(planes):
                    if int(self._states[code]) - 1 >> bit & 1:
                        plane[top : top + rows] |= squares
        return super().cells().with_planes(CellSet(stacked.gathered(plane, self._box)) for plane in planes)

    def state(self) -> bytes:
        return b"".join((layer[1:-1, 1:-1] & self._used_bits).tobytes() for layer in self._layers)

    def _plan_generation(self) -> list[Call]:
        """First all that looks at neighbours, which changes no square; then the layers, in place."""
        decided = {bit: np.zeros(self._words.shape, np.uint64) for bit in decisions(self._after)}
        calls: list[Call] = []
        for bit, target in decided.items():
            calls += self._plan(Kernel(bit.circuit, target.size), self._layers[bit.layer.index], target)
        return calls + plan_formulas(
            self._after, list(map(_flat, self._layers)), {bit: _flat(words) for bit, words in decided.items()}
        )


def _by_code(squares: Words, layers: list[Words], code: int = 1) -> Iterator[tuple[int, Words]]:
    """Those of the squares that have each code, given the layers from 1 on."""
    if not squares.any():
        return
    if layers:
        with_bit = squares & layers[-1]
        yield from _by_code(with_bit, layers[:-1], code | 1 << len(layers))
        yield from _by_code(squares ^ with_bit, layers[:-1], code)
    else:
        yield code, squares


def _flat(words: Words) -> Words:
    return words[1:-1].ravel()


def decisions(formulas: Iterable[Bit]) -> list[CircuitBit]:
    return [bit for bit in _in_order(formulas) if isinstance(bit, CircuitBit)]


def plan_formulas(
    after: Sequence[Bit], layers: Sequence[Words], decided: Mapping[CircuitBit, Words]
) -> list[Call]:
    """Calls that replace each flat layer by its formula. They may write over what has been decided."""
    given: dict[Bit, Words] = {CodeBit(index): words for index, words in enumerate(layers)}
    given.update(decided.items())
    steps = _steps(after, {bit: slot for slot, bit in enumerate(given)})
    size, slots = len(layers[0]), 1 + max(max(operands) for _, operands in steps)
    length = -(-size // -(-size // BAND))
    scratch = [aligned(length) for _ in range(len(given), slots)]
    calls: list[Call] = []
    for start in range(0, size, length):
        arrays = [words[start : start + length] for words in given.values()]
        arrays += [words[: len(arrays[0])] for words in scratch]
        calls += [(ufunc, tuple(arrays[slot] for slot in operands)) for ufunc, operands in steps]
    return calls


def _steps(after: Sequence[Bit], slots: dict[Bit, int]) -> list[tuple[np.ufunc, list[int]]]:
    """Each gate with the slots of its operands and result. Layer n starts and ends in slot n."""
    gates = [bit for bit in _in_order(after) if isinstance(bit, GateBit)]
    last_use = {bit: index for index, gate in enumerate(gates) for bit in gate.operands}
    last_use |= dict.fromkeys(after, len(gates))
    steps: list[tuple[np.ufunc, list[int]]] = []
    for index, gate in enumerate(gates):
        held = {slot for bit, slot in slots.items() if last_use.get(bit, -1) > index}
        operands = [slots[bit] for bit in gate.operands]
        home = [after.index(gate)] if gate in after else []
        # Writing over an operand is quickest. A layer's slot is kept for the layer.
        spare = [slot for slot in (*operands, *range(len(slots) + 1)) if slot >= len(after)]
        slots[gate] = next(slot for slot in home + spare if slot not in held)
        steps.append((UFUNCS[gate.op], [*operands, slots[gate]]))
    strays = [(slots[bit], layer) for layer, bit in enumerate(after) if slots[bit] != layer]
    assert all(slot >= len(after) for slot, _ in strays), "a layer may not be a plain copy of another"
    return steps + [(np.positive, list(stray)) for stray in strays]


def _in_order(formulas: Iterable[Bit]) -> list[Bit]:
    """Every part once, after its operands."""
    found: dict[Bit, None] = {}

    def visit(bit: Bit) -> None:
        if bit not in found:
            for operand in bit.operands if isinstance(bit, GateBit) else ():
                visit(operand)
            found[bit] = None

    for formula in formulas:
        visit(formula)
    return list(found)
