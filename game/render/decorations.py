"""The game's mark: a glider that ages from mint to blue."""

from random import Random

import numpy as np
import pygame
from pygame import FRect

from .canvas import Canvas
from .pixels.palette import NIGHT
from .surfaces import squares_surface

_GLIDER = np.array([[0, 1, 0], [0, 0, 3], [13, 9, 5]], np.uint8)


def draw_logo(canvas: Canvas, rect: FRect) -> None:
    side = rect.width / 3
    for y, x in np.argwhere(_GLIDER).tolist():
        red, green, blue = map(int, canvas.theme.palette.shades[_GLIDER[y, x]])
        canvas.fill(FRect(rect.x + x * side, rect.y + y * side, side - 1, side - 1), (red, green, blue), 2)


def window_icon() -> pygame.Surface:
    return squares_surface(np.pad(_GLIDER, 1), 16, NIGHT).subsurface(8, 8, 64, 64)


_SECONDS, _PIECES = 2.2, 90


class Confetti:
    def __init__(self) -> None:
        chance = Random()
        self._throws = [
            (chance.uniform(-0.45, 0.45), chance.uniform(0.5, 1.3), chance.uniform(7, 15))
            for _ in range(_PIECES)
        ]
        self._began: float | None = None
        self._age = 0.0

    def update(self, now: float) -> bool:
        self._began = now if self._began is None else self._began
        was_flying, self._age = self._age < _SECONDS, now - self._began
        return was_flying

    def draw(self, canvas: Canvas, area: FRect) -> None:
        time, palette = self._age, canvas.theme.palette
        with canvas.clipped(area):
            for number, (sideways, upward, size) in enumerate(
                self._throws if time < _SECONDS and not canvas.theme.reduced_motion else ()
            ):
                x = area.centerx + sideways * time * area.width
                y = area.centery + 60 + (0.7 * time - upward) * time * area.height
                canvas.fill(
                    FRect(x, y, size, size), (palette.newborn, palette.old, palette.held)[number % 3], 3
                )
