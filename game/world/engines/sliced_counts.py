"""Steps a busy grid under a two-state rule that counts within a short range, eight cells to a byte.

The grid is cut into eight strips, one above another, and bit n of each byte belongs to strip n. A neighbour
is then the same bit at a fixed offset, so counting takes only logic gates and no shifts. A list of counts
costs a few gates more than a span, where a byte to a cell needs three passes for each item.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from ...base.arrays import aligned_array
from ...base.geometry import Bitmap
from ..rules.rule import Counting

_BYTES_AT_ONCE = 1 << 15  # The wires of a band this large stay in the processor's cache.


class _Wire(NamedTuple):
    """A gate's output, or with gate -1 the cells, as seen from so far right and down."""

    gate: int
    dx: int = 0
    dy: int = 0


class _Gate(NamedTuple):
    op: np.ufunc
    inputs: tuple[_Wire, ...]


_Outcomes = tuple[bool | None, ...]  # None marks a case that cannot happen.


class _Counter:
    """The gates for a rule, of which the last gives the next generation.

    Rows are added in groups of the given size first. Groups of the same shape share their gates.
    """

    def __init__(self, counting: Counting, group: int) -> None:
        self._wires: dict[_Gate, _Wire] = {}
        rows = [self._sum([[_Wire(-1, dx) for dx in columns]]) for columns in counting.rows]
        groups = [self._stack(rows[top : top + group], 1) for top in range(0, len(rows), group)]
        bits = self._stack(groups, group)[: (len(counting.birth) - 1).bit_length()]
        reach, spare = len(rows) // 2, (None,) * ((1 << len(bits)) - len(counting.birth))
        own = _Wire(-1, reach, reach)
        result = self._select((*counting.birth, *spare, *counting.survival, *spare), [own, *reversed(bits)])
        if isinstance(result, bool):
            result = self._gate(np.bitwise_xor, own, self._gate(np.invert, own) if result else own)
        is_last = result == _Wire(len(self._wires) - 1) and result.gate >= 0
        self.gates = [*self._wires] if is_last else [*self._wires, _Gate(np.bitwise_or, (result, result))]
        # Each gate that is needed is read this many rows beyond a band.
        self.extra_rows = {len(self.gates) - 1: 0}
        for index, (_, inputs) in reversed(list(enumerate(self.gates))):
            for gate, _, dy in inputs if index in self.extra_rows else ():
                self.extra_rows[gate] = max(self.extra_rows.get(gate, 0), self.extra_rows[index] + dy)

    def _gate(self, op: np.ufunc, *inputs: _Wire) -> _Wire:
        return self._wires.setdefault(_Gate(op, inputs), _Wire(len(self._wires)))

    def _stack(self, numbers: list[list[_Wire]], step: int) -> list[_Wire]:
        """Add numbers that lie `step` rows apart."""
        lowered = [[bit._replace(dy=bit.dy + n * step) for bit in bits] for n, bits in enumerate(numbers)]
        return self._sum([[bit for bit in place if bit] for place in zip_longest(*lowered)])

    def _sum(self, places: list[list[_Wire]]) -> list[_Wire]:
        """Add wires that are listed by their binary place. Return the sum's bits, the lowest first."""
        bits: list[_Wire] = []
        carries: list[_Wire] = []
        while wires := carries + (places[len(bits)] if len(bits) < len(places) else []):
            total, carries = wires.pop(), []
            while wires:
                other = wires.pop()
                carry, total = (
                    self._gate(np.bitwise_and, total, other),
                    self._gate(np.bitwise_xor, total, other),
                )
                if wires:
                    third = wires.pop()
                    carry = self._gate(np.bitwise_or, carry, self._gate(np.bitwise_and, total, third))
                    total = self._gate(np.bitwise_xor, total, third)
                carries.append(carry)
            bits.append(total)
        return bits

    def _select(self, outcomes: _Outcomes, bits: list[_Wire]) -> _Wire | bool:
        """Return the outcome that the bits, the highest first, are the index of."""
        if len(known := set(outcomes) - {None}) < 2:
            return True in known
        (bit, *rest), half = bits, len(outcomes) // 2
        pairs = list(zip(outcomes[:half], outcomes[half:], strict=True))
        if all(None in pair or pair[0] == pair[1] for pair in pairs):
            return self._select(tuple(b if a is None else a for a, b in pairs), rest)
        off, on = self._select(outcomes[:half], rest), self._select(outcomes[half:], rest)
        if isinstance(on, bool):
            if isinstance(off, bool):
                return bit if on else self._gate(np.invert, bit)
            if on:
                return self._gate(np.bitwise_or, bit, off)
            return self._gate(np.bitwise_and, self._gate(np.invert, bit), off)
        if isinstance(off, bool):
            if off:
                return self._gate(np.bitwise_or, self._gate(np.invert, bit), on)
            return self._gate(np.bitwise_and, bit, on)
        change = self._gate(np.bitwise_and, bit, self._gate(np.bitwise_xor, off, on))
        return self._gate(np.bitwise_xor, off, change)


