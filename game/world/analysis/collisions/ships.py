"""The ships in a world, and the straight legs that they fly."""

from collections.abc import Set
from itertools import chain
from typing import NamedTuple

from ....base.geometry import Point
from ....base.grid import PLANE, Grid
from ....base.work import Heartbeat
from ...rules.rule import Rule
from ..clusters import clusters
from ..objects.bodies import wrapped
from ..objects.orbits import Body, body_of, box_of
from ..objects.parts import INFLUENCE
from .reel import Reel

Place = tuple[float, float]  # in a picture, where square (x, y) covers x to x + 1

_LONGEST_PERIOD = 48  # of a ship that is sought among other things
_LARGEST_SHIP = 400  # cells
_LOOKS = 48
_SHORTEST_LEG = 24  # generations; what is briefer is part of an explosion
_MOST_LEGS = 24


class Passage(NamedTuple):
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
    for part in clusters(points, INFLUENCE, grid, pulse):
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


def passages(reel: Reel, until: int, first: list[Body]) -> list[Passage]:
    """The legs of the `first` ships, and of those that appear later."""

    def is_there(ship: Body, generation: int) -> bool:
        return wrapped(ship.at(generation), reel.grid) <= reel.at(generation)

    def last_seen(ship: Body, generation: int, bound: int) -> int:
        for stride in (256, 64, 16, 4, 1):
            step = stride if bound > generation else -stride
            while abs(bound - generation) >= stride and is_there(ship, generation + step):
                reel.pulse()
                generation += step
        return generation

    found: list[Passage] = []
    for look in (*range(0, until, max(_SHORTEST_LEG, until // _LOOKS)), until):
        if len(found) == _MOST_LEGS:
            break
        known = (wrapped(each.ship.at(look), reel.grid) for each in found if each.start <= look <= each.end)
        rest = reel.at(look).difference(*known)
        for seen in ships_in(rest, reel.rule, reel.grid, reel.pulse) if look else first:
            if len(found) < _MOST_LEGS and (ship := as_ship(seen.at(-look), reel.rule)):
                start, end = last_seen(ship, look, 0), last_seen(ship, look, until)
                if not look or end == until or end - start >= _SHORTEST_LEG:
                    found.append(Passage(ship, start, end, end == until))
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
    return velocity, min((ship.x + x) * dy - (ship.y + y) * dx for x, y in ship.orbit.envelope)
