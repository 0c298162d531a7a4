"""Cuts a world into bodies that each repeat alone, and shows when they will always be left alone."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Set
from functools import lru_cache
from math import lcm

import numpy as np

from ....base.geometry import Coordinates, Point
from ....base.grid import PLANE, Edge, Grid
from ....base.work import Heartbeat
from ...cells.cell_set import CellSet
from ...patterns.snapshot import Snapshot
from ...rules.rule import Rule
from ..clusters import clusters
from ..grid_edges import has_room, quiet_shift, runs_alike, shifted, standard_shift
from ..patch import Patch
from .clearance import clear_on_plane, clear_on_torus, may_reach
from .cluster_table import CELL_BYTES, INTERACTION_RANGE, ClusterTable, spelt
from .orbits import MAX_PERIOD, Body, Orbit, body_of, box_of

_REACHES = (3, 4, 7, 12)  # how far to look for the rest of an object that is in several parts
_LARGEST_PART = 200  # cells
_MOST_FAILURES = 200  # after so many, a world is too busy to look for objects in several parts
LARGEST_MACHINE = 3000  # cells
_SHIP_PERIOD = 48  # the longest looked for round a machine
_LONGEST_REMEMBERED = 300 * CELL_BYTES
_MOST_REMEMBERED = 8192

_Study = Callable[[bytes, Heartbeat], Body | None]


def wrapped_points(points: Iterable[Point], grid: Grid) -> set[Point]:
    return set(map(grid.wrapped, points) if grid.edge is Edge.WRAPS else points)


def repeating_bodies(cells: CellSet, rule: Rule, grid: Grid, pulse: Heartbeat) -> list[Body]:
    """Whatever would repeat if it were alone."""
    cells, put_back = _cut_open(cells, rule, grid, pulse, standard_shift)
    bodies, is_all = _gathered(cells, rule, grid, pulse, gives_up=False)
    if is_all and _are_clear(joined := _joined(bodies, rule, grid, pulse), grid, pulse):
        return put_back(joined or [])
    return put_back(_as_one_machine(cells, rule, grid, pulse) or bodies)


def lasting_bodies(
    cells: CellSet, rule: Rule, grid: Grid, pulse: Heartbeat, thorough: bool = True
) -> list[Body] | None:
    """The whole world as bodies that repeat and never meet; None unless that is shown."""
    cells, put_back = _cut_open(cells, rule, grid, pulse, standard_shift)
    bodies, is_all = _gathered(cells, rule, grid, pulse, gives_up=True)
    if is_all and _are_clear(joined := _joined(bodies, rule, grid, pulse), grid, pulse):
        return put_back(joined or [])
    machine = _as_one_machine(cells, rule, grid, pulse) if thorough else None
    return put_back(machine) if machine else None


def _cut_open(
    cells: CellSet, rule: Rule, grid: Grid, pulse: Heartbeat, shift: Callable[[Snapshot, Heartbeat], Point]
) -> tuple[CellSet, Callable[[list[Body]], list[Body]]]:
    """The cells shifted round a torus, and what takes the bodies found in them back to their places."""
    if grid.edge is not Edge.WRAPS:
        return cells, list
    dx, dy = shift(world := Snapshot(cells, rule, grid), pulse)
    return shifted(world, dx, dy).cells, lambda bodies: [body.moved(-dx, -dy) for body in bodies]


def _body_on(
    points: Set[Point], rule: Rule, grid: Grid, pulse: Heartbeat, longest: int = MAX_PERIOD
) -> Body | None:
    """As `body_of`, but None for one that feels itself round the wrap."""
    body = body_of(points, rule, longest)
    return body if body and _fits(body, rule, grid, pulse) else None


def _fits(body: Body, rule: Rule, grid: Grid, pulse: Heartbeat) -> bool:
    if grid.edge is not Edge.WRAPS or has_room(body.orbit.box, rule, grid):
        return True
    phases = (Patch.of(CellSet.from_points(body.at(time))) for time in range(body.orbit.period + 1))
    return runs_alike(phases, rule, grid, pulse)


def _by_spelling(study: Callable[[bytes], Body | None]) -> _Study:
    """Remembers the answers for small shapes. Only a new shape is slow enough to need a pulse."""
    known: dict[bytes, Body | None] = {}

    def answer(spelling: bytes, pulse: Heartbeat) -> Body | None:
        try:
            return known[spelling]
        except KeyError:
            pulse()
        body = study(spelling)
        if len(known) >= _MOST_REMEMBERED:
            known.clear()
        if len(spelling) <= _LONGEST_REMEMBERED:
            known[spelling] = body
        return body

    return answer


@lru_cache(maxsize=4)
def _part_study(rule: Rule) -> _Study:
    return _by_spelling(lambda spelling: body_of({(x, y) for x, y, _ in spelt(spelling)}, rule))


def _gathered(
    cells: CellSet, rule: Rule, grid: Grid, pulse: Heartbeat, gives_up: bool
) -> tuple[list[Body], bool]:
    """The bodies, and whether they hold every cell. With `gives_up`, one failure ends the search."""
    pulse()
    parts, study = ClusterTable(*cells.as_blocks().coordinates(), grid, pulse), _part_study(rule)
    bodies: dict[int, Body] = {}
    failed: set[int] = set()
    mended: set[int] = set()

    def repeats(index: int) -> bool:
        if index not in bodies and index not in failed:
            if (body := study(parts.spellings[index], pulse)) and _fits(body, rule, grid, pulse):
                bodies[index] = body.moved(*parts.places[index])
            else:
                failed.add(index)
        return index in bodies

    def mend(index: int) -> bool:
        tried = {index}
        for reach in _REACHES if parts.size(index) <= _LARGEST_PART else ():
            # Parts that fail alone draw in their own neighbours; those that repeat do not.
            taken, queue = {index: parts.points(index)}, [index]
            for seeker in queue:
                pulse()
                for other, dx, dy in parts.touching(box_of(taken[seeker]).grown(reach)):
                    if other not in taken and other not in mended:
                        if parts.size(other) > _LARGEST_PART:
                            return False
                        taken[other] = parts.points(other, dx, dy)
                        queue += [] if repeats(other) else [other]
                if sum(map(len, taken.values())) > _LARGEST_PART:
                    return False
            if set(taken) != tried and (whole := _body_on(set().union(*taken.values()), rule, grid, pulse)):
                mended.update(taken)
                for other in taken:
                    bodies.pop(other, None)
                bodies[index] = whole
                return True
            tried = set(taken)
        return False

    failures = 0
    for index in range(len(parts.places)):
        if index in mended or repeats(index) or (failures < _MOST_FAILURES and mend(index)):
            continue
        failures += 1
        if gives_up:
            break
    return list(bodies.values()), len(bodies.keys() | mended) == len(parts.places)


def _joined(bodies: list[Body], rule: Rule, grid: Grid, pulse: Heartbeat) -> list[Body] | None:
    """Bodies that keep pace and come near each other are run as one. None if such a group fails."""
    fleets = defaultdict(list)
    for body in bodies:
        fleets[body.orbit.velocity].append(body)
    joined: list[Body] = []
    for velocity, fleet in fleets.items():
        pulse()
        lap = lcm(*(body.orbit.period for body in fleet)) if fleet[0].orbit.moves else 1
        if len(fleet) == 1 and grid.edge is not Edge.WRAPS:
            orbit, left, top = fleet[0]
            areas = _own_areas(orbit, lap)
        else:
            areas, left, top = _areas(fleet, lap, grid, pulse), 0, 0
        study = _area_study(rule, grid, velocity, lap)
        for spelling, (x, y) in zip(areas.spellings, areas.places, strict=True):
            if (together := study(spelling, pulse)) is None:
                return None
            joined.append(together.moved(left + x, top + y))
    return joined


def _areas(fleet: list[Body], lap: int, grid: Grid, pulse: Heartbeat) -> ClusterTable:
    """The clusters of the squares that a fleet uses in a lap. Those that are live now are marked."""
    orbits, lefts, tops = zip(*fleet, strict=True)
    covers = [_cover(orbit, lap) for orbit in orbits]
    xs, ys, is_live = np.concatenate(covers).T
    sizes = np.array(list(map(len, covers)))
    xs, ys = xs + np.array(lefts).repeat(sizes), ys + np.array(tops).repeat(sizes)
    if grid.edge is Edge.WRAPS:
        xs, ys = grid.wrap_coordinates(xs, ys)
    return ClusterTable(xs, ys, grid, pulse, is_live)


@lru_cache(maxsize=256)
def _own_areas(orbit: Orbit, lap: int) -> ClusterTable:
    return _areas([Body(orbit, 0, 0)], lap, PLANE, lambda: None)


@lru_cache(maxsize=4096)
def _cover(orbit: Orbit, lap: int) -> Coordinates:
    """For each square that it uses in so long: x, y and whether it is live at the start."""
    squares = set().union(*map(Body(orbit, 0, 0).at, range(lap))) if orbit.moves else orbit.envelope
    return np.array([(*square, square in orbit.phases[0]) for square in squares], np.int64)


@lru_cache(maxsize=64)
def _area_study(rule: Rule, grid: Grid, velocity: tuple[int, int, int], lap: int) -> _Study:
    """What the live cells of a fleet's area do as one. A body whose parts lie apart is in several areas."""

    def study(spelling: bytes) -> Body | None:
        squares = spelt(spelling)
        area = {(x, y) for x, y, _ in squares}
        if grid.edge is Edge.WRAPS and not has_room(box_of(area), rule, grid):
            return None  # it may feel itself round the wrap
        together = body_of({(x, y) for x, y, is_live in squares if is_live}, rule)
        # A group that strays from its members' ground has not been checked against its neighbours.
        if together is None or together.orbit.velocity != velocity:
            return None
        span = lcm(lap, together.orbit.period)
        return together if all(together.at(generation) <= area for generation in range(span)) else None

    return _by_spelling(study)


