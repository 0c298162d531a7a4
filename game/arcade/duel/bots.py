"""The five birds, and how they choose: by trying moves and running the cells."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...base.geometry import Bitmap
from ...base.seeded_random import SeededRandom
from ..sides import Side
from .board import CELL_COUNT, count, edited, other, stepped
from .game import TURNS, Duel

_EVERY_MOVE = np.arange(CELL_COUNT)
_DECIDED = 100  # outweighs any share of the board


class Opponent(NamedTuple):
    name: str
    character: str
    tries: int  # how many moves it looks at, picked by chance
    sight: int = 1  # generations through which it follows each
    doubts: int = 0  # how many of its best it tests against every reply

    def choose(self, game: Duel) -> int:
        """The same game always gets the same answer."""
        side, left = game.mover, 2 * TURNS - len(game.moves)
        chance = SeededRandom("opponent", game.seed, len(game.moves))
        squares = np.array(chance.shuffled(_near_life(game.board))[: self.tries])
        boards = stepped(edited(game.board, side, squares))
        worth = _worth(boards, side, min(self.sight, left))
        best = np.argsort(-worth, kind="stable")[: max(1, self.doubts)]
        if not self.doubts or left == 1 or not count(boards[..., best[0]], other(side)):
            return int(squares[best[0]])
        replies = np.dstack([edited(boards[..., each], other(side), _EVERY_MOVE) for each in best])
        worst = _worth(stepped(replies), side, min(self.sight, left - 1)).reshape(len(best), -1).min(axis=1)
        return int(squares[best[worst.argmax()]])


OPPONENTS = (
    Opponent("Chick", "Just hatched. Pecks at anything.", 1),
    Opponent("Robin", "Takes a quick look, then hops in.", 4),
    Opponent("Magpie", "Grabs whatever shines right now.", 18),
    Opponent("Heron", "Stands still and sees what is coming.", 28, 2),
    Opponent("Owl", "Has already thought of your reply.", 50, 2, 3),
)


def _near_life(board: Bitmap) -> list[int]:
    """A move further than two squares from anything alive changes nothing."""
    near = np.pad(board != 0, 2)
    for _ in range(2):
        near = near[:-2] | near[1:-1] | near[2:]
        near = near[:, :-2] | near[:, 1:-1] | near[:, 2:]
    squares: list[int] = np.flatnonzero(near).tolist()
    return squares


def _worth(boards: Bitmap, side: Side, generations: int) -> NDArray[np.float64]:
    """The side's share of each board, summed over this generation and those after it."""
    total = np.zeros(boards.shape[2])
    for generation in range(generations):
        boards = stepped(boards) if generation else boards
        own, theirs = (count(boards, each).astype(float) for each in (side, other(side)))
        total += (own - theirs) / np.maximum(1, own + theirs)
        if not generation:
            total += _DECIDED * (np.sign(own) - np.sign(theirs))
    return total
