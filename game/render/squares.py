"""Shades onto surfaces."""

import numpy as np
import pygame

from ..base.geometry import Bitmap
from .pixels.painter import Pixels, paint
from .pixels.palette import Palette

_MASKS = (0xFF0000, 0xFF00, 0xFF, 0)


def opaque_surface(size: tuple[int, int], reuse: pygame.Surface | None = None) -> pygame.Surface:
    return reuse if reuse and reuse.size == size else pygame.Surface(size, 0, 32, _MASKS)


def pixels_of(surface: pygame.Surface) -> Pixels:
    """An opaque surface's own memory, by row. The surface is locked for as long as the array lives."""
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
