"""All 256 one-dimensional rules, each grown from one square."""

from collections.abc import Callable
from functools import lru_cache, partial

import pygame
from pygame import FRect

from ...render.canvas import CENTRE
from ...render.layout import RowLayout, tile_rects
from ...render.pixels.palette import Palette
from ...render.pixels.previews import gallery_shades
from ...render.surfaces import squares_surface
from ...render.theme import CAPTION
from ...ui.dialogs.dialog import ScrollingDialog
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, blank_button
from ...ui.widgets.frame import Frame
from ...world.rules.parse import built_in_rule
from ...world.rules.rule import Rule

_RULES = [rule for number in range(256) if (rule := built_in_rule(f"W{number}"))]
_TILE_SIZE = 55, 47


class Gallery(ScrollingDialog):
    title = "One dimension"

    def __init__(self, shell: Shell, on_pick: Callable[[Rule], None]) -> None:
        super().__init__(shell)
        self._on_pick = on_pick

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        self.draw_subtitle(frame, header, "Each starts from one square. Time runs down.")
        self.draw_scroll_area(frame, body)

    def draw_page(self, frame: Frame, area: FRect) -> float:
        rects = tile_rects(area, int(area.width // _TILE_SIZE[0]), _TILE_SIZE[1], 1)
        cell_pixels = max(1, int(frame.scale))
        width = int((_TILE_SIZE[0] - 5) * frame.scale) // cell_pixels | 1
        rows = int((_TILE_SIZE[1] - 20) * frame.scale) // cell_pixels
        pictures = _pictures(width, rows, cell_pixels, frame.theme.palette)
        for number, (rule, rect) in enumerate(zip(_RULES, rects, strict=False)):
            name = rule.title
            colour = blank_button(frame, rect, name, f"Open {name}", partial(self._choose, rule), Look.FLAT)
            if frame.is_visible(rect):
                frame.image(pictures[number], (rect.centerx, rect.centery - 7))
                frame.text(str(number), (rect.centerx, rect.bottom - 9), CAPTION, colour, CENTRE)
        return rect.bottom

    def _choose(self, rule: Rule) -> None:
        self.close()
        self._on_pick(rule)


@lru_cache(maxsize=1)
def _pictures(width: int, rows: int, cell_pixels: int, palette: Palette) -> list[pygame.Surface]:
    sheet = squares_surface(gallery_shades(width, rows).reshape(-1, width), cell_pixels, palette.without_grid)
    return [
        sheet.subsurface(0, number * rows * cell_pixels, width * cell_pixels, rows * cell_pixels)
        for number in range(len(_RULES))
    ]
