"""Finds the object that the player points at: a clump of cells, and whatever it needs to run the same."""

from dataclasses import replace
from itertools import islice, pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ....base.geometry import Bitmap, Box, Point
from ....base.grid import Edge
from ...cells.cell_set import CellSet
from ...engines.background import as_run
from ...engines.border import read_across_edges
from ...patterns.snapshot import Snapshot
from ...rules.abilities import why_not_identify
from ...rules.rule import WALL, Rule
from ..clusters import pop_connected
from ..patch import Patch, evolution
from ..walls import NO_WALLS, Walls

_VIEW_RADIUS = 64  # This many cells are examined on each side of the point.
_MAX_POINTER_DISTANCE = 2
_WATCHED_GENERATIONS = 64
_MAX_OBJECT_CELLS = 600
_MAX_ADDED_CLUMPS = 40
_MAX_PERIOD = 128
_SPARK_REACH = 6
_MAX_SPARK_HOSTS = 3


def object_at(world: Snapshot, point: Point) -> CellSet | None:
    """Return the object at a point. It runs on past a wrapping edge, so that it is in one piece."""
    if why_not_identify(world.rule):
        return None
    near = _surroundings(world, point)
    marked = Snapshot(CellSet.from_states(near.bitmap, near.x, near.y), world.rule)
    # Walls are added afterwards, except under B0, where they never leave the background alone.
    seen = marked.unmarked() if world.rule.fills_empty_space else marked.live()
    running = as_run(replace(seen, generation=world.generation))
    near, rule = near._replace(bitmap=running.cells.read(near.box)), running.rule
    live = near.points()
    beside = live & _around((0, 0), _MAX_POINTER_DISTANCE)
    walls = Walls.of(marked) if rule != marked.rule and not seen.has_walls else NO_WALLS
    if (0, 0) in walls.cells or (not beside and walls.cells & _around((0, 0), _MAX_POINTER_DISTANCE)):
        return CellSet.from_points(_wall_at_pointer(walls)).in_state(WALL).moved(*point)
    if not beside:
        return None
    nearest = min(beside, key=_distance_key)
    is_plain = len(rule.states) == 2 and rule.neighbourhood.reach == 1
    if is_plain:
        found = _whole_object(pop_connected({nearest}, set(live), 1), near, rule)
    else:
        found = _connected_cells(nearest, near, rule)
    found |= _walls_that_touch(found, walls, rule)
    # What reaches right round a torus is met more than once. Each cell's nearest copy is kept.
    farthest_first = sorted(found, key=_distance_key, reverse=True)
    copies = {world.grid.wrapped((point[0] + x, point[1] + y)): (x, y) for x, y in farthest_first}
    kept = CellSet.from_points(copies.values())
    return (
        ((seen.cells | marked.cells & CellSet.from_points(walls.cells)) & kept).moved(*point)
        if kept.population
        else None
    )


def _wall_at_pointer(walls: Walls) -> set[Point]:
    return pop_connected({min(walls.cells, key=_distance_key)}, set(walls.cells), 1)


def _walls_that_touch(found: set[Point], walls: Walls, rule: Rule) -> set[Point]:
    """Return the walls round an object if they change it before it first comes back, or else none."""
    if not (found and walls):
        return set()
    start = Patch.from_points(found)
    for before, after in islice(pairwise(evolution(start, rule)), _MAX_PERIOD):
        if walls.change_step(before.points(), after.points()):
            box = start.box.union(after.box).grown(_SPARK_REACH)
            return {wall for wall in walls.cells if box.contains(*wall)}
        if not after.population or after.fingerprint == start.fingerprint:
            break
    return set()


def _distance_key(point: Point) -> tuple[int, Point]:
    return point[0] ** 2 + point[1] ** 2, point


def _connected_cells(start: Point, near: Patch, rule: Rule) -> set[Point]:
    """Return all cells chained to `start` by shared neighbours, or none if the chain may leave the view."""
    link, live = 2 * rule.neighbourhood.reach, near.bitmap != 0
    found = np.zeros_like(live)
    found[start[1] - near.y, start[0] - near.x] = True
    while True:
        reached = found
        for _ in range(2):
            reached = sliding_window_view(np.pad(reached, ((link, link), (0, 0))), 2 * link + 1, 0).any(-1).T
        if np.array_equal(more := reached & live, found):
            joined = near._replace(bitmap=found.view(np.uint8)).trimmed()
            return joined.points() if near.box.covers(joined.box.grown(link)) else set()
        found = more


def _whole_object(clump: set[Point], near: Patch, rule: Rule) -> set[Point]:
    """Return the whole object that a clump belongs to, under a two-state rule of range 1."""
    live, world_frames = near.points(), list(islice(evolution(near, rule), _WATCHED_GENERATIONS))
    # A gun's block repeats alone, so first ask whether it belongs to something larger that repeats.
    larger = _gather_clumps(clump, world_frames, rule, thorough=True)
    if larger and (whole := _with_sparks(larger, live, rule)):
        return _without_bystanders(whole, clump, world_frames, rule)
    own = _gather_clumps(clump, world_frames, rule, thorough=False)
    if own and (whole := _with_sparks(own, live, rule)):
        return whole
    # The clump may be a spark, which dies without effect. Look for a nearby object that gives it off.
    others = live - (own or clump)
    for _ in range(_MAX_SPARK_HOSTS):
        if not own or not others & _around(min(clump), _SPARK_REACH):
            break
        host = _nearest_clump(min(clump), others)
        others -= host
        body = _gather_clumps(host, world_frames, rule, thorough=True)
        if body and (whole := _with_sparks(body, live, rule)) and clump <= whole:
            return whole
    return pop_connected(own or clump, set(live), 2)


