"""The opponents' faces, and what they say."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import pygame

from ...render.canvas import Canvas, ScreenPoint
from ...render.pixels.palette import Colour
from .bots import Opponent

_WHITE, _INK, _BEAK = (250, 250, 245), (16, 20, 32), (255, 150, 50)
_FINENESS = 2  # pixels drawn for each that is shown, each way


class Mood(IntEnum):
    CALM = 0
    GLAD = 1
    WORRIED = 2


class _Plumage(NamedTuple):
    """Lengths are hundredths of the picture."""

    head: Colour
    breast: Colour
    crest: tuple[tuple[ScreenPoint, ...], ...]
    eye: float
    beak: float
    iris: Colour = _WHITE


class Sayings(NamedTuple):
    greeting: str
    glad: tuple[str, ...]
    worried: tuple[str, ...]
    won: str
    lost: str


_PLUMAGE = {
    "Chick": _Plumage(
        (255, 214, 80), (255, 236, 160), (((44, 22), (38, 5), (50, 15), (55, 2), (57, 22)),), 10, 10
    ),
    "Robin": _Plumage((160, 116, 84), (240, 96, 56), (((48, 20), (64, 7), (60, 22)),), 10, 13),
    "Magpie": _Plumage(
        (58, 76, 138), (226, 232, 245), (((34, 24), (76, 4), (66, 18), (84, 16), (72, 28)),), 10, 20
    ),
    "Heron": _Plumage(
        (150, 170, 196),
        (214, 224, 238),
        (((44, 19), (97, 4), (68, 22), (99, 22), (74, 32)),),
        9,
        38,
        (255, 236, 150),
    ),
    "Owl": _Plumage(
        (132, 100, 168),
        (204, 184, 226),
        (((14, 44), (10, 4), (42, 20)), ((86, 44), (90, 4), (58, 20))),
        16,
        15,
        (255, 205, 100),
    ),
}

SAYINGS = {
    "Chick": Sayings(
        "Is this a seed?",
        ("Did I do that?", "Cheep cheep!", "Ooh, circles!"),
        ("Eep!", "Where did they go?", "Mum!"),
        "I won? What is winning?",
        "That was fun! Now try Robin.",
    ),
    "Robin": Sayings(
        "Quick, quick!",
        ("Early bird!", "Hop, hop, ha!", "Got a worm!"),
        ("Oops. Too quick.", "My feathers!", "Missed that."),
        "The early bird gets the board.",
        "Perhaps I should look before I hop.",
    ),
    "Magpie": Sayings(
        "Nice squares. Yours?",
        ("Mine!", "Shiny!", "Finders keepers."),
        ("Thief!", "Give those back!", "I wanted those."),
        "Mine, mine, all mine.",
        "Keep them. They were not that shiny.",
    ),
    "Heron": Sayings(
        "I can wait.",
        ("As I foresaw.", "Patience pays.", "Snap."),
        ("A ripple.", "Most unexpected.", "Hm. Slippery."),
        "A big gain now can starve a step later.",
        "You saw further than I did.",
    ),
    "Owl": Sayings(
        "Whoo dares?",
        ("I thought you might.", "Just so.", "Whoo is next?"),
        ("Whoo taught you?", "Interesting.", "I blinked."),
        "Small groups are easy prey. Spread out.",
        "The wood has a new wise one.",
    ),
}


def draw_bird(
    canvas: Canvas, bird: Opponent, centre: ScreenPoint, size: float, mood: Mood = Mood.CALM
) -> None:
    canvas.image(_face(bird.name, round(size * canvas.scale), mood), centre)


@lru_cache(maxsize=32)
def _face(name: str, pixels: int, mood: Mood) -> pygame.Surface:
    plumage, unit = _PLUMAGE[name], pixels * _FINENESS / 100
    picture = pygame.Surface((pixels * _FINENESS,) * 2, pygame.SRCALPHA)
    picture.fill((*plumage.head, 0))

    def disc(colour: Colour, x: float, y: float, radius: float) -> None:
        pygame.draw.circle(picture, colour, (x * unit, y * unit), radius * unit)

    def shape(colour: Colour, *corners: ScreenPoint) -> None:
        pygame.draw.polygon(picture, colour, [(x * unit, y * unit) for x, y in corners])

    for feather in plumage.crest:
        shape(plumage.head, *feather)
    disc(plumage.head, 50, 56, 40)
    pygame.draw.ellipse(picture, plumage.breast, [length * unit for length in (23, 62, 54, 34)])
    eye = plumage.eye
    for outward in (-1, 1):
        x = 50 + 17 * outward
        disc(plumage.iris, x, 46, eye)
        disc(_INK, x - outward, 46, eye * (0.35 if mood is Mood.WORRIED else 0.58))
        disc(_WHITE, x - outward + eye * 0.2, 46 - eye * 0.22, eye * 0.17)
        if mood is Mood.GLAD:  # the cheeks push up
            disc(plumage.head, x, 46 + eye * 1.05, eye * 0.9)
        elif mood is Mood.WORRIED:
            inner, outer, y = x - 8 * outward, x + 10 * outward, 40 - eye
            shape(_INK, (inner, y - 3), (outer, y + 4), (outer, y + 7), (inner, y))
    if mood is not Mood.CALM:
        shape(_BEAK, (43, 59), (57, 59), (50, 63 + plumage.beak))
        shape(_INK, (43, 58), (57, 58), (50, 59 + plumage.beak))
    shape(_BEAK, (42, 57), (50, 52), (58, 57), (50, 57 + plumage.beak * (1 if mood is Mood.CALM else 0.6)))
    return pygame.transform.smoothscale(picture, (pixels, pixels))
