"""Every way in which what is held can meet one thing on the board."""

from __future__ import annotations

import math
from collections.abc import Iterator, Set
from typing import NamedTuple

from ....base.errors import LifeglowError
from ....base.geometry import Point
from ....base.grid import Edge
from ...rules.transforms import transforms_of
from ..clusters import clusters
from ..objects.bodies import wrapped_points
from ..objects.orbits import Body, Orbit, Shape, body_of, box_of
from .forecast import Surroundings
from .ships import Leg, find_legs, middle_at

_ONE_TARGET = 7  # squares; standing things this near each other are aimed at as one, like a reflector's parts
_LOOK_AHEAD = 2000  # generations for which the board's ships are followed
_RUN_UP, _LONGEST_RUN_UP = 6, 30  # squares between two things as they set off
_ELBOW_ROOM = 16  # squares of a leg that are left to whatever sent the ship on it
_MOST_PLACINGS = 60_000


class MeetingPlan(NamedTuple):
    target: Body  # at generation 0
    generation: int | None  # at which it passes what is held. None if what is held must go to it
    earliest: int = 0
    legs: tuple[Leg, ...] = ()


class Placement(NamedTuple):
    body: Body
    level_at: int  # the generation at which the two would be side by side
    is_turned: bool


def plan_meeting(board: Surroundings, held: Body) -> MeetingPlan:
    return _aimed_at(board, held) if held.orbit.moves else _awaited(board, held)


def all_placements(board: Surroundings, held: Body, meeting: MeetingPlan) -> list[Placement]:
    """One for each way round, phase, lane and timing. The way that it is held comes first."""
    found: list[Placement] = []
    for is_turned, orbit in _variants(board, held):
        found += _lanes(board, held, meeting, orbit, is_turned)
        if len(found) > _MOST_PLACINGS:
            raise LifeglowError(f"There are more than {_MOST_PLACINGS:,} ways for these two to meet.")
    if not found:
        raise LifeglowError("These two can never meet: they keep pace with each other.")
    return found


def _aimed_at(board: Surroundings, ship: Body) -> MeetingPlan:
    """The thing that the ship passes nearest, and of such things the first."""
    targets, standing = list(board.ships), board.scenery.at(0)
    for part in clusters(standing, _ONE_TARGET, board.grid, board.pulse):
        # What does not repeat is aimed at where it is now.
        targets.append(body_of(part, board.rule) or Body(Orbit((frozenset(part),), 0, 0), 0, 0))
    if not targets:
        raise LifeglowError("There is nothing to aim at. Put something on the board first.")

    def remoteness(target: Body) -> float:
        board.pulse()
        (x, y), (u, v) = middle_at(target, 0), middle_at(ship, 0)
        dx, dy = _closing(ship.orbit, target.orbit)
        time = max(0, ((x - u) * dx + (y - v) * dy) / (dx * dx + dy * dy)) if dx or dy else 0
        gap = math.hypot(x - u - dx * time, y - v - dy * time) - _radius(target.orbit)
        return max(0, gap) + math.hypot(x - u, y - v) / 4

    return MeetingPlan(min(targets, key=remoteness), None)


def _awaited(board: Surroundings, held: Body) -> MeetingPlan:
    """The nearest place on a lane that leads to nothing yet, or failing that on any."""
    legs = find_legs(board.alone, _LOOK_AHEAD if board.has_traffic else 0, board.ships)
    if not legs:
        raise LifeglowError("There is no ship to meet. Hold a glider, or put one on the board first.")
    here = middle_at(held, 0)

    def nearest(leg: Leg) -> tuple[float, int, int]:
        orbit = leg.ship.orbit
        speed = math.hypot(orbit.dx, orbit.dy) / orbit.period
        room = _radius(held.orbit) + _radius(orbit) + (_ELBOW_ROOM if leg.start else _RUN_UP)
        earliest = leg.start + math.ceil(room / speed)
        (x, y), (dx, dy) = middle_at(leg.ship, 0), (orbit.dx / orbit.period, orbit.dy / orbit.period)
        level = round(((here[0] - x) * dx + (here[1] - y) * dy) / speed**2)
        generation = max(earliest, min(level, leg.end))
        return math.dist(here, middle_at(leg.ship, generation)), generation, earliest

    leg = min([each for each in legs if each.is_open] or legs, key=nearest)
    return MeetingPlan(leg.ship, *nearest(leg)[1:], tuple(legs))


def _variants(board: Surroundings, held: Body) -> Iterator[tuple[bool, Orbit]]:
    phases = held.orbit.phases
    seen: set[Shape] = set()
    for points in (
        *phases,
        *(turn.apply_to_points(phase) for turn in transforms_of(board.rule) for phase in phases),
    ):
        board.pulse()
        if (shape := _at_origin(set(points))) not in seen:
            seen.add(shape)
            if body := body_of(shape, board.rule):
                yield len(seen) > len(phases), body.orbit


def _lanes(
    board: Surroundings, held: Body, meeting: MeetingPlan, orbit: Orbit, is_turned: bool
) -> Iterator[Placement]:
    """Two placings are the same if a whole lap of both things leads from one to the other."""
    target = meeting.target
    closing = _closing(orbit, target.orbit)
    if not any(closing):
        return
    lap, speed = math.lcm(orbit.period, target.orbit.period), math.hypot(*closing)
    stride = [round(each * lap) for each in closing]
    reach = _radius(orbit) + _radius(target.orbit) + 3
    generation = meeting.generation
    if generation is None:
        gap = math.dist(middle_at(held, 0), middle_at(target, 0))
        longest = _RUN_UP if board.grid.box else _LONGEST_RUN_UP
        generation = math.ceil(max(reach + _RUN_UP, min(gap, reach + longest)) / speed)
    there, own = middle_at(target, generation), middle_at(Body(orbit, 0, 0), generation)
    x, y = round(there[0] - own[0]), round(there[1] - own[1])
    axis = int(abs(stride[1]) > abs(stride[0]))
    widest = math.ceil(reach * speed / abs(closing[axis]))
    for along in range(abs(stride[axis])):
        back = -along if stride[axis] > 0 else along
        drift = round(back * stride[1 - axis] / stride[axis])
        for aside in sorted(range(-widest, widest + 1), key=abs):
            dx, dy = (drift + aside, back) if axis else (back, drift + aside)
            yield Placement(Body(orbit, x + dx, y + dy), generation, is_turned)


def has_room_for(board: Surroundings, cells: Set[Point]) -> bool:
    """On the grid, and clear of all that is there."""
    if board.grid.edge is Edge.WALLS and not all(map(board.grid.contains, cells)):
        return False
    near = ((x + i, y + j) for x, y in cells for i in (-1, 0, 1) for j in (-1, 0, 1))
    return board.points.isdisjoint(wrapped_points(near, board.grid))


def _closing(one: Orbit, other: Orbit) -> tuple[float, float]:
    """The velocity of one, as the other sees it."""
    return one.dx / one.period - other.dx / other.period, one.dy / one.period - other.dy / other.period


def _radius(orbit: Orbit) -> float:
    return math.hypot(*box_of(orbit.envelope)[2:]) / 2


def _at_origin(points: Set[Point]) -> Shape:
    left, top, _, _ = box_of(points)
    return frozenset((x - left, y - top) for x, y in points)
