"""The goals that a puzzle can set. Each watches a run and says what happened.

To add one, write a subclass of `Goal` and list it in `GOALS`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import islice
from typing import ClassVar, NamedTuple

import numpy as np

from ...base.counts import pluralise
from ...base.geometry import Bitmap

# A run yields each step, from 0 to the goal's last, with the whole grid at that step.
Boards = Iterator[tuple[int, Bitmap]]


class PreviewStyle(Enum):
    """What is shown of the future while the player works. The values are those of `show` in a file."""

    NEXT_STEP = "step"
    SEVERAL_STEPS = "steps"
    PATH = "path"
    NEIGHBOUR_COUNTS = "counts"


class GoalResult(NamedTuple):
    is_met: bool
    step: int  # The score is taken at this step.
    message: str
    summary: str = ""  # This says in a word or two how near a failure came.
    shortfall: int | None = None  # This says the same as a number, where less is nearer.
    known_at_step: int | None = None  # This is set if the result was certain before `step`.


@dataclass(frozen=True)
class Goal(ABC):
    """A test that a run must pass within so many steps."""

    name: ClassVar[str]  # This is the value of `it` in a file.
    has_period: ClassVar[bool] = False
    has_target: ClassVar[bool] = False
    # The target is a picture of the whole board, which must be matched exactly.
    target_is_picture: ClassVar[bool] = False
    # The board stops at the step that was judged, because a later step would contradict the verdict.
    stops_at_verdict: ClassVar[bool] = False
    # A preview of several steps looks no further than this, if it is set.
    max_preview_steps: ClassVar[int | None] = 3

    steps: int
    period: int = 1
    empty_board_revives: bool = False  # Under a rule with B0, an empty board is not the end.

    @abstractmethod
    def check(self, boards: Boards, target: Bitmap) -> GoalResult: ...

    @property
    def default_preview(self) -> PreviewStyle:
        return PreviewStyle.NEXT_STEP

    @property
    def deciding_steps(self) -> int:
        """The number of steps that can affect the result."""
        return self.steps

    def expected_boards(self, run: list[Bitmap], target: Bitmap) -> dict[int, Bitmap]:
        """Return what the board must be, for each step at which the goal says so exactly."""
        return {}

    def early_return(self, run: list[Bitmap]) -> int | None:
        """Return the step at which the start comes back too soon, if it does and the goal forbids that."""
        return None

    def first_loss(self, run: list[Bitmap], target: Bitmap) -> int | None:
        """Return the first step at which the target is damaged, if it is and the goal forbids that."""
        return None

    def _is_dead(self, board: Bitmap) -> bool:
        return not (self.empty_board_revives or board.any())

    def _first_repeat(self, boards: Boards) -> tuple[int, int, Bitmap]:
        """Return the step, period and cells of the first board that is dead or comes back.

        If there is none, return the last board, with a period of 0.
        """
        seen: dict[bytes, int] = {}
        for step, board in boards:
            if self._is_dead(board):
                return step, 1, board
            first = seen.setdefault(np.packbits(board).tobytes(), step)
            if first < step:
                return first, step - first, board
        return step, 0, board


class Dies(Goal):
    """Everything must die."""

    name = "dies"

    def check(self, boards: Boards, target: Bitmap) -> GoalResult:
        step, period, board = self._first_repeat(boards)
        if self._is_dead(board):
            return GoalResult(True, step, f"Everything had died by step {step}.")
        if period:
            message = f"It never dies out: from step {step} it {_describe_period(period)}."
        else:
            message = f"At step {step} it still had {_describe_population(board)}."
        population = int(board.sum())
        return GoalResult(False, step + period, message, f"{population} left", population)


class Settles(Goal):
    """The board must end up repeating with the given period."""

    name = "settles"
    has_period = True

    def check(self, boards: Boards, target: Bitmap) -> GoalResult:
        step, period, board = self._first_repeat(boards)
        if self._is_dead(board):
            return _died_at(step)
        if not period:
            return GoalResult(False, step, f"It had not repeated by step {step}.", "still busy")
        message = f"From step {step} it {_describe_period(period)}."
        return GoalResult(period == self.period, step + period, message, _summarise_period(period))


class Repeats(Goal):
    """The start itself must come back after the given period, and no sooner."""

    name = "repeats"
    has_period = True
    max_preview_steps = None

    def check(self, boards: Boards, target: Bitmap) -> GoalResult:
        _, start = next(boards)
        for step, board in islice(boards, self.period):
            if self._is_dead(board):
                return _died_at(step)
            if np.array_equal(board, start):
                message = f"It {_describe_period(step)}."
                return GoalResult(step == self.period, step, message, _summarise_period(step))
        wrong = int((board != start).sum())
        message = f"At step {step} it differed from the start in {pluralise(wrong, 'square')}."
        return GoalResult(False, step, message, f"{wrong} off", wrong)

    @property
    def default_preview(self) -> PreviewStyle:
        return PreviewStyle.SEVERAL_STEPS if self.period > 1 else PreviewStyle.NEXT_STEP

    @property
    def deciding_steps(self) -> int:
        return self.period

    def expected_boards(self, run: list[Bitmap], target: Bitmap) -> dict[int, Bitmap]:
        return {self.period: run[0]} if run[0].any() else {}

    def early_return(self, run: list[Bitmap]) -> int | None:
        returns = (step for step in range(1, len(run) - 1) if np.array_equal(run[step], run[0]))
        return next(returns, None) if run[0].any() else None


class Lasts(Goal):
    """Any run passes. It is scored at the step where it dies or begins to repeat."""

    name = "lasts"

    def check(self, boards: Boards, target: Bitmap) -> GoalResult:
        step, period, board = self._first_repeat(boards)
        if self._is_dead(board):
            return GoalResult(True, step, f"It died out at step {step}.")
        if not period:
            return GoalResult(True, step, f"It had still not repeated at step {step}.")
        return GoalResult(True, step, f"From step {step} it {_describe_period(period)}.")


class Travels(Goal):
    """The start's shape must come back in a new place."""

    name = "travels"
    max_preview_steps = 4
    default_preview = PreviewStyle.SEVERAL_STEPS

    def check(self, boards: Boards, target: Bitmap) -> GoalResult:
        _, start = next(boards)
        for step, board in _until_repeating(boards):
            if self._is_dead(board):
                return _died_at(step)
            if np.array_equal(board, start):
                return GoalResult(False, step, f"It {_describe_period(step)}, but goes nowhere.", "stays put")
            if np.array_equal(_cropped(board), _cropped(start)):
                return GoalResult(True, step, f"At step {step} it was the same shape in a new place.")
        return GoalResult(False, step, f"Your shape had not come back by step {step}.", "changes")


