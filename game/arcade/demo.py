"""The moving picture on a card in the hall."""

import math
from collections.abc import Iterator

import numpy as np
from pygame import FRect

from ..base.geometry import Bitmap
from ..ui.widgets.frame import Frame
from .arena import Arena


class Demo:
    def __init__(self, frames: Iterator[Bitmap], frame_seconds: float) -> None:
        first = next(frames)
        rows, columns = first.shape
        self._frames, self._frame_seconds, self._seconds_shown = frames, frame_seconds, 0.0
        self._arena = Arena(columns, rows, min(0.15, frame_seconds), min(0.35, 3 * frame_seconds))
        self._arena.show(first, animate=False)

    def update(self, seconds: float) -> bool:
        self._seconds_shown += seconds
        if is_due := self._seconds_shown >= self._frame_seconds:
            self._seconds_shown = min(self._frame_seconds, self._seconds_shown - self._frame_seconds)
            self._arena.show(next(self._frames))
        return self._arena.update(seconds) or is_due

    def draw(self, frame: Frame, area: FRect) -> None:
        """Draw the picture as large as fits, on empty cells that reach every edge of the area."""
        arena = self._arena
        arena.lay_out(frame, area.inflate(arena.box.width * 0.3, arena.box.height * 0.3))
        spare = np.subtract(area.size, arena.rect.size).clip(0) / arena.cell_size
        frame.fill(area, frame.theme.palette.background, 10)
        with frame.clipped(area.inflate(-4, -4)):
            arena.draw_grid(frame, margin=(math.ceil(spare[0] / 2), math.ceil(spare[1] / 2)))
            arena.draw_cells(frame)
