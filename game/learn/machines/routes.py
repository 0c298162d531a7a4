"""Forecasts where the gliders will go from the parts' lanes, quickly enough to follow the pointer.

Only running the cells gives a verdict. Distances here are in cells, along a glider's diagonal.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache
from itertools import combinations
from typing import NamedTuple

from ...base.geometry import Box
from ...world.analysis.gliders import GLIDER_PERIOD, Glider
from .parts import GUN_PERIOD, MEASURING_FIELD, Part, Parts, blocked_lanes

_MIN_PASSING_LANES = 7  # Gliders that fly opposite ways need this many lanes between them.
# A crossing is tested by running its gliders from this far before it until this long after it.
_APPROACH_STEPS = 28
_AFTERMATH_STEPS = 40


class RouteEnding(Enum):
    EATEN = auto()
    LOOPS = auto()
    CANCELLED = auto()
    ESCAPES = auto()
    CRASHES = auto()


class Leg(NamedTuple):
    """A straight stretch of a route."""

    start: Glider  # This is the stream's first glider.
    length: int


class Route(NamedTuple):
    source: Part
    legs: tuple[Leg, ...]
    ending: RouteEnding
    last_part: Part | None = None


class RoutePoint(NamedTuple):
    """A place on a route. Two on the same route compare by how far along it they are."""

    leg_index: int
    distance: int
    time: int  # The route's first glider could be there by this step.
    route_index: int


class Crossing(NamedTuple):
    """A place where two streams touch. They are too dense to pass, so they either cancel or crash."""

    own: RoutePoint
    other: RoutePoint
    cancels: bool


def trace_routes(parts: Parts, board: Box) -> list[Route]:
    """Return each route as if no other stream could cut it short."""
    return _trace_all(list(parts), board)


def with_reflectors_timed(parts: Parts, board: Box) -> Parts:
    """Return the parts with each of the player's reflectors in phase with the stream that reaches it."""
    timed = list(parts)
    _trace_all(timed, board)
    return tuple(timed)


def forecast(parts: Parts, board: Box) -> list[Route]:
    """Return the routes as they are once the streams have met and settled."""
    routes = trace_routes(parts, board)
    crossings = []
    for own, other, cancels in find_crossings(routes):
        crossings += [Crossing(own, other, cancels), Crossing(other, own, cancels)]
    crossings.sort(key=lambda crossing: crossing.own.time)
    cuts: dict[int, Crossing] = {}
    for _ in crossings:  # A stream that is cut no longer cuts another, so repeat until nothing changes.
        cuts_before = dict(cuts)
        for index in range(len(routes)):
            cuts.pop(index, None)
            for crossing in crossings:
                other_cut = cuts.get(crossing.other.route_index)
                if crossing.own.route_index == index and (not other_cut or crossing.other <= other_cut.own):
                    cuts[index] = crossing
                    break
        if cuts == cuts_before:
            break
    return [_cut_short(route, cuts[index]) if index in cuts else route for index, route in enumerate(routes)]


def find_crossings(routes: Sequence[Route]) -> Iterator[Crossing]:
    """Yield every place where two streams would touch, if neither were stopped before it."""
    legs = [
        (route_index, leg_index, leg)
        for route_index, route in enumerate(routes)
        for leg_index, leg in enumerate(route.legs)
        if route.source.kind == "gun"
    ]
    for (route_a, leg_a, a), (route_b, leg_b, b) in combinations(legs, 2):
        if a.start.heading == b.start.heading or (route_a == route_b and leg_b == leg_a + 1):
            continue
        lanes_apart = b.start.lanes_to(*a.start.place)
        lanes_per_cell = b.start.lanes_to(*a.start.advanced(1).place) - lanes_apart
        if lanes_per_cell:  # The legs are at right angles.
            along_a = -lanes_apart // lanes_per_cell
        elif abs(lanes_apart) < _MIN_PASSING_LANES:  # They are head on, and meet in the middle.
            gap = a.start.periods_to(*b.start.place)
            along_a = (max(0, gap - b.length) + min(a.length, gap)) // 2
        else:
            continue
        glider_a = a.start.advanced(along_a)
        along_b = b.start.periods_to(*glider_a.place)
        glider_b = b.start.advanced(along_b)
        if 0 <= along_a <= a.length and 0 <= along_b <= b.length:
            yield Crossing(
                RoutePoint(leg_a, along_a, glider_a.time, route_a),
                RoutePoint(leg_b, along_b, glider_b.time, route_b),
                bool(lanes_per_cell) and route_a != route_b and streams_cancel(glider_a, glider_b),
            )


