"""A bolder line before every tenth column and row."""

import numpy as np
import pygame
from pygame import Rect

from ..base.geometry import Box
from ..base.grid import Grid
from .camera import Camera
from .canvas import Canvas
from .pixels.palette import Colour, blend

_EVERY = 10
_SMALLEST_SQUARE, _SMALLEST_HEXAGON = 4, 8  # pixels; below these the lines would hide the cells


def draw_bold_lines(canvas: Canvas, camera: Camera, grid: Grid) -> None:
    palette, box = canvas.theme.palette, grid.clip(camera.visible())
    has_grid_lines = palette.dead != palette.background
    smallest = _SMALLEST_HEXAGON if camera.is_hexagonal else _SMALLEST_SQUARE
    if box is None or not has_grid_lines or camera.zoom < smallest:
        return
    usual, axis = (
        blend(palette.dead, canvas.theme.quiet, share)
        for share in ((0.38, 0.6) if palette.is_pale else (0.24, 0.42))
    )
    columns = [(x, usual if x else axis) for x in range(box.x + -box.x % _EVERY, box.right, _EVERY)]
    rows = [(y, usual if y else axis) for y in range(box.y + -box.y % _EVERY, box.bottom, _EVERY)]
    with canvas.clipped(canvas.points(camera.area)):
        (_between_hexagons if camera.is_hexagonal else _between_squares)(canvas, camera, box, columns, rows)


_Lines = list[tuple[int, Colour]]


def _thickness(camera: Camera) -> int:
    return 2 if camera.zoom >= 20 else 1


def _between_squares(canvas: Canvas, camera: Camera, box: Box, columns: _Lines, rows: _Lines) -> None:
    place, zoom = camera.rect_of(box), int(camera.zoom)
    thickness = _thickness(camera)
    for x, colour in columns:
        canvas.fill_pixels(Rect(place.x + (x - box.x) * zoom - 1, place.y, thickness, place.height), colour)
    for y, colour in rows:
        canvas.fill_pixels(Rect(place.x, place.y + (y - box.y) * zoom - 1, place.width, thickness), colour)


def _between_hexagons(canvas: Canvas, camera: Camera, box: Box, columns: _Lines, rows: _Lines) -> None:
    """Each line zigzags along the hexagons' sides, from corner to corner."""
    sixth = np.array([float(camera.zoom), float(camera.pitch)]) / 6
    along, down = np.arange(2 * box.width + 1), np.arange(2 * box.height)
    tops = np.column_stack([3 * along, 1 - along % 2 * 2]) * sixth
    sides = np.column_stack([down // 2 * -3, down // 2 * 6 + 1 + down % 2 * 4]) * sixth
    zigzags = [(sides + camera.pixel_of(x, box.y), colour) for x, colour in columns]
    zigzags += [(tops + camera.pixel_of(box.x, y), colour) for y, colour in rows]
    for corners, colour in zigzags:
        pygame.draw.lines(canvas.surface, colour, False, corners.tolist(), _thickness(camera))
