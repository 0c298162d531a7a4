"""Lists every way in which a held reflector can meet one ship on the board."""

from __future__ import annotations

import math
from collections.abc import Iterator, Set
from typing import NamedTuple

from ....base.errors import LifeglowError
from ....base.geometry import Point
from ....base.grid import Edge
from ...rules.transforms import all_symmetries
from ..objects.bodies import wrapped_points
from ..objects.orbits import Body, Orbit, Shape, at_origin, body_of
from .ships import Leg, find_legs, middle_at
from .surroundings import Surroundings

# Distances are in cells.
_MIN_RUN_UP = 6  # The ship starts this far from the reflector.
_LEG_CLEARANCE = 16  # This much of a leg is left clear for whatever sent the ship along it.
_LOOK_AHEAD_GENERATIONS = 2000
_MAX_PLACEMENTS = 60_000


class MeetingPlan(NamedTuple):
    """The thing on the board that what is held should meet, and when."""

    target: Body  # It is placed as at generation 0.
    generation: int  # The target passes what is held at this generation.
    earliest: int = 0
    legs: tuple[Leg, ...] = ()


class Placement(NamedTuple):
    body: Body
    meeting_generation: int  # The two would be side by side at this generation.
    is_turned: bool


def all_placements(board: Surroundings, held: Body, meeting: MeetingPlan) -> list[Placement]:
    """Return a placement for each orientation, phase, lane and timing. The held orientation comes first."""
    found: list[Placement] = []
    for is_turned, orbit in _variants(board, held):
        found += _lanes_and_timings(meeting, orbit, is_turned)
        if len(found) > _MAX_PLACEMENTS:
            raise LifeglowError(f"There are more than {_MAX_PLACEMENTS:,} ways for these two to meet.")
    if not found:
        raise LifeglowError("These two can never meet: they keep pace with each other.")
    return found


def plan_meeting(board: Surroundings, held: Body) -> MeetingPlan:
    """Choose the nearest spot for a held object on a ship's path, preferring a path that hits nothing yet."""
    legs = find_legs(board.alone, _LOOK_AHEAD_GENERATIONS if board.has_traffic else 0, board.ships)
    if not legs:
        raise LifeglowError("There is no ship to meet. Hold a glider, or put one on the board first.")
    here = middle_at(held, 0)

    def nearest(leg: Leg) -> tuple[float, int, int]:
        orbit = leg.ship.orbit
        speed = math.hypot(orbit.dx, orbit.dy) / orbit.period
        clearance = _radius(held.orbit) + _radius(orbit) + (_LEG_CLEARANCE if leg.start else _MIN_RUN_UP)
        earliest = leg.start + math.ceil(clearance / speed)
        (x, y), (dx, dy) = middle_at(leg.ship, 0), (orbit.dx / orbit.period, orbit.dy / orbit.period)
        abreast = round(((here[0] - x) * dx + (here[1] - y) * dy) / speed**2)
        generation = max(earliest, min(abreast, leg.end))
        return math.dist(here, middle_at(leg.ship, generation)), generation, earliest

    leg = min([each for each in legs if each.is_open] or legs, key=nearest)
    return MeetingPlan(leg.ship, *nearest(leg)[1:], tuple(legs))


def _variants(board: Surroundings, held: Body) -> Iterator[tuple[bool, Orbit]]:
    """Yield each distinct phase and orientation of what is held, with whether it had to be turned."""
    phases = held.orbit.phases
    seen: set[Shape] = set()
    turned = (turn.apply_to_points(phase) for turn in all_symmetries(board.rule) for phase in phases)
    for points in (*phases, *turned):
        board.heartbeat()
        if (shape := at_origin(set(points))) not in seen:
            seen.add(shape)
            if body := body_of(shape, board.rule):
                yield len(seen) > len(phases), body.orbit


def _lanes_and_timings(meeting: MeetingPlan, orbit: Orbit, is_turned: bool) -> Iterator[Placement]:
    """Yield each lane and timing once. Two are the same if a whole period of both things links them."""
    target = meeting.target
    velocity = _relative_velocity(orbit, target.orbit)
    if not any(velocity):
        return
    common_period, speed = math.lcm(orbit.period, target.orbit.period), math.hypot(*velocity)
    stride = [round(each * common_period) for each in velocity]
    reach = _radius(orbit) + _radius(target.orbit) + 3
    generation = meeting.generation
    there, own = middle_at(target, generation), middle_at(Body(orbit, 0, 0), generation)
    x, y = round(there[0] - own[0]), round(there[1] - own[1])
    axis = int(abs(stride[1]) > abs(stride[0]))
    widest = math.ceil(reach * speed / abs(velocity[axis]))
    for along in range(abs(stride[axis])):
        back = -along if stride[axis] > 0 else along
        drift = round(back * stride[1 - axis] / stride[axis])
        for aside in sorted(range(-widest, widest + 1), key=abs):
            dx, dy = (drift + aside, back) if axis else (back, drift + aside)
            yield Placement(Body(orbit, x + dx, y + dy), generation, is_turned)


def has_room_for(board: Surroundings, cells: Set[Point]) -> bool:
    """Return whether the cells lie on the grid, and clear of all that is there."""
    if board.grid.edge is Edge.WALLS and not all(map(board.grid.contains, cells)):
        return False
    near = ((x + i, y + j) for x, y in cells for i in (-1, 0, 1) for j in (-1, 0, 1))
    return board.points.isdisjoint(wrapped_points(near, board.grid))


def _relative_velocity(one: Orbit, other: Orbit) -> tuple[float, float]:
    """Return the velocity of one orbit relative to the other."""
    return one.dx / one.period - other.dx / other.period, one.dy / one.period - other.dy / other.period


def _radius(orbit: Orbit) -> float:
    return math.hypot(*orbit.box.size) / 2
