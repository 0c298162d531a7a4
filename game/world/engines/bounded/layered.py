"""The engine for a bounded grid under a rule with more than two states and a `Layering`.

Each state has a binary code, and each bit of the code has a layer of stacked words and a formula that gives
its next value. Layer 0 holds the cells that are not empty, so the methods that ask only where the cells are
can be inherited.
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
from ..kernel import BAND_WORDS, UFUNCS, Call, Kernel, aligned_zeros, run_calls
from . import stacked
from .world import BoundedWorld

_MAX_TABLE_BITS = 20  # Longer codes are searched for, because a table of them all would be too large.


class LayeredWorld(BoundedWorld):
    def __init__(self, rule: Rule, grid: Grid, cells: CellSet = NO_CELLS, generation: int = 0) -> None:
        super().__init__(rule, grid, cells.occupied, generation)
        self._fill_layers(cells, {1})

    def _fill_layers(self, cells: CellSet, more_states: set[int]) -> None:
        """Make the layers for the cells' states and some more. Layer 0 must hold the cells already."""
        layering = self.rule.layering_for(more_states)
        if layering and len(set(layering.codes)) < len(self.rule.states):  # Listing the states takes time.
            layering = self.rule.layering_for({*more_states, *cells.by_state()})
        assert layering is not None
        codes, self._formulas = layering
        self._codes = np.array(codes, np.min_scalar_type(max(codes)))
        self._state_of = {code: state for state, code in enumerate(codes) if code} | {0: 0}
        self._has_every_state = len(self._state_of) == len(self.rule.states)
        self._layers = [self._words, *(np.zeros(self._words.shape, np.uint64) for _ in self._formulas[1:])]
        self._calls: list[Call] = []
        self._states = np.zeros(1 << max(8, min(len(self._layers), _MAX_TABLE_BITS)), np.uint8)
        if len(self._layers) <= _MAX_TABLE_BITS:
            self._states[list(self._state_of)] = list(self._state_of.values())
        if not cells.planes:
            for index, layer in enumerate(self._layers):
                if codes[1] >> index & 1:
                    layer[:] = self._words
        elif box := self.bounds():
            for band in bands(box):
                self.write(band.x, band.y, cells.read(band))

    def __reduce__(self) -> tuple[object, ...]:
        """Copy by way of the cells, because the plans hold views that a plain copy would detach."""
        return type(self), (self.rule, self.grid, self.cells(), self.generation)

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        self._calls = self._calls or self._plan_generation()
        goal = self.generation + generations
        while self.generation < goal:
            run_calls(self._calls)
            self.generation += 1
            self.generation += self._cycles.skippable_generations(self.state, self.generation, goal)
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
            return self._decode(codes)
        # `translate` is several times quicker than `take`.
        states = bytearray(codes.data).translate(self._states.tobytes())
        return np.frombuffer(states, np.uint8).reshape(codes.shape)

    def sample(self, box: Box, step: int) -> Bitmap:
        codes = np.zeros((-(-box.height // step), -(-box.width // step)), self._codes.dtype)
        for layer in reversed(self._layers):
            codes += codes
            codes += stacked.sample(layer[1:-1, 1:-1], self._box, box, step)
        return self._decode(codes)

    def _decode(self, codes: np.ndarray) -> Bitmap:
        if len(self._layers) <= _MAX_TABLE_BITS:
            return self._states.take(codes)
        known, states = zip(*sorted(self._state_of.items()), strict=True)
        return np.array(states, np.uint8).take(np.array(known, codes.dtype).searchsorted(codes))

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        if (part := clipped(bitmap, x, y, self._box)) is None:
            return
        source, rows, columns = part
        if not self._has_every_state:
            states = set(np.flatnonzero(np.bincount(source.ravel())).tolist())
            if not states <= set(self._state_of.values()):
                self._fill_layers(self.cells(), {*states, *self._state_of.values()})
        codes = self._codes.take(source)
        self._cycles.reset()
        for index, layer in enumerate(self._layers):
            stacked.write(layer[1:-1, 1:-1], rows, columns, (codes >> index & 1).astype(np.uint8))

    def cells(self) -> CellSet:
        planes = np.zeros(((len(self._codes) - 2).bit_length(), *self._inner.shape), np.uint64)
        rows = max(1, BAND_WORDS // self.grid.width)
        for top in range(0, self._depth, rows):
            present, *others = (layer[1:-1, 1:-1][top : top + rows] for layer in self._layers)
            for code, cells in _by_code(present, others):
                for bit, plane in enumerate(planes):
                    if self._state_of.get(code, 1) - 1 >> bit & 1:
                        plane[top : top + rows] |= cells
        return super().cells().with_planes(CellSet(stacked.to_blocks(plane, self._box)) for plane in planes)

    def state(self) -> bytes:
        return b"".join((layer[1:-1, 1:-1] & self._used_bits).tobytes() for layer in self._layers)

    def _plan_generation(self) -> list[Call]:
        """Plan the circuits, which read neighbours and change no cell, and then the layers' formulas."""
        results = {bit: np.zeros(self._words.shape, np.uint64) for bit in _circuit_bits(self._formulas)}
        calls: list[Call] = []
        for bit, target in results.items():
            calls += self._plan(Kernel(bit.circuit, target.size), self._layers[bit.layer.index], target)
        flat_results = {bit: _flat(words) for bit, words in results.items()}
        return calls + _plan_formulas(self._formulas, list(map(_flat, self._layers)), flat_results)


def _by_code(cells: Words, layers: list[Words], code: int = 1) -> Iterator[tuple[int, Words]]:
    """Yield each code with those of the cells that have it. `layers` starts at layer 1."""
    if not cells.any():
        return
    if layers:
        with_bit = cells & layers[-1]
        yield from _by_code(with_bit, layers[:-1], code | 1 << len(layers))
        yield from _by_code(cells ^ with_bit, layers[:-1], code)
    else:
        yield code, cells


def _flat(words: Words) -> Words:
    return words[1:-1].ravel()


def _circuit_bits(formulas: Iterable[Bit]) -> list[CircuitBit]:
    """Return the parts of the formulas that need a circuit, because they depend on neighbours."""
    return [bit for bit in _in_dependency_order(formulas) if isinstance(bit, CircuitBit)]


def _plan_formulas(
    formulas: Sequence[Bit], layers: Sequence[Words], circuit_results: Mapping[CircuitBit, Words]
) -> list[Call]:
    """Return calls that update each flat layer by its formula. They may overwrite `circuit_results`."""
    inputs: dict[Bit, Words] = {CodeBit(index): words for index, words in enumerate(layers)}
    inputs.update(circuit_results.items())
    steps = _steps(formulas, {bit: slot for slot, bit in enumerate(inputs)})
    size, slots = len(layers[0]), 1 + max(max(operands) for _, operands in steps)
    length = -(-size // -(-size // BAND_WORDS))
    scratch = [aligned_zeros(length) for _ in range(len(inputs), slots)]
    calls: list[Call] = []
    for start in range(0, size, length):
        arrays = [words[start : start + length] for words in inputs.values()]
        arrays += [words[: len(arrays[0])] for words in scratch]
        calls += [(ufunc, tuple(arrays[slot] for slot in operands)) for ufunc, operands in steps]
    return calls


def _steps(formulas: Sequence[Bit], slots: dict[Bit, int]) -> list[tuple[np.ufunc, list[int]]]:
    """Return each gate's ufunc, and the slots of its operands and result. Layer n lives in slot n."""
    gates = [bit for bit in _in_dependency_order(formulas) if isinstance(bit, GateBit)]
    last_use = {bit: index for index, gate in enumerate(gates) for bit in gate.operands}
    last_use |= dict.fromkeys(formulas, len(gates))
    steps: list[tuple[np.ufunc, list[int]]] = []
    for index, gate in enumerate(gates):
        held = {slot for bit, slot in slots.items() if last_use.get(bit, -1) > index}
        operands = [slots[bit] for bit in gate.operands]
        own_slot = [formulas.index(gate)] if gate in formulas else []
        # Writing over an operand is quickest. A layer's slot is kept for the layer.
        spare = [slot for slot in (*operands, *range(len(slots) + 1)) if slot >= len(formulas)]
        slots[gate] = next(slot for slot in own_slot + spare if slot not in held)
        steps.append((UFUNCS[gate.op], [*operands, slots[gate]]))
    misplaced = [(slots[bit], layer) for layer, bit in enumerate(formulas) if slots[bit] != layer]
    assert all(slot >= len(formulas) for slot, _ in misplaced), "a layer may not be a plain copy of another"
    return steps + [(np.positive, list(slot_pair)) for slot_pair in misplaced]


def _in_dependency_order(formulas: Iterable[Bit]) -> list[Bit]:
    """Return every part of the formulas once, each after its operands."""
    found: dict[Bit, None] = {}

    def visit(bit: Bit) -> None:
        if bit not in found:
            for operand in bit.operands if isinstance(bit, GateBit) else ():
                visit(operand)
            found[bit] = None

    for formula in formulas:
        visit(formula)
    return list(found)
