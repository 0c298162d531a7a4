"""Cuts a world into bodies that each repeat alone, and proves when they will never meet.

Bodies that have the same velocity are called a fleet.
"""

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
from .cluster_table import CELL_BYTES, INTERACTION_RANGE, ClusterTable, parse_key
from .orbits import MAX_PERIOD, Body, Orbit, body_of, box_of

_SEARCH_DISTANCES = (3, 4, 7, 12)  # The rest of an object in several parts is sought this far away.
_MAX_PART_CELLS = 200
_MAX_FAILURES = 200  # After so many, a world is too busy to search for objects in several parts.
MAX_MACHINE_CELLS = 3000
_MAX_SHIP_PERIOD = 48  # This limits the ships that are sought round a machine.
_MAX_CACHED_KEY_BYTES = 300 * CELL_BYTES
_MAX_CACHE_ENTRIES = 8192

# A finder returns the body that a cluster's key stands for, if the cluster repeats.
_BodyFinder = Callable[[bytes, Heartbeat], Body | None]


def wrapped_points(points: Iterable[Point], grid: Grid) -> set[Point]:
    return set(map(grid.wrapped, points) if grid.edge is Edge.WRAPS else points)


def repeating_bodies(cells: CellSet, rule: Rule, grid: Grid, heartbeat: Heartbeat) -> list[Body]:
    """Return whatever would repeat if it were alone."""
    cells, shift_back = _cut_open(cells, rule, grid, heartbeat, standard_shift)
    bodies, is_complete = _find_bodies(cells, rule, grid, heartbeat, gives_up=False)
    if is_complete and _are_clear(joined := _merge_fleets(bodies, rule, grid, heartbeat), grid, heartbeat):
        return shift_back(joined or [])
    return shift_back(_as_one_machine(cells, rule, grid, heartbeat) or bodies)


def lasting_bodies(
    cells: CellSet, rule: Rule, grid: Grid, heartbeat: Heartbeat, thorough: bool = True
) -> list[Body] | None:
    """Return the whole world as bodies that repeat and never meet, or None unless that is proved."""
    cells, shift_back = _cut_open(cells, rule, grid, heartbeat, standard_shift)
    bodies, is_complete = _find_bodies(cells, rule, grid, heartbeat, gives_up=True)
    if is_complete and _are_clear(joined := _merge_fleets(bodies, rule, grid, heartbeat), grid, heartbeat):
        return shift_back(joined or [])
    machine = _as_one_machine(cells, rule, grid, heartbeat) if thorough else None
    return shift_back(machine) if machine else None


def _cut_open(
    cells: CellSet,
    rule: Rule,
    grid: Grid,
    heartbeat: Heartbeat,
    shift: Callable[[Snapshot, Heartbeat], Point],
) -> tuple[CellSet, Callable[[list[Body]], list[Body]]]:
    """Return the cells shifted round a torus, and a function that shifts their bodies back."""
    if grid.edge is not Edge.WRAPS:
        return cells, list
    dx, dy = shift(world := Snapshot(cells, rule, grid), heartbeat)
    return shifted(world, dx, dy).cells, lambda bodies: [body.moved(-dx, -dy) for body in bodies]


def _body_on(
    points: Set[Point], rule: Rule, grid: Grid, heartbeat: Heartbeat, max_period: int = MAX_PERIOD
) -> Body | None:
    """Like `body_of`, but return None for a body that interacts with itself round the wrap."""
    body = body_of(points, rule, max_period)
    return body if body and _fits(body, rule, grid, heartbeat) else None


def _fits(body: Body, rule: Rule, grid: Grid, heartbeat: Heartbeat) -> bool:
    if grid.edge is not Edge.WRAPS or has_room(body.orbit.box, rule, grid):
        return True
    phases = (Patch.from_points(body.at(time)) for time in range(body.orbit.period + 1))
    return runs_alike(phases, rule, grid, heartbeat)


