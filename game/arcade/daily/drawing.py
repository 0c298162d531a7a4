"""What is drawn on the two boards: the picture, the wrong squares, the counts, the cursor and the hint."""

import math

from pygame import FRect

from ...base.geometry import Box, Point
from ...render.canvas import CENTRE
from ...render.pixels.palette import blend
from ...render.theme import BOLD_FONT, TextStyle
from ...ui.widgets.frame import Frame
from ..arena import Arena
from ..shapes import colour_of, draw_token
from ..sides import Side
from .board import FIELD, count_neighbours
from .game import Attempt


def draw_mark(frame: Frame, rect: FRect, side: Side) -> None:
    draw_token(frame, side, rect.center, rect.width)
    if side is Side.FOE:
        frame.icon("close", rect.center, frame.theme.palette.background, rect.width * 0.7)


def draw_missing(frame: Frame, rect: FRect) -> None:
    """The outline of the hexagon that will fill it."""
    draw_token(frame, Side.PRIZE, rect.center, rect.width)
    pixels = round(rect.width * frame.scale)
    hollow = pixels - 2 * max(2, round(pixels * 0.06))
    draw_token(frame, Side.PRIZE, rect.center, hollow / frame.scale, frame.theme.palette.dead)


def draw_wanted(frame: Frame, rect: FRect) -> None:
    draw_token(frame, Side.PRIZE, rect.center, max(12, rect.width * 0.24))


def draw_own(frame: Frame, arena: Arena, sketch: Attempt) -> None:
    theme = frame.theme
    for place in FIELD.points(sketch.puzzle.target):
        colour = theme.palette.background if sketch.has(place) else None
        arena.mark(frame, [place], Side.PRIZE, 0.25, 0.75, colour)


def draw_grown(frame: Frame, arena: Arena, sketch: Attempt) -> None:
    theme, style = frame.theme, TextStyle(BOLD_FONT, round(arena.square * 0.36))
    missing, extra = FIELD.points(sketch.missing), FIELD.points(sketch.extra)
    arena.mark(frame, missing, Side.PRIZE)
    hollow = blend(theme.palette.dead, colour_of(Side.PRIZE, theme), 0.1)
    arena.mark(frame, missing, Side.PRIZE, 0.85, colour=hollow)
    for place in extra:
        frame.icon("close", _rect(arena, place).center, theme.palette.background, arena.square * 0.7)
    for place in missing if sketch.board else ():
        frame.text(
            str(count_neighbours(sketch.board, place)), _rect(arena, place).center, style, align=CENTRE
        )


def draw_cursor(frame: Frame, arena: Arena, place: Point) -> None:
    """The square, and round it the squares that it touches."""
    around = Box(place[0] - 1, place[1] - 1, 3, 3).overlap(arena.box)
    assert around
    frame.outline(arena.rect_of(around), frame.theme.disabled, arena.square * 0.24, 1)
    frame.outline(_rect(arena, place), frame.theme.text, arena.square * 0.24, 2.5)


def draw_hint(frame: Frame, arena: Arena, place: Point, removes: bool, seconds: float) -> None:
    theme, rect = frame.theme, _rect(arena, place)
    swell = 0 if theme.reduced_motion else 2 + 2 * math.sin(4 * seconds)
    frame.outline(rect.inflate(swell, swell), theme.highlight, arena.square * 0.26, 4)
    disc = rect.scale_by(0.56)
    frame.fill(disc, theme.palette.background, disc.width / 2)
    frame.icon("remove" if removes else "add", rect.center, theme.highlight, arena.square * 0.5)


def _rect(arena: Arena, place: Point) -> FRect:
    return arena.rect_of(Box(*place, 1, 1))
