"""Drawing with the pointer while a square is smaller than a pixel."""

from collections.abc import Callable

import numpy as np
import pygame

from ...base.errors import LifeglowError
from ...base.geometry import Box, Point
from ...render.camera import Camera
from ...render.canvas import Canvas, ScreenPoint
from ...session.long_stroke import draw_along
from ...session.session import Session

_MOST_DRAWN = 1_000_000  # squares
_MOST_ERASED = 50_000  # dots
_FAR_OFF = 20_000  # pixels


class FarStroke:
    """It shows as a line over the board, and becomes one edit as it ends."""

    def __init__(
        self,
        session: Session,
        camera: Camera,
        cell_at: Callable[[ScreenPoint], Point],
        spot: ScreenPoint,
        *,
        state: int,
        straight: bool,
        images: Callable[[list[Point]], list[list[Point]]],
        ended: Callable[[], None],
    ) -> None:
        self._session, self._camera, self._cell_at = session, camera, cell_at
        self._state, self._straight, self._images, self._ended = state, straight, images, ended
        self._level = camera.level
        self._path = [cell_at(spot)]
        self._length = 0

    @property
    def offset(self) -> Point:
        (x, y), (to_x, to_y) = self._path[0], self._path[-1]
        return to_x - x, to_y - y

    def move(self, spot: ScreenPoint) -> None:
        if self._straight:
            self._path, self._length = self._path[:1], 0
        if (cell := self._cell_at(spot)) != self._path[-1]:
            self._length += max(Box.spanning(self._path[-1], cell)[2:]) - 1
            self._path.append(cell)

    def release(self) -> None:
        self._ended()
        if self._is_too_long:
            raise LifeglowError(
                f"A stroke can draw up to {_MOST_DRAWN:,} squares. Zoom in, or make it shorter."
                if self._state
                else "That is too much to erase in one stroke. Select it and delete it."
            )
        # Undo can change the rule in mid-stroke.
        state = self._state if self._state < len(self._session.world.rule.states) else 1
        draw_along(self._session, self._images(self._path), state, self._level)

    def cancel(self) -> None:
        self._ended()

    def draw(self, canvas: Canvas) -> None:
        camera, theme = self._camera, canvas.theme
        colour = theme.trouble if self._is_too_long else theme.accent if self._state else theme.disabled
        width = 2 if self._state else round(min(3 * camera.zoom * 2**self._level, 200))
        left, top = camera.middle
        with canvas.clipped(canvas.points(camera.area)):
            for path in self._images([self._path[0], *self._path]):
                xs, ys = np.array([(x - left, y - top) for x, y in path], float).T
                across = (xs - ys / 2 * camera.is_hexagonal) * float(camera.zoom)
                pixels = np.column_stack([across, ys * float(camera.pitch)]) + camera.pixel_of(left, top)
                pygame.draw.lines(
                    canvas.surface, colour, False, pixels.clip(-_FAR_OFF, _FAR_OFF).tolist(), max(1, width)
                )

    @property
    def _is_too_long(self) -> bool:
        return self._length >= _MOST_DRAWN if self._state else self._length >> self._level > _MOST_ERASED
