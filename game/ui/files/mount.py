"""Two exported worlds side by side, with the labels that the screen gives them."""

from collections.abc import Sequence

import pygame

from ...base.resources import ASSETS
from ...render.pixels.painter import Pixels
from ...render.pixels.palette import Colour
from ...render.surfaces import opaque_surface, pixels_of
from ...render.theme import BOLD_FONT, Theme
from ...world.engines.world import World
from ..comparison_view import MARKED, side_label

_HEADER, _FOOTER, _BETWEEN, _NARROWEST = 72, 52, 12, 480  # pixels


class PairMount:
    """It is used off the main thread, so it shares no font or cache with the window."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._large, self._small = (pygame.Font(ASSETS / "fonts" / BOLD_FONT, size) for size in (36, 26))

    def __call__(self, pictures: Sequence[Pixels], worlds: Sequence[World], marked: bool) -> Pixels:
        theme, (height, width) = self._theme, pictures[0].shape
        column = max(width, _NARROWEST)
        sheet = opaque_surface((2 * column + _BETWEEN, _HEADER + height + _FOOTER * marked))
        sheet.fill(theme.panel)
        sheet.fill(theme.border, (column, _HEADER, _BETWEEN, height))
        for left, picture, world in zip((0, column + _BETWEEN), pictures, worlds, strict=True):
            sheet.fill(theme.palette.background, (left, _HEADER, column, height))
            x = left + (column - width) // 2
            pixels_of(sheet)[_HEADER : _HEADER + height, x : x + width] = picture
            _write(sheet, self._large, side_label(world), theme.text, pygame.Rect(left, 0, column, _HEADER))
        if marked:
            below = pygame.Rect(0, _HEADER + height, sheet.width, _FOOTER)
            _write(sheet, self._small, MARKED, theme.highlight, below)
        return pixels_of(sheet).copy()


def _write(sheet: pygame.Surface, face: pygame.Font, words: str, colour: Colour, place: pygame.Rect) -> None:
    picture = face.render(words, True, colour)
    if picture.width > place.width - 24:
        picture = pygame.transform.smoothscale_by(picture, (place.width - 24) / picture.width)
    sheet.blit(picture, picture.get_rect(center=place.center))
