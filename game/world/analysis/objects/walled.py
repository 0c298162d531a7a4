"""Finds the bodies of a world that has a History or Super rule's walls.

Something leans on a wall if it repeats only because the wall is there. It is no object, and gets no name.
"""

from collections.abc import Callable, Iterable, Set
from functools import lru_cache
from itertools import islice, pairwise

from ....base.geometry import Point
from ....base.grid import PLANE, Edge, Grid
from ....base.work import Heartbeat
from ...cells.cell_set import CellSet
from ...rules.rule import Rule
from ..bit_field import BitField
from ..walls import Walls
from .bodies import MAX_MACHINE_CELLS, lasting_bodies, lone_ships, wrapped_points
from .clearance import clear_on_plane, clear_on_torus, may_reach
from .orbits import MAX_PERIOD, Body, Orbit, box_of

_ONE_CELL = Orbit((frozenset({(0, 0)}),), 0, 0)
_MARGIN = 24  # A machine may reach this far beyond the box that it starts in.
_MAX_MACHINE_WORK = 500_000_000  # This is the area times the generations.


def is_spared(body: Body, walls: Walls, grid: Grid, generations: int = 0) -> bool:
    """Return whether the walls leave the body alone for one period, or for so many generations if more."""
    times = range(max(generations, body.orbit.period) + 1)
    phases = (wrapped_points(body.at(time), grid) for time in times)
    return not any(walls.change_step(*step) for step in pairwise(phases))


def are_always_spared(bodies: list[Body], walls: Walls, grid: Grid, heartbeat: Heartbeat) -> bool:
    """Return whether the walls are sure never to touch the bodies. A near miss is not proved clear."""
    if not walls:
        return True
    for body in bodies:
        heartbeat()
        if not is_spared(body, walls, grid):
            return False
    if not (ships := [body for body in bodies if body.orbit.moves]):
        return True
    everything = [*ships, *_as_bodies(walls)]
    if grid.edge is Edge.WRAPS:
        return clear_on_torus(everything, grid, heartbeat)
    return clear_on_plane(everything, heartbeat)


@lru_cache(maxsize=2)
def _as_bodies(walls: Walls) -> list[Body]:
    return [Body(_ONE_CELL, x, y) for x, y in walls.cells]


def lasting_between(
    walls: Walls, cells: CellSet, rule: Rule, grid: Grid, heartbeat: Heartbeat, thorough: bool = True
) -> list[Body] | None:
    """Like `lasting_bodies`. If anything leans on a wall, all but the departing ships are one body."""
    bodies = lasting_bodies(cells, rule, grid, heartbeat, thorough)
    if not walls or (bodies is not None and are_always_spared(bodies, walls, grid, heartbeat)):
        return bodies
    # A bounded world has no departing ships, so it repeats as a whole.
    if not thorough or grid != PLANE or cells.population > MAX_MACHINE_CELLS:
        return None
    points = cells.points()
    ships = lone_ships(points, rule, grid, heartbeat)
    core = points.difference(*(ship.at() for ship in ships))
    box = box_of(core) if core else None
    leaving = [
        ship
        for ship in ships
        if not (box and may_reach(ship, box)) and are_always_spared([ship], walls, grid, heartbeat)
    ]
    rest = points.difference(*(ship.at() for ship in leaving))
    if not rest or not (machine := _leaning_machine(rest, rule, walls, heartbeat)):
        return None
    fleets = lasting_bodies(CellSet.from_points(points - rest), rule, grid, heartbeat)
    return (
        [machine, *fleets] if fleets is not None and clear_on_plane([machine, *fleets], heartbeat) else None
    )


def _leaning_machine(points: Set[Point], rule: Rule, walls: Walls, heartbeat: Heartbeat) -> Body | None:
    """Return the cells as a body, or None unless they come back to the same place between the walls."""
    box = box_of(points).grown(_MARGIN)
    if not (max_period := min(MAX_PERIOD, _MAX_MACHINE_WORK // box.area)):
        return None
    field = BitField(box, rule, walls)
    start, rim = field.pack_many(points), field.all_cells ^ field.mask_of(box.grown(-1))
    phases: dict[int, None] = {}
    for cells in islice(field.frames(start), max_period + 1):
        heartbeat()
        if phases and cells == start:
            shapes = (CellSet.from_bitmap(field.bitmap(phase, box)).points() for phase in phases)
            return Body(Orbit(tuple(map(frozenset, shapes)), 0, 0), box.x, box.y)
        if cells & rim or cells in phases:
            break
        phases[cells] = None
    return None


def borne_out(
    bodies: Iterable[Body], cycle: Iterable[Set[Point]], grid: Grid, is_proved: Callable[[Body], bool]
) -> list[Body]:
    """Return the bodies that are whole in each generation of a settled world's cycle, both ends included.

    A ship must also come back to its place, unless it `is_proved` to fly for ever. One that is fired at a
    wall outlasts the cycle too.
    """
    kept, time = list(bodies), 0
    for time, cells in enumerate(cycle):
        if not (kept := [body for body in kept if wrapped_points(body.at(time), grid) <= cells]):
            break
    return [
        body
        for body in kept
        if not body.orbit.moves
        or is_proved(body)
        or wrapped_points(body.at(time), grid) == wrapped_points(body.at(), grid)
    ]


def among_ships(bodies: list[Body] | None, generations: int, grid: Grid) -> Callable[[Body], bool]:
    """Return a test of whether a body is part of the ships among these, so many generations on."""
    ships = (body.at(generations) for body in bodies or () if body.orbit.moves)
    cells = wrapped_points(set().union(*ships), grid)
    return lambda body: wrapped_points(body.at(), grid) <= cells