def _are_clear(bodies: list[Body] | None, grid: Grid, pulse: Heartbeat) -> bool:
    if bodies is None:
        return False
    if grid.box is None:
        return clear_on_plane(bodies, pulse)
    if grid.edge is Edge.WRAPS:
        return clear_on_torus(bodies, grid, pulse)
    return all(not orbit.moves and grid.box.covers(orbit.box.moved(x, y)) for orbit, x, y in bodies)


def _as_one_machine(cells: CellSet, rule: Rule, grid: Grid, pulse: Heartbeat) -> list[Body] | None:
    """All but the ships that leave, run as one: a gun with its eater repeats, though no part of it does."""
    if cells.population > LARGEST_MACHINE:
        return None
    cells, put_back = _cut_open(cells, rule, grid, pulse, quiet_shift)
    points = cells.points()
    loners = (body_of(part, rule, _SHIP_PERIOD) for part in clusters(points, INTERACTION_RANGE, grid, pulse))
    ships = [body for body in loners if body and body.orbit.moves]
    core = set(points).difference(*(wrapped_points(ship.at(), grid) for ship in ships))
    if not core:
        return None
    box = box_of(core)
    leaving = [ship for ship in ships if grid.box is None and not may_reach(ship, box)]
    pulse()
    rest = set(points).difference(*(ship.at() for ship in leaving))
    machine = _body_on(rest, rule, grid, pulse, min(MAX_PERIOD, 20_000_000 // box_of(rest).area))
    joined = machine and _joined([machine, *leaving], rule, grid, pulse)
    return put_back(joined) if joined and _are_clear(joined, grid, pulse) else None
