"""Keeps a small pattern large on a grid, and draws back as it grows."""

from collections.abc import Iterable

import numpy as np

from ..base.geometry import Box
from ..world.engines.world import World

_LEAST = 16, 12  # squares
_ROOMY, _TIGHT = 1.8, 1.3  # times the pattern's size: a fresh frame, and one that has become too small
_LARGEST_GRID = 256 * 256


def is_small(world: World) -> bool:
    """Whether a close-up would show it much larger than the whole grid does."""
    room = world.grid.box
    figure = _figure(world) if room and room.area <= _LARGEST_GRID else None
    return bool(room and figure and 2 * figure.width <= room.width and 2 * figure.height <= room.height)


class CloseUp:
    """The frame widens in a few steps, and narrows only on request, so that the picture does not pump."""

    def __init__(self, room: Box) -> None:
        self._room = self._frame = room
        self._reach: Box | None = None

    def start_over(self) -> None:
        self._reach = None

    def frame(self, worlds: Iterable[World]) -> Box:
        for figure in filter(None, map(_figure, worlds)):
            is_first = self._reach is None
            self._reach = self._reach.union(figure) if self._reach else figure
            if is_first or not self._frame.covers(self._around(self._reach, _TIGHT, (1, 1))):
                self._frame = self._around(self._reach, _ROOMY, _LEAST)
        return self._frame

    def _around(self, box: Box, times: float, least: tuple[int, int]) -> Box:
        room = self._room
        x, width = _span(box.x, box.width, times, least[0], room.x, room.width)
        y, height = _span(box.y, box.height, times, least[1], room.y, room.height)
        return Box(x, y, width, height)


def _span(start: int, length: int, times: float, least: int, room_start: int, room: int) -> tuple[int, int]:
    margin = max(1, round(length * (times - 1) / 2), (least - length) // 2)
    whole = min(room, length + 2 * margin)
    return max(room_start, min(start - margin, room_start + room - whole)), whole


def _figure(world: World) -> Box | None:
    """The box round what stands out: on a grid that is mostly alive, that is the holes."""
    room = world.grid.box
    if room is None or 2 * world.population <= room.area:
        return world.bounds()
    ys, xs = np.nonzero(world.read(room) == 0)
    if not len(xs):
        return None
    return Box.spanning((int(xs.min()), int(ys.min())), (int(xs.max()), int(ys.max()))).moved(room.x, room.y)
