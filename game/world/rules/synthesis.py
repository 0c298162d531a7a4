"""Any truth table as a short circuit, by greedy tries that are the same on every run."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import count
from math import log2
from operator import and_, or_, xor
from random import Random
from typing import NamedTuple

from ...base.geometry import Point
from .circuit import INPUTS, SHIFTS, Circuit, Netlist, Op, cost
from .truth_table import BLOCK_OFFSETS, TruthTable, entry_of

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


Fit = tuple[int, bool]  # a wire, and whether it carries the opposite of what is wanted

_N_LOG_N = [n * log2(n) if n else 0.0 for n in range(513)]
_MOST_PAIRED = 40  # wires on each side of the search for one gate
_NOISE = 0.12  # how far a try may stray from the most informative wire
_PURE_BONUS = 1.5  # a wire that settles one side outright takes one gate, not two


class GreedyTry:
    def __init__(self, wires: Wires, chance: Random) -> None:
        self.wires, self.effort, self._chance = wires, 0, chance
        self._keeps_sides_apart = chance.random() < 0.5

    def fit(self, on: int, off: int) -> Fit:
        """A wire that is 1 in the cases `on` and 0 in those `off`, or the reverse. Others do not matter."""
        if not on or not off:
            return 0, bool(on)
        cases = on | off
        self.effort += len(self.wires.recipes)
        seen = {wire & cases: wire for wire in reversed(self.wires.recipes)}
        if on in seen or off in seen:
            return (seen[on], False) if on in seen else (seen[off], True)
        return self._one_gate(seen, on, off) or self._divided(self._best_divider(seen, on, off), on, off)

    def _one_gate(self, seen: dict[int, int], on: int, off: int) -> Fit | None:
        for wanted, is_inverted in ((on, False), (off, True)):
            for part in reversed(seen):
                if part ^ wanted in seen:
                    return self.wires.gate(Op.XOR, seen[part], seen[part ^ wanted]), is_inverted
            around = sorted((part for part in seen if part & wanted == wanted), key=int.bit_count)
            within = sorted((part for part in seen if part & wanted == part), key=int.bit_count, reverse=True)
            for index, a in enumerate(around[:_MOST_PAIRED]):
                for b in around[:index]:
                    if a & b == wanted:
                        return self.wires.gate(Op.AND, seen[a], seen[b]), is_inverted
            for index, a in enumerate(within[:_MOST_PAIRED]):
                for b in within[:index]:
                    if a | b == wanted:
                        return self.wires.gate(Op.OR, seen[a], seen[b]), is_inverted
        return None

    def _best_divider(self, seen: dict[int, int], on: int, off: int) -> int:
        ons, offs, n_log_n, random = on.bit_count(), off.bit_count(), _N_LOG_N, self._chance.random
        doubt = n_log_n[ons + offs] - n_log_n[ons] - n_log_n[offs]
        best, best_gain = 0, -1.0
        for part, wire in seen.items():
            if 0 < (size := part.bit_count()) < ons + offs:
                a = (part & on).bit_count()
                b, c, d = size - a, ons - a, offs - size + a
                gain = (
                    doubt + n_log_n[a] + n_log_n[b] + n_log_n[c] + n_log_n[d] - n_log_n[size] - n_log_n[c + d]
                )
                gain *= (1 + _NOISE * random()) * (1 if a and b and c and d else _PURE_BONUS)
                if gain > best_gain:
                    best, best_gain = wire, gain
        return best

    def _divided(self, divider: int, on: int, off: int) -> Fit:
        """Fit one side of the divider, and then mend the other."""
        sides = [divider, divider ^ EVERY_CASE]
        for side in sides:
            if not on & side or not off & side:
                is_on = bool(on & side)
                rest, is_inverted = self.fit(on & ~side, off & ~side)
                return self._forced(rest, side, divider, is_on != is_inverted), is_inverted
        first, second = sides if self._chance.random() < 0.5 else sides[::-1]
        base, is_inverted = self.fit(on & first, off & first)
        if is_inverted:
            on, off = off, on
        missed, extra = on & ~base, off & base
        if not extra:
            return self.wires.gate(Op.OR, base, self.exactly(missed, off)), is_inverted
        if not missed:
            return self.wires.gate(Op.AND, base, self.exactly(on, extra)), is_inverted
        if self._keeps_sides_apart and (missed | extra).bit_count() > min(
            (on & second).bit_count(), (off & second).bit_count()
        ):
            other = self.exactly(on & second, off & second)
            halves = self._forced(base, second, divider, False), self._forced(other, first, divider, False)
            return self.wires.gate(Op.OR, *halves), is_inverted
        wrong = missed | extra
        mend, is_mend_inverted = self.fit(wrong, (on | off) & second & ~wrong)
        mend = self._forced(mend, first, divider, is_mend_inverted)
        return self.wires.gate(Op.XOR, base, mend), is_inverted != is_mend_inverted

    def exactly(self, on: int, off: int) -> int:
        wire, is_inverted = self.fit(on, off)
        return self.wires.invert(wire) if is_inverted else wire

    def _forced(self, wire: int, side: int, divider: int, is_on: bool) -> int:
        """The wire, but on or off throughout one side of the divider."""
        mask = divider if (side == divider) == is_on else self.wires.invert(divider)
        return self.wires.gate(Op.OR if is_on else Op.AND, wire, mask)


def starting_wires(wanted: int) -> list[Wires]:
    """From the richest start, which suits a rule near to counting, to the barest, which suits noise."""
    near = [square for square in BLOCK_OFFSETS if square != (0, 0) and _matters(square, wanted)]
    counted, paired, sided = Wires(), Wires(), Wires()
    for wires in (counted, paired):
        _offer_counts(wires, _sum(wires, near))
    for wires in (paired, sided):
        for dx, dy in near[: len(near) // 2]:
            for op in (Op.XOR, Op.AND, Op.OR):
                wires.gate(op, SQUARE_WIRES[dx, dy], SQUARE_WIRES[-dx, -dy])
    for is_corner in (False, True):
        _sum(sided, [(dx, dy) for dx, dy in near if bool(dx and dy) == is_corner])
    return [paired, counted, sided, Wires()]


def _matters(square: tuple[int, int], wanted: int) -> bool:
    return bool((wanted ^ wanted << entry_of([square])) & SQUARE_WIRES[square])


def _sum(wires: Wires, squares: Sequence[tuple[int, int]]) -> list[int]:
    """The binary digits of how many are alive, lowest first. Columns are added first, as they share gates."""
    ones, twos = [], []
    for column in (-1, 1, 0):
        if addends := [SQUARE_WIRES[column, dy] for dy in (-1, 1, 0) if (column, dy) in squares]:
            total, carries = _added(wires, addends)
            ones.append(total)
            twos += carries
    digits = []
    while ones:
        total, carries = _added(wires, ones)
        digits.append(total)
        ones, twos = twos + carries, []
    return digits


def _added(wires: Wires, addends: list[int]) -> tuple[int, list[int]]:
    """Their sum's lowest digit, and its carries."""
    total, carries = addends[0], []
    for index in range(1, len(addends), 2):
        carry = wires.gate(Op.AND, total, addends[index])
        total = wires.gate(Op.XOR, total, addends[index])
        for third in addends[index + 1 : index + 2]:
            carry = wires.gate(Op.OR, carry, wires.gate(Op.AND, total, third))
            total = wires.gate(Op.XOR, total, third)
        carries.append(carry)
    return total, carries


