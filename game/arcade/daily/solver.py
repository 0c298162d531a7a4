"""Exact parents on a small walled board.

A row's future depends on itself and the rows on either side. So the cheapest way to finish a board depends
only on its last two rows, and one pass over every three rows that could meet tries all boards at once.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...base.geometry import Bitmap

_HEAVY = 64  # more than a board has squares, so that one aim always outweighs the other
_IMPOSSIBLE = 10_000


def smallest_parent(target: Bitmap, near: Bitmap | None = None) -> Bitmap | None:
    """A parent with the fewest squares, and of those the most like `near`. None if the picture has none."""
    return _cheapest(target, _HEAVY + _changes(np.zeros_like(target) if near is None else near))


def nearest_parent(target: Bitmap, near: Bitmap) -> Bitmap | None:
    """The parent that is the fewest changes from `near`, and of those the smallest."""
    return _cheapest(target, _HEAVY * _changes(near) + 1)


def _changes(board: Bitmap) -> NDArray[np.int16]:
    """What each square, by being alive, adds to the distance from the board."""
    return np.where(board, -1, 1).astype(np.int16)


def _cheapest(target: Bitmap, prices: NDArray[np.int16]) -> Bitmap | None:
    height, width = target.shape
    squares, futures = _rows(width), _futures(width)
    wanted = target.astype(int) @ (1 << np.arange(width))
    row_prices = (prices @ squares.T).astype(np.int16)
    # rest[y][a, b] is the least that rows y and below can cost, when row y - 1 is a and row y is b.
    wall = np.full(futures.shape[:2], _IMPOSSIBLE, np.int16)
    wall[:, 0] = 0
    rest = [wall]
    for y in reversed(range(height)):
        below = np.where(futures == int(wanted[y]), rest[0], _IMPOSSIBLE).min(axis=2)
        rest.insert(0, np.where(below < _IMPOSSIBLE, below + row_prices[y], _IMPOSSIBLE))
    rows = [0, int(rest[0][0].argmin())]
    if rest[0][0, rows[1]] == _IMPOSSIBLE:
        return None
    for y in range(height - 1):
        fits = futures[rows[-2], rows[-1]] == wanted[y]
        rows.append(int(np.where(fits, rest[y + 1][rows[-1]], _IMPOSSIBLE).argmin()))
    return squares[rows[1:]]


def _rows(width: int) -> Bitmap:
    """The squares of every row, by its number."""
    return (np.arange(1 << width)[:, None] >> np.arange(width) & 1).astype(np.uint8)


@cache
def _futures(width: int) -> NDArray[np.uint8]:
    """What the middle row becomes in Life, for every three rows."""
    squares, futures = _rows(width), np.zeros((1 << width,) * 3, np.uint8)
    for x in range(width):
        three, own = squares[:, max(0, x - 1) : x + 2].sum(axis=1, dtype=np.uint8), squares[:, x, None]
        nine = three[:, None, None] + three[:, None] + three
        futures |= ((nine == 3) | (nine == 4) & (own == 1)).view(np.uint8) * np.uint8(1 << x)
    return futures
