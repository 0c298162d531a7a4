"""Places Life's guns and reflectors of period 30 on a stream of gliders. A place is x + yj."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from game.world.cells.cell_set import CellSet
from game.world.patterns.formats.rle import rle_cells

from .parts import after

PERIOD = 30
SOUTH_EAST, SOUTH_WEST, NORTH_WEST, NORTH_EAST = 1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j
_GLIDER = rle_cells("bo$2bo$3o")


class Glider(NamedTuple):
    """It was at `place`, in its first phase, `age` generations ago. It stands for its whole stream."""

    heading: complex
    place: complex
    age: int

    def cells(self) -> CellSet:
        squares, phase = divmod(self.age, 4)
        return _turned(after(_GLIDER, phase), self.heading / SOUTH_EAST, self.place + squares * self.heading)

    def lead_over(self, other: Glider) -> int:
        """In generations. They must share a lane."""
        squares = (self.place - other.place) / self.heading
        assert self.heading == other.heading and not squares.imag
        return 4 * int(squares.real) + self.age - other.age

    def mirrored(self) -> Glider:
        """With x and y swapped. A glider is its own mirror image two generations on, a square aside."""
        heading = _swapped(self.heading)
        return Glider(heading, _swapped(self.place) - heading / SOUTH_EAST * 1j, self.age + 2)


class Part(NamedTuple):
    cells: CellSet
    gliders: tuple[Glider, ...]  # one that goes in, if any does, and then those that come out for it

    def mirrored(self) -> Part:
        return Part(self.cells.transposed(), tuple(glider.mirrored() for glider in self.gliders))

    def fitted(self, which: int, stream: Glider, along: int) -> tuple[Part, int]:
        """Turned and moved so that that one of its gliders is `stream`, `along` squares further on.

        Gives also how many generations its cells must first be run.
        """
        own = self.gliders[which]
        turn = stream.heading / own.heading
        shift = stream.place + along * stream.heading - own.place * turn
        phase = stream.age - 4 * along - own.age
        gliders = tuple(Glider(g.heading * turn, g.place * turn + shift, g.age + phase) for g in self.gliders)
        return Part(_turned(self.cells, turn, shift), gliders), phase

    def on(self, stream: Glider, along: int, which: int = 0) -> Part:
        """For a part that repeats: fitted, and in phase."""
        part, phase = self.fitted(which, stream, along)
        return part._replace(cells=after(part.cells, phase % PERIOD))

    def firing(self, first: Glider, back: int) -> CellSet:
        """For a gun: with all its gliders up to `first`."""
        part, phase = self.fitted(0, first, -back)
        return after(part.cells, phase)


def together(parts: Iterable[CellSet]) -> CellSet:
    return CellSet.from_points(point for part in parts for point in part.points())


def _turned(cells: CellSet, turn: complex, shift: complex) -> CellSet:
    places = (complex(x, y) * turn + shift for x, y in cells.points())
    return CellSet.from_points((int(place.real), int(place.imag)) for place in places)


def _swapped(place: complex) -> complex:
    return complex(place.imag, place.real)
