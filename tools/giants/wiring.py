"""Draws WireWorld circuits, and knows when an electron reaches each square of a wire.

A place is a complex number, x + yj, so that turning is multiplying. Electrons keep a beat of 6 generations.
"""

from __future__ import annotations

from collections.abc import Iterable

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
    """Lays copper as it goes. `path` is the way that an electron takes, which cuts corners."""

    def __init__(self, circuit: Circuit, start: complex, time: int = 0) -> None:
        self.circuit, self.path, self._began = circuit, [start], time
        circuit.lay(self.path)

    @property
    def end(self) -> complex:
        return self.path[-1]

    @property
    def time(self) -> int:
        """When its electron is at the end."""
        return self._began + len(self.path) - 1

    def go(self, *moves: complex) -> Wire:
        """Each move is straight or diagonal."""
        for move in moves:
            for _ in range(steps := _squares(move)):
                place = self.end + move / steps
                if len(self.path) > 1 and _squares(place - self.path[-2]) == 1:
                    self.path.pop()
                self.path.append(place)
                self.circuit.lay([place])
        return self

    def across_to(self, x: float) -> Wire:
        return self.go(x - self.end.real)

    def up_or_down_to(self, y: float) -> Wire:
        return self.go((y - self.end.imag) * SOUTH)

    def fork(self) -> Wire:
        """Another wire from the end of this one."""
        branch = Wire(self.circuit, self.path[-2], self.time - 1)
        branch.path.append(self.end)
        return branch

    def dawdle(self, generations: int, ahead: complex, aside: complex) -> Wire:
        """Goes 6 squares ahead by a detour, which takes so many generations more than a straight wire."""
        out, is_odd = divmod(generations, 2)
        self.go(ahead + aside, (out + is_odd) * aside, ahead + aside, ahead - aside)
        return self.go(-out * aside, ahead - aside, ahead - is_odd * aside, ahead)

    def coil(self, generations: int, ahead: complex, aside: complex, most: int) -> Wire:
        """Dawdles again and again, at `most` so many generations each time."""
        for done in range(0, generations, most):
            self.dawdle(min(most, generations - done), ahead, aside)
        return self

    def pass_gate(self, ahead: complex, aside: complex) -> tuple[complex, int]:
        """Goes 4 squares ahead through an AND-NOT gate. Gives where and when an electron would shut it."""
        middle, time = self.end + 2 * ahead, self.time
        self.go(ahead, ahead + aside, ahead - aside, ahead)
        self.circuit.lay(middle + 2 * aside + side * ahead for side in (-1, 0, 1))
        return middle + 3 * aside, time

    def charge(self, times: Iterable[int]) -> None:
        """Closes it as a ring, with electrons that pass its start at these times."""
        for time in times:
            self.circuit.states[self.path[-time % len(self.path)]] = HEAD
            self.circuit.states[self.path[(-time - 1) % len(self.path)]] = TAIL


def _squares(move: complex) -> int:
    return int(max(abs(move.real), abs(move.imag)))
