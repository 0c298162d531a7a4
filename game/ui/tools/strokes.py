"""Drawing with the pointer."""

from collections.abc import Callable
from enum import Enum

import numpy as np
import pygame

from ...base.errors import LifeglowError
from ...base.geometry import Box, Point, cells_on_line
from ...render.board import BoardView, CellOverlay
from ...render.camera import Camera
from ...render.canvas import Canvas, ScreenPoint
from ...render.pixels.palette import SHADE_OF_STATE
from ...session.long_stroke import draw_along
from ...session.session import Session
from ...world.cells.cell_set import CellSet
from ...world.rules.abilities import lone_cell_vanishes

_LONGEST = 4096  # squares; the pointer is further off only if the view has leapt away mid-stroke


class Mirror(Enum):
    OFF = "No mirror"
    ACROSS = "Left and right"
    DOWN = "Top and bottom"
    BOTH = "All four ways"

    def images(self, points: list[Point], about: Box, is_hexagonal: bool = False) -> list[list[Point]]:
        """The points, and each of their reflections in the middle of the box.

        Among hexagons the box is one cell, and a row's slant must be undone.
        """
        images, slant = [points], int(is_hexagonal)
        if self in (Mirror.ACROSS, Mirror.BOTH):
            ends = about.x + about.right - 1
            images += [[(ends - x + slant * (y - about.y), y) for x, y in image] for image in images]
        if self in (Mirror.DOWN, Mirror.BOTH):
            ends = about.y + about.bottom - 1
            images += [[(x - slant * (y - about.y), ends - y) for x, y in image] for image in images]
        return images


class Stroke:
    """Gives a state to the cells on the pointer's path, with no gaps however fast it moves.

    A straight line, or a stroke on a running world, stays *wet* until it ends: drawn square by square,
    it would die as it went. So does one `by_finger`, which a second finger may cancel.
    """

    def __init__(
        self,
        session: Session,
        view: BoardView,
        cell_at: Callable[[ScreenPoint], Point],
        position: ScreenPoint,
        *,
        state: int,
        click_erases: bool,
        straight: bool,
        by_finger: bool,
        images: Callable[[list[Point]], list[list[Point]]],
        ended: Callable[[bool], None],
    ) -> None:
        """`ended` is told whether the stroke was one lonely square on a running world."""
        self._session, self._view, self._cell_at = session, view, cell_at
        self._state, self._straight, self._images, self._ended = state, straight, images, ended
        self._by_finger, self._click_erases = by_finger, click_erases and state != 0
        self._first = self._last = cell_at(position)
        self._wet: list[Point] = []
        self.move(position)

    @property
    def offset(self) -> Point:
        """From where it began."""
        return self._last[0] - self._first[0], self._last[1] - self._first[1]

    def layers(self) -> list[CellOverlay]:
        shade = int(SHADE_OF_STATE[self._drawable])
        layers = []
        for image in filter(None, self._images(self._wet)):
            x, y = image[0]  # measured from here, the numbers are small however far out the stroke is
            layers.append(
                CellOverlay(CellSet.from_points((px - x, py - y) for px, py in image), shade, (x, y))
            )
        return layers

    def move(self, position: ScreenPoint) -> None:
        cell = self._cell_at(position)
        if max(Box.spanning(self._first, cell)[2:]) > _LONGEST:
            return
        if self._straight:
            self._wet = cells_on_line(self._first, cell)
        elif self._session.running or self._by_finger:
            self._wet += cells_on_line(self._last, cell)
        else:
            self._draw(cells_on_line(self._last, cell))
        self._last = cell
        self._click_erases &= cell == self._first

    def release(self) -> None:
        if self._click_erases:
            self._state, self._wet = 0, [self._first]
        self._draw(self._wet)
        self._session.end_stroke()
        fades = lone_cell_vanishes(self._session.world.rule)
        self._ended(fades and self._state == 1 and self._session.running and len(set(self._wet)) == 1)

    def cancel(self) -> None:
        self._ended(False)

    @property
    def _drawable(self) -> int:
        """Undo can change the rule in mid-stroke."""
        return self._state if self._state < len(self._session.world.rule.states) else 1

    def _draw(self, points: list[Point]) -> None:
        state = self._view.shading.swapped(self._drawable)
        for image in self._images(points):
            self._session.draw(image, state)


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
        position: ScreenPoint,
        *,
        state: int,
        straight: bool,
        images: Callable[[list[Point]], list[list[Point]]],
        ended: Callable[[], None],
    ) -> None:
        self._session, self._camera, self._cell_at = session, camera, cell_at
        self._state, self._straight, self._images, self._ended = state, straight, images, ended
        self._level = camera.level
        self._path = [cell_at(position)]
        self._length = 0

    @property
    def offset(self) -> Point:
        (x, y), (to_x, to_y) = self._path[0], self._path[-1]
        return to_x - x, to_y - y

    def move(self, position: ScreenPoint) -> None:
        if self._straight:
            self._path, self._length = self._path[:1], 0
        if (cell := self._cell_at(position)) != self._path[-1]:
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
        colour = theme.error if self._is_too_long else theme.accent if self._state else theme.disabled
        width = 2 if self._state else round(min(3 * camera.zoom * 2**self._level, 200))
        left, top = camera.middle
        with canvas.clipped(canvas.to_points(camera.area)):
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
