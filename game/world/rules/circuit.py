"""Rules as bitwise gates, which step as many cells at once as a word has bits.

A two-state rule is a `Circuit`. A rule with more states is a `Layering`, which is built from circuits.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from functools import reduce
from typing import NamedTuple

from ...base.geometry import Point


class Op(Enum):
    AND = auto()
    OR = auto()
    XOR = auto()
    NOT = auto()
    LEFT = auto()  # This is the value at the cell to the left. Engines get it with an offset or a bit shift.
    RIGHT = auto()


class Gate(NamedTuple):
    """One operation on wires. Gate i drives wire i + 3, after the inputs. The last gate gives the result."""

    op: Op
    a: int
    b: int  # This is the same as `a` for a gate with one input.


Circuit = tuple[Gate, ...]
ABOVE, HERE, BELOW = INPUTS = (0, 1, 2)  # The input wires carry a cell and those above and below it.
SHIFTS = (Op.LEFT, Op.RIGHT)  # A shift never depends on another shift, and is never the last gate.
_FALSE, _TRUE = -1, -2


def cost(circuit: Circuit) -> int:
    """Count the gates that take time on arrays, where a shift is only a view."""
    return sum(gate.op not in SHIFTS for gate in circuit)


class Netlist:
    """A circuit under construction. It shares equal gates and folds constants."""

    def __init__(self) -> None:
        self._wires: dict[Gate, int] = {}

    def gate(self, op: Op, a: int, b: int) -> int:
        return self._wires.setdefault(Gate(op, min(a, b), max(a, b)), len(INPUTS) + len(self._wires))

    def invert(self, a: int) -> int:
        return _FALSE + _TRUE - a if a < 0 else self.gate(Op.NOT, a, a)

    def both(self, a: int, b: int) -> int:
        if _FALSE in (a, b):
            return _FALSE
        return max(a, b) if _TRUE in (a, b) else self.gate(Op.AND, a, b)

    def either(self, a: int, b: int) -> int:
        return self.gate(Op.OR, a, b)

    def xor(self, a: int, b: int) -> int:
        if _FALSE in (a, b):
            return a + b - _FALSE
        return self.invert(a + b - _TRUE) if _TRUE in (a, b) else self.gate(Op.XOR, a, b)

    def add_sides(self, column: int, middle: int) -> tuple[int, int, int]:
        """Add `middle` to the left and right neighbours of `column`, as a full adder does.

        Return the sum bit, the carry bit, and whether the three inputs differ.
        """
        left, right = self.gate(Op.LEFT, column, column), self.gate(Op.RIGHT, column, column)
        # In this form every gate but one can write over an operand, which is kinder to the CPU cache.
        partial = self.xor(right, middle)
        mixed = self.either(self.xor(left, right), partial)
        total = self.xor(partial, left)
        return total, self.xor(mixed, total), mixed

    def function_of(self, a: int, b: int, table: int) -> int:
        """Return the wire whose value is bit (a + 2·b) of the table."""
        match table:
            case 0b0000:
                return _FALSE
            case 0b1010:
                return a
            case 0b1100:
                return b
            case 0b1000:
                return self.both(a, b)
            case 0b1110:
                return self.either(a, b)
            case 0b0110:
                return self.xor(a, b)
            case 0b0010 | 0b1011:
                return (self.both if table == 0b0010 else self.either)(a, self.invert(b))
            case 0b0100 | 0b1101:
                return (self.both if table == 0b0100 else self.either)(b, self.invert(a))
        return self.invert(self.function_of(a, b, table ^ 0b1111))

    def gates_for(self, result: int) -> Circuit:
        """Return only the gates that the result needs, renumbered."""
        if result < 0:
            nothing = self.gate(Op.XOR, HERE, HERE)
            result = nothing if result == _FALSE else self.invert(nothing)
        elif result in INPUTS or list(self._wires)[result - len(INPUTS)].op in SHIFTS:
            result = self.both(result, result)
        needed = {result, *INPUTS}
        for gate, wire in reversed(self._wires.items()):
            if wire in needed:
                needed |= {gate.a, gate.b}
        number = {wire: index for index, wire in enumerate(sorted(needed))}
        gates = (gate for gate, wire in self._wires.items() if wire in needed)
        return tuple(Gate(op, number[a], number[b]) for op, a, b in gates)


def any_of(offsets: Collection[Point]) -> Circuit:
    """Return a circuit that tells whether any of those neighbours is set."""
    net, columns = Netlist(), []
    for dx, shift in ((-1, Op.LEFT), (0, None), (1, Op.RIGHT)):
        if rows := [INPUTS[dy + 1] for x, dy in offsets if x == dx]:
            column = reduce(net.either, rows)
            columns.append(net.gate(shift, column, column) if shift else column)
    return net.gates_for(reduce(net.either, columns))


class Bit:
    """A formula for one bit of every cell. The operators build larger formulas, which an engine runs."""

    def __and__(self, other: Bit) -> Bit:
        if NEVER in (self, other):
            return NEVER
        return other if self is ALWAYS else self if other is ALWAYS else GateBit(Op.AND, (self, other))

    def __or__(self, other: Bit) -> Bit:
        if ALWAYS in (self, other):
            return ALWAYS
        return other if self is NEVER else self if other is NEVER else GateBit(Op.OR, (self, other))

    def __xor__(self, other: Bit) -> Bit:
        return GateBit(Op.XOR, (self, other))

    def __invert__(self) -> Bit:
        return ALWAYS if self is NEVER else NEVER if self is ALWAYS else GateBit(Op.NOT, (self,))


NEVER, ALWAYS = Bit(), Bit()  # The operators &, | and ~ fold these constants away. No engine runs them.


@dataclass(frozen=True)
class CodeBit(Bit):
    """One bit of the code of the cell's current state."""

    index: int


@dataclass(frozen=True, eq=False)
class CircuitBit(Bit):
    """The result of running a two-state circuit on one layer. Only this formula sees a cell's neighbours."""

    circuit: Circuit
    layer: CodeBit


@dataclass(frozen=True, eq=False)
class GateBit(Bit):
    op: Op
    operands: tuple[Bit, ...]


class Layering(NamedTuple):
    """Formulas that step a rule of more than two states.

    Each state has a binary code, and layer n holds bit n of every cell's code.
    State 0 has the code 0, and layer 0 is set in every other state.
    """

    codes: tuple[int, ...]  # Item s is the code of state s. It is 0 or missing if s is left out.
    next_layers: tuple[Bit, ...]  # Item n is the formula for layer n in the next generation.
    weights: tuple[int, ...]  # A cell's state is the sum of the weights of the layers that it is set in.
