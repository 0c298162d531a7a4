"""A rule as a short list of bitwise gates, which decides as many cells at once as a word has bits.

Full adders count the eight neighbours as  ones + 2·pairs,  with pairs from 0 to 4. For each number of
pairs the rule is a function of just `ones` and the cell itself, and those five functions are chosen
among by exclusive-or. Constants fold away, so Life takes 19 gates and no rule takes twice that.
"""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from game.rules.rule import TotalisticRule


class Op(Enum):
    AND = auto()
    OR = auto()
    XOR = auto()
    NOT = auto()
    LEFT = auto()  # the value at the cell to the left; engines get it with an offset or a shift
    RIGHT = auto()


class Gate(NamedTuple):
    """Wires 0 to 2 are ABOVE, HERE and BELOW; gate i drives wire i + 3, and the last gives the result."""

    op: Op
    a: int
    b: int  # the same as `a` for a gate with one input


ABOVE, HERE, BELOW = INPUTS = (0, 1, 2)
_FALSE, _TRUE = -1, -2


@lru_cache(maxsize=512)
def circuit(rule: TotalisticRule) -> tuple[Gate, ...]:
    net = _Netlist()
    ends_low, ends_high = net.xor(ABOVE, BELOW), net.both(ABOVE, BELOW)
    column_low, column_high = net.xor(ends_low, HERE), net.either(ends_high, net.both(ends_low, HERE))
    ones, carry, _ = net.add_sides(column_low, ends_low)
    twos, fours, mixed = net.add_sides(column_high, ends_high)

    # pairs = carry + twos + 2·fours
    doubled = net.both(carry, twos)
    is_odd, is_two_or_more, is_four = (
        net.xor(carry, twos),
        net.either(doubled, fours),
        net.both(doubled, fours),
    )
    at = [_truth_table(rule, pairs) for pairs in range(5)]

    def function(table: int) -> int:
        return net.function_of(ones, HERE, table)

    if_odd = function(at[0] ^ at[1])
    if at[2] == at[3]:  # as in Life; an odd number of pairs is 1 exactly when `mixed` and `carry` differ
        if_odd = net.both(if_odd, net.xor(mixed, carry))
    else:
        if_odd = net.xor(if_odd, net.both(fours, function(at[0] ^ at[1] ^ at[2] ^ at[3])))
    result = net.xor(function(at[0]), net.both(is_odd, if_odd))
    result = net.xor(result, net.both(is_two_or_more, function(at[0] ^ at[2])))
    # Four pairs leave no room for a ninth neighbour, so only the table's cases without `ones` matter.
    if_four = (at[2] ^ at[4]) & 0b0101
    return net.gates_for(net.xor(result, net.both(is_four, function(if_four * 3))))


def _truth_table(rule: TotalisticRule, pairs: int) -> int:
    """Bit (ones + 2·alive) tells whether such a cell lives."""
    return sum(rule.lives(case >= 2, 2 * pairs + case % 2) << case for case in range(4))


class _Netlist:
    """Builds gates, sharing equal ones and folding constants."""

    def __init__(self) -> None:
        self._wires: dict[Gate, int] = {}

    def _gate(self, op: Op, a: int, b: int) -> int:
        return self._wires.setdefault(Gate(op, min(a, b), max(a, b)), len(INPUTS) + len(self._wires))

    def invert(self, a: int) -> int:
        return _FALSE + _TRUE - a if a < 0 else self._gate(Op.NOT, a, a)

    def both(self, a: int, b: int) -> int:
        if _FALSE in (a, b):
            return _FALSE
        return max(a, b) if _TRUE in (a, b) else self._gate(Op.AND, a, b)

    def either(self, a: int, b: int) -> int:
        return self._gate(Op.OR, a, b)

    def xor(self, a: int, b: int) -> int:
        if _FALSE in (a, b):
            return a + b - _FALSE
        return self.invert(a + b - _TRUE) if _TRUE in (a, b) else self._gate(Op.XOR, a, b)

    def add_sides(self, column: int, middle: int) -> tuple[int, int, int]:
        """Of the columns to the left and right and `middle`: the sum, the carry, and whether any differ."""
        left, right = self._gate(Op.LEFT, column, column), self._gate(Op.RIGHT, column, column)
        # In this form every gate but one can write over an operand, which spares the cache.
        partial = self.xor(right, middle)
        mixed = self.either(self.xor(left, right), partial)
        total = self.xor(partial, left)
        return total, self.xor(mixed, total), mixed

    def function_of(self, a: int, b: int, table: int) -> int:
        """The wire whose value is bit (a + 2·b) of the table."""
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

    def gates_for(self, result: int) -> tuple[Gate, ...]:
        """Only the gates that the result needs, renumbered."""
        if result < 0:
            nothing = self._gate(Op.XOR, HERE, HERE)
            result = nothing if result == _FALSE else self.invert(nothing)
        elif result in INPUTS:
            result = self.both(result, result)
        needed = {result, *INPUTS}
        for gate, wire in reversed(self._wires.items()):
            if wire in needed:
                needed |= {gate.a, gate.b}
        number = {wire: index for index, wire in enumerate(sorted(needed))}
        return tuple(
            Gate(g.op, number[g.a], number[g.b]) for g, wire in self._wires.items() if wire in needed
        )
