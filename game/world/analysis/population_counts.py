"""Counts a run's population, births and deaths, generation by generation."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...base.geometry import Box
from ...base.work import Heartbeat
from ..cells.cell_set import CellSet
from ..engines.factory import make_world, snapshot
from ..engines.world import World, run_to
from ..patterns.snapshot import Snapshot

MAX_ROWS = 20_000  # This does not count the first row. A longer run is sampled.


class GenerationCounts(NamedTuple):
    """Births and deaths are those of the one step that led here, so the start has none."""

    generation: int
    population: int
    births: int | None = None
    deaths: int | None = None


def stride_for(generations: int) -> int:
    return -(-generations // MAX_ROWS)


def count_generations(start: Snapshot, generations: int, heartbeat: Heartbeat) -> Iterator[GenerationCounts]:
    world, stride = make_world(start), stride_for(generations)
    yield GenerationCounts(world.generation, world.population)
    last, after = start.generation + generations, _living(world)
    while world.generation < last:
        goal, before = min(last, world.generation + stride), after
        if goal - 1 > world.generation:
            run_to(world, goal - 1, heartbeat)
            before = _living(world)
        run_to(world, goal, heartbeat)
        after = _living(world)
        survivors = (before & after).population
        births, deaths = after.population - survivors, before.population - survivors
        yield GenerationCounts(goal, world.population, births, deaths)


def counts_csv(counts: Iterable[GenerationCounts]) -> bytes:
    rows = (["" if each is None else str(each) for each in row] for row in counts)
    return "".join(",".join(row) + "\r\n" for row in (GenerationCounts._fields, *rows)).encode()


def _living(world: World) -> CellSet:
    """Return the live cells, without dying cells, marks or a one-dimensional rule's older rows."""
    now = snapshot(world)
    cells, bounds = now.cells, now.cells.bounds
    if now.rule.is_one_dimensional and bounds:
        return cells.inside(Box(bounds.x, now.newest_row, bounds.width, 1)).moved(0, -now.newest_row)
    is_alive = [state.is_alive for state in now.rule.states]
    return cells.occupied if all(is_alive[1:]) else cells.recoded(is_alive)
