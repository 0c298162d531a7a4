"""A game's board on the screen. Cells pop in and fade out, each in its side's shape and colour."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect

from ..base.geometry import Bitmap, Box, Point, Position
from ..render.canvas import Canvas, ScreenPoint
from ..render.pixels.palette import Colour
from ..render.surfaces import opaque_surface
from ..render.theme import Theme
from .sides import Side

# These give a cell's size and opacity at each step of its animation, from nearly gone to whole.
_POPPING = ((0.55, 1), (0.7, 1), (0.85, 1), (1.0, 1), (1.08, 1), (1.0, 1))
_FADING = ((0.3, 0.06), (0.4, 0.1), (0.5, 0.15), (0.6, 0.22), (0.72, 0.32), (0.85, 0.5))
_ANIMATION_STEPS = len(_POPPING)
_SIDES = tuple(Side)


class Arena:
    """Draws a bitmap of sides, and converts between positions on the board and points on the screen."""

    def __init__(self, columns: int, rows: int, pop_seconds: float = 0.12, fade_seconds: float = 0.3) -> None:
        self.box = Box(0, 0, columns, rows)
        self.sides: Bitmap = np.zeros((rows, columns), np.uint8)
        self.rect = FRect()
        self.cell_size = 1.0  # Like `rect`, it is in points.
        self._pop_seconds, self._fade_seconds = pop_seconds, fade_seconds
        self._last_sides = self.sides.copy()  # A fading cell is drawn as the side that it last had.
        self._visibility = np.zeros((rows, columns), np.float32)  # It runs from 0, gone, to 1, whole.
        self._top_left_pixel, self.cell_pixels = (0, 0), 1

    def show(self, sides: Bitmap, animate: bool = True) -> None:
        self.sides = sides
        np.copyto(self._last_sides, sides, where=sides != 0)
        if not animate:
            self._visibility[:] = sides != 0

    def update(self, seconds: float) -> bool:
        """Advance the animation. Return True if a cell was still popping or fading."""
        is_alive = self.sides != 0
        is_moving = bool((self._visibility != is_alive).any())
        self._visibility += np.where(is_alive, seconds / self._pop_seconds, -seconds / self._fade_seconds)
        self._visibility.clip(0, 1, out=self._visibility)
        return is_moving

    def lay_out(self, canvas: Canvas, area: FRect, offset: ScreenPoint = (0, 0)) -> None:
        """Centre the board in the area, with the most whole pixels to a cell that fit."""
        columns, rows = self.box.width, self.box.height
        pixels = max(1, int(min(area.width / columns, area.height / rows) * canvas.scale))
        centre = canvas.to_pixels(area.move(offset)).center
        pixel_rect = pygame.Rect(0, 0, columns * pixels, rows * pixels).move_to(center=centre)
        self._top_left_pixel, self.cell_pixels = pixel_rect.topleft, pixels
        self.rect, self.cell_size = canvas.to_points(pixel_rect), pixels / canvas.scale

    def to_screen(self, x: float, y: float) -> ScreenPoint:
        return self.rect.x + x * self.cell_size, self.rect.y + y * self.cell_size

    def rect_of(self, box: Box) -> FRect:
        return FRect(self.to_screen(box.x, box.y), (box.width * self.cell_size, box.height * self.cell_size))

    def cell_rect(self, cell: Point) -> FRect:
        return self.rect_of(Box(*cell, 1, 1))

    def position_at(self, point: ScreenPoint) -> Position:
        return (point[0] - self.rect.x) / self.cell_size, (point[1] - self.rect.y) / self.cell_size

    def cell_at(self, point: ScreenPoint) -> Point:
        """Return the cell under a point of the screen. It may lie off the board."""
        x, y = self.position_at(point)
        return math.floor(x), math.floor(y)

    def draw_grid(self, canvas: Canvas, margin: Point = (0, 0)) -> None:
        """Draw every cell as empty, with so many more columns and rows on each side."""
        palette, (columns, rows) = canvas.theme.palette, margin
        row = _empty_row(self.box.width + 2 * columns, self.cell_pixels, palette.dead, palette.background)
        canvas.surface.fblits(
            [(row, self.pixel_of(-columns, y)) for y in range(-rows, self.box.height + rows)]
        )

    def draw_cells(self, canvas: Canvas) -> None:
        theme, pixels, images, halos = canvas.theme, self.cell_pixels, [], []
        glow, is_still = 0.7 * theme.palette.glow_strength, theme.reduced_motion
        ys, xs = np.nonzero(self.sides if is_still else (self._visibility > 0) | (self.sides != 0))
        steps = np.minimum(_ANIMATION_STEPS - 1, self._visibility[ys, xs] * _ANIMATION_STEPS).astype(int)
        arrays = xs, ys, steps, self._last_sides[ys, xs], self.sides[ys, xs]
        for x, y, step, side_number, is_alive in zip(*(array.tolist() for array in arrays), strict=True):
            side, (left, top) = _SIDES[side_number], self.pixel_of(x, y)
            colour = colour_of(side, theme)
            size, opacity = (_POPPING if is_alive else _FADING)[-1 if is_still else step]
            images.append((cell_image(side, colour, pixels, size, opacity), (left, top)))
            if glow and is_alive:
                halo = halo_image(colour, pixels, glow)
                margin = (halo.width - pixels) // 2
                halos.append((halo, (left - margin, top - margin)))
        canvas.surface.fblits(halos, pygame.BLEND_RGB_ADD)
        canvas.surface.fblits(images)

    def draw_marks(
        self,
        canvas: Canvas,
        cells: Iterable[Point],
        side: Side,
        size: float = 1,
        opacity: float = 1,
        colour: Colour | None = None,
    ) -> None:
        """Draw a side's shape over those of the cells that are on the board. A `size` of 1 fills a cell."""
        colour = colour or colour_of(side, canvas.theme)
        # Rounding keeps the number of cached images small.
        image = cell_image(side, colour, self.cell_pixels, round(size * 20) / 20, round(opacity * 40) / 40)
        canvas.surface.fblits([(image, self.pixel_of(x, y)) for x, y in cells if self.box.contains(x, y)])

    def pixel_of(self, x: int, y: int) -> Point:
        left, top = self._top_left_pixel
        return left + x * self.cell_pixels, top + y * self.cell_pixels


