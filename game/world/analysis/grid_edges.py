"""Lets the analysis, which runs shapes on the plane, work on a grid with edges.

It checks whether a pattern does the same on the grid as on the plane. It also chooses where to cut a torus
open, so that no result depends on where the edge is drawn.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np

from ...base.geometry import Bitmap, Box, Coordinates, Point
from ...base.grid import Edge, Grid
from ...base.work import Heartbeat
from ..cells.cell_set import CellSet
from ..engines.factory import make_world
from ..patterns.placing import wrap_onto_grid
from ..patterns.snapshot import Snapshot
from ..rules.rule import Rule
from .patch import Patch


def has_room(box: Box, rule: Rule, grid: Grid) -> bool:
    """Return whether cells that stay in the box neither cross a wall nor share a neighbour round the wrap."""
    if not box.area:
        return True
    if grid.edge is not Edge.WRAPS:
        needed = box.grown(rule.neighbourhood.reach) if grid.is_joined else box
        return grid.clip(needed) == needed
    return min(grid.width - box.width, grid.height - box.height) >= 2 * rule.neighbourhood.reach


def runs_alike(on_plane: Iterable[Patch], rule: Rule, grid: Grid, heartbeat: Heartbeat) -> bool:
    """Return whether the grid also goes through these generations. It is run only once they near an edge."""
    steps = pairwise(on_plane)
    for step in steps:
        heartbeat()
        if not all(has_room(patch.box, rule, grid) and not patch.background for patch in step):
            break
    else:
        return True
    if (start := _cells_on_grid(step[0], grid)) is None:
        return False
    world = make_world(Snapshot(start, rule, grid))
    for _, after in chain([step], steps):
        heartbeat()
        world.step()
        if world.cells() != _cells_on_grid(after, grid):
            return False
    return True


def _cells_on_grid(patch: Patch, grid: Grid) -> CellSet | None:
    """Return the patch's cells on the grid, or None if one falls off the grid or on another."""
    cells = wrap_onto_grid(grid, CellSet.from_states(patch.bitmap, patch.x, patch.y))
    if cells.population != patch.population:
        return None
    if patch.background and (grid_box := grid.box):
        return CellSet.from_states(cells.read(grid_box) ^ np.uint8(patch.background), grid_box.x, grid_box.y)
    return cells


_WATCHED_GENERATIONS = 32
_MAX_WATCHED_CELLS = 1 << 20


def shifted(world: Snapshot, dx: int, dy: int) -> Snapshot:
    return replace(world, cells=wrap_onto_grid(world.grid, world.cells.moved(dx, dy)))


def standard_shift(world: Snapshot, heartbeat: Heartbeat) -> Point:
    """Return the shift that puts a torus's widest gaps at its edges. All shifts of a world end up alike."""
    grid_box = world.grid.box
    if grid_box is None or world.grid.edge is not Edge.WRAPS or not world.cells.population:
        return 0, 0
    xs, ys = world.cells.as_blocks().coordinates()
    columns, counts = np.unique(xs, return_counts=True)
    rows, row_of = np.unique(ys, return_inverse=True)
    cuts: dict[bytes, Point] = {}
    for left in _best_starts(columns, counts, grid_box.width).tolist():
        heartbeat()
        across = (xs - left) % grid_box.width
        in_rows = np.split(across[np.lexsort((across, row_of))], np.cumsum(np.bincount(row_of))[:-1])
        _, contents = np.unique(np.array([row.tobytes() for row in in_rows], object), return_inverse=True)
        top = int(_best_starts(rows, contents, grid_box.height)[0])
        result = np.sort((ys - top) % grid_box.height * grid_box.width + across).tobytes()
        if result in cuts:
            break  # The world repeats sideways, so the other cuts have all been seen.
        cuts[result] = grid_box.x - left, grid_box.y - top
    return cuts[min(cuts)]


def quiet_shift(world: Snapshot, heartbeat: Heartbeat) -> Point:
    """Like `standard_shift`, but use gaps that stay empty a while. A gun's widest gap may be inside it."""
    dx, dy = standard_shift(world, heartbeat)
    grid_box = world.grid.box
    if grid_box is None or world.grid.edge is not Edge.WRAPS or grid_box.area > _MAX_WATCHED_CELLS:
        return dx, dy
    running = make_world(shifted(world, dx, dy))
    used = running.read(grid_box)
    for _ in range(_WATCHED_GENERATIONS):
        heartbeat()
        running.step()
        used = used | running.read(grid_box)
    return dx - _after_widest_gap(used), dy - _after_widest_gap(used.T)


def in_one_piece(world: Snapshot, heartbeat: Heartbeat) -> CellSet:
    """Return the cells, moved round a torus or a tube so that its edge cuts through as little as it can."""
    if world.grid.edge is Edge.TUBE and world.cells.population:
        return shifted(world, *_shift_round_tube(world)).cells
    return shifted(world, *quiet_shift(world, heartbeat)).cells


def _shift_round_tube(world: Snapshot) -> Point:
    """Return the shift that puts the middle of the widest gap at the tube's edge."""
    side, wraps_in_x = world.grid.width or world.grid.height, bool(world.grid.width)
    lines = np.unique(world.cells.as_blocks().coordinates()[0 if wraps_in_x else 1])
    gaps = _gaps_before(lines, side)
    shift = -(side // 2) - int(lines[gaps.argmax()]) + int(gaps.max()) // 2
    return (shift, 0) if wraps_in_x else (0, shift)


def _after_widest_gap(used: Bitmap) -> int:
    columns = np.flatnonzero(used.any(axis=0))
    return int(columns[_gaps_before(columns, used.shape[1]).argmax()]) if len(columns) else 0


def _gaps_before(lines: Coordinates, side: int) -> Coordinates:
    return np.diff(lines, prepend=lines[-1] - side)


def _best_starts(lines: Coordinates, contents: Coordinates, side: int) -> Coordinates:
    """Return the rows or columns at which to cut the ring.

    Each follows a widest gap, and starts the rotation of gaps and contents that sorts first.
    """
    ranks = _ranked(-_gaps_before(lines, side), contents)
    span = 1
    while span < len(lines):  # Each pass doubles the length of the ring that a rank stands for.
        ranks = _ranked(ranks, np.roll(ranks, -span))
        span *= 2
    return lines[np.flatnonzero(ranks == 0)]


def _ranked(first: Coordinates, second: Coordinates) -> Coordinates:
    return np.unique(first * (second.max() + 1) + second, return_inverse=True)[1]
