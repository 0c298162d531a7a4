"""A part in its place, and an answer as a line of text."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

from ...base.errors import LifeglowError
from ...base.geometry import ORIENTATIONS, Box, Orientation, Point
from ...world.analysis.bit_field import BitField
from ...world.analysis.gliders import HEADINGS, SE, Glider, Heading, as_glider
from ...world.content.library import find_entry
from ...world.rules.life import LIFE

BEAT = 30  # steps from one glider of a stream to the next
BENCH = BitField(Box.centred(88, 88), LIFE)  # where parts are measured

REACH = 2  # live squares further apart than this have no neighbour in common
_PATTERNS = {
    "eater": "Eater",
    "reflector": "Buckaroo",
    "snark": "Snark",
    "gun": "Glider gun",
    "beehive": "Beehive",
    "glider": "Glider",
}
KINDS, TRAY_KINDS = tuple(_PATTERNS), ("eater", "reflector", "snark", "gun")
_LONGEST_JOB = 90  # steps in which any part has dealt with a glider


class _Measured(NamedTuple):
    phases: list[list[Point]]
    room: list[Point]
    incoming: list[Point]  # at step 0
    outgoing: list[Point]
    out_at: int


@dataclass(frozen=True, eq=False)
class PartShape:
    """Measured from its handle, which is on the lane that it takes gliders from, if it takes any."""

    phases: tuple[tuple[Point, ...], ...]
    room: frozenset[Point]  # every square that it uses at work
    intake: Glider | None  # the glider that it can take, if it is in phase 0 at time 0
    outlet: Glider | None  # what that glider becomes, or a gun's first

    @cached_property
    def box(self) -> Box:
        xs, ys = zip(*self.room, strict=True)
        return Box.spanning((min(xs), min(ys)), (max(xs), max(ys)))

    @cached_property
    def surroundings(self) -> frozenset[Point]:
        return frozenset(grown(self.room, REACH))


def grown(cells: Iterable[Point], reach: int) -> set[Point]:
    steps = range(-reach, reach + 1)
    wide = {(x + dx, y) for x, y in cells for dx in steps}
    return {(x, y + dy) for x, y in wide for dy in steps}


@cache
def shape_of(kind: str, heading: Heading, is_flipped: bool) -> PartShape:
    """`heading` is that of the gliders that it takes, or else of those that it makes."""
    if kind == "glider":
        lone = Glider(heading, 0, 0)
        return PartShape((tuple(lone.cells),), frozenset(lone.cells), None, lone)
    measured = _measure(kind)
    for turn in ORIENTATIONS:
        if (turn.transposed != (turn.x_sign != turn.y_sign)) == is_flipped:
            glide = as_glider(BENCH, BENCH.pack(turn.apply_to_points(measured.incoming or measured.outgoing)))
            if glide.heading == heading if glide else (turn.x_sign, turn.y_sign) == heading:
                return _turned(measured, turn)
    return _turned(measured, ORIENTATIONS[0])


@cache
def shadow(shape: PartShape, heading: Heading) -> dict[int, tuple[int, int]]:
    """For each lane on which a glider would touch the part: where it first and last would.

    Both are measured from a glider of that heading at the handle.
    """
    origin, spans = Glider(heading, 0, 0), dict[int, tuple[int, int]]()
    swath = {cell for age in range(4) for cell in BENCH.points(BENCH.after(BENCH.pack(origin.cells), age))}
    lanes = {origin.lanes_to(*cell) for cell in swath}
    for cell in grown({cell for phase in shape.phases for cell in phase}, REACH - 1):
        aside, ahead = origin.lanes_to(*cell), origin.periods_to(*cell)
        for lane in range(aside - max(lanes) - 1, aside - min(lanes) + 2):
            first, last = spans.get(lane, (ahead, ahead))
            spans[lane] = min(first, ahead), max(last, ahead)
    return spans


def _turned(measured: _Measured, turn: Orientation) -> PartShape:
    intake = as_glider(BENCH, BENCH.pack(turn.apply_to_points(measured.incoming)))
    outlet = as_glider(BENCH, BENCH.pack(turn.apply_to_points(measured.outgoing)), measured.out_at)
    room = turn.apply_to_points(measured.room)
    x, y = (sum(each) // len(room) for each in zip(*room, strict=True))
    if intake:
        intake = intake.advanced(intake.periods_to(*(outlet.place if outlet else (x, y))))
        x, y = intake.place
    return PartShape(
        tuple(tuple((a - x, b - y) for a, b in turn.apply_to_points(phase)) for phase in measured.phases),
        frozenset((a - x, b - y) for a, b in room),
        intake and intake.moved(-x, -y),
        outlet and outlet.moved(-x, -y),
    )


@cache
def _measure(kind: str) -> _Measured:
    entry = find_entry(_PATTERNS[kind])
    assert entry
    cells = BENCH.pack(entry.cells.centred_on().points())
    glider = _meal_for(cells) if kind == "eater" else _glider_among(cells)
    idle = cells & ~glider
    period = 1 if BENCH.step(idle) == idle else BEAT
    phases, body = [idle], idle
    while len(phases) < period:
        phases.append(BENCH.step(phases[-1]))
        body |= phases[-1]
    near, room, cells = BENCH.grown(body, 3), body, idle | glider
    steps = _LONGEST_JOB if glider else period
    for _ in range(steps):
        cells = BENCH.step(cells)
        room |= cells & near
    points = BENCH.points
    return _Measured(list(map(points, phases)), points(room), points(glider), points(cells ^ idle), steps)


def _glider_among(cells: int) -> int:
    """The library shows each reflector with a glider on its way in."""
    return next((piece for piece in BENCH.groups(cells, 1) if as_glider(BENCH, piece)), 0)


def _meal_for(eater: int) -> int:
    gliders = (
        BENCH.pack(Glider(heading, aside, 0).advanced(-7).cells)
        for heading, aside in product(HEADINGS.values(), range(-4, 5))
    )
    return next(glider for glider in gliders if BENCH.after(eater | glider, 32) == eater)


LAMP = "lamp"


class Part(NamedTuple):
    kind: str
    x: int
    y: int
    heading: Heading = SE
    is_flipped: bool = False
    phase: int = 0  # at step 0
    name: str = ""  # of an input, or the lamp
    is_own: bool = False

    @property
    def place(self) -> Point:
        return self.x, self.y

    @property
    def shape(self) -> PartShape:
        return shape_of(self.kind, self.heading, self.is_flipped)

    @property
    def period(self) -> int:
        return len(self.shape.phases)

    @property
    def box(self) -> Box:
        return self.shape.box.moved(self.x, self.y)

    @property
    def title(self) -> str:
        """As it is called in the middle of a sentence."""
        if self.name:
            return "the lamp" if self.name == LAMP else f"gun {self.name}"
        return f"{'your' if self.is_own else 'the'} {'Snark' if self.kind == 'snark' else self.kind}"

    @property
    def intake(self) -> Glider | None:
        return self.shape.intake and self.shape.intake.moved(self.x, self.y, -self.phase)

    @property
    def outlet(self) -> Glider | None:
        return self.shape.outlet and self.shape.outlet.moved(self.x, self.y, -self.phase)

    def cells(self, step: int = 0) -> list[Point]:
        """With no glider at it."""
        return [(self.x + x, self.y + y) for x, y in self.shape.phases[(self.phase + step) % self.period]]

    def at(self, place: Point) -> Part:
        return self._replace(x=place[0], y=place[1])

    def turned(self) -> Part:
        return self._replace(heading=self.heading.turned())

    def flipped(self) -> Part:
        return self._replace(is_flipped=not self.is_flipped)

    def touches(self, other: Part) -> bool:
        if not self.box.grown(2).overlap(other.box):
            return False
        dx, dy, taken = self.x - other.x, self.y - other.y, other.shape.surroundings
        # A lone glider may start in the way out of a part, as it is gone before that is used.
        cells = self.shape.phases[0] if other.kind == "glider" and self.period == 1 else self.shape.room
        return any((x + dx, y + dy) in taken for x, y in cells)


Parts = tuple[Part, ...]


def parts_text(parts: Iterable[Part]) -> str:
    return " ".join(f"{p.kind},{p.x},{p.y},{p.heading.name},{p.is_flipped:d},{p.phase}" for p in parts)


def parts_from(text: str) -> Parts:
    try:
        parts = tuple(
            Part(kind, int(x), int(y), HEADINGS[heading], flip == "1", int(phase) % BEAT, is_own=True)
            for kind, x, y, heading, flip, phase in (each.split(",") for each in text.split())
        )
    except (ValueError, KeyError):
        raise LifeglowError("The answer is not a list of parts.") from None
    if any(part.kind not in TRAY_KINDS for part in parts):
        raise LifeglowError("The answer has a part that no tray holds.")
    return parts
