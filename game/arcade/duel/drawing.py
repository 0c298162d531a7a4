"""What Duel draws on its board: the next generation, the square in question, and the last move."""

import math

import numpy as np
from pygame import FRect

from ...base.geometry import Bitmap, Box, Point
from ...render.canvas import CENTRE, ScreenPoint
from ...render.pixels.palette import Colour
from ...render.theme import HEADING
from ...ui.widgets.frame import Frame
from ..arena import Arena
from ..shapes import colour_of
from ..sides import Side
from .birds import draw_bird
from .game import DuelMove
from .messages import signed
from .playback import DuelPlayback


def places(where: Bitmap) -> list[Point]:
    return [(x, y) for y, x in np.argwhere(where).tolist()]


def draw_next(frame: Frame, arena: Arena, now: Bitmap, then: Bitmap, changes: Bitmap | None = None) -> None:
    """A small mark where one will be born and a hole in each that will die; larger where a move does it."""
    caused = np.zeros(now.shape, bool) if changes is None else changes
    for where, size in ((~caused, 0.25), (caused, 0.5)):
        for side in (Side.FRIEND, Side.FOE):
            arena.mark(frame, places(where & (now == 0) & (then == side)), side, size)
        dying = places(where & (now != 0) & (then == 0))
        arena.mark(frame, dying, Side.FOE, size * 1.2, colour=frame.theme.palette.background)


def draw_preview(frame: Frame, arena: Arena, move: DuelMove) -> None:
    if move.adds:
        arena.mark(frame, [move.place], move.side, opacity=0.5)
    else:
        arena.mark(frame, [move.place], move.taken, 1.05, 0.7, frame.theme.palette.dead)
    draw_next(frame, arena, move.board, move.after.board, move.changes)
    if not move.adds:
        frame.icon(
            "close", arena.rect_of(Box(*move.place, 1, 1)).center, frame.theme.text, arena.square * 0.7
        )


def draw_match(
    frame: Frame, arena: Arena, match: DuelPlayback, preview: DuelMove | None, perch: ScreenPoint
) -> None:
    """`perch` is where a bird flies from."""
    if preview:
        draw_preview(frame, arena, preview)
    elif match.landed:
        draw_next(frame, arena, match.landed.board, match.landed.after.board, match.landed.changes)
    elif match.awaits_player and match.game.moves:  # the first sight of a board is kept plain
        draw_next(frame, arena, match.game.board, match.game.board_if_left)
    if played := match.landed if match.move else match.last:
        draw_played(frame, arena, played)
    if match.bird and (move := match.move or match.recalled) and match.is_bird(move.side):
        x, y = arena.spot_of(move.place[0] + 0.5, move.place[1] - 0.45)
        left = 0 if frame.theme.reduced_motion else (1 - match.flight) ** 2
        spot = x + (perch[0] - x) * left, y + (perch[1] - y) * left - 40 * math.sin(math.pi * left)
        draw_bird(frame, match.bird, spot, arena.square)


def draw_hint(frame: Frame, arena: Arena, place: Point, seconds: float) -> None:
    x, y = draw_cursor(frame, arena, place, frame.theme.highlight).center
    bob = 0 if frame.theme.reduced_motion else 4 * math.sin(4 * seconds)
    disc = FRect(0, 0, 38, 38).move_to(center=(x, y + arena.square / 2 + 12 + bob))
    frame.fill(disc, frame.theme.palette.background, 19)
    frame.outline(disc, frame.theme.highlight, 19, 2)
    frame.icon("touch_app", disc.center, frame.theme.highlight, 28)


def draw_cursor(frame: Frame, arena: Arena, place: Point, colour: Colour) -> FRect:
    rect = arena.rect_of(Box(*place, 1, 1))
    frame.outline(rect.inflate(2, 2), colour, arena.square * 0.26, 2.5)
    return rect


def draw_worth(frame: Frame, arena: Arena, move: DuelMove) -> None:
    """On a corner of the square, where it hides no mark and a finger does not hide it."""
    theme, rect, after = frame.theme, arena.rect_of(Box(*move.place, 1, 1)), move.after
    text, is_good = signed(move.gain), move.gain > 0
    if after.is_over:
        is_good = after.winner is move.side
        text = "Wins!" if is_good else "Loses" if after.winner else "Draws"
    pill = FRect(0, 0, max(26, frame.measure(text, HEADING) + 12), 22).move_to(center=rect.topright)
    frame.fill(pill.inflate(3, 3), theme.palette.background if is_good else theme.muted, 12)
    frame.fill(pill, theme.highlight if is_good else theme.raised, 11)
    frame.text(text, pill.center, HEADING, theme.palette.background if is_good else theme.text, CENTRE)


def draw_played(frame: Frame, arena: Arena, move: DuelMove) -> None:
    colour = colour_of(move.side, frame.theme)
    badge = FRect(0, 0, 18, 18).move_to(center=draw_cursor(frame, arena, move.place, colour).topleft)
    frame.fill(badge.inflate(3, 3), colour, 11)
    frame.fill(badge, frame.theme.palette.background, 9)
    frame.icon("add" if move.adds else "close", badge.center, frame.theme.text, 15)
