"""Tells which objects the player made, and which were on the board already."""

from collections.abc import Set
from dataclasses import replace
from typing import NamedTuple

from ...base.geometry import Box, Point
from ...base.work import Progress, ignore_progress
from ..cells.cell_set import CellSet
from ..engines.factory import make_world, snapshot
from ..patterns.snapshot import Snapshot, live_rule
from ..rules.abilities import why_not_census
from .clusters import offsets_within, pop_connected
from .objects.bodies import lasting_bodies, wrapped_points
from .objects.cluster_table import INTERACTION_RANGE
from .objects.orbits import box_of
from .objects.tally import Tally, apgcode_of, is_within_census_range, objects_now, split_body
from .objects.walled import is_spared
from .settling import SettlingRun
from .walls import Walls

_MAX_DRAWING_CELLS = 300
_MAX_WORLD_CELLS = 20_000  # In a fuller world, only the part near the stroke is examined.
_NEAR_DISTANCE = 150  # Nothing travels this far while a drawing settles.
_MAX_SETTLING_GENERATIONS = 60
_MAX_PLACED_CELLS = 3000  # A fuller start is a soup, with nothing ready-made in it.


class MadeObject(NamedTuple):
    apgcode: str
    generation: int  # The object is there at this generation.
    box: Box
    is_drawn: bool  # It is false if the drawing had to grow into the object.


def objects_made_by(
    stroke: Set[Point], world: Snapshot, progress: Progress = ignore_progress
) -> list[MadeObject]:
    """Return the objects that a stroke's cells are part of, or soon grow into with nothing in their way."""
    rule, grid = live_rule(world.rule), world.grid
    if why_not_census(rule, grid) or not is_within_census_range(world.cells):
        return []
    if world.cells.population > _MAX_WORLD_CELLS:
        world = replace(world, cells=world.cells.inside(box_of(stroke).grown(_NEAR_DISTANCE)))
    if world.cells.population > 4 * _MAX_WORLD_CELLS:
        return []

    def heartbeat() -> None:
        progress(0.5)

    def halo(points: Set[Point], reach: int) -> set[Point]:
        return wrapped_points(((x + dx, y + dy) for x, y in points for dx, dy in offsets_within(reach)), grid)

    marked, walls, world = world, Walls.of(world), world.live()
    stroke = stroke - (marked.cells - world.cells).points()  # Drawing a mark makes nothing.
    live, touched = world.cells.points(), halo(stroke, 1) | stroke
    connected = pop_connected(touched & live, set(live), INTERACTION_RANGE, grid, heartbeat)
    drawing = wrapped_points(connected, grid)
    if not 0 < len(drawing) <= _MAX_DRAWING_CELLS:
        return []
    alone = replace(world, cells=CellSet.from_points(drawing))
    settled = SettlingRun(alone).run_until(world.generation + _MAX_SETTLING_GENERATIONS, progress)
    if settled is None or settled.fate == "died":
        return []
    steps = settled.generation - world.generation
    undrawn = replace(world, cells=CellSet.from_points(live ^ stroke))
    ends = [_after(each, steps).live().cells for each in (alone, marked, undrawn)]
    grown, real, without_stroke = (cells.points() for cells in ends)
    made = []
    for body in lasting_bodies(ends[0], rule, grid, heartbeat) or []:
        for part in split_body(body, rule, heartbeat):
            cells = wrapped_points(part.at(), grid)
            around = halo(cells, INTERACTION_RANGE) | cells
            comes_anyway = (halo(cells, 1) | cells) & without_stroke == cells
            if around & real == around & grown and not comes_anyway and is_spared(part, walls, grid):
                code = apgcode_of(part.orbit, rule)
                made.append(MadeObject(code, settled.generation, box_of(part.at()), not steps))
    return made


def apgcodes_grown_from(
    start: Snapshot, remaining: list[Tally], progress: Progress = ignore_progress
) -> list[str]:
    """Return the kinds of which more are left than the start held. Placing a pulsar is not making one."""
    live = start.live()
    is_placed = live.cells.population <= _MAX_PLACED_CELLS and not why_not_census(live.rule, live.grid)
    before = {tally.apgcode: tally.count for tally in objects_now(start, progress)} if is_placed else {}
    return [tally.apgcode for tally in remaining if tally.count > before.get(tally.apgcode, 0)]


def _after(start: Snapshot, generations: int) -> Snapshot:
    if not generations:
        return start
    world = make_world(start)
    world.step(generations)
    return snapshot(world)
