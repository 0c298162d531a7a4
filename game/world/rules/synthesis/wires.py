"""Wires known by their values: bit n of one is what it carries for entry n of a truth table."""

from __future__ import annotations

from collections.abc import Callable
from operator import and_, or_, xor
from random import Random

from ....base.geometry import Point
from ..circuit import INPUTS, SHIFTS, Circuit, Netlist, Op
from ..truth_table import BLOCK_OFFSETS, entry_of

EVERY_CASE = (1 << 512) - 1
SQUARE_WIRES: dict[Point, int] = {
    square: sum(1 << entry for entry in range(512) if entry & bit)
    for square, bit in ((square, entry_of([square])) for square in BLOCK_OFFSETS)
}
_OPERATIONS: dict[Op, Callable[[int, int], int]] = {
    Op.AND: and_,
    Op.OR: or_,
    Op.XOR: xor,
    Op.NOT: lambda a, _: a ^ EVERY_CASE,
}

_Row = tuple[int, int, int]  # one function of a column: of the left one, the middle one and the right one


class Wires:
    """Every value made so far, and how. What is made from one column alone is had for all three, free."""

    def __init__(self) -> None:
        self.recipes: dict[int, tuple[Op, int, int]] = {}
        self._columns: dict[int, tuple[_Row, int]] = {}
        for dy in (-1, 0, 1):
            self._add_row((SQUARE_WIRES[-1, dy], SQUARE_WIRES[0, dy], SQUARE_WIRES[1, dy]), (Op.AND, 0, 0))

    def copy(self) -> Wires:
        other = Wires()
        other.recipes, other._columns = dict(self.recipes), dict(self._columns)
        return other

    def gate(self, op: Op, a: int, b: int) -> int:
        operation = _OPERATIONS[op]
        value = operation(a, b)
        if value in self.recipes or value in (0, EVERY_CASE):
            return value
        first, second = self._columns.get(a), self._columns.get(b)
        # No shifted wire is on in empty space, so an engine may shift in zeros at its edge.
        if first and second and first[1] == second[1] and op is not Op.NOT:
            left, middle, right = map(operation, first[0], second[0])
            self._add_row((left, middle, right), (op, first[0][1], second[0][1]))
        else:
            self.recipes[value] = op, a, b
        return value

    def invert(self, a: int) -> int:
        return self.gate(Op.NOT, a, a)

    def unpicked(self, result: int, chance: Random) -> Wires:
        """Only what the result needs, less one wire and all that is made from it."""
        needed: dict[int, None] = {}  # each after its operands

        def need(value: int) -> None:
            if value in self.recipes and value not in needed:
                for operand in self.recipes[value][1:]:
                    need(operand)
                needed[value] = None

        need(result)
        other = Wires()
        gates = [value for value in needed if value not in other.recipes]
        lost = chance.choice(gates[len(gates) // 3 :] or [result])
        for value in gates:
            op, a, b = self.recipes[value]
            if op not in SHIFTS and value != lost and a in other.recipes and b in other.recipes:
                other.gate(op, a, b)
        return other

    def circuit(self, result: int) -> Circuit:
        net = Netlist()
        numbers = {SQUARE_WIRES[0, wire - 1]: wire for wire in INPUTS}
        numbers |= {0: net.function_of(0, 0, 0), EVERY_CASE: net.function_of(0, 0, 0b1111)}

        def number(value: int) -> int:
            if value not in numbers:
                op, a, b = self.recipes[value]
                numbers[value] = net.gate(op, number(a), number(b))
            return numbers[value]

        return net.gates_for(number(result))

    def _add_row(self, row: _Row, recipe: tuple[Op, int, int]) -> None:
        left, middle, right = row
        if middle not in self._columns:
            self.recipes.pop(middle, None)  # it may have been made by way of a shift
        for value, made in (
            (middle, recipe),
            (left, (Op.LEFT, middle, middle)),
            (right, (Op.RIGHT, middle, middle)),
        ):
            self.recipes.setdefault(value, made)
            self._columns[value] = row, row.index(value)
