"""The kinds of part. Where each takes a glider in, and lets one out, is found by running its cells."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

from ...base.geometry import ORIENTATIONS, Box, Orientation, Point
from ...world.content.library import find_entry
from .gliders import BEAT, BENCH, HEADINGS, Glide, glide_of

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
    intake: Glide | None  # the glider that it can take, if it is in phase 0 at time 0
    outlet: Glide | None  # what that glider becomes, or a gun's first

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
def shape_of(kind: str, heading: Point, is_flipped: bool) -> PartShape:
    """`heading` is that of the gliders that it takes, or else of those that it makes."""
    if kind == "glider":
        lone = Glide(heading, 0, 0)
        return PartShape((tuple(lone.cells),), frozenset(lone.cells), None, lone)
    measured = _measure(kind)
    for turn in ORIENTATIONS:
        if (turn.transposed != (turn.across != turn.down)) == is_flipped:
            glide = glide_of(turn.apply_to_points(measured.incoming or measured.outgoing))
            if glide.heading == heading if glide else (turn.across, turn.down) == heading:
                return _turned(measured, turn)
    return _turned(measured, ORIENTATIONS[0])


@cache
def shadow(shape: PartShape, heading: Point) -> dict[int, tuple[int, int]]:
    """For each lane on which a glider would touch the part: where it first and last would.

    Both are measured from a glider of that heading at the handle.
    """
    origin, spans = Glide(heading, 0, 0), dict[int, tuple[int, int]]()
    swath = {cell for age in range(4) for cell in BENCH.points(BENCH.after(BENCH.of(origin.cells), age))}
    lanes = {origin.aside(*cell) for cell in swath}
    for cell in grown({cell for phase in shape.phases for cell in phase}, REACH - 1):
        aside, ahead = origin.aside(*cell), origin.ahead(*cell)
        for lane in range(aside - max(lanes) - 1, aside - min(lanes) + 2):
            first, last = spans.get(lane, (ahead, ahead))
            spans[lane] = min(first, ahead), max(last, ahead)
    return spans


def _turned(measured: _Measured, turn: Orientation) -> PartShape:
    intake = glide_of(turn.apply_to_points(measured.incoming))
    outlet = glide_of(turn.apply_to_points(measured.outgoing), measured.out_at)
    room = turn.apply_to_points(measured.room)
    x, y = (sum(each) // len(room) for each in zip(*room, strict=True))
    if intake:
        intake = intake.on(intake.ahead(*(outlet.place if outlet else (x, y))))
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
    cells = BENCH.of(entry.cells.centred_on().points())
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
    return next((piece for piece in BENCH.groups(cells, 1) if glide_of(BENCH.points(piece))), 0)


def _meal_for(eater: int) -> int:
    gliders = (
        BENCH.of(Glide(heading, aside, 0).on(-7).cells)
        for heading, aside in product(HEADINGS.values(), range(-4, 5))
    )
    return next(glider for glider in gliders if BENCH.after(eater | glider, 32) == eater)