def _with_cache(find_body: Callable[[bytes], Body | None]) -> _BodyFinder:
    """Cache a finder's answers for small shapes. Only a new shape is slow enough to need a heartbeat."""
    cache: dict[bytes, Body | None] = {}

    def answer(shape_key: bytes, heartbeat: Heartbeat) -> Body | None:
        try:
            return cache[shape_key]
        except KeyError:
            heartbeat()
        body = find_body(shape_key)
        if len(cache) >= _MAX_CACHE_ENTRIES:
            cache.clear()
        if len(shape_key) <= _MAX_CACHED_KEY_BYTES:
            cache[shape_key] = body
        return body

    return answer


@lru_cache(maxsize=4)
def _cluster_finder(rule: Rule) -> _BodyFinder:
    return _with_cache(lambda shape_key: body_of({(x, y) for x, y, _ in parse_key(shape_key)}, rule))


def _find_bodies(
    cells: CellSet, rule: Rule, grid: Grid, heartbeat: Heartbeat, gives_up: bool
) -> tuple[list[Body], bool]:
    """Return the bodies, and whether they hold every cell. With `gives_up`, one failure ends the search."""
    heartbeat()
    parts, find_body = ClusterTable(*cells.as_blocks().coordinates(), grid, heartbeat), _cluster_finder(rule)
    bodies: dict[int, Body] = {}
    failed: set[int] = set()
    merged: set[int] = set()

    def repeats(index: int) -> bool:
        if index not in bodies and index not in failed:
            if (body := find_body(parts.shape_keys[index], heartbeat)) and _fits(body, rule, grid, heartbeat):
                bodies[index] = body.moved(*parts.positions[index])
            else:
                failed.add(index)
        return index in bodies

    def merge_with_neighbours(index: int) -> bool:
        """Try to join a cluster that fails alone with its neighbours, into one body that repeats."""
        tried = {index}
        for reach in _SEARCH_DISTANCES if parts.size(index) <= _MAX_PART_CELLS else ():
            # Parts that fail alone draw in their own neighbours; those that repeat do not.
            taken, queue = {index: parts.points(index)}, [index]
            for seeker in queue:
                heartbeat()
                for other, dx, dy in parts.touching(box_of(taken[seeker]).grown(reach)):
                    if other not in taken and other not in merged:
                        if parts.size(other) > _MAX_PART_CELLS:
                            return False
                        taken[other] = parts.points(other, dx, dy)
                        queue += [] if repeats(other) else [other]
                if sum(map(len, taken.values())) > _MAX_PART_CELLS:
                    return False
            is_new = set(taken) != tried
            if is_new and (whole := _body_on(set().union(*taken.values()), rule, grid, heartbeat)):
                merged.update(taken)
                for other in taken:
                    bodies.pop(other, None)
                bodies[index] = whole
                return True
            tried = set(taken)
        return False

    failures = 0
    for index in range(len(parts.positions)):
        if index in merged or repeats(index) or (failures < _MAX_FAILURES and merge_with_neighbours(index)):
            continue
        failures += 1
        if gives_up:
            break
    return list(bodies.values()), len(bodies.keys() | merged) == len(parts.positions)


def _merge_fleets(bodies: list[Body], rule: Rule, grid: Grid, heartbeat: Heartbeat) -> list[Body] | None:
    """Merge the bodies of a fleet that come near each other. Return None if such a group does not repeat."""
    fleets = defaultdict(list)
    for body in bodies:
        fleets[body.orbit.velocity].append(body)
    joined: list[Body] = []
    for velocity, fleet in fleets.items():
        heartbeat()
        period = lcm(*(body.orbit.period for body in fleet)) if fleet[0].orbit.moves else 1
        if len(fleet) == 1 and grid.edge is not Edge.WRAPS:
            orbit, left, top = fleet[0]
            areas = _own_areas(orbit, period)
        else:
            areas, left, top = _areas(fleet, period, grid, heartbeat), 0, 0
        find_body = _area_finder(rule, grid, velocity, period)
        for shape_key, (x, y) in zip(areas.shape_keys, areas.positions, strict=True):
            if (together := find_body(shape_key, heartbeat)) is None:
                return None
            joined.append(together.moved(left + x, top + y))
    return joined


