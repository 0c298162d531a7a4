"""Finds the best parents of a picture on a small walled board, exactly, by dynamic programming.

A row's next step depends on itself and the rows on either side. So the cheapest way to finish a board depends
only on its last two rows, and one pass over every three rows that could meet tries all boards at once.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...base.geometry import Bitmap

_MAIN_WEIGHT = 64  # It is more than a board has cells, so the main aim always outweighs the tie-break.
_IMPOSSIBLE = 10_000


def smallest_parent(target: Bitmap, near: Bitmap | None = None) -> Bitmap | None:
    """Return the parent with the fewest cells, if there is any. Of several, take the most like `near`."""
    near = np.zeros_like(target) if near is None else near
    return _cheapest_parent(target, _MAIN_WEIGHT + _distance_costs(near))


def nearest_parent(target: Bitmap, near: Bitmap) -> Bitmap | None:
    """Return the parent that is the fewest changes from `near`. Of several, take the smallest."""
    return _cheapest_parent(target, _MAIN_WEIGHT * _distance_costs(near) + 1)


def _distance_costs(board: Bitmap) -> NDArray[np.int16]:
    """Return what each cell of a parent, by being alive, adds to its distance from the board."""
    return np.where(board, -1, 1).astype(np.int16)


def _cheapest_parent(target: Bitmap, cell_costs: NDArray[np.int16]) -> Bitmap | None:
    height, width = target.shape
    row_cells, next_rows = _all_rows(width), _next_rows(width)
    wanted_rows = target.astype(int) @ (1 << np.arange(width))
    row_costs = (cell_costs @ row_cells.T).astype(np.int16)
    # min_costs[y][a, b] is the least that rows y and below can cost, when row y - 1 is a and row y is b.
    wall = np.full(next_rows.shape[:2], _IMPOSSIBLE, np.int16)
    wall[:, 0] = 0
    min_costs = [wall]
    for y in reversed(range(height)):
        below = np.where(next_rows == int(wanted_rows[y]), min_costs[0], _IMPOSSIBLE).min(axis=2)
        min_costs.insert(0, np.where(below < _IMPOSSIBLE, below + row_costs[y], _IMPOSSIBLE))
    rows = [0, int(min_costs[0][0].argmin())]
    if min_costs[0][0, rows[1]] == _IMPOSSIBLE:
        return None
    for y in range(height - 1):
        fits = next_rows[rows[-2], rows[-1]] == wanted_rows[y]
        rows.append(int(np.where(fits, min_costs[y + 1][rows[-1]], _IMPOSSIBLE).argmin()))
    return row_cells[rows[1:]]


def _all_rows(width: int) -> Bitmap:
    """Return the cells of every possible row. A row's number has a bit for each of its cells."""
    return (np.arange(1 << width)[:, None] >> np.arange(width) & 1).astype(np.uint8)


@cache
def _next_rows(width: int) -> NDArray[np.uint8]:
    """Return what the middle row becomes in Life, indexed by the numbers of three rows."""
    rows, next_rows = _all_rows(width), np.zeros((1 << width,) * 3, np.uint8)
    for x in range(width):
        sum_of_three, is_alive = rows[:, max(0, x - 1) : x + 2].sum(axis=1, dtype=np.uint8), rows[:, x, None]
        sum_of_nine = sum_of_three[:, None, None] + sum_of_three[:, None] + sum_of_three
        lives = (sum_of_nine == 3) | (sum_of_nine == 4) & (is_alive == 1)
        next_rows |= lives.view(np.uint8) * np.uint8(1 << x)
    return next_rows
