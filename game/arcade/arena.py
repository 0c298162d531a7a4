"""A game's board: squares that pop in and fade, each in its side's shape and colour."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect

from ..base.geometry import Bitmap, Box, Point
from ..render.canvas import Canvas, ScreenPoint
from ..render.pixels.palette import Colour
from ..render.surfaces import opaque_surface
from .shapes import colour_of, halo, token
from .sides import Side

_LEVELS = 6
# Size and opacity at each level, from nearly gone to whole.
_POPPING = ((0.55, 1), (0.7, 1), (0.85, 1), (1.0, 1), (1.08, 1), (1.0, 1))
_FADING = ((0.3, 0.06), (0.4, 0.1), (0.5, 0.15), (0.6, 0.22), (0.72, 0.32), (0.85, 0.5))
_SIDES = tuple(Side)


class Arena:
    """Square (x, y) covers x to x + 1 and y to y + 1, from (0, 0) at the top left."""

    def __init__(self, columns: int, rows: int, pop: float = 0.12, fade: float = 0.3) -> None:
        """`pop` and `fade` are in seconds."""
        self.box = Box(0, 0, columns, rows)
        self.sides: Bitmap = np.zeros((rows, columns), np.uint8)
        self.rect = FRect()
        self.square = 1.0  # points
        self._pop, self._fade = pop, fade
        self._last_sides = self.sides.copy()
        self._presence = np.zeros((rows, columns), np.float32)
        self._corner, self._pixels = (0, 0), 1

    def show(self, sides: Bitmap, at_once: bool = False) -> None:
        self.sides = sides
        np.copyto(self._last_sides, sides, where=sides != 0)
        if at_once:
            self._presence[:] = sides != 0

    def update(self, seconds: float) -> bool:
        """True if something is still popping or fading."""
        is_alive = self.sides != 0
        is_moving = bool((self._presence != is_alive).any())
        self._presence += np.where(is_alive, seconds / self._pop, -seconds / self._fade)
        self._presence.clip(0, 1, out=self._presence)
        return is_moving

    def place(self, canvas: Canvas, area: FRect, nudge: ScreenPoint = (0, 0)) -> None:
        """As large as fits, in the middle of the area."""
        room, (columns, rows) = canvas.to_pixels(area.move(nudge)), self.box[2:]
        self._pixels = max(1, int(min(area.width / columns, area.height / rows) * canvas.scale))
        place = pygame.Rect(0, 0, columns * self._pixels, rows * self._pixels).move_to(center=room.center)
        self._corner, self.rect, self.square = (
            place.topleft,
            canvas.to_points(place),
            self._pixels / canvas.scale,
        )

    def spot_of(self, x: float, y: float) -> ScreenPoint:
        return self.rect.x + x * self.square, self.rect.y + y * self.square

    def rect_of(self, box: Box) -> FRect:
        return FRect(self.spot_of(box.x, box.y), (box.width * self.square, box.height * self.square))

    def position_at(self, spot: ScreenPoint) -> tuple[float, float]:
        return (spot[0] - self.rect.x) / self.square, (spot[1] - self.rect.y) / self.square

    def cell_at(self, spot: ScreenPoint) -> Point:
        """It may lie off the board."""
        x, y = self.position_at(spot)
        return math.floor(x), math.floor(y)

    def draw_floor(self, canvas: Canvas) -> None:
        palette = canvas.theme.palette
        row = _floor_row(self.box.width, self._pixels, palette.dead, palette.background)
        canvas.surface.fblits([(row, self._pixel_of(0, y)) for y in range(self.box.height)])

    def draw_cells(self, canvas: Canvas) -> None:
        theme, pixels, faces, lights = canvas.theme, self._pixels, [], []
        glow, is_calm = 0.7 * theme.palette.glow_strength, theme.reduced_motion
        ys, xs = np.nonzero(self.sides if is_calm else (self._presence > 0) | (self.sides != 0))
        levels = np.minimum(_LEVELS - 1, self._presence[ys, xs] * _LEVELS).astype(int)
        columns = (each.tolist() for each in (xs, ys, levels, self._last_sides[ys, xs], self.sides[ys, xs]))
        for x, y, level, number, is_alive in zip(*columns, strict=True):
            side, (left, top) = _SIDES[number], self._pixel_of(x, y)
            colour, look = (
                colour_of(side, theme),
                (_POPPING if is_alive else _FADING)[-1 if is_calm else level],
            )
            faces.append((token(side, colour, pixels, *look), (left, top)))
            if glow and is_alive:
                light = halo(colour, pixels, glow)
                margin = (light.width - pixels) // 2
                lights.append((light, (left - margin, top - margin)))
        canvas.surface.fblits(lights, pygame.BLEND_RGB_ADD)
        canvas.surface.fblits(faces)

    def mark(
        self,
        canvas: Canvas,
        cells: Iterable[Point],
        side: Side,
        growth: float = 1,
        opacity: float = 1,
        colour: Colour | None = None,
    ) -> None:
        """Lay a side's shape over some squares: a ghost, a dot or a tint. None is drawn off the board."""
        colour = colour or colour_of(side, canvas.theme)
        picture = token(side, colour, self._pixels, round(growth * 20) / 20, round(opacity * 40) / 40)
        canvas.surface.fblits([(picture, self._pixel_of(x, y)) for x, y in cells if self.box.contains(x, y)])

    def _pixel_of(self, x: int, y: int) -> Point:
        return self._corner[0] + x * self._pixels, self._corner[1] + y * self._pixels


@lru_cache(maxsize=12)
def _floor_row(columns: int, pixels: int, square: Colour, background: Colour) -> pygame.Surface:
    row = opaque_surface((columns * pixels, pixels))
    row.fill(background)
    row.fblits([(token(Side.NOBODY, square, pixels), (x * pixels, 0)) for x in range(columns)])
    return row
