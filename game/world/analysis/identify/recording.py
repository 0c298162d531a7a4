"""A long run that can be looked back on."""

from math import nan

from ....base.geometry import Box
from ...cells.cell_set import CellSet
from .clues import WINDOW
from .trial import TrialRuns

_BURST = 32  # generations in each window that are counted when not all are
_MOST_MARKS = 128


class Recording:
    def __init__(self, start: CellSet, trial: TrialRuns) -> None:
        self._trial, self._world = trial, trial.world(start)
        self.populations: list[float] = [start.population]  # nan where none was counted
        self._marks, self._spacing = {0: start}, WINDOW

    @property
    def age(self) -> int:
        return len(self.populations) - 1

    @property
    def boxes(self) -> list[Box | None]:
        """These are the bounding boxes at evenly spaced generations."""
        return [cells.bounds for cells in self._marks.values()]

    def run_window(self, counts_all: bool) -> None:
        """Reading the population costs more than stepping does, and a burst in each window shows any lag."""
        if not counts_all:
            self._trial.run(self._world, self.age + WINDOW - _BURST - 1)
            self.populations += [nan] * (self._world.generation - self.age)
        self.populations += [self._trial.step(self._world) for _ in range(WINDOW - self.age % WINDOW)]
        if not self.age % self._spacing:
            self._marks[self.age] = self._world.cells()
        if len(self._marks) > _MOST_MARKS:
            self._spacing *= 2
            self._marks = {at: cells for at, cells in self._marks.items() if not at % self._spacing}

    def at(self, generation: int) -> CellSet:
        if generation == self.age:
            return self._world.cells()
        mark = generation - generation % self._spacing
        return self._trial.after(self._marks[mark], generation - mark)
