"""A forecast's legs as lines to draw."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ....base.grid import Edge, Grid
from .ships import Passage, Place, middle_at

_ONWARD = 3000  # squares of an endless lane
_OVERSHOOT = 3  # squares by which a lane runs into what ends it, or out of what began it


class Stretch(NamedTuple):
    start: Place
    end: Place
    is_onward: bool  # after the meeting


def stretches(passage: Passage, touch: int | None, grid: Grid) -> Iterator[Stretch]:
    """It is cut where it crosses a wrapping edge."""
    ship, is_open = passage.ship, passage.is_open
    orbit, room = ship.orbit, grid.box
    pace = orbit.period / max(abs(orbit.dx), abs(orbit.dy))  # generations a square
    is_onward = touch is not None and passage.start >= touch
    start = passage.start - _OVERSHOOT * pace * bool(passage.start)
    end = passage.end + _OVERSHOOT * pace * (not is_open)
    if room is None or grid.edge is not Edge.WRAPS:
        last = end + _ONWARD * pace * (is_open and room is None)
        yield Stretch(middle_at(ship, start), middle_at(ship, last), is_onward)
        return
    longest = max(room.width, room.height) * pace  # more would cover the grid in lines
    spans = [(start, min(start + longest, math.inf if is_open else end))]
    if not is_open and end > start + longest:  # the way in to where it ends
        spans.append((max(start + longest, end - longest / 4), end))
    for first, last in spans:
        count = max(1, math.ceil((last - first) / pace))
        runs: dict[tuple[float, float], list[Place]] = {}
        for x, y in (middle_at(ship, first + (last - first) * i / count) for i in range(count + 1)):
            across, down = (x - room.x) // room.width, (y - room.y) // room.height
            runs.setdefault((across, down), []).append((x - across * room.width, y - down * room.height))
        yield from (Stretch(run[0], run[-1], is_onward) for run in runs.values())
