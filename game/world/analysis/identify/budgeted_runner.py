"""Runs worlds on the plane's fast engines, and counts all their work against one budget."""

from ....base.work import Progress
from ...cells.cell_set import CellSet
from ...engines.factory import make_world
from ...engines.world import World, run_to
from ...patterns.snapshot import Snapshot
from ...rules.rule import Rule

# The unit of work is one live cell, stepped by a single generation.
_STEP_OVERHEAD = 8000  # Even the smallest step costs this much.
_BULK_DISCOUNT = 4  # This many generations cost as much as one, if nothing is read between them.
_COMPARISON_STEPS = 20  # Comparing two worlds costs as much as this many steps.
_MAX_CHUNK_GENERATIONS = 4096


class BudgetedRunner:
    def __init__(self, rule: Rule, budget: int, progress: Progress) -> None:
        self.rule, self._budget, self._progress = rule, budget, progress
        self._work = 0

    @property
    def is_spent(self) -> bool:
        return self._work >= self._budget

    @property
    def is_nearly_spent(self) -> bool:
        """Whether only enough is left to examine what has been seen."""
        return self._work >= 0.85 * self._budget

    def heartbeat(self) -> None:
        self._progress(min(1, self._work / self._budget))

    def spend(self, work: int) -> None:
        self._work += work
        self.heartbeat()

    def world(self, cells: CellSet) -> World:
        return make_world(Snapshot(cells, self.rule))

    def step(self, world: World) -> int:
        """Step one generation, and return the new population."""
        run_to(world, world.generation + 1, self.heartbeat)
        population = world.population
        self._work += population + _STEP_OVERHEAD
        return population

    def run(self, world: World, generation: int) -> None:
        while (chunk := min(generation - world.generation, _MAX_CHUNK_GENERATIONS)) > 0:
            run_to(world, world.generation + chunk, self.heartbeat)
            self._work += (world.population + _STEP_OVERHEAD) * chunk // _BULK_DISCOUNT

    def cells_at(self, world: World, generation: int) -> CellSet:
        self.run(world, generation)
        self._work += (world.population + _STEP_OVERHEAD) * _COMPARISON_STEPS
        return world.cells()

    def after(self, cells: CellSet, generations: int) -> CellSet:
        return self.cells_at(self.world(cells), generations)
