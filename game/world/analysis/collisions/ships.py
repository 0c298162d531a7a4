"""Finds the ships in a world, the straight legs that they fly, and the lines that show those legs."""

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

Place = tuple[float, float]  # In these coordinates, cell (x, y) covers x to x + 1.

_MAX_SHIP_PERIOD = 48  # This limits the ships that are sought among other things.
_MAX_SHIP_CELLS = 400
_SHIP_SEARCHES = 48
_MIN_LEG_GENERATIONS = 24  # Anything briefer is part of an explosion.
_MAX_LEGS = 24


class Leg(NamedTuple):
    """A ship on one straight leg. Its body is where it would be at generation 0."""

    ship: Body
    start: int
    end: int
    is_open: bool  # It is true if the ship was still flying when last seen.


def ships_in(points: Set[Point], rule: Rule, grid: Grid, heartbeat: Heartbeat) -> list[Body]:
    """Return the groups of cells that would be ships if they were alone."""

    def flying(part: Set[Point]) -> list[Body]:
        heartbeat()
        body = body_of(part, rule, _MAX_SHIP_PERIOD) if len(part) <= _MAX_SHIP_CELLS else None
        return [body] if body and body.orbit.moves else []

    ships: list[Body] = []
    for part in clusters(points, INTERACTION_RANGE, grid, heartbeat):
        ships += flying(part) or chain(*map(flying, clusters(part, 1, PLANE, heartbeat)))
    return ships


def as_ship(points: Set[Point], rule: Rule) -> Body | None:
    body = body_of(points, rule) if points else None
    return body if body and body.orbit.moves else None


def without_ships(points: Set[Point], rule: Rule, heartbeat: Heartbeat) -> set[Point] | None:
    """Return the stationary part of something that comes with a ship, as the library's reflectors do."""
    rest = set(points).difference(*(ship.at() for ship in ships_in(points, rule, PLANE, heartbeat)))
    body = body_of(rest, rule) if 0 < len(rest) < len(points) else None
    return rest if body and not body.orbit.moves else None


def find_legs(run: CachedRun, until: int, first: list[Body]) -> list[Leg]:
    """Return the legs of the `first` ships, and of those that appear later."""

    def is_there(ship: Body, generation: int) -> bool:
        return wrapped_points(ship.at(generation), run.grid) <= run.at(generation)

    def last_seen(ship: Body, generation: int, bound: int) -> int:
        for stride in (256, 64, 16, 4, 1):
            step = stride if bound > generation else -stride
            while abs(bound - generation) >= stride and is_there(ship, generation + step):
                run.heartbeat()
                generation += step
        return generation

    found: list[Leg] = []
    for time in (*range(0, until, max(_MIN_LEG_GENERATIONS, until // _SHIP_SEARCHES)), until):
        if len(found) == _MAX_LEGS:
            break
        known = (wrapped_points(leg.ship.at(time), run.grid) for leg in found if leg.start <= time <= leg.end)
        rest = run.at(time).difference(*known)
        for seen in ships_in(rest, run.rule, run.grid, run.heartbeat) if time else first:
            if len(found) < _MAX_LEGS and (ship := as_ship(seen.at(-time), run.rule)):
                start, end = last_seen(ship, time, 0), last_seen(ship, time, until)
                if not time or end == until or end - start >= _MIN_LEG_GENERATIONS:
                    found.append(Leg(ship, start, end, end == until))
    return found


def middle_at(body: Body, generation: float) -> Place:
    """Return the centre of a body at any time, without the wobble of its phases."""
    orbit = body.orbit
    x, y, width, height = box_of(orbit.envelope)
    laps = (generation - (orbit.period - 1) / 2) / orbit.period
    return body.x + x + width / 2 + laps * orbit.dx, body.y + y + height / 2 + laps * orbit.dy


def lane_of(ship: Body) -> tuple[tuple[int, int, int], int]:
    """Return a key that is the same for ships of one kind that follow each other."""
    dx, dy, _ = velocity = ship.orbit.velocity
    return velocity, min(lane_number(dx, dy, ship.x + x, ship.y + y) for x, y in ship.orbit.envelope)


_ENDLESS_LANE_CELLS = 3000  # An endless lane is drawn this many cells long.
_OVERSHOOT_CELLS = 3  # A lane runs this far into whatever begins or ends it.


class LaneSegment(NamedTuple):
    start: Place
    end: Place
    is_onward: bool  # It is true after the collision.


def lane_segments(leg: Leg, contact: int | None, grid: Grid) -> Iterator[LaneSegment]:
    """Yield the lines that show a leg. It is cut wherever it crosses a wrapping edge."""
    ship, is_open = leg.ship, leg.is_open
    orbit, grid_box = ship.orbit, grid.box
    generations_per_cell = orbit.period / max(abs(orbit.dx), abs(orbit.dy))
    is_onward = contact is not None and leg.start >= contact
    start = leg.start - _OVERSHOOT_CELLS * generations_per_cell * bool(leg.start)
    end = leg.end + _OVERSHOOT_CELLS * generations_per_cell * (not is_open)
    if grid_box is None or grid.edge is not Edge.WRAPS:
        last = end + _ENDLESS_LANE_CELLS * generations_per_cell * (is_open and grid_box is None)
        yield LaneSegment(middle_at(ship, start), middle_at(ship, last), is_onward)
        return
    # More would cover the grid in lines.
    max_duration = max(grid_box.width, grid_box.height) * generations_per_cell
    spans = [(start, min(start + max_duration, math.inf if is_open else end))]
    if not is_open and end > start + max_duration:  # Also show the approach to the leg's end.
        spans.append((max(start + max_duration, end - max_duration / 4), end))
    for first, last in spans:
        count = max(1, math.ceil((last - first) / generations_per_cell))
        runs: dict[tuple[float, float], list[Place]] = {}
        for x, y in (middle_at(ship, first + (last - first) * i / count) for i in range(count + 1)):
            across, down = (x - grid_box.x) // grid_box.width, (y - grid_box.y) // grid_box.height
            place = x - across * grid_box.width, y - down * grid_box.height
            runs.setdefault((across, down), []).append(place)
        yield from (LaneSegment(run[0], run[-1], is_onward) for run in runs.values())
