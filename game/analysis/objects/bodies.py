"""Cuts a world into bodies that each repeat alone, and shows when they will always be left alone."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Set
from functools import cache
from math import lcm

from ...base.geometry import Point
from ...base.grid import Edge, Grid
from ...base.progress import Pulse
from ...rules.rule import Rule
from ..clusters import clusters
from .clearance import clear_on_plane, clear_on_torus, may_reach
from .orbits import LONGEST_PERIOD, Body, body_of, box_of

INFLUENCE = 2  # cells further apart than this share no neighbour
_REACHES = (3, 4, 7, 12)  # how far to look for the rest of an object that is in several parts
_LARGEST_PART = 200  # cells
_MOST_FAILURES = 200  # after so many, a world is too busy to look for objects in several parts
_LARGEST_MACHINE = 3000  # cells
_SHIP_PERIOD = 48  # the longest looked for round a machine


def wrapped(points: Iterable[Point], grid: Grid) -> set[Point]:
    return set(map(grid.wrapped, points) if grid.edge is Edge.WRAPS else points)


def repeating_bodies(points: Set[Point], rule: Rule, grid: Grid, pulse: Pulse) -> list[Body]:
    """Whatever would repeat if it were alone."""
    bodies, is_all = _gathered(points, rule, grid, pulse, gives_up=False)
    if is_all and _are_clear(joined := _joined(bodies, rule, grid, pulse), grid, pulse):
        return joined or []
    return _as_one_machine(points, rule, grid, pulse) or bodies


def lasting_bodies(
    points: Set[Point], rule: Rule, grid: Grid, pulse: Pulse, thorough: bool = True
) -> list[Body] | None:
    """The whole world as bodies that repeat and never meet; None unless that is shown."""
    bodies, is_all = _gathered(points, rule, grid, pulse, gives_up=True)
    if is_all and _are_clear(joined := _joined(bodies, rule, grid, pulse), grid, pulse):
        return joined
    return _as_one_machine(points, rule, grid, pulse) if thorough else None


def _gathered(
    points: Set[Point], rule: Rule, grid: Grid, pulse: Pulse, gives_up: bool
) -> tuple[list[Body], bool]:
    """The bodies, and whether they hold every cell. With `gives_up`, one failure ends the search."""
    wrap = _wrapper(grid)
    parts = dict(enumerate(clusters(points, INFLUENCE, grid, pulse)))
    owners = {wrap(point): (index, point) for index, part in parts.items() for point in part}
    bodies: dict[int, Body] = {}

    @cache
    def repeats(index: int) -> bool:
        pulse()
        if body := body_of(parts[index], rule):
            bodies[index] = body
        return body is not None

    def mend(index: int) -> bool:
        tried = {index}
        for reach in _REACHES if len(parts[index]) <= _LARGEST_PART else ():
            # Parts that fail alone draw in their own neighbours; those that repeat do not.
            taken, queue = {index: parts[index]}, [index]
            for seeker in queue:
                pulse()
                box = box_of(taken[seeker]).grown(reach)
                for spot in ((x, y) for x in range(box.x, box.right) for y in range(box.y, box.bottom)):
                    other, (ox, oy) = owners.get(wrap(spot), (index, spot))
                    if other in parts and other not in taken:
                        if len(parts[other]) > _LARGEST_PART:
                            return False
                        taken[other] = {(x + spot[0] - ox, y + spot[1] - oy) for x, y in parts[other]}
                        queue += [] if other in bodies or repeats(other) else [other]
                if sum(map(len, taken.values())) > _LARGEST_PART:
                    return False
            if set(taken) != tried and (whole := body_of(set().union(*taken.values()), rule)):
                for other in taken:
                    del parts[other]
                    bodies.pop(other, None)
                bodies[index] = whole
                return True
            tried = set(taken)
        return False

    failures = 0
    for index in list(parts):
        if index not in parts or repeats(index) or (failures < _MOST_FAILURES and mend(index)):
            continue
        failures += 1
        if gives_up:
            break
    return list(bodies.values()), parts.keys() <= bodies.keys()


def _joined(bodies: list[Body], rule: Rule, grid: Grid, pulse: Pulse) -> list[Body] | None:
    """Bodies that keep pace and come near each other are run as one. None if such a group fails."""
    wrap = _wrapper(grid)
    fleets = defaultdict(list)
    for body in bodies:
        fleets[body.orbit.velocity].append(body)
    joined: list[Body] = []
    for fleet in fleets.values():
        lap = lcm(*(body.orbit.period for body in fleet))
        covered: set[Point] = set()
        for body in fleet:
            pulse()
            covered.update(*map(body.at, range(lap if body.orbit.moves else body.orbit.period)))
        owners = {wrap(point): body for body in fleet for point in body.at()}
        for area in clusters(wrapped(covered, grid), INFLUENCE, grid, pulse):
            box = box_of(area)
            if grid.edge is Edge.WRAPS and min(grid.width - box.width, grid.height - box.height) < INFLUENCE:
                return None  # it may feel itself round the wrap
            cells = {point for point in area if wrap(point) in owners}
            members = {owners[wrap(point)] for point in cells}
            if len(members) == 1:
                joined += members
                continue
            together = body_of(cells, rule)
            # A group that strays from its members' ground has not been checked against its neighbours.
            if together is None or together.orbit.velocity != fleet[0].orbit.velocity:
                return None
            span = lcm(lap, together.orbit.period) if together.orbit.moves else together.orbit.period
            if not all(together.at(generation) <= area for generation in range(span)):
                return None
            joined.append(together)
    return joined


def _are_clear(bodies: list[Body] | None, grid: Grid, pulse: Pulse) -> bool:
    if bodies is None:
        return False
    if grid.box is None:
        return clear_on_plane(bodies, pulse)
    if grid.edge is Edge.WRAPS:
        return clear_on_torus(bodies, grid, pulse)
    return all(
        not orbit.moves and grid.box.covers(box_of(orbit.envelope).moved(x, y)) for orbit, x, y in bodies
    )


def _as_one_machine(points: Set[Point], rule: Rule, grid: Grid, pulse: Pulse) -> list[Body] | None:
    """All but the ships that leave, run as one: a gun with its eater repeats, though no part of it does."""
    if len(points) > _LARGEST_MACHINE:
        return None
    loners = (body_of(part, rule, _SHIP_PERIOD) for part in clusters(points, INFLUENCE, grid, pulse))
    ships = [body for body in loners if body and body.orbit.moves]
    core = set(points).difference(*(wrapped(ship.at(), grid) for ship in ships))
    if not core:
        return None
    box = box_of(core)
    leaving = [ship for ship in ships if grid.box is None and not may_reach(ship, box)]
    pulse()
    rest = set(points).difference(*(ship.at() for ship in leaving))
    machine = body_of(rest, rule, min(LONGEST_PERIOD, 20_000_000 // box_of(rest).area))
    joined = machine and _joined([machine, *leaving], rule, grid, pulse)
    return joined if _are_clear(joined, grid, pulse) else None


def _wrapper(grid: Grid) -> Callable[[Point], Point]:
    """As `grid.wrapped`, but quicker where nothing wraps."""
    return grid.wrapped if grid.edge is Edge.WRAPS else lambda point: point
