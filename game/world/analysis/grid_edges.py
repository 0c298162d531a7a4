"""Whether what a pattern does on the plane is also what it does on a grid."""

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
    """Whether squares that stay in the box neither cross a wall nor share a neighbour round the wrap."""
    if not box.area:
        return True
    if grid.edge is not Edge.WRAPS:
        needed = box.grown(rule.neighbourhood.reach) if grid.is_joined else box
        return grid.clip(needed) == needed
    return min(grid.width - box.width, grid.height - box.height) >= 2 * rule.neighbourhood.reach


def runs_alike(on_plane: Iterable[Patch], rule: Rule, grid: Grid, pulse: Heartbeat) -> bool:
    """Whether the grid goes through these generations too. It is run only once they lack room."""
    steps = pairwise(on_plane)
    for step in steps:
        pulse()
        if not all(has_room(patch.box, rule, grid) and not patch.lit for patch in step):
            break
    else:
        return True
    if (start := _laid_on(step[0], grid)) is None:
        return False
    world = make_world(Snapshot(start, rule, grid))
    for _, after in chain([step], steps):
        pulse()
        world.step()
        if world.cells() != _laid_on(after, grid):
            return False
    return True


def _laid_on(patch: Patch, grid: Grid) -> CellSet | None:
    """None if a square falls off the grid, or on another."""
    cells = wrap_onto_grid(grid, CellSet.from_states(patch.bitmap, patch.x, patch.y))
    if cells.population != patch.population:
        return None
    if patch.lit and (room := grid.box):
        return CellSet.from_states(cells.read(room) ^ np.uint8(patch.lit), room.x, room.y)
    return cells


_WATCHED = 32  # generations
_LARGEST_WATCHED = 1 << 20  # squares


def shifted(world: Snapshot, dx: int, dy: int) -> Snapshot:
    return replace(world, cells=wrap_onto_grid(world.grid, world.cells.moved(dx, dy)))


def standard_shift(world: Snapshot, pulse: Heartbeat) -> Point:
    """The shift that puts a torus's widest gaps at its edges. All shifts of one world end up the same."""
    room = world.grid.box
    if room is None or world.grid.edge is not Edge.WRAPS or not world.cells.population:
        return 0, 0
    xs, ys = world.cells.as_blocks().coordinates()
    columns, counts = np.unique(xs, return_counts=True)
    rows, row_of = np.unique(ys, return_inverse=True)
    cuts: dict[bytes, Point] = {}
    for left in _best_starts(columns, counts, room.width).tolist():
        pulse()
        across = (xs - left) % room.width
        in_rows = np.split(across[np.lexsort((across, row_of))], np.cumsum(np.bincount(row_of))[:-1])
        _, contents = np.unique(np.array([row.tobytes() for row in in_rows], object), return_inverse=True)
        top = int(_best_starts(rows, contents, room.height)[0])
        result = np.sort((ys - top) % room.height * room.width + across).tobytes()
        if result in cuts:
            break  # the world repeats sideways, so the other cuts have all been seen
        cuts[result] = room.x - left, room.y - top
    return cuts[min(cuts)]


def quiet_shift(world: Snapshot, pulse: Heartbeat) -> Point:
    """As `standard_shift`, but to gaps that stay empty for a while: a gun's widest gap may be inside it."""
    dx, dy = standard_shift(world, pulse)
    room = world.grid.box
    if room is None or world.grid.edge is not Edge.WRAPS or room.area > _LARGEST_WATCHED:
        return dx, dy
    running = make_world(shifted(world, dx, dy))
    used = running.read(room)
    for _ in range(_WATCHED):
        pulse()
        running.step()
        used = used | running.read(room)
    return dx - _after_widest_gap(used), dy - _after_widest_gap(used.T)


def in_one_piece(world: Snapshot, pulse: Heartbeat) -> CellSet:
    """The cells, moved round a torus so that its edge cuts through as little as it can."""
    if world.grid.edge is Edge.TUBE and world.cells.population:
        return shifted(world, *_shift_round_tube(world)).cells
    return shifted(world, *quiet_shift(world, pulse)).cells


def _shift_round_tube(world: Snapshot) -> Point:
    """To put the middle of its widest gap at the edge."""
    side, round_x = world.grid.width or world.grid.height, bool(world.grid.width)
    lines = np.unique(world.cells.as_blocks().coordinates()[0 if round_x else 1])
    gaps = _gaps_before(lines, side)
    shift = -(side // 2) - int(lines[gaps.argmax()]) + int(gaps.max()) // 2
    return (shift, 0) if round_x else (0, shift)


def _after_widest_gap(used: Bitmap) -> int:
    columns = np.flatnonzero(used.any(axis=0))
    return int(columns[_gaps_before(columns, used.shape[1]).argmax()]) if len(columns) else 0


def _gaps_before(lines: Coordinates, side: int) -> Coordinates:
    return np.diff(lines, prepend=lines[-1] - side)


def _best_starts(lines: Coordinates, contents: Coordinates, side: int) -> Coordinates:
    """The lines after a widest gap from which the ring of gaps and contents reads first in order."""
    ranks = _ranked(-_gaps_before(lines, side), contents)
    span = 1
    while span < len(lines):  # each pass doubles the stretch of the ring that a rank stands for
        ranks = _ranked(ranks, np.roll(ranks, -span))
        span *= 2
    return lines[np.flatnonzero(ranks == 0)]


def _ranked(first: Coordinates, second: Coordinates) -> Coordinates:
    return np.unique(first * (second.max() + 1) + second, return_inverse=True)[1]