class Grows(Goal):
    """Something must be alive at the last step, where the run is scored."""

    name = "grows"
    stops_at_verdict = True

    def check(self, boards: Boards, target: Bitmap) -> GoalResult:
        for step, board in boards:
            if self._is_dead(board):
                return _died_at(step)
        return GoalResult(True, step, f"At step {step} it had {_describe_population(board)}.")


class Hits(Goal):
    """Any cell of the target must come to life."""

    name = "hits"
    has_target = stops_at_verdict = True
    default_preview = PreviewStyle.PATH

    def check(self, boards: Boards, target: Bitmap) -> GoalResult:
        reached = np.zeros_like(target)
        for step, board in _until_repeating(boards):
            if (board & target).any():
                return GoalResult(True, step, f"It hit the target at step {step}.")
            reached |= board
            if self._is_dead(board):
                break
        if self._is_dead(board):
            message = f"It died out at step {step}."
        elif step < self.steps:
            message = f"By step {step} it was only repeating itself."
        else:
            message = f"Nothing had reached the target by step {step}."
        if distance := _distance(reached, target):
            message += f" It came within {pluralise(distance, 'square')}."
            return GoalResult(False, step, message, f"{distance} away", distance)
        return GoalResult(False, step, message, "died")


class Keeps(Goal):
    """Every cell of the target must be alive at each multiple of the period."""

    name = "keeps"
    has_period = has_target = stops_at_verdict = True
    default_preview = PreviewStyle.PATH

    def check(self, boards: Boards, target: Bitmap) -> GoalResult:
        for step, board in _until_repeating(boards, self.period):
            if step % self.period == 0 and (missing := int((target > board).sum())):
                message = f"At step {step} it had lost {pluralise(missing, 'outlined square')}."
                return GoalResult(False, step, message, f"lost at {step}", self.steps - step)
        if step < self.steps:
            return GoalResult(True, self.steps, f"By step {step} it was safe for ever.", known_at_step=step)
        return GoalResult(True, step, f"It came safely through {pluralise(step, 'step')}.")

    def first_loss(self, run: list[Bitmap], target: Bitmap) -> int | None:
        return next((step for step in range(0, len(run), self.period) if (target > run[step]).any()), None)


class Becomes(Goal):
    """The board must be exactly the target at the last step."""

    name = "becomes"
    has_target = target_is_picture = stops_at_verdict = True
    default_preview = PreviewStyle.SEVERAL_STEPS
    max_preview_steps = None

    def check(self, boards: Boards, target: Bitmap) -> GoalResult:
        for step, board in boards:
            if self._is_dead(board):
                return _died_at(step)
        counts = {"missing": int((target > board).sum()), "too many": int((board > target).sum())}
        if wrong := sum(counts.values()):
            faults = [f"{pluralise(count, 'square')} {fault}" for fault, count in counts.items() if count]
            message = f"At step {step} it had {' and '.join(faults)}."
            return GoalResult(False, step, message, f"{wrong} off", wrong)
        return GoalResult(True, step, f"At step {step} it matched the picture exactly.")

    def expected_boards(self, run: list[Bitmap], target: Bitmap) -> dict[int, Bitmap]:
        return {self.steps: target} if target.any() else {}


GOALS: dict[str, type[Goal]] = {
    goal.name: goal for goal in (Dies, Settles, Repeats, Lasts, Travels, Grows, Hits, Keeps, Becomes)
}


def _until_repeating(boards: Boards, period: int = 1) -> Boards:
    """Stop after a board comes back at the same phase of the period, since nothing new can follow."""
    seen = set()
    for step, board in boards:
        yield step, board
        if (key := (np.packbits(board).tobytes(), step % period)) in seen:
            return
        seen.add(key)


def _distance(cells: Bitmap, target: Bitmap) -> int:
    """Count the moves of a chess king from the target to the nearest live cell. Return 0 if there is none."""
    moves, near = 0, target != 0
    while cells.any() and not (near & cells).any():
        wider = np.pad(near, 1)
        wider = wider[2:] | wider[1:-1] | wider[:-2]
        moves, near = moves + 1, wider[:, 2:] | wider[:, 1:-1] | wider[:, :-2]
    return moves


def _cropped(board: Bitmap) -> Bitmap:
    ys, xs = np.nonzero(board)
    return board[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1] if len(ys) else board


def _died_at(step: int) -> GoalResult:
    return GoalResult(False, step, f"It died out at step {step}.", f"died at {step}")


def _describe_population(board: Bitmap) -> str:
    return pluralise(int(board.sum()), "live square")


def _describe_period(period: int) -> str:
    return "stands still" if period == 1 else f"repeats every {period} steps"


def _summarise_period(period: int) -> str:
    return "stands still" if period == 1 else f"period {period}"
