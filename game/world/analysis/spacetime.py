"""Draws a pattern's history on one page: each row is the whole world at one time, seen edge on."""

from typing import NamedTuple

import numpy as np

from ...base.errors import LifeglowError
from ...base.geometry import Bitmap, Coordinates
from ...base.work import Progress, ignore_progress
from ..engines.factory import make_world
from ..patterns.snapshot import Snapshot

SPACETIME_ROWS = 64
_COLUMNS = 2 * SPACETIME_ROWS + 8
_MAX_CELLS = 300_000
_DIRECTIONS = {
    "across": (2, 0),
    "down": (0, 2),
    "along the falling diagonal": (1, 1),
    "along the rising diagonal": (1, -1),
}


class Spacetime(NamedTuple):
    # The earliest comes first. Where several states fall on one pixel, the lowest shows.
    rows: Bitmap
    direction: str  # The rows follow this, as in "along the falling diagonal".


def spacetime(start: Snapshot, stride: int, progress: Progress = ignore_progress) -> Spacetime:
    """Draw one row every `stride` generations, along the direction in which the pattern spreads furthest."""
    world = make_world(start)
    left, top = start.cells.bounds.top_left if start.cells.bounds else (0, 0)
    positions: dict[str, list[Coordinates]] = {line: [] for line in _DIRECTIONS}
    states: dict[str, list[Bitmap]] = {line: [] for line in _DIRECTIONS}
    for row in range(SPACETIME_ROWS):
        progress(row / SPACETIME_ROWS)
        bounds = world.bounds()
        if world.population > _MAX_CELLS or (bounds and max(bounds.width, bounds.height) > 10**12):
            raise LifeglowError(f"This view is for patterns of up to {_MAX_CELLS:,} squares.")
        xs, ys, cell_states = world.cells().moved(-left, -top).coordinates()
        order = np.argsort(cell_states, kind="stable")
        for line, (across, down) in _DIRECTIONS.items():
            along, firsts = np.unique((across * xs + down * ys)[order], return_index=True)
            positions[line].append(along)
            states[line].append(cell_states[order[firsts]])
        world.step(stride)

    def spread(line: str) -> float:
        everywhere = np.concatenate(positions[line])
        return float(np.ptp(everywhere) / np.hypot(*_DIRECTIONS[line])) if len(everywhere) else 0

    line = max(_DIRECTIONS, key=spread)
    everywhere = np.concatenate(positions[line])
    low, high = (int(everywhere.min()), int(everywhere.max())) if len(everywhere) else (0, 0)
    size = max(2, -(-(high - low + 1) // _COLUMNS))
    rows = np.zeros((SPACETIME_ROWS, _COLUMNS), np.uint8)
    for row, (along, cell_states) in enumerate(zip(positions[line], states[line], strict=True)):
        order = np.argsort(cell_states)[::-1]
        columns = (along[order] - low) // size + (_COLUMNS - 1 - (high - low) // size) // 2
        rows[row, columns] = cell_states[order]
    return Spacetime(rows, line)