def _surroundings(world: Snapshot, point: Point) -> Patch:
    """Return the cells round the point, which is at (0, 0). The grid repeats beyond its joined edges."""
    view = Box(0, 0, 1, 1).grown(_VIEW_RADIUS)
    box, grid_box = view.moved(*point), world.grid.box
    if grid_box is None or world.grid.edge is not Edge.WRAPS:
        return Patch(view.x, view.y, read_across_edges(world.cells.read, world.grid, box))
    size = min(box.width, grid_box.width), min(box.height, grid_box.height)
    tile = Box(*world.grid.wrapped(box.top_left), *size)
    bitmap: Bitmap = np.zeros((tile.height, tile.width), np.uint8)
    for dx in (0, grid_box.width):
        for dy in (0, grid_box.height):
            if part := tile.overlap(grid_box.moved(dx, dy)):
                bitmap[part.slices_in(tile)] = world.cells.read(part.moved(-dx, -dy))
    beyond = (0, box.height - tile.height), (0, box.width - tile.width)
    return Patch(view.x, view.y, np.pad(bitmap, beyond, "wrap"))


def _gather_clumps(
    clump: set[Point], world_frames: list[Patch], rule: Rule, thorough: bool
) -> set[Point] | None:
    """Add clumps until the object runs alone as it does in the world. Return None if that takes too many."""
    live, found = world_frames[0].points(), set(clump)
    for _ in range(_MAX_ADDED_CLUMPS):
        if len(found) > _MAX_OBJECT_CELLS:
            return None
        if found == live or (disturbed := _disturbance(found, world_frames, rule, thorough)) is None:
            return found
        found |= _nearest_clump(disturbed, live - found)
    return None


def _disturbance(found: set[Point], world_frames: list[Patch], rule: Rule, thorough: bool) -> Point | None:
    """Return the first cell that the rest of the world changes. Unless `thorough`, watch only one period."""
    start = before = Patch.from_points(found)
    for alone, in_world in islice(zip(evolution(start, rule), world_frames, strict=False), 1, None):
        box = before.box.grown(1)
        ours, theirs = alone.read(box), in_world.read(box)
        if (wrong := np.argwhere((ours != theirs) & (ours | _dilated(before.read(box))))).size:
            return box.x + int(wrong[0][1]), box.y + int(wrong[0][0])
        if not alone.population or (not thorough and alone.fingerprint == start.fingerprint):
            break
        before = alone
    return None


def _with_sparks(found: set[Point], live: set[Point], rule: Rule) -> set[Point] | None:
    """If the cells come back when run alone, return them and the sparks that come back with them."""
    start = Patch.from_points(found)
    home = start.box
    for later in islice(evolution(start, rule), 1, _MAX_PERIOD + 1):
        if not 0 < later.population <= 2 * _MAX_OBJECT_CELLS:
            break
        if later.population < len(found) or later.background:
            continue
        if later.box.covers(home) and np.all(later.read(home) >= start.bitmap):
            return later.inside(home.grown(_SPARK_REACH)).points() & live
        box = later.box
        if max(box.width - home.width, box.height - home.height) > _SPARK_REACH:
            continue
        # Lay a ship back over its start, by each corner in turn.
        for x in {home.x, home.right - box.width}:
            for y in {home.y, home.bottom - box.height}:
                if found <= (back := later._replace(x=x, y=y).points()) <= live:
                    return back
    return None


def _without_bystanders(
    whole: set[Point], kept: set[Point], world_frames: list[Patch], rule: Rule
) -> set[Point]:
    """Drop neighbours that repeat alone and touch nothing. Gathering by distance can take those in."""
    rest = whole - kept
    while rest:
        part = pop_connected({min(rest)}, set(rest), 1)
        rest -= part
        if not _disturbance(part, world_frames, rule, True) and _with_sparks(part, part, rule):
            whole = whole if _disturbance(whole - part, world_frames, rule, True) else whole - part
    return whole


def _nearest_clump(point: Point, others: set[Point]) -> set[Point]:
    x, y = point
    nearest = min(others, key=lambda at: ((at[0] - x) ** 2 + (at[1] - y) ** 2, at))
    return pop_connected({nearest}, set(others), 1)


def _dilated(bitmap: Bitmap) -> Bitmap:
    """Return the live cells and their neighbours. The outermost cells must be empty."""
    rows = bitmap | np.roll(bitmap, 1, 0) | np.roll(bitmap, -1, 0)
    return np.asarray(rows | np.roll(rows, 1, 1) | np.roll(rows, -1, 1), np.uint8)


def _around(point: Point, reach: int) -> set[Point]:
    steps = range(-reach, reach + 1)
    return {(point[0] + dx, point[1] + dy) for dx in steps for dy in steps}
