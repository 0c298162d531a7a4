"""A run's population, births and deaths, generation by generation."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...base.geometry import Box
from ...base.work import Heartbeat
from ..cells.cell_set import CellSet
from ..engines.factory import make_world, snapshot
from ..engines.world import World, run_to
from ..patterns.snapshot import Snapshot

MOST_ROWS = 20_000  # after the first; a longer run is sampled


class GenerationCounts(NamedTuple):
    """Births and deaths are those of the one step that led here, so the start has none."""

    generation: int
    population: int
    births: int | None = None
    deaths: int | None = None


def stride_for(generations: int) -> int:
    return -(-generations // MOST_ROWS)


def count_generations(start: Snapshot, generations: int, pulse: Heartbeat) -> Iterator[GenerationCounts]:
    world, stride = make_world(start), stride_for(generations)
    yield GenerationCounts(world.generation, world.population)
    last, after = start.generation + generations, _living(world)
    while world.generation < last:
        goal, before = min(last, world.generation + stride), after
        if goal - 1 > world.generation:
            run_to(world, goal - 1, pulse)
            before = _living(world)
        run_to(world, goal, pulse)
        after = _living(world)
        kept = (before & after).population
        yield GenerationCounts(goal, world.population, after.population - kept, before.population - kept)


def counts_csv(counts: Iterable[GenerationCounts]) -> bytes:
    rows = [
        GenerationCounts._fields,
        *(["" if each is None else str(each) for each in row] for row in counts),
    ]
    return "".join(",".join(row) + "\r\n" for row in rows).encode()


def _living(world: World) -> CellSet:
    """Dying squares and marks are not, nor are a one-dimensional rule's older rows."""
    now = snapshot(world)
    cells, bounds = now.cells, now.cells.bounds
    if now.rule.is_one_dimensional and bounds:
        return cells.inside(Box(bounds.x, now.newest_row, bounds.width, 1)).moved(0, -now.newest_row)
    is_alive = [state.is_alive for state in now.rule.states]
    return cells.occupied if all(is_alive[1:]) else cells.recoded(is_alive)
