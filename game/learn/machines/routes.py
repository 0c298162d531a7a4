"""Where the gliders will go, worked out from the parts' lanes, quickly enough to follow the pointer.

It is a forecast. Only running the cells gives a verdict.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache
from itertools import combinations
from typing import NamedTuple

from ...base.geometry import Box, Point
from ...world.analysis.gliders import Glider
from .parts import BEAT, BENCH, Part, Parts, shadow

_RUN_UP = 7  # squares
_AFTERMATH = 40  # steps


class Meeting(Enum):
    CANCEL = auto()
    CRASH = auto()


def meeting(a: Glider, b: Glider) -> Meeting:
    """Each is given at the crossing."""
    lag = (b.time - a.time + BEAT // 2) % BEAT - BEAT // 2
    return _meeting(Glider(a.heading, 0, 0), Glider(b.heading, b.x - a.x, b.y - a.y, lag))


@cache
def _meeting(a: Glider, b: Glider) -> Meeting:
    """Streams cancel only if they do so whichever gets there first, and its first glider flies on."""
    if BENCH.after(_at(a, -4 * _RUN_UP) | _at(b, -4 * _RUN_UP), 4 * _RUN_UP + _AFTERMATH):
        return Meeting.CRASH
    start, end = -4 * _RUN_UP - BEAT, BEAT + _AFTERMATH
    both = sum(_at(each, start - later * BEAT) for each in (a, b) for later in range(2))
    is_clean = all(
        BENCH.after(both | _at(each, start + BEAT), end - start) == _at(each, end + BEAT) for each in (a, b)
    )
    return Meeting.CANCEL if is_clean else Meeting.CRASH


def _at(glide: Glider, time: int) -> int:
    squares, steps = divmod(time - glide.time, 4)
    return BENCH.after(BENCH.pack(glide.advanced(squares).cells), steps)


_PASSING = 7  # lanes that gliders flying opposite ways need between them


class RouteEnd(Enum):
    EATEN = auto()
    LOOPS = auto()
    CANCELLED = auto()
    ESCAPES = auto()
    CRASHES = auto()


class Leg(NamedTuple):
    start: Glider  # of the first glider
    length: int

    @property
    def end(self) -> Glider:
        return self.start.advanced(self.length)


class Route(NamedTuple):
    source: Part
    legs: tuple[Leg, ...]
    fate: RouteEnd
    part: Part | None = None  # that it ends at

    @property
    def end(self) -> Point:
        return self.legs[-1].end.place


class Crossing(NamedTuple):
    """As one of the two routes has it."""

    leg: int
    squares: int  # along the leg
    time: int  # when its first glider could be there
    route: int


def followed(parts: Parts, board: Box) -> tuple[Parts, list[Route]]:
    """Each route as if there were no other, and the parts with the player's reflectors timed to them."""
    timed, met = list(parts), set[int]()
    sources = [index for index, part in enumerate(parts) if part.shape.outlet and not part.shape.intake]
    routes = [_follow(index, timed, met, board) for index in sources]
    return tuple(timed), routes


def forecast(parts: Parts, board: Box) -> list[Route]:
    """The routes once the streams have met and settled."""
    routes = followed(parts, board)[1]
    ends = [(a, b, what) for *pair, what in crossings(routes) for a, b in (pair, pair[::-1])]
    ends.sort(key=lambda each: each[0].time)
    cuts: dict[int, tuple[Crossing, Crossing, Meeting]] = {}
    for _ in range(len(ends)):  # a stream that is cut no longer cuts another
        before = dict(cuts)
        for number in range(len(routes)):
            cuts.pop(number, None)
            for own, other, what in ends:
                if own.route == number and (other.route not in cuts or other <= cuts[other.route][0]):
                    cuts[number] = own, other, what
                    break
        if cuts == before:
            break
    return [_cut(route, *cuts[number]) if number in cuts else route for number, route in enumerate(routes)]


