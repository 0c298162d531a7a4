"""Draws smooth shapes and text on a surface. Positions and lengths are in points, except in a `Rect`."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect, Rect

from .pixels.palette import Colour
from .text import fonts
from .text.direction import is_right_to_left
from .theme import BODY, ICON_FONT, TextStyle, Theme

ScreenPoint = tuple[float, float]
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_HALO_OFFSETS = [(-2, 0), (2, 0), (0, -2), (0, 2), (-1.4, -1.4), (1.4, -1.4), (-1.4, 1.4), (1.4, 1.4)]
_MAX_CACHED_FILL_PIXELS = 16_000


class Canvas:
    def __init__(self, surface: pygame.Surface, scale: float, theme: Theme) -> None:
        self.surface, self.scale, self.theme = surface, scale, theme
        self.rect = FRect(0, 0, surface.width / scale, surface.height / scale)
        self.clip = self.rect

    def measuring_copy(self) -> "Canvas":
        """Return a plain canvas for a control to measure text with later.

        A control that kept its frame would make a reference cycle, and collecting those stalls every thread.
        """
        return Canvas(self.surface, self.scale, self.theme)

    def to_pixels(self, rect: FRect) -> Rect:
        scale = self.scale
        left, top = round(rect.left * scale), round(rect.top * scale)
        return Rect(left, top, round(rect.right * scale) - left, round(rect.bottom * scale) - top)

    def to_points(self, rect: Rect) -> FRect:
        return FRect([side / self.scale for side in rect])

    def is_visible(self, rect: FRect) -> bool:
        return self.clip.colliderect(rect)

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        outer, self.clip = self.clip, self.clip.clip(rect)
        self.surface.set_clip(self.to_pixels(self.clip))
        try:
            yield
        finally:
            self.clip = outer
            self.surface.set_clip(self.to_pixels(outer))

    @contextmanager
    def themed(self, theme: Theme) -> Iterator[None]:
        outer, self.theme = self.theme, theme
        try:
            yield
        finally:
            self.theme = outer

    def fill(self, rect: FRect, colour: Colour, radius: float = 0) -> None:
        """Fill a rectangle, with rounded corners if there is a `radius`.

        A small one is a single blit of a cached picture, and a large one is four corners and three strips.
        Each way is three times as fast as the other at its own sizes. Without the first, a frame takes about
        a tenth longer.
        """
        if not self.is_visible(rect):
            return
        area = self.to_pixels(rect)
        if radius and area.width > 0 and 0 < area.width * area.height < _MAX_CACHED_FILL_PIXELS:
            self.surface.blit(_rounded_rectangle(area.size, round(radius * self.scale), colour), area)
            return
        corner = self._draw_corners(area, radius, 0, colour)
        self.fill_pixels(area.inflate(0, -2 * corner), colour)
        for top in (area.top, area.bottom - corner) if corner else ():
            self.fill_pixels(Rect(area.left + corner, top, area.width - 2 * corner, corner), colour)

    def outline(self, rect: FRect, colour: Colour, radius: float = 0, thickness: float = 1) -> None:
        area, line = self.to_pixels(rect), max(1, round(thickness * self.scale))
        corner = self._draw_corners(area, radius, line, colour)
        for top in (area.top, area.bottom - line):
            self.fill_pixels(Rect(area.left + corner, top, area.width - 2 * corner, line), colour)
        for left in (area.left, area.right - line):
            self.fill_pixels(Rect(left, area.top + corner, line, area.height - 2 * corner), colour)

    def panel(
        self,
        rect: FRect,
        radius: float,
        colour: Colour | None = None,
        border: Colour | None = None,
        thickness: float = 1,
    ) -> None:
        """Fill and outline a rounded rectangle, by default in the theme's colours for a panel."""
        self.fill(rect, colour or self.theme.panel, radius)
        self.outline(rect, border or self.theme.border, radius, thickness)

    def curve(self, positions: Sequence[ScreenPoint], colour: Colour) -> None:
        scale = self.scale
        for offset in range(max(1, round(scale))):
            path = [(x * scale, y * scale + offset) for x, y in positions]
            pygame.draw.aalines(self.surface, colour, False, path)

    def image(self, picture: pygame.Surface, centre: ScreenPoint) -> None:
        self.surface.blit(picture, picture.get_rect(center=(centre[0] * self.scale, centre[1] * self.scale)))

    def measure(self, text: str, style: TextStyle = BODY) -> float:
        """Return the width of a line of text."""
        return fonts.width(self._font(style), text) / self.scale

    def caret_x(self, text: str, index: int) -> float:
        """Return the distance from the text's left edge to the caret after `index` characters."""
        return fonts.caret(self._font(BODY), text, index) / self.scale

    def text(
        self,
        text: str,
        at: ScreenPoint,
        style: TextStyle = BODY,
        colour: Colour | None = None,
        align: float = LEFT,
        max_width: float | None = None,
    ) -> float:
        """Draw one line, centred vertically on `at` and shortened to `max_width`. Return its width."""
        font = self._font(style)
        if max_width is not None:
            text = fonts.shortened(font, text, round(max_width * self.scale))
        width = fonts.width(font, text)
        if self.clip.top - style.line_height < at[1] < self.clip.bottom + style.line_height:
            picture = fonts.rendered(font, text, colour or self.theme.text)
            corner = round(at[0] * self.scale - width * align), round(at[1] * self.scale - picture.height / 2)
            self.surface.blit(picture, corner)
            star = "star" if (style.font, text) == (ICON_FONT, "star") else "★"
            if self.theme.star and colour == self.theme.highlight and star in text:
                star_picture = _outlined_star(font, star, self.theme.star, self.theme.highlight)
                top = corner[1] + (picture.height - star_picture.height) // 2
                for index in (index for index in range(len(text)) if text.startswith(star, index)):
                    self.surface.blit(star_picture, (corner[0] + fonts.caret(font, text, index) - 1, top))
        return width / self.scale

    def text_with_halo(self, text: str, centre: ScreenPoint, style: TextStyle, colour: Colour) -> None:
        """Draw text with an outline, so that it is readable over cells of its own colour."""
        for dx, dy in _HALO_OFFSETS:
            self.text(text, (centre[0] + dx, centre[1] + dy), style, self.theme.palette.background, CENTRE)
        self.text(text, centre, style, colour, CENTRE)

    def steady_number(
        self, text: str, at: ScreenPoint, style: TextStyle, colour: Colour | None = None
    ) -> None:
        """Draw text with digits of equal width, so that a changing number does not jitter."""
        x, digit = at[0], self.measure("5", style)
        for character in text:
            advance = digit if character.isdigit() else self.measure(character, style)
            self.text(character, (x + advance / 2, at[1]), style, colour, CENTRE)
            x += advance

    def wrap(
        self, text: str, width: float, style: TextStyle = BODY, max_lines: float = math.inf
    ) -> tuple[str, ...]:
        return fonts.wrapped(self._font(style), text, round(width * self.scale), max_lines)

    def paragraph_height(self, text: str, width: float, style: TextStyle = BODY) -> float:
        return len(self.wrap(text, width, style)) * style.line_height

    def paragraph(
        self,
        text: str,
        corner: ScreenPoint,
        width: float,
        style: TextStyle = BODY,
        colour: Colour | None = None,
    ) -> float:
        """Draw wrapped text from its top left corner. Return the y below it."""
        x, y = corner
        lines, align = self.wrap(text, width, style), LEFT
        if is_right_to_left(text):  # Align with the longest line, because boxes are sized to fit that.
            x, align = x + max(self.measure(line, style) for line in lines), RIGHT
        for line in lines:
            self.text(line, (x, y + style.line_height / 2), style, colour, align)
            y += style.line_height
        return y

    def icon(self, name: str, centre: ScreenPoint, colour: Colour | None = None, size: float = 20) -> None:
        """Draw a Material icon. The font turns its name into the picture."""
        self.text(name, centre, TextStyle(ICON_FONT, size), colour, CENTRE)

    def eraser_icon(self, centre: ScreenPoint, colour: Colour) -> None:
        """Draw an eraser, which the icon font lacks."""
        self.image(_eraser_picture(round(22 * self.scale), colour), centre)

    def _font(self, style: TextStyle) -> pygame.Font:
        return fonts.load_font(style.font, round(style.size * self.scale))

    def fill_pixels(self, area: Rect, colour: Colour) -> None:
        # Surface.fill is up to six times slower: it writes past the processor's cache.
        if area := area.clip(self.surface.get_clip()):
            pixels = np.asarray(self.surface.get_view("2"))
            pixels[area.left : area.right, area.top : area.bottom] = self.surface.map_rgb(colour) & 0xFFFFFFFF

    def _draw_corners(self, area: Rect, radius: float, line: int, colour: Colour) -> int:
        """Draw four rounded corners, and return their size in pixels."""
        size = max(0, min(round(radius * self.scale), area.width // 2, area.height // 2))
        if size:
            _blit_corners(self.surface, area, _disc(size, line, colour))
        return size


def _blit_corners(surface: pygame.Surface, area: Rect, disc: pygame.Surface, blending: int = 0) -> None:
    """Blit a quarter of the disc into each corner of the area."""
    size = disc.width // 2
    for x, from_x in ((area.left, 0), (area.right - size, size)):
        for y, from_y in ((area.top, 0), (area.bottom - size, size)):
            surface.blit(disc, (x, y), (from_x, from_y, size, size), blending)


@lru_cache(maxsize=256)
def _disc(radius: int, line: int, colour: Colour) -> pygame.Surface:
    """Return a smooth disc, or a ring if `line` gives its thickness."""
    offsets = np.arange(2 * radius) + 0.5 - radius
    depth = radius + 0.5 - np.hypot(offsets[:, None], offsets)
    coverage = depth.clip(0, 1) - ((depth - line).clip(0, 1) if line else 0)
    pixels = np.empty((2 * radius, 2 * radius, 4), np.uint8)
    pixels[..., :3], pixels[..., 3] = colour[::-1], coverage * 255
    return pygame.image.frombytes(pixels.tobytes(), (2 * radius, 2 * radius), "BGRA")


@lru_cache(maxsize=96)
def _rounded_rectangle(size: tuple[int, int], radius: int, colour: Colour) -> pygame.Surface:
    picture = pygame.Surface(size, pygame.SRCALPHA)
    picture.fill(colour)
    if corner := min(radius, size[0] // 2, size[1] // 2):
        _blit_corners(picture, picture.get_rect(), _disc(corner, 0, colour), pygame.BLEND_RGBA_MIN)
    return picture


@lru_cache(maxsize=32)
def _outlined_star(font: pygame.Font, star: str, gold: Colour, rim: Colour) -> pygame.Surface:
    """Return a gold star with a one-pixel outline, because gold alone is too faint on white."""
    dark = font.render(star, True, rim)
    picture = pygame.Surface((dark.width + 2, dark.height + 2), pygame.SRCALPHA)
    picture.blits([(dark, corner) for corner in ((0, 1), (2, 1), (1, 0), (1, 2))])
    picture.blits([(font.render(star, True, gold), (1, 1))] * 2)
    return picture


@lru_cache(maxsize=8)
def _eraser_picture(size: int, colour: Colour) -> pygame.Surface:
    block = pygame.Surface((96, 96), pygame.SRCALPHA)
    block.fill((*colour, 0))
    pygame.draw.rect(block, colour, (6, 26, 84, 44), 8, 10)
    pygame.draw.rect(block, colour, (38, 26, 52, 44), 0, 0, 0, 10, 0, 10)
    turned = pygame.transform.rotate(block, 45)
    cropped = turned.subsurface(block.get_rect(center=turned.get_rect().center))
    return pygame.transform.smoothscale(cropped, (size, size))
