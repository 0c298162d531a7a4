"""The board that a forecast puts something down on."""

from __future__ import annotations

from collections.abc import Iterable, Set
from functools import cached_property

from ....base.geometry import Point
from ....base.grid import PLANE, Grid
from ....base.work import Heartbeat
from ...cells.cell_set import CellSet
from ...rules.rule import Rule
from ..clusters import clusters
from ..objects.bodies import wrapped_points
from ..objects.clearance import clear_on_plane, may_reach
from ..objects.cluster_table import INTERACTION_RANGE
from ..objects.orbits import Body, Shape, body_of, box_of
from ..objects.walled import are_always_spared, lasting_between
from ..walls import NO_WALLS, Walls
from .cached_run import CachedRun, Ending, OutgrownError
from .ships import ships_in

FAR_DISTANCE = 500  # Beyond this distance from what is held, bodies that stay away are left out of the run.
_FIRST_SHOT_GENERATIONS = 128  # A board with no ships gets this long to fire one.


class Surroundings:
    """The board without what is held. It caches its runs, so one serves every placement."""

    def __init__(
        self,
        points: Set[Point],
        rule: Rule,
        grid: Grid,
        near: Point,
        heartbeat: Heartbeat,
        walls: Walls = NO_WALLS,
    ) -> None:
        self.rule, self.grid, self.heartbeat, self.walls = rule, grid, heartbeat, walls
        far = {p for p in points if max(abs(p[0] - near[0]), abs(p[1] - near[1])) > FAR_DISTANCE}
        bodies = None
        if far and grid == PLANE:
            bodies = lasting_between(walls, CellSet.from_points(far), rule, grid, heartbeat, thorough=False)
        if bodies:  # A ship that is on its way here must be run.
            here = box_of({near}).grown(FAR_DISTANCE)
            bodies = [body for body in bodies if not may_reach(body, here)]
        self.distant_bodies = bodies or []
        self.points = frozenset(points).difference(*(body.at() for body in self.distant_bodies))

    @cached_property
    def ships(self) -> list[Body]:
        return self.ships_among(self.points)

    @cached_property
    def has_traffic(self) -> bool:
        """Whether the board has ships, or a gun that soon fires one."""
        try:
            return bool(self.ships or self.ships_among(self.alone.at(_FIRST_SHOT_GENERATIONS)))
        except OutgrownError:
            return False

    @cached_property
    def alone(self) -> CachedRun:
        """The run of the board without what is held."""
        return self.run_of(self.points, self.walls)

    @cached_property
    def scenery(self) -> CachedRun:
        """The run of the board without its ships."""
        return self.run_of(self.points, self.walls, without=self.ships)

    def run_of(self, points: Set[Point], walls: Walls = NO_WALLS, without: Iterable[Body] = ()) -> CachedRun:
        for body in without:
            points = points - wrapped_points(body.at(), self.grid)
        return CachedRun(points, self.rule, self.grid, self.heartbeat, walls)

    def ships_among(self, points: Set[Point]) -> list[Body]:
        return ships_in(points, self.rule, self.grid, self.heartbeat)

    def parts(self, points: Set[Point]) -> set[Shape]:
        """Cut the points into clusters that share no neighbour."""
        found = clusters(points, INTERACTION_RANGE, self.grid, self.heartbeat)
        return {frozenset(wrapped_points(part, self.grid)) for part in found}

    def may_disturb(self, run: CachedRun) -> bool:
        """Return whether anything that was left out of the run may enter the area that the run has used."""
        if run.walls != self.walls and not are_always_spared(
            self.distant_bodies, run.walls, self.grid, self.heartbeat
        ):
            return True
        return any(may_reach(body, run.used_area) for body in self.distant_bodies)

    def is_undisturbed(self, run: CachedRun, ending: Ending) -> bool:
        """Return whether what was left out of the run has had no part in it, and never will."""
        if self.may_disturb(run):
            return False
        ships = [body for body in ending.bodies or () if body.orbit.moves]
        later = (body_of(body.at(ending.generation), self.rule) for body in self.distant_bodies if ships)
        return clear_on_plane([*ships, *filter(None, later)], self.heartbeat)
