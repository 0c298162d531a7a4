"""The parts that a machine puzzle is built from, and the text that stores those which a player placed.

Each kind of part is a pattern from the library. Where it takes a glider in, and where it lets one out, is
found by running its cells.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

from ...base.errors import LifeglowError
from ...base.geometry import ORIENTATIONS, Box, Orientation, Point
from ...world.analysis.bit_field import BitField
from ...world.analysis.gliders import GLIDER_PERIOD, HEADINGS, SE, Glider, Heading, as_glider
from ...world.content.library import find_entry
from ...world.rules.life import LIFE

GUN_PERIOD = 30
LAMP = "lamp"  # The eater with this name lights up while gliders reach it.
MEASURING_FIELD = BitField(Box.centred(88, 88), LIFE)  # Parts and gliders are run here to measure them.

_LIBRARY_NAMES = {
    "eater": "Eater",
    "reflector": "Buckaroo",
    "snark": "Snark",
    "gun": "Glider gun",
    "beehive": "Beehive",
    "glider": "Glider",
}
KINDS, PLACEABLE_KINDS = tuple(_LIBRARY_NAMES), ("eater", "reflector", "snark", "gun")

_INTERACTION_RANGE = 2  # Live cells that are further apart than this have no neighbour in common.
_MAX_REACTION_STEPS = 90  # Every part has finished with a glider by then.


@dataclass(frozen=True, eq=False)
class PartShape:
    """One kind of part in one orientation. If it takes gliders, its (0, 0) is on their path."""

    phases: tuple[tuple[Point, ...], ...]
    footprint: frozenset[Point]  # This is every cell that it uses while it works.
    intake: Glider | None  # It can take this glider, if it is in phase 0 at time 0.
    outlet: Glider | None  # This is what that glider becomes, or a gun's first glider.

    @cached_property
    def box(self) -> Box:
        xs, ys = zip(*self.footprint, strict=True)
        return Box.spanning((min(xs), min(ys)), (max(xs), max(ys)))

    @cached_property
    def surroundings(self) -> frozenset[Point]:
        return frozenset(grown(self.footprint, _INTERACTION_RANGE))


class Part(NamedTuple):
    kind: str
    x: int
    y: int
    heading: Heading = SE  # This is the heading of the gliders that it takes, or else of those that it makes.
    is_flipped: bool = False
    phase: int = 0  # It is in this phase at step 0.
    name: str = ""  # Only the lamp and the input guns have one.
    is_own: bool = False  # The player placed it.

    @property
    def place(self) -> Point:
        return self.x, self.y

    @property
    def shape(self) -> PartShape:
        return _shape_of(self.kind, self.heading, self.is_flipped)

    @property
    def period(self) -> int:
        return len(self.shape.phases)

    @property
    def box(self) -> Box:
        return self.shape.box.moved(self.x, self.y)

    @property
    def description(self) -> str:
        """A phrase for the middle of a sentence, such as "your eater"."""
        if self.name:
            return "the lamp" if self.name == LAMP else f"gun {self.name}"
        return f"{'your' if self.is_own else 'the'} {'Snark' if self.kind == 'snark' else self.kind}"

    @property
    def intake(self) -> Glider | None:
        return self.shape.intake and self.shape.intake.moved(self.x, self.y, delay=-self.phase)

    @property
    def outlet(self) -> Glider | None:
        return self.shape.outlet and self.shape.outlet.moved(self.x, self.y, delay=-self.phase)

    def cells(self, step: int = 0) -> list[Point]:
        """Return its live cells at a step, as they are while no glider is touching it."""
        return [(self.x + x, self.y + y) for x, y in self.shape.phases[(self.phase + step) % self.period]]

    def moved_to(self, place: Point) -> Part:
        return self._replace(x=place[0], y=place[1])

    def turned(self) -> Part:
        return self._replace(heading=self.heading.turned())

    def flipped(self) -> Part:
        return self._replace(is_flipped=not self.is_flipped)

    def touches(self, other: Part) -> bool:
        if not self.box.grown(_INTERACTION_RANGE).overlap(other.box):
            return False
        dx, dy, taken = self.x - other.x, self.y - other.y, other.shape.surroundings
        # A lone glider may start in a still part's footprint, because it is gone before the part needs that.
        cells = self.shape.phases[0] if other.kind == "glider" and self.period == 1 else self.shape.footprint
        return any((x + dx, y + dy) in taken for x, y in cells)


Parts = tuple[Part, ...]


class _Measurement(NamedTuple):
    """What running a library pattern shows, in the library's own orientation."""

    phases: list[list[Point]]
    footprint: list[Point]
    incoming_glider: list[Point]  # These are its cells at step 0.
    outgoing_glider: list[Point]
    outgoing_step: int


def format_parts(parts: Iterable[Part]) -> str:
    """Return the text under which an answer is stored."""
    return " ".join(f"{p.kind},{p.x},{p.y},{p.heading.name},{p.is_flipped:d},{p.phase}" for p in parts)


def parse_parts(text: str) -> Parts:
    try:
        parts = tuple(
            Part(kind, int(x), int(y), HEADINGS[heading], flip == "1", int(phase) % GUN_PERIOD, is_own=True)
            for kind, x, y, heading, flip, phase in (each.split(",") for each in text.split())
        )
    except (ValueError, KeyError):
        raise LifeglowError("The answer is not a list of parts.") from None
    if any(part.kind not in PLACEABLE_KINDS for part in parts):
        raise LifeglowError("The answer has a part that no tray holds.")
    return parts


