"""Draws WireWorld wires and gates, and knows when an electron reaches each cell of a wire.

A place is a complex number, x + yj, so that turning is multiplying. Electrons keep a beat of 6 generations.
The parts are made of the well-known diode, OR gate and AND-NOT gate.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

import numpy as np

from game.world.cells.cell_set import CellSet

HEAD, TAIL, COPPER = 1, 2, 3
BEAT = 6
EAST, SOUTH, WEST, NORTH = 1 + 0j, 1j, -1 + 0j, -1j


class Circuit:
    def __init__(self) -> None:
        self.states: dict[complex, int] = {}

    def lay(self, places: Iterable[complex]) -> None:
        for place in places:
            self.states.setdefault(place, COPPER)

    def cells(self) -> CellSet:
        places, states = np.array(list(self.states)), np.array(list(self.states.values()), np.uint8)
        return CellSet.from_coordinates(places.real.astype(np.int64), places.imag.astype(np.int64), states)


class Wire:
    """A pen that lays copper as it goes. `path` is the way that an electron takes, which cuts corners."""

    def __init__(self, circuit: Circuit, start: complex, time: int = 0) -> None:
        self.circuit, self.path, self._start_time = circuit, [start], time
        circuit.lay(self.path)

    @property
    def end(self) -> complex:
        return self.path[-1]

    @property
    def time(self) -> int:
        """Return the generation at which the wire's electron is at its end."""
        return self._start_time + len(self.path) - 1

    def go(self, *moves: complex) -> Wire:
        """Extend the wire by each move, which must be straight or diagonal."""
        for move in moves:
            for _ in range(steps := _distance(move)):
                place = self.end + move / steps
                if len(self.path) > 1 and _distance(place - self.path[-2]) == 1:
                    self.path.pop()
                self.path.append(place)
                self.circuit.lay([place])
        return self

    def across_to(self, x: float) -> Wire:
        return self.go(x - self.end.real)

    def up_or_down_to(self, y: float) -> Wire:
        return self.go((y - self.end.imag) * SOUTH)

    def fork(self) -> Wire:
        """Start another wire from the end of this one."""
        branch = Wire(self.circuit, self.path[-2], self.time - 1)
        branch.path.append(self.end)
        return branch

    def delay(self, generations: int, ahead: complex, aside: complex) -> Wire:
        """Go 6 cells ahead by a detour that takes so many generations more than a straight wire."""
        out, is_odd = divmod(generations, 2)
        self.go(ahead + aside, (out + is_odd) * aside, ahead + aside, ahead - aside)
        return self.go(-out * aside, ahead - aside, ahead - is_odd * aside, ahead)

    def coil(self, generations: int, ahead: complex, aside: complex, max_each: int) -> Wire:
        """Delay by so many generations, in as many detours as it takes."""
        for done in range(0, generations, max_each):
            self.delay(min(max_each, generations - done), ahead, aside)
        return self

    def pass_gate(self, ahead: complex, aside: complex) -> tuple[complex, int]:
        """Go 4 cells ahead through an AND-NOT gate. Return where and when an electron would shut it."""
        middle, time = self.end + 2 * ahead, self.time
        self.go(ahead, ahead + aside, ahead - aside, ahead)
        self.circuit.lay(middle + 2 * aside + side * ahead for side in (-1, 0, 1))
        return middle + 3 * aside, time

    def add_electrons(self, times: Iterable[int]) -> None:
        """Treat the wire as a ring, and add electrons that pass its start at these times."""
        for time in times:
            self.circuit.states[self.path[-time % len(self.path)]] = HEAD
            self.circuit.states[self.path[(-time - 1) % len(self.path)]] = TAIL


def _distance(move: complex) -> int:
    return int(max(abs(move.real), abs(move.imag)))


LATCH_STOP = 5 - 2j


def ring(circuit: Circuit, start: complex, length: int, ahead: complex, aside: complex) -> Wire:
    """Lay a thin loop that takes `length` generations.

    It starts at a tip, which a wire can lead away from.
    """
    side = (length // 2 - 2) * ahead
    return Wire(circuit, start).go(ahead + aside, side, ahead - aside, -ahead - aside, -side)


def switch(wire: Wire, ahead: complex, aside: complex) -> tuple[Wire, complex, int]:
    """Lay two AND-NOT gates, which keep an electron on `wire` unless another comes from `aside` with it.

    In that case it comes out of a second wire, a beat later. Return that wire, and where and when the other
    electron must come.
    """
    second = wire.fork().go(-8 * aside, 8 * ahead)
    control, time = wire.go(4 * ahead).pass_gate(ahead, aside)
    wire.go(2 * ahead).fork().go(-5 * aside)
    second.pass_gate(ahead, aside)
    wire.go(2 * ahead)
    return second, control, time


def merge(one: Wire, other: Wire, ahead: complex = EAST) -> Wire:
    """Lay an OR gate between two wires whose ends face each other, a cell apart.

    The result keeps `one`'s time.
    """
    middle = (one.end + other.end) / 2
    one.circuit.lay([middle - ahead, middle])
    return Wire(one.circuit, middle + ahead, one.time + 1).go(ahead)


def double_electrons(wire: Wire) -> Wire:
    """Go north, and add an electron half a beat after each one, which is as many as a wire can hold."""
    late = wire.fork().go(2 * (EAST + NORTH)).delay(BEAT // 2, NORTH, EAST).go(NORTH, WEST)
    return merge(wire.go(2 * (WEST + NORTH), 7 * NORTH, EAST), late, NORTH)


def latch(start: Wire) -> Wire:
    """Lay a ring of one beat above the end of `start`.

    Once started, it sends an electron north on every beat. An electron at LATCH_STOP from the end of `start`
    stops it, if it comes 1 generation after the beat.
    """
    circuit, middle = start.circuit, start.end + NORTH
    circuit.lay(middle + place for place in (-1, 0, -1j, 4 - 2j, 4 - 1j, 4))
    loop = Wire(circuit, middle + EAST, start.time + 1)
    return loop.go(EAST, EAST + NORTH, WEST + NORTH, WEST, WEST + NORTH, NORTH)


def sampler(strobe: Wire) -> tuple[Wire, complex, int]:
    """Lay a latch that each electron on `strobe` starts, and stops at once unless another comes with it.

    Return its output, and where and when the other electron must come.
    """
    stop = strobe.fork().go(3 * NORTH)
    start = stop.fork().go(2 * WEST, 4 * (WEST + NORTH))
    place, time = stop.go(NORTH).pass_gate(NORTH, EAST)
    stop.go(WEST + NORTH)
    return latch(start), place, time


def lamp(
    circuit: Circuit,
    middle: complex,
    along: complex,
    half_length: int,
    half_thickness: int,
    is_pointed: bool = False,
) -> None:
    """Lay a spine with ribs. They are on alternate sides, because a crossroads would stop an electron."""
    circuit.lay(middle + place * along for place in _lamp_shape(half_length, half_thickness, is_pointed))


@cache
def _lamp_shape(half_length: int, half_thickness: int, is_pointed: bool) -> list[complex]:
    return [
        step + out * (SOUTH if step % 2 else NORTH)
        for step in range(-half_length, half_length + 1)
        for out in range(1 + (min(half_thickness, half_length - abs(step)) if is_pointed else half_thickness))
    ]
