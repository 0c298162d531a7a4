"""Drawing on the board with the pointer, close up (`Stroke`) and zoomed far out (`FarStroke`)."""

from collections.abc import Callable
from enum import Enum
from itertools import pairwise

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

_MAX_STROKE_SPAN = 4096  # The pointer is further off than this only if the view jumped in mid-stroke.

# A shape takes the two ends of a drag, and returns the corners of a path.
Shape = Callable[[Point, Point], list[Point]]


def line(start: Point, end: Point) -> list[Point]:
    return [start, end]


def rectangle(start: Point, end: Point) -> list[Point]:
    return [start, (end[0], start[1]), end, (start[0], end[1]), start]


class Mirror(Enum):
    OFF = "No mirror"
    ACROSS = "Left and right"
    DOWN = "Top and bottom"
    BOTH = "All four ways"

    def reflections(self, points: list[Point], box: Box, is_hexagonal: bool = False) -> list[list[Point]]:
        """Return the points, and each of their reflections in the middle of the box.

        On a hexagonal grid, pass a box of one cell. The reflections allow for the slant of the rows.
        """
        reflections, slant = [points], int(is_hexagonal)
        if self in (Mirror.ACROSS, Mirror.BOTH):
            edge_sum = box.x + box.right - 1
            reflections += [
                [(edge_sum - x + slant * (y - box.y), y) for x, y in reflection] for reflection in reflections
            ]
        if self in (Mirror.DOWN, Mirror.BOTH):
            edge_sum = box.y + box.bottom - 1
            reflections += [
                [(x - slant * (y - box.y), edge_sum - y) for x, y in reflection] for reflection in reflections
            ]
        return reflections


def _valid_state(session: Session, state: int) -> int:
    """Return the state to draw, or 1 if Undo has changed to a rule without it in mid-stroke."""
    return state if state < len(session.world.rule.states) else 1


class Stroke:
    """Sets the cells on the pointer's path to a state, with no gaps however fast the pointer moves.

    Some strokes are only previewed until they end: a shape; one on a running world, which would die
    as it was drawn; and one by a finger, which a second finger may cancel.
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
        shape: Shape | None,
        by_finger: bool,
        reflections: Callable[[list[Point]], list[list[Point]]],
        on_end: Callable[[bool], None],
    ) -> None:
        """`on_end` is told whether the stroke was a single cell that will fade at once on a running world."""
        self._session, self._view, self._cell_at = session, view, cell_at
        self._state, self._shape, self._reflections, self._on_end = state, shape, reflections, on_end
        self._by_finger, self._click_erases = by_finger, click_erases and state != 0
        self._first = self._last = cell_at(position)
        self._pending: list[Point] = []
        self.move(position)

    @property
    def offset(self) -> Point:
        return self._last[0] - self._first[0], self._last[1] - self._first[1]

    def layers(self) -> list[CellOverlay]:
        shade = int(SHADE_OF_STATE[_valid_state(self._session, self._state)])
        layers = []
        for reflection in filter(None, self._reflections(self._pending)):
            # Measuring from here keeps the numbers small, however far out the stroke is.
            x, y = reflection[0]
            cells = CellSet.from_points((px - x, py - y) for px, py in reflection)
            layers.append(CellOverlay(cells, shade, (x, y)))
        return layers

    def move(self, position: ScreenPoint) -> None:
        cell = self._cell_at(position)
        if max(Box.spanning(self._first, cell)[2:]) > _MAX_STROKE_SPAN:
            return
        if self._shape:
            sides = pairwise(self._shape(self._first, cell))
            self._pending = list(dict.fromkeys(each for side in sides for each in cells_on_line(*side)))
        elif self._session.running or self._by_finger:
            self._pending += cells_on_line(self._last, cell)
        else:
            self._draw(cells_on_line(self._last, cell))
        self._last = cell
        self._click_erases &= cell == self._first

    def release(self) -> None:
        if self._click_erases:
            self._state, self._pending = 0, [self._first]
        self._draw(self._pending)
        self._session.end_stroke()
        fades = lone_cell_vanishes(self._session.world.rule)
        self._on_end(fades and self._state == 1 and self._session.running and len(set(self._pending)) == 1)

    def cancel(self) -> None:
        self._on_end(False)

    def _draw(self, points: list[Point]) -> None:
        state = self._view.shading.swap_hidden_state(_valid_state(self._session, self._state))
        for reflection in self._reflections(points):
            self._session.draw(reflection, state)


_MAX_DRAWN_CELLS = 1_000_000
_MAX_ERASED_PIXELS = 50_000
_MAX_PIXEL_OFFSET = 20_000


class FarStroke:
    """A stroke made while a cell is smaller than a pixel. It shows as a line, and is one edit at its end."""

    def __init__(
        self,
        session: Session,
        camera: Camera,
        cell_at: Callable[[ScreenPoint], Point],
        position: ScreenPoint,
        *,
        state: int,
        shape: Shape | None,
        reflections: Callable[[list[Point]], list[list[Point]]],
        on_end: Callable[[], None],
    ) -> None:
        self._session, self._camera, self._cell_at = session, camera, cell_at
        self._state, self._shape, self._reflections, self._on_end = state, shape, reflections, on_end
        self._level = camera.level
        self._last = cell_at(position)
        self._path = [self._last]
        self._length = 0

    @property
    def offset(self) -> Point:
        (x, y), (to_x, to_y) = self._path[0], self._last
        return to_x - x, to_y - y

    def move(self, position: ScreenPoint) -> None:
        self._last = self._cell_at(position)
        if self._shape:
            self._path, self._length = self._path[:1], 0
        for cell in self._shape(self._path[0], self._last) if self._shape else [self._last]:
            if cell != self._path[-1]:
                self._length += max(Box.spanning(self._path[-1], cell)[2:]) - 1
                self._path.append(cell)

    def release(self) -> None:
        self._on_end()
        if self._is_too_long:
            raise LifeglowError(
                f"A stroke can draw up to {_MAX_DRAWN_CELLS:,} squares. Zoom in, or make it shorter."
                if self._state
                else "That is too much to erase in one stroke. Select it and delete it."
            )
        state = _valid_state(self._session, self._state)
        draw_along(self._session, self._reflections(self._path), state, self._level)

    def cancel(self) -> None:
        self._on_end()

    def draw(self, canvas: Canvas) -> None:
        camera, theme = self._camera, canvas.theme
        colour = theme.error if self._is_too_long else theme.accent if self._state else theme.disabled
        width = 2 if self._state else round(min(3 * camera.zoom * 2**self._level, 200))
        left, top = camera.middle
        with canvas.clipped(canvas.to_points(camera.area)):
            for path in self._reflections([self._path[0], *self._path]):
                xs, ys = np.array([(x - left, y - top) for x, y in path], float).T
                across = (xs - ys / 2 * camera.is_hexagonal) * float(camera.zoom)
                pixels = np.column_stack([across, ys * float(camera.row_pitch)]) + camera.pixel_of(left, top)
                pixels = pixels.clip(-_MAX_PIXEL_OFFSET, _MAX_PIXEL_OFFSET)
                pygame.draw.lines(canvas.surface, colour, False, pixels.tolist(), max(1, width))

    @property
    def _is_too_long(self) -> bool:
        if self._state:
            return self._length >= _MAX_DRAWN_CELLS
        return self._length >> self._level > _MAX_ERASED_PIXELS