def crossings(routes: Sequence[Route]) -> Iterator[tuple[Crossing, Crossing, Meeting]]:
    """Every place where streams would touch, if none were stopped before it."""
    legs = [
        (number, index, leg)
        for number, route in enumerate(routes)
        for index, leg in enumerate(route.legs)
        if route.source.kind == "gun"
    ]
    for (one, i, a), (two, j, b) in combinations(legs, 2):
        if a.start.heading == b.start.heading or (one == two and j == i + 1):
            continue
        if sideways := b.start.lanes_to(*a.start.advanced(1).place) - b.start.lanes_to(*a.start.place):
            along = -b.start.lanes_to(*a.start.place) // sideways
        elif abs(b.start.lanes_to(*a.start.place)) < _PASSING:
            facing = a.start.periods_to(*b.start.place)
            along = (max(0, facing - b.length) + min(a.length, facing)) // 2
        else:
            continue
        here = a.start.advanced(along)
        there = b.start.advanced(across := b.start.periods_to(*here.place))
        if 0 <= along <= a.length and 0 <= across <= b.length:
            what = meeting(here, there) if sideways and one != two else Meeting.CRASH
            yield Crossing(i, along, here.time, one), Crossing(j, across, there.time, two), what


def _cut(route: Route, own: Crossing, other: Crossing, what: Meeting) -> Route:
    if what is Meeting.CANCEL and route.fate is RouteEnd.CRASHES and other.time - own.time > BEAT // 2:
        return route  # its first gliders are through before the other stream arrives
    legs = (*route.legs[: own.leg], route.legs[own.leg]._replace(length=own.squares))
    return Route(route.source, legs, RouteEnd.CANCELLED if what is Meeting.CANCEL else RouteEnd.CRASHES)


def _follow(index: int, parts: list[Part], met: set[int], board: Box) -> Route:
    source, legs, passed = parts[index], list[Leg](), set[int]()
    glide = source.outlet
    assert glide
    while True:
        length, index = _next_stop(glide, parts, index, board)
        legs.append(Leg(glide, length))
        if index < 0:
            return Route(source, tuple(legs), RouteEnd.ESCAPES)
        part, arrival = parts[index], glide.advanced(length)
        intake, outlet = part.intake, part.outlet
        if not intake or intake[:3] != arrival[:3]:
            return Route(source, tuple(legs), RouteEnd.CRASHES, part)
        if late := (arrival.time - intake.time) % part.period:
            if not part.is_own or index in met:
                return Route(source, tuple(legs), RouteEnd.CRASHES, part)
            parts[index] = part._replace(phase=(part.phase - late) % part.period)
        if not outlet or index in passed:
            return Route(source, tuple(legs), RouteEnd.LOOPS if outlet else RouteEnd.EATEN, part)
        met.add(index)
        passed.add(index)
        glide = outlet.moved(0, 0, arrival.time - intake.time)
        glide = glide.advanced(glide.periods_to(*part.place))


def _next_stop(glide: Glider, parts: Sequence[Part], leaving: int, board: Box) -> tuple[int, int]:
    """How far the glider gets, and the part that it meets there: -1 for the edge of the board."""
    (dx, dy), stops = glide.heading, []
    for index, part in enumerate(parts):
        if index != leaving and part.kind != "glider":
            lane, level = -glide.lanes_to(*part.place), glide.periods_to(*part.place)
            if (span := shadow(part.shape, glide.heading).get(lane)) and level + span[1] > 0:
                fits = part.shape.intake and not lane and part.heading == glide.heading and level > 0
                stops.append((level + span[0], level if fits else max(0, level + span[0]), index))
    if stops:
        return min(stops)[1:]
    across, down = (
        board.right - 1 - glide.x if dx > 0 else glide.x - board.x,
        board.bottom - 1 - glide.y if dy > 0 else glide.y - board.y,
    )
    return max(0, min(across, down)), -1
