"""Small pictures that several of Harvest's pages share: the bee, a shape, a ring and a panel."""

import math
from functools import lru_cache

import pygame
from pygame import FRect

from ...base.geometry import Point
from ...render.canvas import Canvas, ScreenPoint
from ...render.pixels.palette import Colour, blend
from ...render.theme import TextStyle
from ...world.analysis.objects.orbits import Shape, box_of
from ...world.patterns.apgcode import parse_apgcode
from ..arena import cell_image, colour_of
from ..sides import Side

_BODY, _STRIPE, _WING = (255, 250, 235), (22, 22, 34), (176, 226, 255)


def draw_bee(
    canvas: Canvas,
    centre: ScreenPoint,
    width: float,
    faces_left: bool = False,
    flap: int = 0,
    colour: Colour = _BODY,
) -> None:
    """Draw the bee with the middle of its body at `centre`. `flap` is 0, 1 or 2."""
    canvas.image(_bee_image(round(width * canvas.scale), faces_left, flap, colour), centre)


@lru_cache(maxsize=32)
def _bee_image(width: int, faces_left: bool, flap: int, colour: Colour) -> pygame.Surface:
    large = pygame.Surface((240, 240), pygame.SRCALPHA)
    large.fill((*_STRIPE, 0))
    for x, lift in ((62, 0), (108, 8)):
        wing = pygame.Rect(x, 14 + 12 * flap + lift, 62, 84 - 12 * flap - lift)
        pygame.draw.ellipse(large, (*_STRIPE, 200), wing.inflate(10, 10))
        pygame.draw.ellipse(large, (*_WING, 235), wing)
    outline = pygame.Rect(30, 62, 180, 120)
    pygame.draw.polygon(large, _STRIPE, [(4, 124), (44, 104), (44, 144)])
    pygame.draw.ellipse(large, _STRIPE, outline)
    body = pygame.Surface((240, 240), pygame.SRCALPHA)
    pygame.draw.ellipse(body, colour, outline.inflate(-16, -16))
    for x in (70, 114):
        body.fill((*_STRIPE, 255), (x, 0, 22, 240), pygame.BLEND_RGBA_MIN)
    large.blit(body)
    pygame.draw.circle(large, _STRIPE, (172, 112), 10)
    return pygame.transform.smoothscale(pygame.transform.flip(large, faces_left, False), (width, width))


def draw_cells_in(
    canvas: Canvas, area: FRect, cells: Shape, side: Side, max_size: float = 9, marked: Point | None = None
) -> None:
    """Draw a small shape as large as fits. The `marked` cell is white, or hollow if the shape lacks it."""
    box = box_of(cells | {marked} if marked else cells)
    pixels = max(2, int(min(max_size, area.width / box.width, area.height / box.height) * canvas.scale))
    middle = canvas.to_pixels(area).center
    left, top = middle[0] - box.width * pixels // 2, middle[1] - box.height * pixels // 2
    for x, y in cells | {marked} if marked else cells:
        colour = canvas.theme.text if (x, y) == marked else colour_of(side, canvas.theme)
        rect = pygame.Rect(left + (x - box.x) * pixels, top + (y - box.y) * pixels, pixels, pixels)
        if (x, y) in cells:
            canvas.surface.blit(cell_image(side, colour, pixels), rect)
        else:
            canvas.outline(canvas.to_points(rect), colour, 2)


@lru_cache(maxsize=64)
def shape_of(apgcode: str) -> Shape:
    return frozenset(parse_apgcode(apgcode).points())


def draw_ring(
    canvas: Canvas, centre: ScreenPoint, radius: float, colour: Colour, share: float = 1, thickness: float = 2
) -> None:
    """Draw a circle, or a share of one that goes clockwise from the top."""
    scale, (x, y) = canvas.scale, centre
    if share >= 1:
        pygame.draw.aacircle(
            canvas.surface, colour, (x * scale, y * scale), radius * scale, round(thickness * scale)
        )
    elif share > 0.01:
        angles = [share * math.tau * step / 32 for step in range(33)]
        for inset in range(round(thickness * scale)):
            reach = radius * scale - inset
            path = [
                (x * scale + reach * math.sin(angle), y * scale - reach * math.cos(angle)) for angle in angles
            ]
            pygame.draw.aalines(canvas.surface, colour, False, path)


def draw_fitted_text(
    canvas: Canvas, text: str, at: ScreenPoint, style: TextStyle, colour: Colour, width: float
) -> None:
    """Draw a line in a smaller size if that lets it fit the width."""
    sizes = [style._replace(size=style.size - step) for step in range(4)]
    fitting = next((each for each in sizes if canvas.measure(text, each) <= width), sizes[-1])
    canvas.text(text, at, fitting, colour, max_width=width)


def draw_meter(canvas: Canvas, rect: FRect, share: float, colour: Colour) -> None:
    canvas.fill(rect, blend(canvas.theme.palette.background, canvas.theme.border, 0.7), rect.height / 2)
    if share > 0:
        canvas.fill(rect.move_to(w=max(rect.height, rect.width * min(1, share))), colour, rect.height / 2)
