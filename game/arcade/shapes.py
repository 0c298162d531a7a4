"""Each side's colour and shape, computed at the size that is needed."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from ..render.canvas import Canvas, ScreenPoint
from ..render.pixels.palette import Colour
from ..render.theme import Theme
from .sides import Side

_HALO = 2.8  # squares across


def colour_of(side: Side, theme: Theme) -> Colour:
    palette = theme.palette
    return (palette.dead, palette.newborn, theme.enemy, palette.held, theme.neutral)[side]


def draw_token(
    canvas: Canvas, side: Side, centre: ScreenPoint, size: float, colour: Colour | None = None
) -> None:
    """One square of a side, anywhere on the screen."""
    canvas.image(token(side, colour or colour_of(side, canvas.theme), round(size * canvas.scale)), centre)


@lru_cache(maxsize=512)
def token(side: Side, colour: Colour, pixels: int, growth: float = 1, opacity: float = 1) -> pygame.Surface:
    """A rounded square, a disc, a hexagon or a diamond, in the middle of a picture `pixels` wide."""
    x, y = _distances_from_middle(pixels)
    half = max(0.5, (pixels - max(1, pixels * 0.08)) / 2 * growth)
    outside: NDArray[np.floating]
    if side is Side.FOE:
        outside = np.hypot(x, y) - half
    elif side is Side.PRIZE:
        outside = np.maximum(x, x / 2 + y * 0.866) - half * 0.93
    elif side is Side.NEUTRAL:
        outside = _outside_square((x + y) * 0.707, np.abs(x - y) * 0.707, half * 0.84, half * 0.3)
    else:
        outside = _outside_square(x, y, half, half * 0.46)
    layers = np.empty((pixels, pixels, 4), np.uint8)
    layers[..., :3], layers[..., 3] = colour[::-1], np.clip(0.5 - outside, 0, 1) * 255 * opacity
    return pygame.image.frombytes(layers.tobytes(), (pixels, pixels), "BGRA")


@lru_cache(maxsize=96)
def halo(colour: Colour, pixels: int, strength: float) -> pygame.Surface:
    """The light round a square of that size, to be added to what is under it."""
    side = pixels + 2 * round(pixels * (_HALO - 1) / 2)
    light = np.clip(1 - np.hypot(*_distances_from_middle(side)) / (side / 2), 0, 1) ** 2 * strength
    layers = (light[..., None] * np.array([*colour[::-1], 0], np.float32)).astype(np.uint8)
    return pygame.image.frombytes(layers.tobytes(), (side, side), "BGRA")


def _distances_from_middle(pixels: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    along = np.abs(np.arange(pixels, dtype=np.float32) + 0.5 - pixels / 2)
    return along[None, :], along[:, None]


def _outside_square(
    x: NDArray[np.floating], y: NDArray[np.floating], half: float, radius: float
) -> NDArray[np.floating]:
    x, y = x - (half - radius), y - (half - radius)
    distance: NDArray[np.floating] = np.hypot(x.clip(0), y.clip(0)) + np.minimum(np.maximum(x, y), 0)
    return distance - radius