def grown(cells: Iterable[Point], margin: int) -> set[Point]:
    offsets = range(-margin, margin + 1)
    widened = {(x + dx, y) for x, y in cells for dx in offsets}
    return {(x, y + dy) for x, y in widened for dy in offsets}


@cache
def blocked_lanes(shape: PartShape, heading: Heading) -> dict[int, tuple[int, int]]:
    """Map each lane on which a glider would touch the part to the first and last distance at which it would.

    Lanes and distances are measured from a glider of that heading at the shape's origin.
    """
    glider, spans = Glider(heading, 0, 0), dict[int, tuple[int, int]]()
    cells = MEASURING_FIELD.pack(glider.cells)
    phases = (MEASURING_FIELD.after(cells, step) for step in range(GLIDER_PERIOD))
    swept_lanes = {glider.lanes_to(*cell) for phase in phases for cell in MEASURING_FIELD.points(phase)}
    for cell in grown({cell for phase in shape.phases for cell in phase}, _INTERACTION_RANGE - 1):
        cell_lane, distance = glider.lanes_to(*cell), glider.periods_to(*cell)
        for lane in range(cell_lane - max(swept_lanes) - 1, cell_lane - min(swept_lanes) + 2):
            first, last = spans.get(lane, (distance, distance))
            spans[lane] = min(first, distance), max(last, distance)
    return spans


@cache
def _shape_of(kind: str, heading: Heading, is_flipped: bool) -> PartShape:
    if kind == "glider":
        lone_glider = Glider(heading, 0, 0)
        return PartShape((tuple(lone_glider.cells),), frozenset(lone_glider.cells), None, lone_glider)
    measured = _measure(kind)
    for orientation in ORIENTATIONS:
        is_mirror_image = orientation.transposed != (orientation.x_sign != orientation.y_sign)
        if is_mirror_image == is_flipped:
            glider = _oriented_glider(measured.incoming_glider or measured.outgoing_glider, orientation)
            if heading == (glider.heading if glider else (orientation.x_sign, orientation.y_sign)):
                return _oriented_shape(measured, orientation)
    return _oriented_shape(measured, ORIENTATIONS[0])


def _oriented_glider(cells: list[Point], orientation: Orientation, time: int = 0) -> Glider | None:
    return as_glider(MEASURING_FIELD, MEASURING_FIELD.pack(orientation.apply_to_points(cells)), time)


def _oriented_shape(measured: _Measurement, orientation: Orientation) -> PartShape:
    intake = _oriented_glider(measured.incoming_glider, orientation)
    outlet = _oriented_glider(measured.outgoing_glider, orientation, measured.outgoing_step)
    footprint = orientation.apply_to_points(measured.footprint)
    origin_x, origin_y = (sum(values) // len(footprint) for values in zip(*footprint, strict=True))
    if intake:  # Put the origin on the incoming lane, where any outgoing lane crosses it.
        intake = intake.advanced(intake.periods_to(*(outlet.place if outlet else (origin_x, origin_y))))
        origin_x, origin_y = intake.place

    def from_origin(cells: Iterable[Point]) -> tuple[Point, ...]:
        return tuple((x - origin_x, y - origin_y) for x, y in cells)

    return PartShape(
        tuple(from_origin(orientation.apply_to_points(phase)) for phase in measured.phases),
        frozenset(from_origin(footprint)),
        intake and intake.moved(-origin_x, -origin_y),
        outlet and outlet.moved(-origin_x, -origin_y),
    )


@cache
def _measure(kind: str) -> _Measurement:
    entry = find_entry(_LIBRARY_NAMES[kind])
    assert entry
    cells = MEASURING_FIELD.pack(entry.cells.centred_on().points())
    glider = _glider_eaten_by(cells) if kind == "eater" else _glider_among(cells)
    idle = cells & ~glider
    period = 1 if MEASURING_FIELD.step(idle) == idle else GUN_PERIOD
    phases, footprint = [idle], idle
    while len(phases) < period:
        phases.append(MEASURING_FIELD.step(phases[-1]))
        footprint |= phases[-1]
    nearby, cells = MEASURING_FIELD.grown(footprint, 3), idle | glider
    steps = _MAX_REACTION_STEPS if glider else period
    for _ in range(steps):
        cells = MEASURING_FIELD.step(cells)
        footprint |= cells & nearby
    points = MEASURING_FIELD.points
    return _Measurement(
        list(map(points, phases)), points(footprint), points(glider), points(cells ^ idle), steps
    )


def _glider_among(cells: int) -> int:
    """The library shows each reflector with a glider on its way in. Return that glider's cells."""
    pieces = MEASURING_FIELD.groups(cells, reach=1)
    return next((piece for piece in pieces if as_glider(MEASURING_FIELD, piece)), 0)


def _glider_eaten_by(eater: int) -> int:
    gliders = (
        MEASURING_FIELD.pack(Glider(heading, x, 0).advanced(-7).cells)
        for heading, x in product(HEADINGS.values(), range(-4, 5))
    )
    return next(glider for glider in gliders if MEASURING_FIELD.after(eater | glider, 32) == eater)
