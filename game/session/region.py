"""What is selected: all that is in a rectangle, or just one object's cells."""

from __future__ import annotations

from typing import NamedTuple

from ..base.geometry import Box, Point
from ..base.grid import Edge, Grid
from ..world.cells.cell_set import NO_CELLS, CellSet
from ..world.engines.border import read_through
from ..world.patterns.placing import folded_onto
from ..world.patterns.snapshot import Snapshot

_MOST_SEARCHED = 100_000  # cells near a click from afar


class Region(NamedTuple):
    """One with cells of its `own` is true only of the world that it was made for.

    Its frame and its cells run on past a joined edge, so that they stay in one piece.
    """

    frame: Box
    own: CellSet | None = None
    beneath: CellSet = NO_CELLS  # what they were put on top of, which comes back when they move on

    @classmethod
    def laid(cls, frame: Box, cells: CellSet, rest: CellSet, grid: Grid) -> Region:
        """Of cells that have just been put among the rest."""
        if grid.edge in (Edge.WRAPS, Edge.TUBE):
            (x, y), (home_x, home_y) = frame.centre, grid.wrapped(frame.centre)
            frame, cells = frame.moved(home_x - x, home_y - y), cells.moved(home_x - x, home_y - y)
        elif not grid.is_joined or not grid.clip(frame):
            cells = folded_onto(grid, cells)
            frame = grid.clip(frame) or cells.bounds or frame
        return cls(frame, cells, rest & folded_onto(grid, cells))

    @classmethod
    def of_object(cls, world: Snapshot, point: Point, reach: int = 0) -> Region | None:
        """The object at the point, or else the nearest within reach."""
        from ..world.analysis.identify.pointing import object_at

        near = world.cells.inside(Box(*point, 1, 1).grown(reach)).moved(-point[0], -point[1])
        if 0 < near.population <= _MOST_SEARCHED:
            dx, dy = min(near.points(), key=lambda step: (step[0] ** 2 + step[1] ** 2, step))
            point = point[0] + dx, point[1] + dy
        found = object_at(world, point) if world.grid.contains(point) else None
        if found is None or (box := found.bounds) is None:
            return None
        states = CellSet.from_states(read_through(world.cells.read, world.grid, box)).moved(box.x, box.y)
        return cls.laid(box, states & found, NO_CELLS, world.grid)

    def taken_from(self, world: Snapshot) -> CellSet:
        return world.cells.inside(self.frame) if self.own is None else self.own

    def rest_of(self, world: Snapshot) -> CellSet:
        if self.own is None:
            return world.cells.without(self.frame)
        return (world.cells - folded_onto(world.grid, self.own)) | self.beneath
