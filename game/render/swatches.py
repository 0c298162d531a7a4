"""One square in a state, as the board shows it."""

from functools import lru_cache

import pygame
from pygame import FRect

from ..world.rules.rule import Rule
from .canvas import Canvas, Spot
from .pixels.palette import SHADE_OF_STATE, Palette
from .pixels.state_colours import palette_for
from .squares import squares_surface

SWATCH = 26


def draw_swatch(canvas: Canvas, centre: Spot, rule: Rule, state: int) -> None:
    palette, rect = (
        palette_for(rule, canvas.theme.palette),
        FRect(0, 0, SWATCH, SWATCH).move_to(center=centre),
    )
    canvas.fill(rect, palette.background, 6)
    canvas.image(_square(palette.without_glow, state, round((SWATCH - 4) * canvas.scale)), centre)
    if not state:
        canvas.outline(rect, canvas.theme.border, 6)


@lru_cache(maxsize=300)
def _square(palette: Palette, state: int, pixels: int) -> pygame.Surface:
    return squares_surface(SHADE_OF_STATE[None, state : state + 1], pixels, palette)
