"""Runs a world until it settles, and counts what is left. Under a History rule, only live cells count."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...base.geometry import Point
from ...base.grid import PLANE
from ...base.work import Heartbeat, Progress, ignore_progress
from ..engines.factory import make_world, snapshot
from ..engines.world import run_to
from ..patterns.snapshot import Snapshot, live_cells, live_rule
from ..rules.abilities import raise_if_refused, why_not_census
from .objects.bodies import MAX_MACHINE_CELLS, lasting_bodies
from .objects.orbits import body_of
from .objects.tally import MAX_CENSUS_CELLS, Tally, check_size, objects_now, spared_bodies, tallies
from .objects.walled import among_ships, borne_out
from .settling import SettlingRun
from .walls import Walls

# A census stops at whichever limit comes first, or when the population passes half of MAX_CENSUS_CELLS.
MAX_GENERATIONS = 100_000
MAX_WORK = 60_000_000  # This is the population, summed over the generations.


@dataclass(frozen=True)
class Census:
    """The objects in a world. If it has not settled, they are those that would repeat on their own."""

    generation: int
    population: int
    settled: bool
    objects: list[Tally]

    @property
    def unlisted(self) -> int:
        """The number of live cells in no object: they still change, or depend on a wall or on the wrap."""
        return self.population - sum(tally.cells.population for tally in self.objects)


def take_census(start: Snapshot, progress: Progress = ignore_progress) -> Census:
    raise_if_refused(why_not_census(live_rule(start.rule), start.grid))
    start = start.unmarked()
    check_size(start.live().cells)
    settling, share = SettlingRun(start), 0.0

    def report(done: float) -> None:
        nonlocal share
        progress(share := done)

    def heartbeat(_: float = 0) -> None:
        progress(share)

    settled = settling.run_within(MAX_GENERATIONS, MAX_WORK, report, MAX_CENSUS_CELLS // 2)
    began_settled = settled and settled.generation == start.generation
    if began_settled and not start.has_walls and (known := _from_proof(settling, start, heartbeat)):
        return known
    if settled:
        world = make_world(start)
        run_to(world, settled.generation, heartbeat)
        reached = snapshot(world)
        if reached.has_walls:
            objects = _between_walls(settling, reached, settled.period, heartbeat)
            return Census(reached.generation, reached.live().population, True, objects)
    else:
        reached = settling.latest_with_at_most(MAX_CENSUS_CELLS)
    objects = objects_now(reached, heartbeat)
    census = Census(reached.generation, reached.live().population, settled is not None, objects)
    if settled and census.unlisted and start.grid == PLANE:
        traced = _traced_back(settling.latest, reached.generation, heartbeat)
        return replace(census, objects=traced or objects)
    return census


def _from_proof(settling: SettlingRun, start: Snapshot, heartbeat: Heartbeat) -> Census | None:
    """Reuse the bodies that proved the world settled, unless it is small enough to be one machine."""
    if not settling.bodies or start.population <= MAX_MACHINE_CELLS:
        return None
    if settling.latest.generation != start.generation:
        return None
    objects = tallies(settling.bodies, start.rule, start.grid, heartbeat)
    return Census(start.generation, start.population, True, objects)


def _between_walls(
    settling: SettlingRun, reached: Snapshot, period: int, heartbeat: Heartbeat
) -> list[Tally]:
    """Count the objects of a settled world with walls. What leans on a wall is left out, with its parts."""
    later, walls, grid = settling.latest.live(), Walls.of(reached), reached.grid
    steps, bodies = reached.generation - later.generation, settling.bodies
    earlier = (body_of(body.at(steps), later.rule) for body in spared_bodies(later, walls, heartbeat))
    period = max((body.orbit.period for body in bodies), default=1) if bodies is not None else period

    def cycle() -> Iterator[set[Point]]:
        world = make_world(reached)
        for _ in range(period + 1):
            heartbeat()
            yield live_cells(world.cells(), world.rule).points()
            world.step()

    lasting = borne_out(filter(None, earlier), cycle(), grid, among_ships(bodies, steps, grid))
    return tallies(lasting, later.rule, grid, heartbeat)


def _traced_back(later: Snapshot, generation: int, heartbeat: Heartbeat) -> list[Tally]:
    """Count the objects later, and run each back. A ship can start too near another object to tell apart."""
    rule, bodies = later.rule, lasting_bodies(later.cells, later.rule, PLANE, heartbeat) or []
    earlier = (body_of(body.at(generation - later.generation), rule) for body in bodies)
    return tallies([body for body in earlier if body], rule, PLANE, heartbeat)


def census_now(world: Snapshot, progress: Progress = ignore_progress) -> Census:
    """Count the objects of a world as it stands, without waiting for it to settle."""
    return Census(world.generation, world.live().population, False, objects_now(world, progress))
