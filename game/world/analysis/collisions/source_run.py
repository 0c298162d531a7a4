"""Runs the world that the finder searches, without any piece."""

from collections.abc import Callable, Iterator

from ....base.errors import LifeglowError
from ....base.grid import PLANE
from ....base.work import Heartbeat
from ...cells.cell_set import CellSet
from ...engines.factory import make_world
from ...engines.tiles.store import SIDE
from ...patterns.snapshot import live_cells
from ..objects.orbits import Body, BodyGroup, box_of
from ..search.batch import ASH_PERIOD
from .endings import Endings
from .placing_runs import far_edge_of, with_walls
from .results import Source, Update

_MAX_SPAN = 20_000
_MAX_SETTLING_GENERATIONS = 1500
_MAX_SETTLING_WORK = 3_000_000  # This is the population, summed over the generations.


class History:
    """The source's own generations."""

    def __init__(self, source: Source, heartbeat: Heartbeat) -> None:
        cells, self._heartbeat = CellSet.from_points(source.points), heartbeat
        self._world = make_world(with_walls(source, cells, CellSet.from_points(source.walls)))
        self._frames = [cells]

    def at(self, generation: int) -> CellSet:
        while generation >= len(self._frames):
            self._heartbeat()
            self._world.step(1)
            self._frames.append(live_cells(self._world.cells(), self._world.rule))
        return self._frames[generation]


def search_centred(source: Source, search: Callable[[Source], Iterator[Update]]) -> Iterator[Update]:
    """Run a search on the source moved near (0, 0), and move its results back."""
    box = box_of(source.points | source.walls)
    if max(box.size) > _MAX_SPAN:
        raise LifeglowError(f"The finder is for worlds of up to {_MAX_SPAN:,} squares across.")
    # On the plane the search is moved to the middle of a tile, where it wakes the fewest.
    dx, dy = (0, 0) if source.grid.box else (SIDE // 2 - box.centre[0], SIDE // 2 - box.centre[1])
    points, walls = (frozenset((x + dx, y + dy) for x, y in each) for each in (source.points, source.walls))
    for update in search(source._replace(points=points, walls=walls)):
        found = (
            each._replace(cells=frozenset((x - dx, y - dy) for x, y in each.cells)) for each in update.found
        )
        yield update._replace(found=tuple(found))


def ending_of(source: Source, history: History, heartbeat: Heartbeat) -> tuple[int, list[Body]] | None:
    """Return the generation from which the source only repeats and its bodies, if that is proved in time."""
    # On a large grid the ships that leave are not followed to the edge.
    endings = Endings(source._replace(grid=PLANE) if far_edge_of(source.grid) else source, heartbeat)
    generation = work = 0
    while generation <= _MAX_SETTLING_GENERATIONS and work <= _MAX_SETTLING_WORK:
        cells = history.at(generation)
        if (bodies := endings.bodies_of(cells, thorough=True)) is not None:
            group, settled = BodyGroup(bodies, source.grid), generation
            while settled and group.at(settled - 1 - generation) == history.at(settled - 1):
                heartbeat()
                settled -= 1
            return settled, bodies
        leg = max(ASH_PERIOD, generation // 4)
        generation, work = generation + leg, work + leg * cells.population
    return None
