"""The game's mark: a glider that ages from mint to blue."""

import numpy as np
import pygame
from pygame import FRect

from .canvas import Canvas
from .pixels.palette import NIGHT
from .squares import squares_surface

_GLIDER = np.array([[0, 1, 0], [0, 0, 3], [13, 9, 5]], np.uint8)


def draw_logo(canvas: Canvas, rect: FRect) -> None:
    side = rect.width / 3
    for y, x in np.argwhere(_GLIDER).tolist():
        red, green, blue = map(int, canvas.theme.palette.shades[_GLIDER[y, x]])
        canvas.fill(FRect(rect.x + x * side, rect.y + y * side, side - 1, side - 1), (red, green, blue), 2)


def window_icon() -> pygame.Surface:
    return squares_surface(np.pad(_GLIDER, 1), 16, NIGHT).subsurface(8, 8, 64, 64)
