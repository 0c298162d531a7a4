"""The five computer opponents, which the player sees as birds. They try moves by running the cells."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...base.geometry import Bitmap
from ...base.seeded_random import SeededRandom
from ..sides import Side
from .board import ALL_MOVES, count_cells, other, stepped, with_moves
from .game import Duel

_WIPE_OUT_VALUE = 100  # It outweighs any share of the board.


class Opponent(NamedTuple):
    name: str
    description: str
    moves_tried: int  # They are picked at random.
    generations_ahead: int = 1
    moves_double_checked: int = 0  # This many of its best moves are tested against every reply.

    def choose_move(self, game: Duel) -> int:
        """Return a move. The same game always gets the same one."""
        side, moves_left = game.mover, game.moves_left
        random = SeededRandom("opponent", game.seed, len(game.moves))
        moves = np.array(random.shuffled(moves_near_life(game.board))[: self.moves_tried])
        boards = stepped(with_moves(game.board, side, moves))
        values = _evaluate(boards, side, min(self.generations_ahead, moves_left))
        best = np.argsort(-values, kind="stable")[: max(1, self.moves_double_checked)]
        ends_game = moves_left == 1 or not count_cells(boards[..., best[0]], other(side))
        if ends_game or not self.moves_double_checked:
            return int(moves[best[0]])
        replies = np.dstack([with_moves(boards[..., index], other(side), ALL_MOVES) for index in best])
        reply_values = _evaluate(stepped(replies), side, min(self.generations_ahead, moves_left - 1))
        worst_cases = reply_values.reshape(len(best), -1).min(axis=1)
        return int(moves[best[worst_cases.argmax()]])


OPPONENTS = (
    Opponent("Chick", "Just hatched. Pecks at anything.", 1),
    Opponent("Robin", "Takes a quick look, then hops in.", 4),
    Opponent("Magpie", "Grabs whatever shines right now.", 18),
    Opponent("Heron", "Stands still and sees what is coming.", 28, 2),
    Opponent("Owl", "Has already thought of your reply.", 50, 2, 3),
)
FIRST_TO_SEE_TWO_STEPS = next(each for each in OPPONENTS if each.generations_ahead == 2)


def next_opponent(opponent: Opponent) -> Opponent | None:
    return next(iter(OPPONENTS[OPPONENTS.index(opponent) + 1 :]), None)


def moves_near_life(board: Bitmap) -> list[int]:
    """Return the moves within two cells of anything alive. Any other move changes nothing."""
    is_near = np.pad(board != 0, 2)
    for _ in range(2):
        is_near = is_near[:-2] | is_near[1:-1] | is_near[2:]
        is_near = is_near[:, :-2] | is_near[:, 1:-1] | is_near[:, 2:]
    moves: list[int] = np.flatnonzero(is_near).tolist()
    return moves


def _evaluate(boards: Bitmap, side: Side, generations: int) -> NDArray[np.float64]:
    """Return the side's lead on each board as a share of its cells, summed over that many generations."""
    total = np.zeros(boards.shape[2])
    for generation in range(generations):
        boards = stepped(boards) if generation else boards
        own, theirs = (count_cells(boards, each).astype(float) for each in (side, other(side)))
        total += (own - theirs) / np.maximum(1, own + theirs)
        if not generation:
            total += _WIPE_OUT_VALUE * (np.sign(own) - np.sign(theirs))
    return total
