"""Sparks, rings, rising words and a shake. Their places are in an arena's squares."""

import math
from random import Random
from typing import NamedTuple

import pygame

from ..render.canvas import Canvas, ScreenPoint
from ..render.pixels.palette import blend
from ..render.theme import BOLD_FONT, TextStyle
from .arena import Arena
from .shapes import colour_of, token
from .sides import Side

_SPARK, _RING, _WORDS, _SHAKE = 0.7, 0.45, 1.2, 0.45  # seconds
_MOST_SPARKS = 240


class _Spark(NamedTuple):
    born: float
    at: ScreenPoint
    side: Side
    dx: float  # points that it travels in all
    dy: float
    size: float


class _Ring(NamedTuple):
    born: float
    at: ScreenPoint
    side: Side
    radius: float


class _Words(NamedTuple):
    born: float
    at: ScreenPoint
    side: Side | None
    text: str
    size: int


class Effects:
    def __init__(self) -> None:
        self._now, self._chance = 0.0, Random()
        self._sparks: list[_Spark] = []
        self._rings: list[_Ring] = []
        self._words: list[_Words] = []
        self._shaken, self._violence = -math.inf, 0.0

    def burst(self, at: ScreenPoint, side: Side, count: int = 18, reach: float = 70) -> None:
        """Sparks and a ring. `reach` is in points."""
        for _ in range(count):
            angle, far = self._chance.uniform(0, math.tau), reach * self._chance.uniform(0.35, 1.25)
            size = self._chance.choice((5, 7, 10))
            self._sparks.append(
                _Spark(self._now, at, side, far * math.cos(angle), far * math.sin(angle), size)
            )
        del self._sparks[:-_MOST_SPARKS]
        self.ring(at, side, reach * 0.8)

    def ring(self, at: ScreenPoint, side: Side, radius: float = 40) -> None:
        self._rings.append(_Ring(self._now, at, side, radius))

    def say(self, at: ScreenPoint, text: str, side: Side | None = None, size: int = 22) -> None:
        self._words.append(_Words(self._now, at, side, text, size))

    def shake(self, points: float = 10) -> None:
        self._shaken, self._violence = self._now, points

    def nudge(self, canvas: Canvas) -> ScreenPoint:
        """How far the board is shaken just now."""
        age = self._now - self._shaken
        if age > _SHAKE or canvas.theme.reduced_motion:
            return 0, 0
        swing = self._violence * (1 - age / _SHAKE) ** 2
        return swing * math.sin(age * 55), swing * 0.6 * math.cos(age * 41)

    def update(self, seconds: float) -> bool:
        """True while there is something to move."""
        is_busy = bool(self._sparks or self._rings or self._words) or self._now - self._shaken < _SHAKE
        now = self._now = self._now + seconds
        self._sparks = [each for each in self._sparks if now - each.born < _SPARK]
        self._rings = [each for each in self._rings if now - each.born < _RING]
        self._words = [each for each in self._words if now - each.born < _WORDS]
        return is_busy

    def draw(self, canvas: Canvas, arena: Arena) -> None:
        if not canvas.theme.reduced_motion:
            self._draw_rings(canvas, arena)
            self._draw_sparks(canvas, arena)
        theme = canvas.theme
        for born, at, side, text, size in self._words:
            age, style, (x, y) = (self._now - born) / _WORDS, TextStyle(BOLD_FONT, size), arena.spot_of(*at)
            y = max(y, arena.rect.top + 48) - (0 if theme.reduced_motion else 36 * _eased(age))
            half = canvas.measure(text, style) / 2 + 4
            x = max(arena.rect.left + half, min(arena.rect.right - half, x))
            faded = round(max(0, age - 0.7) / 0.3 * 4) / 5
            colour = blend(colour_of(side, theme) if side else theme.text, theme.palette.dead, faded)
            canvas.text_with_halo(text, (x, y), style, colour)

    def _draw_rings(self, canvas: Canvas, arena: Arena) -> None:
        theme, scale = canvas.theme, canvas.scale
        for born, at, side, radius in self._rings:
            age, (x, y) = (self._now - born) / _RING, arena.spot_of(*at)
            colour = blend(colour_of(side, theme), theme.palette.dead, age)
            size, line = radius * scale * (0.2 + 0.8 * _eased(age)), max(1, round(3 * scale * (1 - age)))
            pygame.draw.aacircle(canvas.surface, colour, (x * scale, y * scale), size, line)

    def _draw_sparks(self, canvas: Canvas, arena: Arena) -> None:
        for born, at, side, dx, dy, size in self._sparks:
            age, (x, y) = (self._now - born) / _SPARK, arena.spot_of(*at)
            pixels = max(2, round(size * canvas.scale * (1 - age * age)))
            spot = x + dx * _eased(age), y + dy * _eased(age) + 22 * age * age
            canvas.image(token(side, colour_of(side, canvas.theme), pixels), spot)


def _eased(share: float) -> float:
    return 1 - (1 - share) ** 3
