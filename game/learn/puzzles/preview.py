"""Works out what a puzzle shows of the next steps while the player edits an answer."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...base.geometry import Bitmap, Box
from ...world.cells.cell_set import NO_CELLS
from ...world.engines.border import halo_indices
from ...world.engines.factory import make_world
from ...world.patterns.snapshot import Snapshot
from .goals import PreviewStyle
from .judging import run_boards
from .puzzle import Puzzle

THUMBNAIL_COUNT = 3
_MAX_STEPS = 300
_MAX_CELL_UPDATES = 600_000  # This limits cells times steps, so that an edit never has to wait.


class PreviewStep(NamedTuple):
    """The whole grid at one step of the run."""

    step: int
    cells: Bitmap
    expected: Bitmap | None = None
    is_early_return: bool = False  # The start has come back too soon.

    @property
    def is_wrong(self) -> bool:
        return self.expected is not None and not np.array_equal(self.cells, self.expected)


class Preview(NamedTuple):
    steps: tuple[PreviewStep, ...]  # These begin at step 0.
    path: Bitmap | None = None  # This marks every cell that is ever alive.
    first_loss: int | None = None  # The path damages a target that must be kept, by this step.

    @property
    def first_wrong(self) -> PreviewStep | None:
        return next((each for each in self.steps[1:] if each.is_wrong), None)

    @property
    def thumbnails(self) -> tuple[PreviewStep, ...]:
        """The few steps that lead up to the first wrong one, or else to the last."""
        last = max(THUMBNAIL_COUNT, self.first_wrong.step if self.first_wrong else len(self.steps) - 1)
        return self.steps[last + 1 - THUMBNAIL_COUNT : last + 1]


def make_preview(puzzle: Puzzle, answer: Snapshot) -> Preview:
    goal, style, box, step_count = puzzle.goal, puzzle.preview_style, puzzle.board, _step_count(puzzle)
    run = _run(answer, box, step_count)
    target = (puzzle.target or NO_CELLS).read(box)
    if style is PreviewStyle.PATH:
        return Preview((), np.bitwise_or.reduce(run), goal.first_loss(run, target))
    if style is PreviewStyle.NEIGHBOUR_COUNTS and puzzle.solution:
        expected = dict(enumerate(_run(puzzle.solution, box, step_count)))
    else:
        expected = goal.expected_boards(run, target)
    steps = [PreviewStep(step, cells, expected.get(step)) for step, cells in enumerate(run)]
    if not steps[-1].is_wrong and (early := goal.early_return(run)):
        steps[-1] = steps[-1]._replace(expected=None)  # It looks right, but must not get a tick.
        steps[early] = steps[early]._replace(is_early_return=True)
    return Preview(tuple(steps))


def pad_with_neighbours(world: Snapshot, cells: Bitmap) -> Bitmap:
    """Pad the grid's cells with the neighbours that they have beyond its edge."""
    reach = world.rule.neighbourhood.reach
    padded, (halo, sources) = np.pad(cells, reach), halo_indices(world.grid, reach)
    padded.flat[halo] = padded.flat[sources]
    return padded


def neighbour_counts(world: Snapshot, cells: Bitmap) -> Bitmap:
    neighbourhood, (height, width) = world.rule.neighbourhood, cells.shape
    padded = pad_with_neighbours(world, cells)
    counts = np.zeros_like(cells)
    for x, y in ((neighbourhood.reach + dx, neighbourhood.reach + dy) for dx, dy in neighbourhood.offsets):
        counts += padded[y : y + height, x : x + width]
    return counts


def _step_count(puzzle: Puzzle) -> int:
    goal, style = puzzle.goal, puzzle.preview_style
    if style is PreviewStyle.NEXT_STEP:
        return 1
    count = min(goal.deciding_steps, _MAX_STEPS, _MAX_CELL_UPDATES // puzzle.board.area)
    if style is PreviewStyle.SEVERAL_STEPS and goal.max_preview_steps:
        count = min(count, goal.max_preview_steps)
    return max(1, count)


def _run(start: Snapshot, box: Box, steps: int) -> list[Bitmap]:
    return [board for _, board in run_boards(make_world(replace(start, generation=0)), box, steps)]