def colour_of(side: Side, theme: Theme) -> Colour:
    palette = theme.palette
    return (palette.dead, palette.newborn, theme.enemy, theme.prize or palette.held, theme.neutral)[side]


def draw_shape(
    canvas: Canvas, side: Side, centre: ScreenPoint, width: float, colour: Colour | None = None
) -> None:
    """Draw one cell of a side anywhere on the screen."""
    colour = colour or colour_of(side, canvas.theme)
    canvas.image(cell_image(side, colour, round(width * canvas.scale)), centre)


@lru_cache(maxsize=512)
def cell_image(
    side: Side, colour: Colour, pixels: int, size: float = 1, opacity: float = 1
) -> pygame.Surface:
    """Return a square image with the side's shape: a disc, a hexagon, a diamond or a rounded square."""
    x, y = _distances_from_middle(pixels)
    radius = max(0.5, (pixels - max(1, pixels * 0.08)) / 2 * size)
    outside: NDArray[np.floating]  # It says how far each pixel lies outside the shape.
    if side is Side.FOE:
        outside = np.hypot(x, y) - radius
    elif side is Side.PRIZE:
        outside = np.maximum(x, x / 2 + y * 0.866) - radius * 0.93
    elif side is Side.NEUTRAL:
        outside = _outside_rounded_square((x + y) * 0.707, np.abs(x - y) * 0.707, radius * 0.84, radius * 0.3)
    else:
        outside = _outside_rounded_square(x, y, radius, radius * 0.46)
    bgra = np.empty((pixels, pixels, 4), np.uint8)
    bgra[..., :3], bgra[..., 3] = colour[::-1], np.clip(0.5 - outside, 0, 1) * 255 * opacity
    return pygame.image.frombytes(bgra.tobytes(), (pixels, pixels), "BGRA")


@lru_cache(maxsize=96)
def halo_image(colour: Colour, cell_pixels: int, strength: float, width_cells: float = 2.8) -> pygame.Surface:
    """Return the glow round a cell, which is added to whatever is under it."""
    width = cell_pixels + 2 * round(cell_pixels * (width_cells - 1) / 2)
    light = np.clip(1 - np.hypot(*_distances_from_middle(width)) / (width / 2), 0, 1) ** 2 * strength
    bgra = (light[..., None] * np.array([*colour[::-1], 0], np.float32)).astype(np.uint8)
    return pygame.image.frombytes(bgra.tobytes(), (width, width), "BGRA")


@lru_cache(maxsize=12)
def _empty_row(columns: int, pixels: int, colour: Colour, background: Colour) -> pygame.Surface:
    row = opaque_surface((columns * pixels, pixels))
    row.fill(background)
    row.fblits([(cell_image(Side.NOBODY, colour, pixels), (x * pixels, 0)) for x in range(columns)])
    return row


def _distances_from_middle(pixels: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    distances = np.abs(np.arange(pixels, dtype=np.float32) + 0.5 - pixels / 2)
    return distances[None, :], distances[:, None]


def _outside_rounded_square(
    x: NDArray[np.floating], y: NDArray[np.floating], half_width: float, corner_radius: float
) -> NDArray[np.floating]:
    x, y = x - (half_width - corner_radius), y - (half_width - corner_radius)
    distance: NDArray[np.floating] = np.hypot(x.clip(0), y.clip(0)) + np.minimum(np.maximum(x, y), 0)
    return distance - corner_radius
