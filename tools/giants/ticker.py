"""A ticker in Life, which writes a word in lightweight spaceships for ever.

Each row of dots has three guns that make a spaceship every 30 generations, and a loop of gliders between four
buckaroos. A duplicator copies each glider in the loop, and the copy shoots down one spaceship.

A place is a complex number, x + yj, so that turning is multiplying. Every part has a period of 30.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from game.base.geometry import Box
from game.world.cells.cell_set import CellSet
from game.world.patterns.formats.rle import rle_cells

from .parts import library_cells, run_cells

PERIOD = 30
SOUTH_EAST, SOUTH_WEST, NORTH_WEST, NORTH_EAST = 1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j
_GLIDER = rle_cells("bo$2bo$3o")


class Glider(NamedTuple):
    """A glider that was at `place`, in its first phase, `age` generations ago.

    It stands for its whole stream.
    """

    heading: complex
    place: complex
    age: int

    def cells(self) -> CellSet:
        distance, phase = divmod(self.age, 4)
        return _turned(
            run_cells(_GLIDER, phase), self.heading / SOUTH_EAST, self.place + distance * self.heading
        )

    def lead_over(self, other: Glider) -> int:
        """Return how many generations ahead of the other it is. They must share a lane."""
        distance = (self.place - other.place) / self.heading
        assert self.heading == other.heading and not distance.imag
        return 4 * int(distance.real) + self.age - other.age

    def mirrored(self) -> Glider:
        """Swap x and y. A glider is its own mirror image two generations on, one cell to the side."""
        heading = _swapped(self.heading)
        return Glider(heading, _swapped(self.place) - heading / SOUTH_EAST * 1j, self.age + 2)


class Part(NamedTuple):
    cells: CellSet
    gliders: tuple[
        Glider, ...
    ]  # The one that goes in comes first, if any does, and then those that come out.

    def mirrored(self) -> Part:
        return Part(self.cells.transposed(), tuple(glider.mirrored() for glider in self.gliders))

    def fitted(self, index: int, stream: Glider, along: int) -> tuple[Part, int]:
        """Turn and move the part so that its glider at `index` is `stream`, `along` cells further on.

        Also return how many generations its cells must first be run.
        """
        own = self.gliders[index]
        turn = stream.heading / own.heading
        shift = stream.place + along * stream.heading - own.place * turn
        phase = stream.age - 4 * along - own.age
        gliders = tuple(Glider(g.heading * turn, g.place * turn + shift, g.age + phase) for g in self.gliders)
        return Part(_turned(self.cells, turn, shift), gliders), phase

    def on(self, stream: Glider, along: int, index: int = 0) -> Part:
        """Fit a part that repeats to the stream, and run it into phase."""
        part, phase = self.fitted(index, stream, along)
        return part._replace(cells=run_cells(part.cells, phase % PERIOD))

    def firing(self, first: Glider, back: int) -> CellSet:
        """Return a gun's cells, with all the gliders that it has fired since `first`."""
        part, phase = self.fitted(0, first, -back)
        return run_cells(part.cells, phase)


def union_of(parts: Iterable[CellSet]) -> CellSet:
    return CellSet.from_points(point for part in parts for point in part.points())


def _turned(cells: CellSet, turn: complex, shift: complex) -> CellSet:
    places = (complex(x, y) * turn + shift for x, y in cells.points())
    return CellSet.from_points((int(place.real), int(place.imag)) for place in places)


def _swapped(place: complex) -> complex:
    return complex(place.imag, place.real)


WORD = [
    "##.....####..######.######..#####..##......#####..##....##",
    "##......##...##.....##.....##...##.##.....##...##.##....##",
    "##......##...##.....##.....##......##.....##...##.##....##",
    "##......##...#####..#####..##.####.##.....##...##.##.##.##",
    "##......##...##.....##.....##...##.##.....##...##.##.##.##",
    "##......##...##.....##.....##...##.##.....##...##.########",
    "######.####..##.....######..#####..######..#####...##..##.",
]
DOTS = 68  # Each loop holds the word and a gap.
LAP = DOTS * PERIOD
DOT_SPACING, ROW_SPACING = PERIOD // 2, 17  # The spaceships, and the rows, are this many cells apart.
_STAGGER = 8 * DOT_SPACING  # Each row's machine is this far east of the one below.

_GUN = Part(library_cells("Glider gun"), (Glider(SOUTH_EAST, 25 + 11j, -39),))
_BUCKAROO = Part(
    library_cells("Buckaroo").without(Box(0, 0, 3, 3)),
    (Glider(SOUTH_EAST, -1j, 2), Glider(NORTH_EAST, 16 - 7j, -59)),
)
# Dieter Leithner's duplicator, from the Life Lexicon. A glider passes through it, and makes a gap in a
# stream that runs north-east.
_FANOUT = rle_cells(
    "11$24b2o$24b2o4$25b3o$27bo$26bo3$9bobo$7bo3bo5b3o$2o5bo7bobo2bo2b2o$2o4bo4bo7b2o2bo2bo$7bo19bo$"
    "7bo3bo2b3o10bo$9bobo15bo$23bo2bo5b2o$23b2o7bobo$34bo$34b2o"
)
# These three meet to make a spaceship that flies west along row 0, and the next shoots one down.
_MAKERS = Glider(NORTH_EAST, -5 + 4j, 0), Glider(NORTH_WEST, 1 + 1j, 2), Glider(SOUTH_WEST, -3 - 5j, 1)
_SHOT = Glider(NORTH_WEST, -80 + 12j, 6)
_LEGS = -10, 0, 213, 14  # Each buckaroo is this far along its stream.


def ticker() -> CellSet:
    """Return the ticker just after the whole word has come out, with its bottom row on row 0."""
    machine, entry = _row()
    places = [(_STAGGER * row, -ROW_SPACING * row) for row in range(len(WORD))]
    cells = union_of(machine.moved(*place) for place in places)
    for dot in range(DOTS):
        for row, (line, place) in enumerate(zip(reversed(WORD), places, strict=True)):
            if line.ljust(DOTS)[(dot + row * _STAGGER // DOT_SPACING) % DOTS] != "#":
                cells |= entry.cells().moved(*place)
        cells = run_cells(cells, PERIOD)
    cells = run_cells(cells, LAP + 5 * PERIOD)
    return cells.inside(Box(-DOTS * DOT_SPACING - 10, -1000, 4000, 2000))


def _row() -> tuple[CellSet, Glider]:
    """Return one row's machine with an empty loop, and a glider on its way into the duplicator."""
    backs = 8, 8, -3
    guns = [_GUN.mirrored().firing(maker, back) for maker, back in zip(_MAKERS, backs, strict=True)]
    duplicator = _duplicator().on(_SHOT, -20, index=1)
    entry, _, stream = duplicator.gliders
    parts = [*guns, duplicator.cells]
    for along in _LEGS:
        reflector = _BUCKAROO.on(stream, along)
        parts.append(reflector.cells)
        stream = reflector.gliders[1]
    assert entry.lead_over(stream) == LAP
    return union_of(parts), entry._replace(age=entry.age % PERIOD - 2 * PERIOD)


def _duplicator() -> Part:
    """Return the duplicator. Its stream shoots down a gun's gliders, so that one escapes for each gap."""
    copy = Glider(SOUTH_EAST, 75 + 41j, -256)
    cells = run_cells(_FANOUT | _GUN.on(copy, -40).cells, 8 * PERIOD).inside(Box(0, -20, 60, 52))
    return Part(cells, (Glider(SOUTH_EAST, 6, 0), Glider(SOUTH_EAST, 69 + 58j, -237), copy))
