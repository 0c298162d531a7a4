"""The game's logo, which is a glider that ages from mint to blue, and the confetti that marks a success."""

from random import Random

import numpy as np
import pygame
from pygame import FRect

from .canvas import Canvas
from .pixels.palette import NIGHT
from .surfaces import squares_surface

_GLIDER_SHADES = np.array([[0, 1, 0], [0, 0, 3], [13, 9, 5]], np.uint8)


def draw_logo(canvas: Canvas, rect: FRect) -> None:
    side = rect.width / 3
    for y, x in np.argwhere(_GLIDER_SHADES).tolist():
        red, green, blue = map(int, canvas.theme.palette.shades[_GLIDER_SHADES[y, x]])
        canvas.fill(FRect(rect.x + x * side, rect.y + y * side, side - 1, side - 1), (red, green, blue), 2)


def window_icon() -> pygame.Surface:
    return squares_surface(np.pad(_GLIDER_SHADES, 1), 16, NIGHT).subsurface(8, 8, 64, 64)


_CONFETTI_SECONDS, _CONFETTI_PIECES = 2.2, 90


class Confetti:
    def __init__(self) -> None:
        random = Random()
        self._pieces = [
            (random.uniform(-0.45, 0.45), random.uniform(0.5, 1.3), random.uniform(7, 15))
            for _ in range(_CONFETTI_PIECES)
        ]
        self._started_at: float | None = None
        self._elapsed = 0.0

    def update(self, now: float) -> bool:
        """Advance the animation. Return whether to redraw."""
        self._started_at = now if self._started_at is None else self._started_at
        was_flying, self._elapsed = self._elapsed < _CONFETTI_SECONDS, now - self._started_at
        return was_flying

    def draw(self, canvas: Canvas, area: FRect) -> None:
        time, palette = self._elapsed, canvas.theme.palette
        if time >= _CONFETTI_SECONDS or canvas.theme.reduced_motion:
            return
        colours = palette.newborn, palette.old, palette.held
        with canvas.clipped(area):
            for number, (sideways, upward, size) in enumerate(self._pieces):
                x = area.centerx + sideways * time * area.width
                y = area.centery + 60 + (0.7 * time - upward) * time * area.height
                canvas.fill(FRect(x, y, size, size), colours[number % 3], 3)
