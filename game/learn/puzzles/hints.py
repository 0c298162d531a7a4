"""A board puzzle's hints. After those from its file comes a last one, worked out from its solution."""

import numpy as np

from ...base.counts import pluralise
from ...base.geometry import Point
from ...world.patterns.snapshot import Snapshot
from ..tries import HintQueue
from .preview import Preview, pad_with_neighbours
from .puzzle import Puzzle, changed_cells, milestones_reached


class PuzzleHints:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._queue = HintQueue(puzzle.hints)
        self._shows_last_hint = False
        self._last_hint = ""
        self._missing_cells: list[Point] = []

    @property
    def has_more(self) -> bool:
        return self._queue.upcoming is not None or (bool(self._last_hint) and not self._shows_last_hint)

    @property
    def texts(self) -> list[str]:
        last = [self._last_hint] if self._shows_last_hint and self._last_hint else []
        return [hint.text for hint in self._queue.shown] + last

    @property
    def revealed_cells(self) -> list[Point]:
        """The cells of the solution to mark on the board."""
        return self._missing_cells if self._shows_last_hint else []

    def give_next(self) -> None:
        if not self._queue.give_next():
            self._shows_last_hint = True

    def update(self, answer: Snapshot, preview: Preview, best_stars: int | None) -> None:
        puzzle = self._puzzle
        self._queue.set_milestones(milestones_reached(best_stars, answer.rule))
        if puzzle.hints and puzzle.solution:
            if puzzle.changes_rule:
                self._last_hint = _describe_first_mistake(puzzle.solution, preview)
            else:
                self._compare_cells(changed_cells(puzzle, puzzle.solution), changed_cells(puzzle, answer))

    def _compare_cells(self, solution: list[Point], own: list[Point]) -> None:
        """The solution's last cell is never revealed, however many the player has found."""
        self._missing_cells = [cell for cell in solution[:-1] if cell not in own]
        if len(solution) > 1:
            size, found = pluralise(len(solution), "square"), len(set(solution) & set(own))
            self._last_hint = f"A three-star answer changes {size}, and you have {found} of them."
            if self._missing_cells:
                self._last_hint += " The stars on the board mark more."


def _describe_first_mistake(solution: Snapshot, preview: Preview) -> str:
    if (wrong := preview.first_wrong) is None:
        return ""
    y, x = np.argwhere(wrong.cells != wrong.expected)[0]
    side = 2 * solution.rule.neighbourhood.reach + 1
    padded = pad_with_neighbours(solution, preview.steps[wrong.step - 1].cells)
    neighbourhood = padded[y : y + side, x : x + side]
    return f"Step {wrong.step} needs a square to do this. {solution.rule.reason(neighbourhood)}"
