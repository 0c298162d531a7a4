"""The goals that challenges share. Each watches a run and says what happened."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...base.counts import pluralise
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
    step: int  # the one that is scored
    words: str
    gap: str = ""  # how near a failure came, in a word or two
    miss: int | None = None  # the same as a number, where less is nearer
    known_at: int | None = None  # if that is before `step`


def _dies(trial: Trial, boards: Boards, target: Bitmap) -> Outcome:
    step, period, board = _first_repeat(trial, boards)
    if trial.is_dead(board):
        return Outcome(True, step, f"Everything had died by step {step}.")
    left = int(board.sum())
    words = (
        f"It never dies out: {_settled(step, period)}."
        if period
        else f"At step {step} it still had {_alive(board)}."
    )
    return Outcome(False, step + period, words, f"{left} left", left)


def _settles(trial: Trial, boards: Boards, target: Bitmap) -> Outcome:
    step, period, board = _first_repeat(trial, boards)
    if trial.is_dead(board):
        return _died(step)
    if not period:
        return Outcome(False, step, f"It had not repeated by step {step}.", "still busy")
    words = f"{_settled(step, period).capitalize()}."
    return Outcome(period == trial.period, step + period, words, _beat(period))


def _repeats(trial: Trial, boards: Boards, target: Bitmap) -> Outcome:
    _, first = next(boards)
    for step, board in islice(boards, trial.period):
        if trial.is_dead(board):
            return _died(step)
        if np.array_equal(board, first):
            return Outcome(step == trial.period, step, f"It {_rhythm(step)}.", _beat(step))
    off = int((board != first).sum())
    words = f"At step {step} it differed from the start in {pluralise(off, 'square')}."
    return Outcome(False, step, words, f"{off} off", off)


def _lasts(trial: Trial, boards: Boards, target: Bitmap) -> Outcome:
    step, period, board = _first_repeat(trial, boards)
    if trial.is_dead(board):
        return Outcome(True, step, f"It died out at step {step}.")
    if not period:
        return Outcome(True, step, f"It had still not repeated at step {step}.")
    return Outcome(True, step, f"{_settled(step, period).capitalize()}.")


def _travels(trial: Trial, boards: Boards, target: Bitmap) -> Outcome:
    _, first = next(boards)
    for step, board in _until_repeating(boards):
        if trial.is_dead(board):
            return _died(step)
        if np.array_equal(board, first):
            return Outcome(False, step, f"It {_rhythm(step)}, but goes nowhere.", "stays put")
        if np.array_equal(_shape(board), _shape(first)):
            return Outcome(True, step, f"At step {step} it was the same shape in a new place.")
    return Outcome(False, step, f"Your shape had not come back by step {step}.", "changes")


def _grows(trial: Trial, boards: Boards, target: Bitmap) -> Outcome:
    for step, board in boards:
        if trial.is_dead(board):
            return _died(step)
    return Outcome(True, step, f"At step {step} it had {_alive(board)}.")


def _hits(trial: Trial, boards: Boards, target: Bitmap) -> Outcome:
    reached = np.zeros_like(target)
    for step, board in _until_repeating(boards):
        if (board & target).any():
            return Outcome(True, step, f"It hit the target at step {step}.")
        reached |= board
        if trial.is_dead(board):
            break
    away = _distance(reached, target)
    if trial.is_dead(board):
        words = f"It died out at step {step}."
    elif step < trial.steps:
        words = f"By step {step} it was only repeating itself."
    else:
        words = f"Nothing had reached the target by step {step}."
    words += f" It came within {pluralise(away, 'square')}." if away else ""
    return Outcome(False, step, words, f"{away} away" if away else "died", away or None)


def _keeps(trial: Trial, boards: Boards, target: Bitmap) -> Outcome:
    for step, board in _until_repeating(boards, trial.period):
        if step % trial.period == 0 and (missing := int((target > board).sum())):
            words = f"At step {step} it had lost {pluralise(missing, 'outlined square')}."
            return Outcome(False, step, words, f"lost at {step}", trial.steps - step)
    if step < trial.steps:
        return Outcome(True, trial.steps, f"By step {step} it was safe for ever.", known_at=step)
    return Outcome(True, step, f"It came safely through {pluralise(step, 'step')}.")


def _becomes(trial: Trial, boards: Boards, target: Bitmap) -> Outcome:
    for step, board in boards:
        if trial.is_dead(board):
            return _died(step)
    missing, extra = int((target > board).sum()), int((board > target).sum())
    if missing or extra:
        faults = [f"{pluralise(missing, 'square')} missing"] * bool(missing)
        faults += [f"{pluralise(extra, 'square')} too many"] * bool(extra)
        off = missing + extra
        return Outcome(False, step, f"At step {step} it had {' and '.join(faults)}.", f"{off} off", off)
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


def _until_repeating(boards: Boards, beat: int = 1) -> Boards:
    """Up to the first board that comes back at the same point of the beat. Nothing new can follow."""
    seen = set()
    for step, board in boards:
        yield step, board
        if (key := (np.packbits(board).tobytes(), step % beat)) in seen:
            return
        seen.add(key)


def _distance(cells: Bitmap, target: Bitmap) -> int:
    """In king's moves, from the target to the nearest cell. 0 if there is none."""
    moves, near = 0, target != 0
    while cells.any() and not (near & cells).any():
        wider = np.pad(near, 1)
        wider = wider[2:] | wider[1:-1] | wider[:-2]
        moves, near = moves + 1, wider[:, 2:] | wider[:, 1:-1] | wider[:, :-2]
    return moves


def _shape(board: Bitmap) -> Bitmap:
    ys, xs = np.nonzero(board)
    return board[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1] if len(ys) else board


def _died(step: int) -> Outcome:
    return Outcome(False, step, f"It died out at step {step}.", f"died at {step}")


def _alive(board: Bitmap) -> str:
    return pluralise(int(board.sum()), "live square")


def _rhythm(period: int) -> str:
    return "stands still" if period == 1 else f"repeats every {period} steps"


def _beat(period: int) -> str:
    return "stands still" if period == 1 else f"period {period}"


def _settled(step: int, period: int) -> str:
    return f"from step {step} it {_rhythm(period)}"
