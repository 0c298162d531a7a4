"""Whether a picture gives way to thought, judged by a model player who goes only by the screen.

It opens with three squares that come close to the picture. Then it adds, removes or nudges one square at a
time, always the change that leaves the fewest wrong, and stops when none helps. It never guesses.
This chooses each day's picture, so to change it is to change them all.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations
from typing import cast

import numpy as np
from numpy.typing import NDArray

from .board import FIELD, singles

OPENINGS = 24

Boards = NDArray[np.uint64]
_step = cast(Callable[[Boards], Boards], FIELD.step)  # its gates work on many boards at once


def count_ways_to_par(target: int, par: int) -> int:
    """How many of the best OPENINGS lead to a parent of `par` squares or fewer."""
    threes, changes, picture = _threes(), _changes(), np.uint64(target)
    boards = threes[np.argsort(_wrong(threes, picture), kind="stable")[:OPENINGS]]
    ways = 0
    while boards.size:
        tries = boards[:, None] ^ changes
        # Of a nudge's two squares one must be alive, and the other empty.
        is_move = (np.bitwise_count(changes) == 1) | (np.bitwise_count(tries & changes) == 1)
        wrong = np.where(is_move, _wrong(tries, picture), 99)
        best = (64 * wrong + np.bitwise_count(tries)).argmin(axis=1)
        each = np.arange(boards.size)
        chosen, left = tries[each, best], wrong[each, best]
        ways += int(((left == 0) & (np.bitwise_count(chosen) <= par)).sum())
        boards = chosen[(left > 0) & (left < _wrong(boards, picture))]
    return ways


def _wrong(boards: Boards, picture: np.uint64) -> NDArray[np.int64]:
    return np.array(np.bitwise_count(_step(boards) ^ picture), np.int64)


@cache
def _threes() -> Boards:
    """Every three squares from which something grows."""
    boards = np.array([sum(three) for three in combinations(singles(FIELD.all_cells), 3)], np.uint64)
    return boards.compress(_step(boards) != 0)


@cache
def _changes() -> Boards:
    squares = singles(FIELD.all_cells)
    return np.array(
        [*squares, *(a | b for a, b in combinations(squares, 2) if FIELD.grown(a) & b)], np.uint64
    )
