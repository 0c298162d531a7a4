"""Splits a pattern into its separate pieces, and finds the copies of a shape in it."""

from collections.abc import Iterator

import numpy as np

from ...base.errors import LifeglowError
from ...base.geometry import Point
from ...base.grid import Grid
from ..cells.cell_set import CellSet
from ..patterns.snapshot import Snapshot, history_base_rule, live_cells
from ..rules.neighbourhood import HEXAGONAL, MOORE
from .clusters import offsets_within

MAX_LISTED_CELLS = 5_000_000


def without_dead_marks(world: Snapshot) -> CellSet:
    """Return the cells with their states. Under a History or Super rule, only the live ones count."""
    return world.cells & live_cells(world.cells, world.rule) if history_base_rule(world.rule) else world.cells


def states_by_point(cells: CellSet) -> dict[Point, int]:
    if cells.population > MAX_LISTED_CELLS:
        raise LifeglowError(
            f"The pattern has {cells.population:,} squares, and at most {MAX_LISTED_CELLS:,} can be listed."
        )
    xs, ys, states = (each.tolist() for each in cells.coordinates())
    return dict(zip(zip(xs, ys, strict=True), states, strict=True))


def pieces(cells: CellSet, grid: Grid, reach: int) -> Iterator[CellSet]:
    """Yield the groups of cells chained by steps within `reach`, in reading order of their first cells."""
    remaining, offsets, is_joined = states_by_point(cells), offsets_within(reach), grid.is_joined
    for first in sorted(remaining, key=_reading_order):
        if first not in remaining:
            continue
        found = [(*first, remaining.pop(first))]
        for x, y, _ in found:
            for dx, dy in offsets:
                near = grid.wrapped((x + dx, y + dy)) if is_joined else (x + dx, y + dy)
                if near in remaining:
                    found.append((*near, remaining.pop(near)))
        xs, ys, states = np.array(found, np.int64).T
        yield CellSet.from_coordinates(xs, ys, states.astype(np.uint8))


def offsets_of(shape: CellSet, world: Snapshot) -> list[Point]:
    """Return each move that lays the shape on cells in the same states, with none other touching them."""
    states, wanted = states_by_point(world.cells), states_by_point(shape)
    wrapped = world.grid.wrapped
    covered = set(map(wrapped, wanted))
    if len(covered) < len(wanted):
        return []  # The shape overlaps itself round the grid.
    first_x, first_y = min(wanted, key=_reading_order)
    touching = (HEXAGONAL if world.rule.neighbourhood.is_hexagonal else MOORE).offsets
    halo = {(x + dx, y + dy) for x, y in wanted for dx, dy in touching}
    wanted |= {point: 0 for point in halo if wrapped(point) not in covered}
    # Empty and filled cells alternate in this order, so a wrong place fails early.
    checks = [(*point, wanted[point]) for point in sorted(wanted, key=_reading_order)]
    moves = ((x - first_x, y - first_y) for x, y in states)
    found = (
        (dx, dy)
        for dx, dy in moves
        if all(states.get(wrapped((x + dx, y + dy)), 0) == state for x, y, state in checks)
    )
    return sorted(found, key=_reading_order)


def _reading_order(point: Point) -> Point:
    return point[1], point[0]
