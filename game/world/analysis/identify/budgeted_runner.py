"""Runs on the plane's quick engines, paid for from one budget of work."""

from ....base.work import Progress
from ...cells.cell_set import CellSet
from ...engines.factory import make_world
from ...engines.world import World, run_to
from ...patterns.snapshot import Snapshot
from ...rules.rule import Rule

# Work is counted in live squares stepped one generation at a time.
_OVERHEAD = 8000  # what even the smallest step costs
_BULK = 4  # generations that cost as much as one, when nothing is read between them
_READING = 20  # steps that cost as much as comparing two worlds
_LONGEST_LEAP = 4096


class BudgetedRunner:
    def __init__(self, rule: Rule, budget: int, progress: Progress) -> None:
        self.rule, self._budget, self._progress = rule, budget, progress
        self._work = 0

    @property
    def spent(self) -> bool:
        return self._work >= self._budget

    @property
    def is_nearly_spent(self) -> bool:
        """There is enough left to weigh what has been seen."""
        return self._work >= 0.85 * self._budget

    def check_in(self) -> None:
        self._progress(min(1, self._work / self._budget))

    def spend(self, work: int) -> None:
        self._work += work
        self.check_in()

    def world(self, cells: CellSet) -> World:
        return make_world(Snapshot(cells, self.rule))

    def step(self, world: World) -> int:
        """One generation on, and the population then."""
        run_to(world, world.generation + 1, self.check_in)
        population = world.population
        self._work += population + _OVERHEAD
        return population

    def run(self, world: World, generation: int) -> None:
        while (leap := min(generation - world.generation, _LONGEST_LEAP)) > 0:
            run_to(world, world.generation + leap, self.check_in)
            self._work += (world.population + _OVERHEAD) * leap // _BULK

    def cells_at(self, world: World, generation: int) -> CellSet:
        self.run(world, generation)
        self._work += (world.population + _OVERHEAD) * _READING
        return world.cells()

    def after(self, cells: CellSet, generations: int) -> CellSet:
        return self.cells_at(self.world(cells), generations)