def streams_cancel(a: Glider, b: Glider) -> bool:
    """Return whether two streams at right angles vanish cleanly. Give a glider of each, at the crossing."""
    delay = (b.time - a.time + GUN_PERIOD // 2) % GUN_PERIOD - GUN_PERIOD // 2
    return _cancel_when_run(Glider(a.heading, 0, 0), Glider(b.heading, b.x - a.x, b.y - a.y, delay))


@cache
def _cancel_when_run(a: Glider, b: Glider) -> bool:
    """They must cancel whichever stream arrives first, and that stream's first glider must fly on."""
    pair = _cells_at(a, -_APPROACH_STEPS) | _cells_at(b, -_APPROACH_STEPS)
    if MEASURING_FIELD.after(pair, _APPROACH_STEPS + _AFTERMATH_STEPS):
        return False
    start, end = -_APPROACH_STEPS - GUN_PERIOD, GUN_PERIOD + _AFTERMATH_STEPS
    two_pairs = sum(_cells_at(glider, time) for glider in (a, b) for time in (start, start - GUN_PERIOD))
    return all(
        MEASURING_FIELD.after(two_pairs | _cells_at(leader, start + GUN_PERIOD), end - start)
        == _cells_at(leader, end + GUN_PERIOD)
        for leader in (a, b)
    )


def _cells_at(glider: Glider, time: int) -> int:
    periods, steps = divmod(time - glider.time, GLIDER_PERIOD)
    return MEASURING_FIELD.after(MEASURING_FIELD.pack(glider.advanced(periods).cells), steps)


def _cut_short(route: Route, crossing: Crossing) -> Route:
    own, other, cancels = crossing
    if cancels and route.ending is RouteEnding.CRASHES and other.time - own.time > GUN_PERIOD // 2:
        return route  # Its first gliders get through, and crash, before the other stream arrives.
    legs = (*route.legs[: own.leg_index], route.legs[own.leg_index]._replace(length=own.distance))
    return Route(route.source, legs, RouteEnding.CANCELLED if cancels else RouteEnding.CRASHES)


def _trace_all(parts: list[Part], board: Box) -> list[Route]:
    """Trace a route from each source. This changes the phases of the player's reflectors in `parts`."""
    in_use: set[int] = set()  # These reflectors are timed to a stream already, and cannot be retimed.
    sources = [index for index, part in enumerate(parts) if part.shape.outlet and not part.shape.intake]
    return [_trace(index, parts, in_use, board) for index in sources]


def _trace(index: int, parts: list[Part], in_use: set[int], board: Box) -> Route:
    source, legs, visited = parts[index], list[Leg](), set[int]()
    glider = source.outlet
    assert glider
    while True:
        length, index = _next_stop(glider, parts, index, board)
        legs.append(Leg(glider, length))
        if index < 0:
            return Route(source, tuple(legs), RouteEnding.ESCAPES)
        part, arrival = parts[index], glider.advanced(length)
        intake, outlet = part.intake, part.outlet
        if not intake or (intake.heading, intake.place) != (arrival.heading, arrival.place):
            return Route(source, tuple(legs), RouteEnding.CRASHES, part)
        if steps_late := (arrival.time - intake.time) % part.period:
            if not part.is_own or index in in_use:
                return Route(source, tuple(legs), RouteEnding.CRASHES, part)
            parts[index] = part._replace(phase=(part.phase - steps_late) % part.period)
        if not outlet or index in visited:
            return Route(source, tuple(legs), RouteEnding.LOOPS if outlet else RouteEnding.EATEN, part)
        in_use.add(index)
        visited.add(index)
        glider = outlet.moved(0, 0, arrival.time - intake.time)
        glider = glider.advanced(glider.periods_to(*part.place))


def _next_stop(glider: Glider, parts: Sequence[Part], leaving_index: int, board: Box) -> tuple[int, int]:
    """Return how far the glider gets, and the index of the part that it meets, or -1 at the board's edge."""
    stops = []
    for index, part in enumerate(parts):
        if index != leaving_index and part.kind != "glider":
            lane, distance = -glider.lanes_to(*part.place), glider.periods_to(*part.place)
            if (span := blocked_lanes(part.shape, glider.heading).get(lane)) and distance + span[1] > 0:
                first_touch = distance + span[0]
                is_taken_in = (
                    part.shape.intake and not lane and part.heading == glider.heading and distance > 0
                )
                stops.append((first_touch, distance if is_taken_in else max(0, first_touch), index))
    if stops:
        return min(stops)[1:]
    dx, dy = glider.heading
    columns_left = board.right - 1 - glider.x if dx > 0 else glider.x - board.x
    rows_left = board.bottom - 1 - glider.y if dy > 0 else glider.y - board.y
    return max(0, min(columns_left, rows_left)), -1
