"""Pictures to find the parent of. A date must give the same one in every release: the tests pin that."""

from datetime import date
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from ...base.seeded_random import SeededRandom
from .board import FIELD, SIZE, singles
from .reasoning import count_ways_to_par
from .solver import smallest_parent


class Level(NamedTuple):
    name: str
    par: int
    ways: int  # how many of the model player's openings must reach par
    families: int  # of shapes; they take turns, so that no shape comes twice running


LEVELS = EASY, MEDIUM, HARD, EXPERT = (
    Level("Easy", 4, 4, 2),
    Level("Medium", 5, 3, 2),
    Level("Hard", 6, 2, 4),
    Level("Expert", 7, 2, 1),  # it has shapes enough
)
_WEEK = (MEDIUM, MEDIUM, HARD, HARD, HARD, HARD, EXPERT)  # from Monday


class ParentPuzzle(NamedTuple):
    target: int
    level: Level
    day: date | None = None
    seed: int | None = None  # of a practice puzzle

    @property
    def par(self) -> int:
        return self.level.par

    def stars_for(self, board: int) -> int:
        if FIELD.step(board) != self.target:
            return 0
        over = board.bit_count() - self.par
        return 3 if over == 0 else 2 if over <= 2 else 1


WARM_UP = ParentPuzzle(FIELD.pack([(2, 1), (2, 2), (2, 3)]), Level("Warm-up", 3, 1, 1))


@lru_cache(maxsize=4)
def puzzle_of(day: date) -> ParentPuzzle:
    level = _WEEK[day.weekday()]
    return ParentPuzzle(
        _picture(SeededRandom("daily", day.isoformat()), level, day.toordinal()), level, day=day
    )


def practice_puzzle(level: Level, seed: int) -> ParentPuzzle:
    return ParentPuzzle(_picture(SeededRandom("practice", level.par, seed), level, seed), level, seed=seed)


def _picture(chance: SeededRandom, level: Level, turn: int) -> int:
    """Scatter a parent and step it, until that gives a fair picture which no smaller parent makes."""
    while True:
        parent = FIELD.pack([(1 + chance.below(SIZE - 2), 1 + chance.below(SIZE - 2))])
        while parent.bit_count() < level.par:
            parent |= chance.pick(singles(FIELD.grown(parent, 2) & ~parent))
        target = FIELD.step(parent)
        is_dull = target.bit_count() < max(4, level.par - 1) or FIELD.step(target) == target  # won by copying
        if is_dull or (_shape_number(target) - turn) % level.families:
            continue
        if count_ways_to_par(target, level.par) >= level.ways:
            fewest = smallest_parent(FIELD.bitmap(target, FIELD.box))
            if fewest is not None and fewest.sum() == level.par:
                return target


def _shape_number(cells: int) -> int:
    """The same for a shape however it is moved, turned or flipped. Seven splits each level fairly evenly."""
    pairs = combinations(FIELD.points(cells), 2)
    return sum((x - u) ** 2 + (y - v) ** 2 for (x, y), (u, v) in pairs) % 7
