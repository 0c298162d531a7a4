"""Sparks, rings, floating text and shaking. Positions are in an arena's cells, and sizes are in points."""

import math
from random import Random
from typing import NamedTuple

import pygame

from ..base.geometry import Position
from ..render.canvas import Canvas, ScreenPoint
from ..render.pixels.palette import blend
from ..render.theme import BOLD_FONT, TextStyle
from .arena import Arena, cell_image, colour_of
from .sides import Side

_SPARK_SECONDS = 0.7
_RING_SECONDS = 0.45
_TEXT_SECONDS = 1.2
_SHAKE_SECONDS = 0.45
_MAX_SPARKS = 240


class _Spark(NamedTuple):
    start_time: float
    position: Position
    side: Side
    total_dx: float
    total_dy: float
    size: float


class _Ring(NamedTuple):
    start_time: float
    position: Position
    side: Side
    radius: float


class _FloatingText(NamedTuple):
    start_time: float
    position: Position
    side: Side | None
    text: str
    size: int


class Effects:
    """The effects that are playing. With reduced motion only the text shows, and it keeps still."""

    def __init__(self) -> None:
        self._now, self._random = 0.0, Random()
        self._sparks: list[_Spark] = []
        self._rings: list[_Ring] = []
        self._texts: list[_FloatingText] = []
        self._shake_start_time, self._shake_distance = -math.inf, 0.0

    def burst(self, position: Position, side: Side, spark_count: int = 18, radius: float = 70) -> None:
        """Throw out sparks and a ring."""
        for _ in range(spark_count):
            angle, distance = self._random.uniform(0, math.tau), radius * self._random.uniform(0.35, 1.25)
            dx, dy = distance * math.cos(angle), distance * math.sin(angle)
            self._sparks.append(_Spark(self._now, position, side, dx, dy, self._random.choice((5, 7, 10))))
        del self._sparks[:-_MAX_SPARKS]
        self.ring(position, side, radius * 0.8)

    def ring(self, position: Position, side: Side, radius: float = 40) -> None:
        self._rings.append(_Ring(self._now, position, side, radius))

    def float_text(self, position: Position, text: str, side: Side | None = None, size: int = 22) -> None:
        self._texts.append(_FloatingText(self._now, position, side, text, size))

    def clear(self) -> None:
        self._sparks, self._rings, self._texts = [], [], []

    def shake(self, distance: float = 10) -> None:
        self._shake_start_time, self._shake_distance = self._now, distance

    def shake_offset(self, canvas: Canvas) -> ScreenPoint:
        """Return how far the shaking has moved the board at this moment."""
        age = self._now - self._shake_start_time
        if age > _SHAKE_SECONDS or canvas.theme.reduced_motion:
            return 0, 0
        amplitude = self._shake_distance * (1 - age / _SHAKE_SECONDS) ** 2
        return amplitude * math.sin(age * 55), amplitude * 0.6 * math.cos(age * 41)

    def update(self, seconds: float) -> bool:
        """Advance the effects and drop those that have ended. Return True if any was playing."""
        is_shaking = self._now - self._shake_start_time < _SHAKE_SECONDS
        is_playing = is_shaking or bool(self._sparks or self._rings or self._texts)
        now = self._now = self._now + seconds
        self._sparks = [spark for spark in self._sparks if now - spark.start_time < _SPARK_SECONDS]
        self._rings = [ring for ring in self._rings if now - ring.start_time < _RING_SECONDS]
        self._texts = [text for text in self._texts if now - text.start_time < _TEXT_SECONDS]
        return is_playing

    def draw(self, canvas: Canvas, arena: Arena) -> None:
        if not canvas.theme.reduced_motion:
            self._draw_rings(canvas, arena)
            self._draw_sparks(canvas, arena)
        self._draw_texts(canvas, arena)

    def _draw_rings(self, canvas: Canvas, arena: Arena) -> None:
        theme, scale = canvas.theme, canvas.scale
        for start_time, position, side, full_radius in self._rings:
            progress, (x, y) = (self._now - start_time) / _RING_SECONDS, arena.to_screen(*position)
            colour = blend(colour_of(side, theme), theme.palette.dead, progress)
            radius = full_radius * scale * (0.2 + 0.8 * _ease_out(progress))
            thickness = max(1, round(3 * scale * (1 - progress)))
            pygame.draw.aacircle(canvas.surface, colour, (x * scale, y * scale), radius, thickness)

    def _draw_sparks(self, canvas: Canvas, arena: Arena) -> None:
        for start_time, position, side, dx, dy, size in self._sparks:
            progress, (x, y) = (self._now - start_time) / _SPARK_SECONDS, arena.to_screen(*position)
            pixels = max(2, round(size * canvas.scale * (1 - progress * progress)))
            travelled, fall = _ease_out(progress), 22 * progress * progress
            image = cell_image(side, colour_of(side, canvas.theme), pixels)
            canvas.image(image, (x + dx * travelled, y + dy * travelled + fall))

    def _draw_texts(self, canvas: Canvas, arena: Arena) -> None:
        theme = canvas.theme
        for start_time, position, side, text, size in self._texts:
            progress, (x, y) = (self._now - start_time) / _TEXT_SECONDS, arena.to_screen(*position)
            style = TextStyle(BOLD_FONT, size)
            half_width = canvas.measure(text, style) / 2 + 4
            x = max(arena.rect.left + half_width, min(arena.rect.right - half_width, x))
            y = max(y, arena.rect.top + 48) - (0 if theme.reduced_motion else 36 * _ease_out(progress))
            fade = round(max(0, progress - 0.7) / 0.3 * 4) / 5
            colour = blend(colour_of(side, theme) if side else theme.text, theme.palette.dead, fade)
            canvas.text_with_halo(text, (x, y), style, colour)


def _ease_out(progress: float) -> float:
    return 1 - (1 - progress) ** 3
