"""Draws the opponents' faces from circles and polygons."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import pygame

from ...render.canvas import Canvas, ScreenPoint
from ...render.pixels.palette import Colour
from .bots import Opponent

_WHITE, _BLACK, _ORANGE = (250, 250, 245), (16, 20, 32), (255, 150, 50)
_SUPERSAMPLING = 2  # A face is drawn this many times too large and scaled down, to smooth its edges.


class Mood(IntEnum):
    CALM = 0
    GLAD = 1
    WORRIED = 2


class _Looks(NamedTuple):
    """How a bird looks. Lengths are in hundredths of the picture's width."""

    head: Colour
    breast: Colour
    crest: tuple[tuple[ScreenPoint, ...], ...]
    eye_radius: float
    beak_length: float
    iris: Colour = _WHITE


_LOOKS = {
    "Chick": _Looks(
        (255, 214, 80), (255, 236, 160), (((44, 22), (38, 5), (50, 15), (55, 2), (57, 22)),), 10, 10
    ),
    "Robin": _Looks((160, 116, 84), (240, 96, 56), (((48, 20), (64, 7), (60, 22)),), 10, 13),
    "Magpie": _Looks(
        (58, 76, 138), (226, 232, 245), (((34, 24), (76, 4), (66, 18), (84, 16), (72, 28)),), 10, 20
    ),
    "Heron": _Looks(
        (150, 170, 196),
        (214, 224, 238),
        (((44, 19), (97, 4), (68, 22), (99, 22), (74, 32)),),
        9,
        38,
        (255, 236, 150),
    ),
    "Owl": _Looks(
        (132, 100, 168),
        (204, 184, 226),
        (((14, 44), (10, 4), (42, 20)), ((86, 44), (90, 4), (58, 20))),
        16,
        15,
        (255, 205, 100),
    ),
}


def draw_bird(
    canvas: Canvas, bird: Opponent, centre: ScreenPoint, size: float, mood: Mood = Mood.CALM
) -> None:
    canvas.image(_face(bird.name, round(size * canvas.scale), mood), centre)


@lru_cache(maxsize=32)
def _face(name: str, pixels: int, mood: Mood) -> pygame.Surface:
    looks, unit = _LOOKS[name], pixels * _SUPERSAMPLING / 100
    picture = pygame.Surface((pixels * _SUPERSAMPLING,) * 2, pygame.SRCALPHA)
    picture.fill((*looks.head, 0))

    def draw_disc(colour: Colour, x: float, y: float, radius: float) -> None:
        pygame.draw.circle(picture, colour, (x * unit, y * unit), radius * unit)

    def draw_polygon(colour: Colour, *corners: ScreenPoint) -> None:
        pygame.draw.polygon(picture, colour, [(x * unit, y * unit) for x, y in corners])

    for feather in looks.crest:
        draw_polygon(looks.head, *feather)
    draw_disc(looks.head, 50, 56, 40)
    pygame.draw.ellipse(picture, looks.breast, [length * unit for length in (23, 62, 54, 34)])
    eye = looks.eye_radius
    for outward in (-1, 1):
        x = 50 + 17 * outward
        draw_disc(looks.iris, x, 46, eye)
        draw_disc(_BLACK, x - outward, 46, eye * (0.35 if mood is Mood.WORRIED else 0.58))
        draw_disc(_WHITE, x - outward + eye * 0.2, 46 - eye * 0.22, eye * 0.17)
        if mood is Mood.GLAD:  # A smile pushes the cheeks up over the eyes.
            draw_disc(looks.head, x, 46 + eye * 1.05, eye * 0.9)
        elif mood is Mood.WORRIED:
            inner, outer, y = x - 8 * outward, x + 10 * outward, 40 - eye
            draw_polygon(_BLACK, (inner, y - 3), (outer, y + 4), (outer, y + 7), (inner, y))
    if mood is not Mood.CALM:
        draw_polygon(_ORANGE, (43, 59), (57, 59), (50, 63 + looks.beak_length))
        draw_polygon(_BLACK, (43, 58), (57, 58), (50, 59 + looks.beak_length))
    tip_y = 57 + looks.beak_length * (1 if mood is Mood.CALM else 0.6)
    draw_polygon(_ORANGE, (42, 57), (50, 52), (58, 57), (50, tip_y))
    return pygame.transform.smoothscale(picture, (pixels, pixels))
