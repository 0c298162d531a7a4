"""Duel's walled board, as a bitmap of `Side`s. A third axis, where there is one, holds many boards.

A move is the number of a cell, counted in reading order.
"""

import numpy as np
from numpy.typing import NDArray

from ...base.geometry import Bitmap
from ...base.seeded_random import SeededRandom
from ...world.rules.parse import parse_rule
from ..sides import Side

IMMIGRATION = parse_rule("Immigration")
SIZE = 12
CELL_COUNT = SIZE * SIZE
ALL_MOVES = np.arange(CELL_COUNT)

_SOUP_DENSITY = 0.4
_SOUPS_PER_BATCH = 48
# On a good starting board this fraction of the cells survive the first step, and with no moves made each
# side stays within these counts for this many generations.
_MIN_SURVIVING_FRACTION = 0.55
_MIN_CELLS, _MAX_CELLS, _STEADY_GENERATIONS = 14, 26, 8


def other(side: Side) -> Side:
    return Side.FOE if side is Side.FRIEND else Side.FRIEND


def starting_board(seed: int, left_side: Side) -> Bitmap:
    """Return a fair board: each half is the other turned round, and neither soon dwindles or boils over."""
    random = SeededRandom("duel", seed)
    while True:
        fractions = np.array([random.fraction() for _ in range(CELL_COUNT // 2 * _SOUPS_PER_BATCH)])
        halves = (fractions < _SOUP_DENSITY).view(np.uint8).reshape(SIZE, -1, _SOUPS_PER_BATCH)
        soups = np.hstack([halves * np.uint8(left_side), halves[::-1, ::-1] * np.uint8(other(left_side))])
        # Most of a soup dies in its first step, which would make the first preview a blur.
        starts = later = stepped(soups)
        survivors = count_cells(starts & stepped(starts), left_side)
        is_good = survivors >= _MIN_SURVIVING_FRACTION * count_cells(starts, left_side)
        for _ in range(_STEADY_GENERATIONS):
            counts, later = count_cells(later, left_side), stepped(later)
            is_good &= (counts >= _MIN_CELLS) & (counts <= _MAX_CELLS)
        if is_good.any():
            return starts[..., is_good.argmax()].copy()


def stepped(boards: Bitmap) -> Bitmap:
    padded = np.zeros((SIZE + 2, SIZE + 2, *boards.shape[2:]), np.uint8)
    padded[1:-1, 1:-1] = boards
    return IMMIGRATION.next(padded)


def with_moves(board: Bitmap, side: Side, moves: NDArray[np.intp]) -> Bitmap:
    """Return a board for each move. An empty cell becomes the side's, and a live one is emptied."""
    boards = np.repeat(board.reshape(CELL_COUNT, 1), len(moves), axis=1)
    boards[moves, np.arange(len(moves))] = np.where(board.ravel()[moves], 0, side)
    return boards.reshape(SIZE, SIZE, -1)


def count_cells(boards: Bitmap, side: Side) -> NDArray[np.uint8]:
    counts: NDArray[np.uint8] = (boards == np.uint8(side)).view(np.uint8).sum(axis=(0, 1), dtype=np.uint8)
    return counts


def lead(board: Bitmap, side: Side) -> int:
    return int(count_cells(board, side)) - int(count_cells(board, other(side)))
