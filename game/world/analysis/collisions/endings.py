"""Proves that worlds have settled, and counts their objects, many worlds at a time.

The worlds lie in a row on one plane, as a soup search's do. World n is moved n * SOUP_SPACING to the right.
"""

from __future__ import annotations

from collections.abc import Iterator

from ....base.geometry import Coordinates
from ....base.grid import PLANE, Edge
from ....base.work import Heartbeat
from ...cells.blocks import Blocks
from ...cells.cell_set import CellSet
from ..clusters import clusters
from ..objects.bodies import lasting_bodies, wrapped_points
from ..objects.clearance import clear_on_plane, clear_on_torus
from ..objects.orbits import Body, Orbit
from ..objects.tally import ObjectCounter
from ..search.lone_ships import SOUP_SPACING, soup_of_blocks
from ..search.simple_ash import simple_ash
from ..walls import Walls
from .results import Objects, Source


class Endings:
    """Judges worlds that have a source's rule, grid and walls."""

    def __init__(self, source: Source, heartbeat: Heartbeat) -> None:
        self._rule, self._grid, self._heartbeat = source.rule, source.grid, heartbeat
        beside = ((x - i, y - j) for x, y in source.walls for i, j in source.rule.neighbourhood.offsets)
        self._walls = Walls(source.walls, frozenset(wrapped_points(beside, source.grid)))
        parts = clusters(source.walls, 1, PLANE, heartbeat)
        self._wall_bodies = [Body(Orbit((frozenset(part),), 0, 0), 0, 0) for part in parts]
        self._counter = ObjectCounter(source.rule, heartbeat)

    def bodies_of(self, cells: CellSet, thorough: bool = False) -> list[Body] | None:
        """Return one world as bodies that never meet each other or a wall, or None unless that is proved."""
        bodies = lasting_bodies(cells, self._rule, self._grid, self._heartbeat, thorough)
        return bodies if bodies is not None and self._miss_walls(bodies) else None

    def bodies_in(self, now: Blocks, following: Blocks, worlds: Coordinates) -> Iterator[list[Body] | None]:
        """Yield the bodies of each of these worlds, or None if it may go on. It takes two generations."""
        simple, owners = simple_ash(now, following, self._rule), soup_of_blocks(now)
        for world in worlds.tolist():
            self._heartbeat()
            bodies = simple.get(world)
            if bodies is None or not self._miss_edge(bodies):
                yield self.bodies_of(CellSet(now.chosen(owners == world)).moved(-world * SOUP_SPACING, 0))
            else:
                yield bodies if self._miss_walls(bodies) else None

    def objects_of(self, bodies: list[Body]) -> Objects:
        return tuple(sorted(self._counter.count(bodies).items(), key=lambda each: (-each[1], each[0])))

    def _miss_edge(self, bodies: list[Body]) -> bool:
        if not self._grid.box:
            return True
        inner = self._grid.box.grown(-1)
        return all(not orbit.moves and inner.covers(orbit.box.moved(x, y)) for orbit, x, y in bodies)

    def _miss_walls(self, bodies: list[Body]) -> bool:
        if not self._walls:
            return True
        for body in bodies:
            if not body.orbit.moves:
                phases = [wrapped_points(body.at(time), self._grid) for time in range(body.orbit.period + 1)]
                if any(map(self._walls.change_step, phases, phases[1:])):
                    return False
        others = [*(body for body in bodies if body.orbit.moves), *self._wall_bodies]
        if self._grid.edge is Edge.WRAPS:
            return clear_on_torus(others, self._grid, self._heartbeat)
        return clear_on_plane(others, self._heartbeat)