@lru_cache(maxsize=8)
def _best_counter(counting: Counting) -> _Counter:
    return min((_Counter(counting, group) for group in (1, 2, 3)), key=lambda each: len(each.extra_rows))


_Call = tuple[np.ufunc, tuple[Bitmap, ...]]


class SlicedCounts:
    """The sliced copy of a grid, which needs at least 8 × (7 + the range) rows."""

    def __init__(self, counting: Counting, width: int, height: int, wraps: bool) -> None:
        self._reach, self._wraps = len(counting.rows) // 2, wraps
        self._rows = -(-height // 8)
        self._last_rows = height - 7 * self._rows  # The last strip may be shorter.
        shape = self._rows + 2 * self._reach, width + 2 * self._reach
        self._sheets = [np.zeros(shape, np.uint8) for _ in range(2)]
        counter, wires = _best_counter(counting), defaultdict[int, Bitmap](self._new_wire)
        self._programs = [self._compile(counter, wires, *self._sheets[::way]) for way in (1, -1)]

    def step(self, padded: Bitmap, generations: int, is_late: Callable[[], bool]) -> int:
        """Step a grid with margins in place, and return by how many generations: fewer if time runs out."""
        reach, rows, done = self._reach, self._rows, 0
        strips = [padded[reach:-reach][n * rows : (n + 1) * rows] for n in range(8)]
        packed = self._sheets[0][reach:-reach]
        packed[:] = 0
        for strip in reversed(strips):
            packed += packed
            packed[: len(strip)] += strip
        self._fill_margins(self._sheets[0])
        while done < generations and not (done and is_late()):
            for op, arrays in self._programs[done % 2]:
                op(*arrays)
            done += 1
            self._fill_margins(self._sheets[done % 2])
        for n, strip in enumerate(strips):
            np.bitwise_and(self._sheets[done % 2][reach:][: len(strip)], 1 << n, strip)
            np.sign(strip, strip)
        return done

    def _fill_margins(self, sheet: Bitmap) -> None:
        reach, rows, last = self._reach, self._rows, self._last_rows
        top, first, below_last = sheet[:reach], sheet[reach : 2 * reach], sheet[reach + last :][:reach]
        top[:], sheet[-reach:] = sheet[rows:][:reach] << 1, first >> 1
        below_last &= 0x7F
        if self._wraps:
            top |= sheet[last:][:reach] >> 7
            below_last |= first << 7
            sheet[:, :reach], sheet[:, -reach:] = sheet[:, -2 * reach : -reach], sheet[:, reach : 2 * reach]
        else:
            sheet[:, :reach] = sheet[:, -reach:] = 0

    def _new_wire(self) -> Bitmap:
        return aligned_array(_BYTES_AT_ONCE * 2 + 2 * self._reach * self._sheets[0].shape[1], np.uint8)

    def _compile(
        self, counter: _Counter, wires: dict[int, Bitmap], source: Bitmap, target: Bitmap
    ) -> list[_Call]:
        """Return the calls for one generation. A wire's array is used again once nothing more reads it."""
        width, reach = source.shape[1], self._reach
        gates = [(index, gate) for index, gate in enumerate(counter.gates) if index in counter.extra_rows]
        last_reader = {wire.gate: index for index, gate in gates for wire in gate.inputs}
        total = self._rows * width - 2 * reach
        band = -(-total // max(1, round(total / _BYTES_AT_ONCE)))
        calls: list[_Call] = []
        for start in range(0, total, band):
            length, arrays = min(band, total - start), {-1: source.ravel()[start:]}
            free: list[Bitmap] = []
            used = 0
            for index, (op, inputs) in gates:
                size = length + width * counter.extra_rows[index]
                views = [arrays[gate][dy * width + dx :][:size] for gate, dx, dy in inputs]
                spent = {wire.gate for wire in inputs if wire.gate >= 0 and last_reader[wire.gate] == index}
                shifted = {wire.gate for wire in inputs if wire.dy}  # Writing over these would need a copy.
                free += [arrays[gate] for gate in spent - shifted]
                if index == gates[-1][0]:
                    arrays[index] = target.ravel()[start + reach * (width + 1) :]
                elif free:
                    arrays[index] = free.pop()
                else:
                    arrays[index], used = wires[used], used + 1
                free += [arrays[gate] for gate in spent & shifted]
                calls.append((op, (*views, arrays[index][:size])))
        return calls
