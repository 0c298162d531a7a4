"""Plans a layering's formulas as in-place numpy calls."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from ...base.geometry import Words
from ..rules.circuit import Bit, CircuitBit, CodeBit, GateBit
from .kernel import BAND, UFUNCS, Call, aligned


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
