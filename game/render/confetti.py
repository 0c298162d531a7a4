"""A moment of celebration."""

from random import Random

from pygame import FRect

from .canvas import Canvas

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
