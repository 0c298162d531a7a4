"""Draws the bee in each of its looks. None is red or mostly gold, as fire and crops are."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import pygame

from ...render.canvas import Canvas, ScreenPoint
from ...render.pixels.palette import Colour

_DARK, _GOLD, _VIOLET = (22, 22, 34), (255, 205, 60), (150, 110, 255)
_SIZE = 240  # The bee is drawn at this many pixels across, facing right, and then scaled down.


def _draw_outlined(picture: pygame.Surface, colour: Colour, corners: list[tuple[int, int]]) -> None:
    pygame.draw.polygon(picture, colour, corners)
    pygame.draw.lines(picture, _DARK, True, corners, 6)


def _draw_sunglasses(picture: pygame.Surface) -> None:
    pygame.draw.line(picture, _DARK, (128, 98), (226, 98), 10)
    for x in (142, 188):
        pygame.draw.rect(picture, _DARK, (x, 94, 40, 36), 0, 16, 4, 4)
        pygame.draw.rect(picture, (60, 170, 255), (x + 5, 100, 30, 25), 0, 12, 2, 2)


def _draw_wizard_hat(picture: pygame.Surface) -> None:
    _draw_outlined(picture, _VIOLET, [(118, 78), (140, 66), (156, 2), (198, 72), (222, 94)])
    pygame.draw.circle(picture, _GOLD, (166, 54), 9)


def _draw_crown(picture: pygame.Surface) -> None:
    corners = [(138, 72), (132, 18), (158, 42), (178, 8), (190, 48), (222, 32), (202, 86)]
    _draw_outlined(picture, _GOLD, corners)


class BeeLook(NamedTuple):
    stars: int  # This many stars unlock it.
    body: Colour = (255, 250, 235)
    wings: Colour = (176, 226, 255)
    wing_width: int = 62
    draw_extra: Callable[[pygame.Surface], None] = lambda _: None


# The settings file stores these names.
LOOKS = {
    "": BeeLook(0),
    "shades": BeeLook(2, draw_extra=_draw_sunglasses),
    "minty": BeeLook(12, body=(150, 255, 215), wings=(255, 255, 255)),
    "butterfly": BeeLook(30, body=(235, 220, 255), wings=(205, 130, 255), wing_width=96),
    "wizard": BeeLook(60, wings=(200, 180, 255), draw_extra=_draw_wizard_hat),
    "queen": BeeLook(100, wings=(255, 235, 170), draw_extra=_draw_crown),
}


def draw_bee(
    canvas: Canvas,
    centre: ScreenPoint,
    width: float,
    faces_left: bool = False,
    flap: int = 0,
    colour: Colour | None = None,
) -> None:
    """Draw the player's bee, or a plain one of the given colour. `flap` is 0, 1 or 2."""
    look = BeeLook(0, colour) if colour else LOOKS.get(canvas.theme.bee_look, LOOKS[""])
    canvas.image(_bee_image(round(width * canvas.scale), faces_left, flap, look), centre)


@lru_cache(maxsize=32)
def _bee_image(width: int, faces_left: bool, flap: int, look: BeeLook) -> pygame.Surface:
    large = pygame.Surface((_SIZE, _SIZE), pygame.SRCALPHA)
    large.fill((*_DARK, 0))
    for x, lift in ((124 - look.wing_width, 0), (108, 8)):
        wing = pygame.Rect(x, 14 + 12 * flap + lift, look.wing_width, 84 - 12 * flap - lift)
        pygame.draw.ellipse(large, (*_DARK, 200), wing.inflate(10, 10))
        pygame.draw.ellipse(large, (*look.wings, 235), wing)
    outline = pygame.Rect(30, 62, 180, 120)
    pygame.draw.polygon(large, _DARK, [(4, 124), (44, 104), (44, 144)])
    pygame.draw.ellipse(large, _DARK, outline)
    body = pygame.Surface((_SIZE, _SIZE), pygame.SRCALPHA)
    pygame.draw.ellipse(body, look.body, outline.inflate(-16, -16))
    for x in (70, 114):
        body.fill((*_DARK, 255), (x, 0, 22, _SIZE), pygame.BLEND_RGBA_MIN)
    large.blit(body)
    pygame.draw.circle(large, _DARK, (172, 112), 10)
    look.draw_extra(large)
    return pygame.transform.smoothscale(pygame.transform.flip(large, faces_left, False), (width, width))
