"""Duel's walled board, a `Side` to a square. A third axis, where there is one, holds many boards."""

import numpy as np
from numpy.typing import NDArray

from ...base.geometry import Bitmap
from ...base.seeded_random import SeededRandom
from ...world.rules.life import IMMIGRATION
from ..sides import Side

SIZE = 12
CELL_COUNT = SIZE * SIZE  # a move is a square's number, in reading order

_FILLED = 0.4
_LASTING = 0.55  # of the squares at the start outlive the first step
_FEWEST, _MOST, _FOR = 14, 26, 8  # squares for each side; generations
_AT_ONCE = 48  # boards tried together

Squares = NDArray[np.intp]


def other(side: Side) -> Side:
    return Side.FOE if side is Side.FRIEND else Side.FRIEND


def dealt(seed: int, left: Side) -> Bitmap:
    """Each half is the other turned round. Left alone, neither would dwindle or boil over for a while."""
    chance = SeededRandom("duel", seed)
    while True:
        shares = np.array([chance.fraction() for _ in range(CELL_COUNT // 2 * _AT_ONCE)])
        halves = (shares < _FILLED).view(np.uint8).reshape(SIZE, -1, _AT_ONCE)
        soups = np.hstack([halves * np.uint8(left), halves[::-1, ::-1] * np.uint8(other(left))])
        # Soup mostly dies in its first steps, which would make the first preview a blur.
        starts = later = stepped(soups)
        is_good = count(starts & stepped(starts), left) >= _LASTING * count(starts, left)
        for _ in range(_FOR):
            squares, later = count(later, left), stepped(later)
            is_good &= (squares >= _FEWEST) & (squares <= _MOST)
        if is_good.any():
            return starts[..., is_good.argmax()].copy()


def stepped(boards: Bitmap) -> Bitmap:
    padded = np.zeros((SIZE + 2, SIZE + 2, *boards.shape[2:]), np.uint8)
    padded[1:-1, 1:-1] = boards
    return IMMIGRATION.next(padded)


def edited(board: Bitmap, side: Side, squares: Squares) -> Bitmap:
    """A board for each move: an empty square becomes the side's, and a live one is emptied."""
    boards = np.repeat(board.reshape(CELL_COUNT, 1), len(squares), axis=1)
    boards[squares, np.arange(len(squares))] = np.where(board.ravel()[squares], 0, side)
    return boards.reshape(SIZE, SIZE, -1)


def count(boards: Bitmap, side: Side) -> NDArray[np.uint8]:
    counts: NDArray[np.uint8] = (boards == np.uint8(side)).view(np.uint8).sum(axis=(0, 1), dtype=np.uint8)
    return counts


def lead(board: Bitmap, side: Side) -> int:
    return int(count(board, side)) - int(count(board, other(side)))
