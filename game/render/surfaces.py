"""Paints shades onto pygame surfaces, as squares or as hexagons."""

from itertools import pairwise

import numpy as np
import pygame

from ..base.geometry import Bitmap, Box
from .camera import Camera
from .canvas import Canvas
from .pixels.hexagons import ROW_PITCH, hexagon_picture, paint_hexagons
from .pixels.painter import Pixels, paint
from .pixels.palette import Colour, Palette

_RGB_MASKS = (0xFF0000, 0xFF00, 0xFF, 0)


def opaque_surface(size: tuple[int, int], reuse: pygame.Surface | None = None) -> pygame.Surface:
    return reuse if reuse and reuse.size == size else pygame.Surface(size, 0, 32, _RGB_MASKS)


def pixels_of(surface: pygame.Surface) -> Pixels:
    """Return an opaque surface's own memory, by row. The surface is locked while the array lives."""
    return np.asarray(surface.get_view("2")).T


def surface_of(pixels: Pixels) -> pygame.Surface:
    surface = opaque_surface((pixels.shape[1], pixels.shape[0]))
    pixels_of(surface)[:] = pixels
    return surface


def squares_surface(
    shades: Bitmap, size: int, palette: Palette, reuse: pygame.Surface | None = None
) -> pygame.Surface:
    surface = opaque_surface((shades.shape[1] * size, shades.shape[0] * size), reuse)
    paint(shades, size, palette, pixels_of(surface))
    return surface


def hexagons_surface(
    camera: Camera, box: Box, shades: Bitmap, palette: Palette, reuse: pygame.Surface | None
) -> pygame.Surface:
    """Return a picture of the camera's whole area."""
    surface, (x, y) = opaque_surface(camera.area.size, reuse), camera.pixel_of(box.x, box.y)
    pixels = pixels_of(surface)
    pixels[:] = surface.map_rgb(palette.background) & 0xFFFFFFFF
    paint_hexagons(shades, int(camera.zoom), palette, pixels, (x - camera.area.x, y - camera.area.y))
    return surface


def hexagons_thumbnail(shades: Bitmap, size: tuple[int, int], palette: Palette) -> pygame.Surface:
    """Return a picture that fits `size`. The two sharp corners, which are mostly margin, are cut off."""
    rows, columns = shades.shape
    zoom = min(size[0] / columns, size[1] / (rows * ROW_PITCH + 0.5))
    whole = surface_of(hexagon_picture(shades, max(2, int(zoom)), palette))
    whole = whole if zoom >= 2 else pygame.transform.smoothscale_by(whole, zoom / 2)
    bounds = whole.get_rect()
    return whole.subsurface(pygame.Rect((0, 0), size).move_to(center=bounds.center).clip(bounds))


def blit_slanted(canvas: Canvas, camera: Camera, box: Box, dots: pygame.Surface) -> None:
    """Blit a picture of hexagons that are too small to have a shape, shifting each row into place."""
    cells_a_row = box.height // dots.height
    starts = [camera.pixel_of(box.x, y) for y in range(box.y, box.bottom + 1, cells_a_row)]
    width = max(1, camera.pixel_of(box.right, box.y)[0] - starts[0][0])
    wide = pygame.transform.scale(dots, (width, dots.height))
    lines = (
        (wide, (x, y), (0, row, width, 1))
        for row, ((x, top), (_, bottom)) in enumerate(pairwise(starts))
        for y in range(top, max(top + 1, bottom))
    )
    canvas.surface.blits(list(lines), False)


def outline_slanted(canvas: Canvas, camera: Camera, box: Box, colour: Colour) -> None:
    """Outline a box of hexagons: as a hexagon if it is one cell, and otherwise as a parallelogram."""
    width, pitch = float(camera.zoom), float(camera.row_pitch)
    (x, y), (low_x, low_y) = camera.pixel_of(box.x, box.y), camera.pixel_of(box.x, box.bottom)
    if box.area == 1:
        around = (3, -1), (6, 1), (6, 5), (3, 7), (0, 5), (0, 1)
        corners = [(x + width * across / 6, y + pitch * down / 6) for across, down in around]
    else:
        box_width, top, bottom = width * box.width, y - pitch / 6, low_y + pitch / 6
        left = x + width / 4
        right, low_right = left + box_width + width / 4, low_x + box_width + width / 4
        corners = [(left, top), (right, top), (low_right, bottom), (low_x, bottom)]
    positions = [(x / canvas.scale, y / canvas.scale) for x, y in (*corners, corners[0])]
    canvas.curve(positions, colour)
