"""A pattern's history on one page: each row is the whole world at one time, seen edge on."""

from typing import NamedTuple

import numpy as np

from ...base.errors import LifeglowError
from ...base.geometry import Bitmap, Coordinates
from ...base.work import Progress, ignore_progress
from ..engines.factory import make_world
from ..patterns.snapshot import Snapshot

SPACETIME_ROWS = 64
_COLUMNS = 2 * SPACETIME_ROWS + 8
_MOST_CELLS = 300_000
_LINES = {
    "across": (2, 0),
    "down": (0, 2),
    "along the falling diagonal": (1, 1),
    "along the rising diagonal": (1, -1),
}


class Spacetime(NamedTuple):
    rows: Bitmap  # the earliest first; where states lie in line, the lowest shows
    line: str


def spacetime(start: Snapshot, stride: int, progress: Progress = ignore_progress) -> Spacetime:
    """One row every `stride` generations, along the line on which the pattern spreads furthest."""
    world = make_world(start)
    left, top = start.cells.bounds[:2] if start.cells.bounds else (0, 0)
    places: dict[str, list[Coordinates]] = {line: [] for line in _LINES}
    states: dict[str, list[Bitmap]] = {line: [] for line in _LINES}
    for row in range(SPACETIME_ROWS):
        progress(row / SPACETIME_ROWS)
        bounds = world.bounds()
        if world.population > _MOST_CELLS or (bounds and max(bounds.width, bounds.height) > 10**12):
            raise LifeglowError(f"This view is for patterns of up to {_MOST_CELLS:,} squares.")
        xs, ys, each = world.cells().moved(-left, -top).coordinates()
        order = np.argsort(each, kind="stable")
        for line, (across, down) in _LINES.items():
            along, firsts = np.unique((across * xs + down * ys)[order], return_index=True)
            places[line].append(along)
            states[line].append(each[order[firsts]])
        world.step(stride)

    def spread(line: str) -> float:
        everywhere = np.concatenate(places[line])
        return float(np.ptp(everywhere) / np.hypot(*_LINES[line])) if len(everywhere) else 0

    line = max(_LINES, key=spread)
    everywhere = np.concatenate(places[line])
    low, high = (int(everywhere.min()), int(everywhere.max())) if len(everywhere) else (0, 0)
    size = max(2, -(-(high - low + 1) // _COLUMNS))
    rows = np.zeros((SPACETIME_ROWS, _COLUMNS), np.uint8)
    for row, (along, each) in enumerate(zip(places[line], states[line], strict=True)):
        order = np.argsort(each)[::-1]
        rows[row, (along[order] - low) // size + (_COLUMNS - 1 - (high - low) // size) // 2] = each[order]
    return Spacetime(rows, line)