def _offer_counts(wires: Wires, digits: list[int]) -> None:
    """A wire for each count, and for each pair of counts."""
    cases = [EVERY_CASE]
    for digit in reversed(digits[:3]):
        cases = [wires.gate(Op.AND, case, half) for case in cases for half in (digit, wires.invert(digit))]


_EFFORT = 80_000  # wires looked at, over all tries: a measure of time that never changes the result
_EFFORT_A_TRY = 300  # besides
_FRESH_SHARE = 0.6  # of that effort


class _Found(NamedTuple):
    circuit: Circuit
    wires: Wires
    result: int


@lru_cache(maxsize=256)
def synthesise_circuit(table: TruthTable) -> Circuit:
    """The first tries start afresh. The rest unpick part of the best so far, and mend it."""
    wanted = sum(lives << entry for entry, lives in enumerate(table))
    starts, chance, effort = starting_wires(wanted), Random(0), 0
    best: _Found | None = None
    for number in count():
        if best is None or number < len(starts) or effort < _FRESH_SHARE * _EFFORT:
            wires = starts[number % len(starts)].copy()
        else:
            wires = best.wires.unpicked(best.result, chance)
        greedy = GreedyTry(wires, chance)
        result = greedy.exactly(wanted, EVERY_CASE ^ wanted)
        circuit = wires.circuit(result)
        if best is None or cost(circuit) <= cost(best.circuit):
            best = _Found(circuit, wires, result)
        if (effort := effort + greedy.effort + _EFFORT_A_TRY) > _EFFORT:
            break
    assert best is not None
    return best.circuit
