"""Small pictures that several of Harvest's pages share: a shape, a ring and a panel."""

import math
from functools import lru_cache

import pygame
from pygame import FRect

from ...base.geometry import Point
from ...render.canvas import Canvas, ScreenPoint
from ...render.pixels.palette import Colour
from ...render.theme import TextStyle
from ...world.analysis.objects.orbits import Shape, box_of
from ...world.patterns.apgcode import parse_apgcode
from ..arena import cell_image, colour_of
from ..sides import Side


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
