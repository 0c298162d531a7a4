"""Logic synthesis: finding a short circuit for any truth table, by seeded greedy attempts.

A wire is identified by its value, a 512-bit integer whose bit n is what it carries for entry n of the table.
A set of cases is an integer of the same kind. The search takes about a tenth of a second.
"""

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

_EVERY_CASE = (1 << 512) - 1
_CELL_WIRES: dict[Point, int] = {
    offset: sum(1 << entry for entry in range(512) if entry & bit)
    for offset, bit in ((offset, entry_of([offset])) for offset in BLOCK_OFFSETS)
}
_OPERATIONS: dict[Op, Callable[[int, int], int]] = {
    Op.AND: and_,
    Op.OR: or_,
    Op.XOR: xor,
    Op.NOT: lambda a, _: a ^ _EVERY_CASE,
}

_Row = tuple[int, int, int]  # This is one function applied to the left, the middle and the right column.


class _Wires:
    """Every wire made so far. A function of one column is available for all three columns at no cost."""

    def __init__(self) -> None:
        self.recipes: dict[int, tuple[Op, int, int]] = {}  # This maps each wire to the gate that makes it.
        self._columns: dict[int, tuple[_Row, int]] = {}
        for dy in (-1, 0, 1):
            self._add_row((_CELL_WIRES[-1, dy], _CELL_WIRES[0, dy], _CELL_WIRES[1, dy]), (Op.AND, 0, 0))

    def copy(self) -> _Wires:
        other = _Wires()
        other.recipes, other._columns = dict(self.recipes), dict(self._columns)
        return other

    def gate(self, op: Op, a: int, b: int) -> int:
        operation = _OPERATIONS[op]
        value = operation(a, b)
        if value in self.recipes or value in (0, _EVERY_CASE):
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

    def partly_removed(self, result: int, chance: Random) -> _Wires:
        """Return only the wires that the result needs, without one random wire and all that depends on it."""
        needed: dict[int, None] = {}  # Each wire comes after its operands.

        def need(value: int) -> None:
            if value in self.recipes and value not in needed:
                for operand in self.recipes[value][1:]:
                    need(operand)
                needed[value] = None

        need(result)
        other = _Wires()
        gates = [value for value in needed if value not in other.recipes]
        removed = chance.choice(gates[len(gates) // 3 :] or [result])
        for value in gates:
            op, a, b = self.recipes[value]
            if op not in SHIFTS and value != removed and a in other.recipes and b in other.recipes:
                other.gate(op, a, b)
        return other

    def circuit(self, result: int) -> Circuit:
        net = Netlist()
        numbers = {_CELL_WIRES[0, wire - 1]: wire for wire in INPUTS}
        numbers |= {0: net.function_of(0, 0, 0), _EVERY_CASE: net.function_of(0, 0, 0b1111)}

        def number(value: int) -> int:
            if value not in numbers:
                op, a, b = self.recipes[value]
                numbers[value] = net.gate(op, number(a), number(b))
            return numbers[value]

        return net.gates_for(number(result))

    def _add_row(self, row: _Row, recipe: tuple[Op, int, int]) -> None:
        left, middle, right = row
        if middle not in self._columns:
            self.recipes.pop(middle, None)  # It may have been made by way of a shift.
        for value, made in (
            (middle, recipe),
            (left, (Op.LEFT, middle, middle)),
            (right, (Op.RIGHT, middle, middle)),
        ):
            self.recipes.setdefault(value, made)
            self._columns[value] = row, row.index(value)


_Fit = tuple[int, bool]  # This is a wire, and whether it carries the opposite of what is wanted.

_N_LOG_N = [n * log2(n) if n else 0.0 for n in range(513)]
_MAX_PAIRED = 40  # The search for a single gate pairs up at most this many wires.
_NOISE = 0.12  # An attempt may stray this far from the most informative wire.
_PURE_BONUS = 1.5  # A wire that settles one side outright takes one gate, not two.


class _GreedyAttempt:
    """One attempt. It looks for a wire or one gate that fits the undecided cases, or else splits them."""

    def __init__(self, wires: _Wires, chance: Random) -> None:
        self.wires, self.effort, self._chance = wires, 0, chance
        self._keeps_sides_apart = chance.random() < 0.5

    def fit(self, on: int, off: int) -> _Fit:
        """Return a wire that is 1 in the cases `on` and 0 in `off`, or the reverse. Others do not matter."""
        if not on or not off:
            return 0, bool(on)
        cases = on | off
        self.effort += len(self.wires.recipes)
        seen = {wire & cases: wire for wire in reversed(self.wires.recipes)}
        if on in seen or off in seen:
            return (seen[on], False) if on in seen else (seen[off], True)
        fit = self._one_gate(seen, on, off)
        return fit or self._fit_by_splitting(self._best_divider(seen, on, off), on, off)

    def _one_gate(self, seen: dict[int, int], on: int, off: int) -> _Fit | None:
        for wanted, is_inverted in ((on, False), (off, True)):
            for part in reversed(seen):
                if part ^ wanted in seen:
                    return self.wires.gate(Op.XOR, seen[part], seen[part ^ wanted]), is_inverted
            supersets = sorted((part for part in seen if part & wanted == wanted), key=int.bit_count)
            subsets = sorted(
                (each for each in seen if each & wanted == each), key=int.bit_count, reverse=True
            )
            for index, a in enumerate(supersets[:_MAX_PAIRED]):
                for b in supersets[:index]:
                    if a & b == wanted:
                        return self.wires.gate(Op.AND, seen[a], seen[b]), is_inverted
            for index, a in enumerate(subsets[:_MAX_PAIRED]):
                for b in subsets[:index]:
                    if a | b == wanted:
                        return self.wires.gate(Op.OR, seen[a], seen[b]), is_inverted
        return None

    def _best_divider(self, seen: dict[int, int], on: int, off: int) -> int:
        """Return the wire that splits the cases with the most information gain, give or take some noise."""
        ons, offs, n_log_n, random = on.bit_count(), off.bit_count(), _N_LOG_N, self._chance.random
        entropy = n_log_n[ons + offs] - n_log_n[ons] - n_log_n[offs]
        best, best_gain = 0, -1.0
        for part, wire in seen.items():
            if 0 < (size := part.bit_count()) < ons + offs:
                a = (part & on).bit_count()
                b, c, d = size - a, ons - a, offs - size + a
                gain = entropy + n_log_n[a] + n_log_n[b] + n_log_n[c] + n_log_n[d]
                gain = gain - n_log_n[size] - n_log_n[c + d]
                gain *= (1 + _NOISE * random()) * (1 if a and b and c and d else _PURE_BONUS)
                if gain > best_gain:
                    best, best_gain = wire, gain
        return best

    def _fit_by_splitting(self, divider: int, on: int, off: int) -> _Fit:
        """Fit one side of the divider, and then correct the other side."""
        sides = [divider, divider ^ _EVERY_CASE]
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
            return self.wires.gate(Op.OR, base, self.fit_exactly(missed, off)), is_inverted
        if not missed:
            return self.wires.gate(Op.AND, base, self.fit_exactly(on, extra)), is_inverted
        wrong, smaller_half = missed | extra, min((on & second).bit_count(), (off & second).bit_count())
        if self._keeps_sides_apart and wrong.bit_count() > smaller_half:
            other = self.fit_exactly(on & second, off & second)
            halves = self._forced(base, second, divider, False), self._forced(other, first, divider, False)
            return self.wires.gate(Op.OR, *halves), is_inverted
        correction, is_correction_inverted = self.fit(wrong, (on | off) & second & ~wrong)
        correction = self._forced(correction, first, divider, is_correction_inverted)
        return self.wires.gate(Op.XOR, base, correction), is_inverted != is_correction_inverted

    def fit_exactly(self, on: int, off: int) -> int:
        """Return a wire that is 1 in the cases `on` and 0 in those `off`."""
        wire, is_inverted = self.fit(on, off)
        return self.wires.invert(wire) if is_inverted else wire

    def _forced(self, wire: int, side: int, divider: int, is_on: bool) -> int:
        """Return the wire, forced on or off throughout one side of the divider."""
        mask = divider if (side == divider) == is_on else self.wires.invert(divider)
        return self.wires.gate(Op.OR if is_on else Op.AND, wire, mask)


def _starting_wires(wanted: int) -> list[_Wires]:
    """Return sets of wires that rules often need. Those that go unused cost nothing.

    The first set suits a nearly totalistic rule, and the last, which is empty, suits a random one.
    """
    neighbours = [offset for offset in BLOCK_OFFSETS if offset != (0, 0) and _matters(offset, wanted)]
    with_counts, with_counts_and_pairs, with_pairs_and_edges = _Wires(), _Wires(), _Wires()
    for wires in (with_counts, with_counts_and_pairs):
        _offer_counts(wires, _sum(wires, neighbours))
    for wires in (with_counts_and_pairs, with_pairs_and_edges):
        for dx, dy in neighbours[: len(neighbours) // 2]:
            for op in (Op.XOR, Op.AND, Op.OR):
                wires.gate(op, _CELL_WIRES[dx, dy], _CELL_WIRES[-dx, -dy])
    for is_corner in (False, True):
        _sum(with_pairs_and_edges, [(dx, dy) for dx, dy in neighbours if bool(dx and dy) == is_corner])
    return [with_counts_and_pairs, with_counts, with_pairs_and_edges, _Wires()]


def _matters(offset: tuple[int, int], wanted: int) -> bool:
    """Return whether the cell at that offset ever affects the outcome."""
    return bool((wanted ^ wanted << entry_of([offset])) & _CELL_WIRES[offset])


def _sum(wires: _Wires, offsets: Sequence[tuple[int, int]]) -> list[int]:
    """Return the binary digits of the number of live cells, lowest first.

    Columns are added first, because they share gates.
    """
    ones, twos = [], []
    for column in (-1, 1, 0):
        if addends := [_CELL_WIRES[column, dy] for dy in (-1, 1, 0) if (column, dy) in offsets]:
            total, carries = _add_bits(wires, addends)
            ones.append(total)
            twos += carries
    digits = []
    while ones:
        total, carries = _add_bits(wires, ones)
        digits.append(total)
        ones, twos = twos + carries, []
    return digits


def _add_bits(wires: _Wires, addends: list[int]) -> tuple[int, list[int]]:
    """Return the lowest digit of the sum, and the carries."""
    total, carries = addends[0], []
    for index in range(1, len(addends), 2):
        carry = wires.gate(Op.AND, total, addends[index])
        total = wires.gate(Op.XOR, total, addends[index])
        for third in addends[index + 1 : index + 2]:
            carry = wires.gate(Op.OR, carry, wires.gate(Op.AND, total, third))
            total = wires.gate(Op.XOR, total, third)
        carries.append(carry)
    return total, carries


def _offer_counts(wires: _Wires, digits: list[int]) -> None:
    """Add a wire for each count, and for each pair of counts."""
    cases = [_EVERY_CASE]
    for digit in reversed(digits[:3]):
        cases = [wires.gate(Op.AND, case, half) for case in cases for half in (digit, wires.invert(digit))]


# Effort is counted in wires examined, not in seconds, so that the result is the same on every machine.
_MAX_EFFORT = 80_000
_EFFORT_PER_ATTEMPT = 300  # Each attempt costs this much besides.
_FRESH_FRACTION = 0.6  # This fraction of the effort goes to attempts that start from nothing.


class _Candidate(NamedTuple):
    circuit: Circuit
    wires: _Wires
    result: int


@lru_cache(maxsize=256)
def synthesise_circuit(table: TruthTable) -> Circuit:
    """Return the cheapest circuit found. Later attempts remove part of the best so far and rebuild it."""
    wanted = sum(lives << entry for entry, lives in enumerate(table))
    starts, chance, effort = _starting_wires(wanted), Random(0), 0
    best: _Candidate | None = None
    for number in count():
        if best is None or number < len(starts) or effort < _FRESH_FRACTION * _MAX_EFFORT:
            wires = starts[number % len(starts)].copy()
        else:
            wires = best.wires.partly_removed(best.result, chance)
        attempt = _GreedyAttempt(wires, chance)
        result = attempt.fit_exactly(wanted, _EVERY_CASE ^ wanted)
        circuit = wires.circuit(result)
        if best is None or cost(circuit) <= cost(best.circuit):
            best = _Candidate(circuit, wires, result)
        if (effort := effort + attempt.effort + _EFFORT_PER_ATTEMPT) > _MAX_EFFORT:
            break
    assert best is not None
    return best.circuit


@lru_cache(maxsize=64)
def transpose_circuit(circuit: Circuit) -> Circuit:
    """Return a circuit that does the same with x and y swapped."""
    wires = [[_CELL_WIRES[dy, dx] for dx in (-1, 0, 1)] for dy in (-1, 0, 1)]
    for op, a, b in circuit:
        if op in SHIFTS:
            wires.append([wires[a][0 if op is Op.LEFT else 2]] * 3)
        else:
            wires.append(list(map(_OPERATIONS[op], wires[a], wires[b])))
    return synthesise_circuit(bytes(wires[-1][1] >> entry & 1 for entry in range(512)))
