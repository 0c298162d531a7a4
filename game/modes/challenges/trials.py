"""The goals that challenges share. Each watches a run and says what happened."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...base.counts import counted
from ...base.geometry import Bitmap

Boards = Iterator[tuple[int, Bitmap]]  # each step from 0 to the trial's last, with the whole grid


@dataclass(frozen=True)
class Trial:
    kind: str  # a key of KINDS
    steps: int
    period: int = 1
    revives: bool = False  # the rule has B0, so an empty board is not the end

    def is_dead(self, board: Bitmap) -> bool:
        return not (self.revives or board.any())


class Outcome(NamedTuple):
    met: bool
    step: int  # when that was decided
    words: str


def _dies(trial: Trial, boards: Boards, target: Bitmap) -> Outcome:
    step, period, board = _first_repeat(trial, boards)
    if trial.is_dead(board):
        return Outcome(True, step, f"Everything had died by step {step}.")
    if period:
        return Outcome(False, step + period, f"It never dies out: {_settled(step, period)}.")
    return Outcome(False, step, f"At step {step} it still had {_alive(board)}.")


def _settles(trial: Trial, boards: Boards, target: Bitmap) -> Outcome:
    step, period, board = _first_repeat(trial, boards)
    if trial.is_dead(board):
        return _died(step)
    if not period:
        return Outcome(False, step, f"It had not repeated by step {step}.")
    return Outcome(period == trial.period, step + period, f"{_settled(step, period).capitalize()}.")


def _repeats(trial: Trial, boards: Boards, target: Bitmap) -> Outcome:
    step, period, board = _first_repeat(trial, boards)
    if trial.is_dead(board):
        return _died(step)
    if step:
        return Outcome(
            False, step + period, f"Your shape changed, and had not come back by step {step + period}."
        )
    return Outcome(period == trial.period, period, f"It {_rhythm(period)}.")


def _lasts(trial: Trial, boards: Boards, target: Bitmap) -> Outcome:
    step, period, board = _first_repeat(trial, boards)
    if trial.is_dead(board):
        return Outcome(True, step, f"It died out at step {step}.")
    if not period:
        return Outcome(True, step, f"It had still not repeated at step {step}.")
    return Outcome(True, step, f"{_settled(step, period).capitalize()}.")


def _travels(trial: Trial, boards: Boards, target: Bitmap) -> Outcome:
    _, first = next(boards)
    for step, board in boards:
        if trial.is_dead(board):
            return _died(step)
        if np.array_equal(board, first):
            return Outcome(False, step, f"It {_rhythm(step)}, but goes nowhere.")
        if np.array_equal(_shape(board), _shape(first)):
            return Outcome(True, step, f"At step {step} it was the same shape in a new place.")
    return Outcome(False, trial.steps, f"Your shape had not come back by step {trial.steps}.")


def _grows(trial: Trial, boards: Boards, target: Bitmap) -> Outcome:
    for step, board in boards:
        if trial.is_dead(board):
            return _died(step)
    return Outcome(True, step, f"At step {step} it had {_alive(board)}.")


def _hits(trial: Trial, boards: Boards, target: Bitmap) -> Outcome:
    for step, board in boards:
        if (board & target).any():
            return Outcome(True, step, f"It hit the target at step {step}.")
        if trial.is_dead(board):
            return _died(step)
    return Outcome(False, trial.steps, f"Nothing had reached the target by step {trial.steps}.")


def _keeps(trial: Trial, boards: Boards, target: Bitmap) -> Outcome:
    for step, board in boards:
        if step % trial.period == 0 and (missing := int((target > board).sum())):
            return Outcome(False, step, f"At step {step} it had lost {counted(missing, 'outlined square')}.")
    return Outcome(True, trial.steps, f"It came safely through {counted(trial.steps, 'step')}.")


def _becomes(trial: Trial, boards: Boards, target: Bitmap) -> Outcome:
    for step, board in boards:
        if trial.is_dead(board):
            return _died(step)
    missing, extra = int((target > board).sum()), int((board > target).sum())
    if missing or extra:
        faults = [f"{counted(missing, 'square')} missing"] * bool(missing)
        faults += [f"{counted(extra, 'square')} too many"] * bool(extra)
        return Outcome(False, step, f"At step {step} it had {' and '.join(faults)}.")
    return Outcome(True, step, f"At step {step} it matched the picture exactly.")


KINDS: dict[str, Callable[[Trial, Boards, Bitmap], Outcome]] = {
    "dies": _dies,
    "settles": _settles,
    "repeats": _repeats,
    "lasts": _lasts,
    "travels": _travels,
    "grows": _grows,
    "hits": _hits,
    "keeps": _keeps,
    "becomes": _becomes,
}
KINDS_WITH_TARGET = ("hits", "keeps", "becomes")
KINDS_OF_ONE_MOMENT = (*KINDS_WITH_TARGET, "grows")  # a later step would belie the verdict
KINDS_WITH_PERIOD = ("settles", "repeats", "keeps")


def _first_repeat(trial: Trial, boards: Boards) -> tuple[int, int, Bitmap]:
    """The first step whose board is dead or comes back, its period and that board; or the last, with 0."""
    seen: dict[bytes, int] = {}
    for step, board in boards:
        if trial.is_dead(board):
            return step, 1, board
        first = seen.setdefault(np.packbits(board).tobytes(), step)
        if first < step:
            return first, step - first, board
    return step, 0, board


def _shape(board: Bitmap) -> Bitmap:
    ys, xs = np.nonzero(board)
    return board[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1] if len(ys) else board


def _died(step: int) -> Outcome:
    return Outcome(False, step, f"It died out at step {step}.")


def _alive(board: Bitmap) -> str:
    return counted(int(board.sum()), "live square")


def _rhythm(period: int) -> str:
    return "stands still" if period == 1 else f"repeats every {period} steps"


def _settled(step: int, period: int) -> str:
    return f"from step {step} it {_rhythm(period)}"
