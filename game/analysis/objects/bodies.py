"""Cuts a world into bodies that each repeat alone, and shows when they will always be left alone."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Set
from functools import cache
from math import lcm

from ...base.geometry import Point
from ...base.grid import Edge, Grid
from ...base.progress import Pulse
from ...cells.cell_set import CellSet
from ...patterns.snapshot import Snapshot
from ...rules.rule import Rule
from ..clusters import clusters
from ..edges import has_room, runs_alike
from ..patch import Patch
from ..torus import quiet_shift, standard_shift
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
    points, put_back = _cut_open(points, rule, grid, pulse, standard_shift)
    bodies, is_all = _gathered(points, rule, grid, pulse, gives_up=False)
    if is_all and _are_clear(joined := _joined(bodies, rule, grid, pulse), grid, pulse):
        return put_back(joined or [])
    return put_back(_as_one_machine(points, rule, grid, pulse) or bodies)


def lasting_bodies(
    points: Set[Point], rule: Rule, grid: Grid, pulse: Pulse, thorough: bool = True
) -> list[Body] | None:
    """The whole world as bodies that repeat and never meet; None unless that is shown."""
    points, put_back = _cut_open(points, rule, grid, pulse, standard_shift)
    bodies, is_all = _gathered(points, rule, grid, pulse, gives_up=True)
    if is_all and _are_clear(joined := _joined(bodies, rule, grid, pulse), grid, pulse):
        return put_back(joined or [])
    machine = _as_one_machine(points, rule, grid, pulse) if thorough else None
    return put_back(machine) if machine else None


def _cut_open(
    points: Set[Point], rule: Rule, grid: Grid, pulse: Pulse, shift: Callable[[Snapshot, Pulse], Point]
) -> tuple[Set[Point], Callable[[list[Body]], list[Body]]]:
    """The cells shifted round a torus, and what takes the bodies found in them back to their places."""
    if grid.edge is not Edge.WRAPS:
        return points, list
    dx, dy = shift(Snapshot(CellSet.from_points(points), rule, grid), pulse)
    return (
        wrapped(((x + dx, y + dy) for x, y in points), grid),
        lambda bodies: [Body(orbit, x - dx, y - dy) for orbit, x, y in bodies],
    )


def _body_on(
    points: Set[Point], rule: Rule, grid: Grid, pulse: Pulse, longest: int = LONGEST_PERIOD
) -> Body | None:
    """As `body_of`, but None for one that feels itself round the wrap."""
    body = body_of(points, rule, longest)
    if body is None or grid.edge is not Edge.WRAPS or has_room(box_of(body.orbit.envelope), rule, grid):
        return body
    phases = (Patch.of(CellSet.from_points(body.at(time))) for time in range(body.orbit.period + 1))
    return body if runs_alike(phases, rule, grid, pulse) else None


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
        if body := _body_on(parts[index], rule, grid, pulse):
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
            if set(taken) != tried and (whole := _body_on(set().union(*taken.values()), rule, grid, pulse)):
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
            if grid.edge is Edge.WRAPS and not has_room(box_of(area), rule, grid):
                return None  # it may feel itself round the wrap
            cells = {point for point in area if wrap(point) in owners}
            members = {owners[wrap(point)] for point in cells}
            # A body whose parts lie apart is in several areas, and each takes only its own share.
            if [len(member.orbit.phases[0]) for member in members] == [len(cells)]:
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
    points, put_back = _cut_open(points, rule, grid, pulse, quiet_shift)
    loners = (body_of(part, rule, _SHIP_PERIOD) for part in clusters(points, INFLUENCE, grid, pulse))
    ships = [body for body in loners if body and body.orbit.moves]
    core = set(points).difference(*(wrapped(ship.at(), grid) for ship in ships))
    if not core:
        return None
    box = box_of(core)
    leaving = [ship for ship in ships if grid.box is None and not may_reach(ship, box)]
    pulse()
    rest = set(points).difference(*(ship.at() for ship in leaving))
    machine = _body_on(rest, rule, grid, pulse, min(LONGEST_PERIOD, 20_000_000 // box_of(rest).area))
    joined = machine and _joined([machine, *leaving], rule, grid, pulse)
    return put_back(joined) if joined and _are_clear(joined, grid, pulse) else None


def _wrapper(grid: Grid) -> Callable[[Point], Point]:
    """As `grid.wrapped`, but quicker where nothing wraps."""
    return grid.wrapped if grid.edge is Edge.WRAPS else lambda point: point