def _areas(fleet: list[Body], period: int, grid: Grid, heartbeat: Heartbeat) -> ClusterTable:
    """Cluster the cells that a fleet uses in one common period. Those that are alive now are marked."""
    orbits, lefts, tops = zip(*fleet, strict=True)
    used = [_used_cells(orbit, period) for orbit in orbits]
    xs, ys, is_live = np.concatenate(used).T
    sizes = np.array(list(map(len, used)))
    xs, ys = xs + np.array(lefts).repeat(sizes), ys + np.array(tops).repeat(sizes)
    if grid.edge is Edge.WRAPS:
        xs, ys = grid.wrap_coordinates(xs, ys)
    return ClusterTable(xs, ys, grid, heartbeat, is_live)


@lru_cache(maxsize=256)
def _own_areas(orbit: Orbit, period: int) -> ClusterTable:
    return _areas([Body(orbit, 0, 0)], period, PLANE, lambda: None)


@lru_cache(maxsize=4096)
def _used_cells(orbit: Orbit, period: int) -> Coordinates:
    """Return x, y and whether it starts alive, for each cell that the orbit uses in so many generations."""
    cells = set().union(*map(Body(orbit, 0, 0).at, range(period))) if orbit.moves else orbit.envelope
    return np.array([(*cell, cell in orbit.phases[0]) for cell in cells], np.int64)


@lru_cache(maxsize=64)
def _area_finder(rule: Rule, grid: Grid, velocity: tuple[int, int, int], period: int) -> _BodyFinder:
    """Return a finder that runs an area's live cells as one. A body in several parts spans several areas."""

    def find_body(shape_key: bytes) -> Body | None:
        cells = parse_key(shape_key)
        area = {(x, y) for x, y, _ in cells}
        if grid.edge is Edge.WRAPS and not has_room(box_of(area), rule, grid):
            return None  # It may interact with itself round the wrap.
        together = body_of({(x, y) for x, y, is_live in cells if is_live}, rule)
        # A group that strays from its members' area has not been checked against its neighbours.
        if together is None or together.orbit.velocity != velocity:
            return None
        span = lcm(period, together.orbit.period)
        return together if all(together.at(generation) <= area for generation in range(span)) else None

    return _with_cache(find_body)


def _are_clear(bodies: list[Body] | None, grid: Grid, heartbeat: Heartbeat) -> bool:
    if bodies is None:
        return False
    if grid.box is None:
        return clear_on_plane(bodies, heartbeat)
    if grid.edge is Edge.WRAPS:
        return clear_on_torus(bodies, grid, heartbeat)
    return all(not orbit.moves and grid.box.covers(orbit.box.moved(x, y)) for orbit, x, y in bodies)


def lone_ships(points: Set[Point], rule: Rule, grid: Grid, heartbeat: Heartbeat) -> list[Body]:
    """Return the ships of short period that share no neighbour with anything else."""
    parts = clusters(points, INTERACTION_RANGE, grid, heartbeat)
    isolated = (body_of(part, rule, _MAX_SHIP_PERIOD) for part in parts)
    return [body for body in isolated if body and body.orbit.moves]


def _as_one_machine(cells: CellSet, rule: Rule, grid: Grid, heartbeat: Heartbeat) -> list[Body] | None:
    """Run all but the departing ships as one body. A gun with its eater repeats, though no part does."""
    if cells.population > MAX_MACHINE_CELLS:
        return None
    cells, shift_back = _cut_open(cells, rule, grid, heartbeat, quiet_shift)
    points = cells.points()
    ships = lone_ships(points, rule, grid, heartbeat)
    core = set(points).difference(*(wrapped_points(ship.at(), grid) for ship in ships))
    if not core:
        return None
    box = box_of(core)
    leaving = [ship for ship in ships if grid.box is None and not may_reach(ship, box)]
    heartbeat()
    rest = set(points).difference(*(ship.at() for ship in leaving))
    machine = _body_on(rest, rule, grid, heartbeat, min(MAX_PERIOD, 20_000_000 // box_of(rest).area))
    joined = machine and _merge_fleets([machine, *leaving], rule, grid, heartbeat)
    return shift_back(joined) if joined and _are_clear(joined, grid, heartbeat) else None
