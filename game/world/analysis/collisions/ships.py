"""The ships in a world, and the straight legs that they fly."""

import math
from collections.abc import Iterator, Set
from itertools import chain
from typing import NamedTuple

from ....base.geometry import Point
from ....base.grid import PLANE, Edge, Grid
from ....base.work import Heartbeat
from ...rules.rule import Rule
from ..clusters import clusters
from ..gliders import lane_number
from ..objects.bodies import wrapped_points
from ..objects.cluster_table import INTERACTION_RANGE
from ..objects.orbits import Body, body_of, box_of
from .cached_run import CachedRun

Place = tuple[float, float]  # in a picture, where square (x, y) covers x to x + 1

_LONGEST_PERIOD = 48  # of a ship that is sought among other things
_LARGEST_SHIP = 400  # cells
_LOOKS = 48
_SHORTEST_LEG = 24  # generations; what is briefer is part of an explosion
_MOST_LEGS = 24


class Leg(NamedTuple):
    """A ship on one straight leg. Its body is where it would be at generation 0."""

    ship: Body
    start: int
    end: int
    is_open: bool  # still flying when last seen


def ships_in(points: Set[Point], rule: Rule, grid: Grid, pulse: Heartbeat) -> list[Body]:
    """Those that would fly if they were alone."""

    def flying(part: Set[Point]) -> list[Body]:
        pulse()
        body = body_of(part, rule, _LONGEST_PERIOD) if len(part) <= _LARGEST_SHIP else None
        return [body] if body and body.orbit.moves else []

    ships: list[Body] = []
    for part in clusters(points, INTERACTION_RANGE, grid, pulse):
        ships += flying(part) or chain(*map(flying, clusters(part, 1, PLANE, pulse)))
    return ships


def as_ship(points: Set[Point], rule: Rule) -> Body | None:
    body = body_of(points, rule) if points else None
    return body if body and body.orbit.moves else None


def without_ships(points: Set[Point], rule: Rule, pulse: Heartbeat) -> set[Point] | None:
    """The standing part of something that comes with a ship, as the library's reflectors do."""
    rest = set(points).difference(*(ship.at() for ship in ships_in(points, rule, PLANE, pulse)))
    body = body_of(rest, rule) if 0 < len(rest) < len(points) else None
    return rest if body and not body.orbit.moves else None


def find_legs(reel: CachedRun, until: int, first: list[Body]) -> list[Leg]:
    """The legs of the `first` ships, and of those that appear later."""

    def is_there(ship: Body, generation: int) -> bool:
        return wrapped_points(ship.at(generation), reel.grid) <= reel.at(generation)

    def last_seen(ship: Body, generation: int, bound: int) -> int:
        for stride in (256, 64, 16, 4, 1):
            step = stride if bound > generation else -stride
            while abs(bound - generation) >= stride and is_there(ship, generation + step):
                reel.pulse()
                generation += step
        return generation

    found: list[Leg] = []
    for look in (*range(0, until, max(_SHORTEST_LEG, until // _LOOKS)), until):
        if len(found) == _MOST_LEGS:
            break
        known = (
            wrapped_points(each.ship.at(look), reel.grid) for each in found if each.start <= look <= each.end
        )
        rest = reel.at(look).difference(*known)
        for seen in ships_in(rest, reel.rule, reel.grid, reel.pulse) if look else first:
            if len(found) < _MOST_LEGS and (ship := as_ship(seen.at(-look), reel.rule)):
                start, end = last_seen(ship, look, 0), last_seen(ship, look, until)
                if not look or end == until or end - start >= _SHORTEST_LEG:
                    found.append(Leg(ship, start, end, end == until))
    return found


def middle_at(body: Body, generation: float) -> Place:
    """The point about which it wobbles."""
    orbit = body.orbit
    x, y, width, height = box_of(orbit.envelope)
    laps = (generation - (orbit.period - 1) / 2) / orbit.period
    return body.x + x + width / 2 + laps * orbit.dx, body.y + y + height / 2 + laps * orbit.dy


def lane_of(ship: Body) -> tuple[tuple[int, int, int], int]:
    """The same for ships of one kind that follow each other."""
    dx, dy, _ = velocity = ship.orbit.velocity
    return velocity, min(lane_number(dx, dy, ship.x + x, ship.y + y) for x, y in ship.orbit.envelope)


_ONWARD = 3000  # squares of an endless lane
_OVERSHOOT = 3  # squares by which a lane runs into what ends it, or out of what began it


class LaneSegment(NamedTuple):
    start: Place
    end: Place
    is_onward: bool  # after the meeting


def lane_segments(passage: Leg, touch: int | None, grid: Grid) -> Iterator[LaneSegment]:
    """It is cut where it crosses a wrapping edge."""
    ship, is_open = passage.ship, passage.is_open
    orbit, room = ship.orbit, grid.box
    pace = orbit.period / max(abs(orbit.dx), abs(orbit.dy))  # generations a square
    is_onward = touch is not None and passage.start >= touch
    start = passage.start - _OVERSHOOT * pace * bool(passage.start)
    end = passage.end + _OVERSHOOT * pace * (not is_open)
    if room is None or grid.edge is not Edge.WRAPS:
        last = end + _ONWARD * pace * (is_open and room is None)
        yield LaneSegment(middle_at(ship, start), middle_at(ship, last), is_onward)
        return
    longest = max(room.width, room.height) * pace  # more would cover the grid in lines
    spans = [(start, min(start + longest, math.inf if is_open else end))]
    if not is_open and end > start + longest:  # the way in to where it ends
        spans.append((max(start + longest, end - longest / 4), end))
    for first, last in spans:
        count = max(1, math.ceil((last - first) / pace))
        runs: dict[tuple[float, float], list[Place]] = {}
        for x, y in (middle_at(ship, first + (last - first) * i / count) for i in range(count + 1)):
            across, down = (x - room.x) // room.width, (y - room.y) // room.height
            runs.setdefault((across, down), []).append((x - across * room.width, y - down * room.height))
        yield from (LaneSegment(run[0], run[-1], is_onward) for run in runs.values())
