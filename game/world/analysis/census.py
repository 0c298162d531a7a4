"""Runs a world until it settles, and counts what is left."""

from dataclasses import dataclass, replace

from ...base.grid import PLANE
from ...base.work import Heartbeat, Progress, ignore_progress
from ..engines.factory import make_world, snapshot
from ..engines.world import run_to
from ..patterns.snapshot import Snapshot
from ..rules.abilities import raise_if_refused, why_not_census
from .objects.bodies import LARGEST_MACHINE, lasting_bodies
from .objects.orbits import body_of
from .objects.tally import MAX_CENSUS_CELLS, Tally, check_size, objects_now, tallies
from .settling import SettlingRun

# The budget: a census stops at whichever comes first, or when the population passes half of MOST_CELLS.
MOST_GENERATIONS = 100_000
MOST_WORK = 60_000_000  # live squares, summed over the generations


@dataclass(frozen=True)
class Census:
    """Where the world has not settled, the objects are those that would repeat on their own."""

    generation: int
    population: int
    settled: bool
    objects: list[Tally]

    @property
    def unlisted(self) -> int:
        """Live squares in no object: still changing, or held up by a wall or by the wrap."""
        return self.population - sum(tally.cells.population for tally in self.objects)


def take_census(start: Snapshot, progress: Progress = ignore_progress) -> Census:
    raise_if_refused(why_not_census(start.rule, start.grid))
    check_size(start.cells)
    settling, share = SettlingRun(start), 0.0

    def report(done: float) -> None:
        nonlocal share
        progress(share := done)

    def pulse(_: float = 0) -> None:
        progress(share)

    settled = settling.run_within(MOST_GENERATIONS, MOST_WORK, report, MAX_CENSUS_CELLS // 2)
    if settled and settled.generation == start.generation and (known := _from_proof(settling, start, pulse)):
        return known
    if settled:
        world = make_world(start)
        run_to(world, settled.generation, pulse)
        reached = snapshot(world)
    else:
        reached = settling.latest_with_at_most(MAX_CENSUS_CELLS)
    census = Census(reached.generation, reached.population, settled is not None, objects_now(reached, pulse))
    if settled and census.unlisted and start.grid == PLANE:
        return replace(
            census, objects=_traced_back(settling.latest, reached.generation, pulse) or census.objects
        )
    return census


def _from_proof(settling: SettlingRun, start: Snapshot, pulse: Heartbeat) -> Census | None:
    """Ash need not be cut into bodies twice. A small world may have been proved as one machine instead."""
    if not settling.bodies or start.population <= LARGEST_MACHINE:
        return None
    if settling.latest.generation != start.generation:
        return None
    objects = tallies(settling.bodies, start.rule, start.grid, pulse)
    return Census(start.generation, start.population, True, objects)


def _traced_back(later: Snapshot, generation: int, pulse: Heartbeat) -> list[Tally]:
    """A ship can set off from so close beside another object that the two are told apart only later."""
    rule, bodies = later.rule, lasting_bodies(later.cells, later.rule, PLANE, pulse) or []
    earlier = (body_of(body.at(generation - later.generation), rule) for body in bodies)
    return tallies([body for body in earlier if body], rule, PLANE, pulse)


def census_now(world: Snapshot, progress: Progress = ignore_progress) -> Census:
    """Of a world that has yet to settle, as it stands."""
    return Census(world.generation, world.population, False, objects_now(world, progress))
