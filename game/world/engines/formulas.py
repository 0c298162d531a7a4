"""Plans the formulas of a `Layering` as numpy calls, as `kernel.py` plans a circuit."""

from collections.abc import Iterable, Sequence

import numpy as np

from ...base.geometry import Words
from ..rules.circuit import Bit, CircuitBit, CodeBit, GateBit
from .kernel import BAND_WORDS, UFUNCS, Call, aligned_zeros


class FormulaPlanner:
    """Plans the formulas for flat layers in any layout. All its plans share their scratch arrays."""

    def __init__(self, formulas: Sequence[Bit], band: int = BAND_WORDS) -> None:
        # These are the parts of the formulas that depend on neighbours. The engine computes them first.
        self.circuit_bits = [bit for bit in _in_dependency_order(formulas) if isinstance(bit, CircuitBit)]
        inputs = [*map(CodeBit, range(len(formulas))), *self.circuit_bits]
        self._steps, self._band = _steps(formulas, {bit: slot for slot, bit in enumerate(inputs)}), band
        slots = 1 + max(max(operands) for _, operands in self._steps)
        self._scratch = [aligned_zeros(band) for _ in range(len(inputs), slots)]

    def plan(self, layers: Sequence[Words], circuit_results: Sequence[Words]) -> list[Call]:
        """Return calls that update each layer by its formula. They may overwrite `circuit_results`."""
        size = len(layers[0])
        length = -(-size // -(-size // self._band))
        calls: list[Call] = []
        for start in range(0, size, length):
            arrays = [words[start : start + length] for words in (*layers, *circuit_results)]
            arrays += [words[: len(arrays[0])] for words in self._scratch]
            calls += [(ufunc, tuple(arrays[slot] for slot in operands)) for ufunc, operands in self._steps]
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
