"""Generates the puzzles. A date or a seed must give the same one in every release, and tests pin that.

A picture is accepted only if it yields to thought, as judged by a model player who goes only by the screen.
That player opens with three cells that come close to the picture. Then it adds, removes or nudges one cell at
a time, always making the change that leaves the fewest wrong, and stops when none helps. It never guesses.
To change the model player is to change every day's picture.
"""

from collections.abc import Callable
from datetime import date
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ...base.seeded_random import SeededRandom
from .board import FIELD, SIZE, single_cells
from .solver import smallest_parent

_OPENINGS_TRIED = 24

_Boards = NDArray[np.uint64]
_step_boards = cast(Callable[[_Boards], _Boards], FIELD.step)  # Its bit operations work on arrays too.


class Level(NamedTuple):
    name: str
    par: int
    min_ways_to_par: int
    shape_groups: int  # The groups take turns, so that no shape comes twice running.


LEVELS = EASY, MEDIUM, HARD, EXPERT = (
    Level("Easy", 4, 4, 2),
    Level("Medium", 5, 3, 2),
    Level("Hard", 6, 2, 4),
    Level("Expert", 7, 2, 1),  # It has so many shapes that it needs no groups.
)
_LEVELS_FROM_MONDAY = (MEDIUM, MEDIUM, HARD, HARD, HARD, HARD, EXPERT)


class Puzzle(NamedTuple):
    """A picture to grow. A daily puzzle has a day, a practice one has a seed, and the warm-up has neither."""

    target: int
    level: Level
    day: date | None = None
    seed: int | None = None

    @property
    def par(self) -> int:
        return self.level.par

    def stars_for(self, board: int) -> int:
        """Return the stars that a board earns with no hints."""
        if FIELD.step(board) != self.target:
            return 0
        over_par = board.bit_count() - self.par
        return 3 if over_par == 0 else 2 if over_par <= 2 else 1


WARM_UP = Puzzle(FIELD.pack([(2, 1), (2, 2), (2, 3)]), Level("Warm-up", 3, 1, 1))


def today() -> date:
    return date.today()


def level_of(day: date) -> Level:
    return _LEVELS_FROM_MONDAY[day.weekday()]


@lru_cache(maxsize=4)
def puzzle_of(day: date) -> Puzzle:
    level, random = level_of(day), SeededRandom("daily", day.isoformat())
    return Puzzle(_generate_target(random, level, day.toordinal()), level, day=day)


def practice_puzzle(level: Level, seed: int) -> Puzzle:
    return Puzzle(_generate_target(SeededRandom("practice", level.par, seed), level, seed), level, seed=seed)


def count_ways_to_par(target: int, par: int) -> int:
    """Return how many of the model player's openings lead to a parent of `par` cells or fewer."""
    openings, changes, picture = _openings(), _changes(), np.uint64(target)
    boards = openings[np.argsort(_count_wrong(openings, picture), kind="stable")[:_OPENINGS_TRIED]]
    ways = 0
    while boards.size:
        tries = boards[:, None] ^ changes
        # Of a nudge's two cells one must be alive, and the other empty.
        is_legal = (np.bitwise_count(changes) == 1) | (np.bitwise_count(tries & changes) == 1)
        wrong = np.where(is_legal, _count_wrong(tries, picture), 99)
        best = np.arange(boards.size), (64 * wrong + np.bitwise_count(tries)).argmin(axis=1)
        chosen, still_wrong = tries[best], wrong[best]
        ways += int(((still_wrong == 0) & (np.bitwise_count(chosen) <= par)).sum())
        boards = chosen[(still_wrong > 0) & (still_wrong < _count_wrong(boards, picture))]
    return ways


def _generate_target(random: SeededRandom, level: Level, serial_number: int) -> int:
    """Step random parents until one gives a fair picture that no smaller parent makes."""
    while True:
        parent = FIELD.pack([(1 + random.below(SIZE - 2), 1 + random.below(SIZE - 2))])
        while parent.bit_count() < level.par:
            parent |= random.pick(single_cells(FIELD.grown(parent, 2) & ~parent))
        target = FIELD.step(parent)
        # A still life would be solved by copying it.
        is_dull = target.bit_count() < max(4, level.par - 1) or FIELD.step(target) == target
        if is_dull or (_shape_hash(target) - serial_number) % level.shape_groups:
            continue
        if count_ways_to_par(target, level.par) >= level.min_ways_to_par:
            smallest = smallest_parent(FIELD.bitmap(target, FIELD.box))
            if smallest is not None and smallest.sum() == level.par:
                return target


def _shape_hash(cells: int) -> int:
    """Return a number that moving, turning or flipping leaves alone. Seven splits each level quite evenly."""
    pairs = combinations(FIELD.points(cells), 2)
    return sum((x1 - x2) ** 2 + (y1 - y2) ** 2 for (x1, y1), (x2, y2) in pairs) % 7


def _count_wrong(boards: _Boards, picture: np.uint64) -> NDArray[np.int64]:
    return np.array(np.bitwise_count(_step_boards(boards) ^ picture), np.int64)


@cache
def _openings() -> _Boards:
    """Return every board of three cells from which something grows."""
    boards = np.array([sum(three) for three in combinations(single_cells(FIELD.all_cells), 3)], np.uint64)
    return boards.compress(_step_boards(boards) != 0)


@cache
def _changes() -> _Boards:
    """Return the cells that each change flips: one cell, or two neighbours for a nudge."""
    cells = single_cells(FIELD.all_cells)
    return np.array([*cells, *(a | b for a, b in combinations(cells, 2) if FIELD.grown(a) & b)], np.uint64)
