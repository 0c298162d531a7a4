"""Draws Duel's ending: the replay on the board, and under it the graph of the lead."""

from pygame import FRect

from ...render.canvas import CENTRE, RIGHT
from ...render.pixels.palette import blend
from ...render.theme import CAPTION, LABEL, SMALL
from ...ui.widgets.frame import Frame
from ..arena import Arena, colour_of, draw_shape
from ..sides import Side
from . import drawing
from .playback import DuelPlayback
from .review import Review

_HEADER_HEIGHT, _GRAPH_HEIGHT, _MARGIN = 56, 140, 16
_MIN_GRAPH_WIDTH = 440


def board_area(window: FRect) -> FRect:
    height = window.height - _HEADER_HEIGHT - _GRAPH_HEIGHT - 2 * _MARGIN
    return FRect(_MARGIN, _HEADER_HEIGHT, window.width - 2 * _MARGIN, height)


def draw_key_move(frame: Frame, arena: Arena, review: Review) -> None:
    if review.shows_key_move:
        drawing.draw_landed_move(frame, arena, review.key_move)
        drawing.draw_move_badge(frame, arena, review.key_move)
        cell = arena.cell_rect(review.key_move.cell)
        frame.outline(cell.scale_by(2), frame.theme.highlight, cell.width, 3)


def draw_graph(frame: Frame, board: FRect, review: Review, playback: DuelPlayback, title: str) -> None:
    """Draw a bar for each move: upwards while the squares lead, and downwards while the circles do."""
    theme, leads = frame.theme, review.leads[1:]
    panel = FRect(0, board.bottom + _MARGIN, max(_MIN_GRAPH_WIDTH, board.width), _GRAPH_HEIGHT)
    panel.centerx = board.centerx
    frame.panel(panel, 12)
    frame.text(title, (panel.centerx, panel.y + 18), SMALL, theme.highlight, CENTRE, panel.width - 16)
    plot = FRect(panel.x + 116, panel.y + 38, panel.width - 132, panel.height - 62)
    top, bottom = max(1, *leads), min(-1, *leads)
    unit, step = plot.height / (top - bottom), plot.width / len(leads)
    level = plot.y + top * unit
    for index, lead in enumerate(leads):
        colour = colour_of(Side.FRIEND if lead > 0 else Side.FOE, theme)
        colour = colour if index < review.moves_shown else blend(colour, theme.panel, 0.55)
        bar = FRect(plot.x + index * step + 1, level - max(0, lead) * unit, step - 2, abs(lead) * unit)
        frame.fill(bar, colour)
    frame.fill(FRect(plot.x, level, plot.width, 1), theme.muted)
    key = FRect(plot.x + review.key_index * step, plot.y, step, plot.height)
    frame.outline(key.inflate(2, 8), theme.highlight, 3, 2)
    for side, y, most in ((Side.FRIEND, plot.y + 8, max(leads)), (Side.FOE, plot.bottom - 8, -min(leads))):
        draw_shape(frame, side, (panel.x + 18, y), 12)
        frame.text(playback.name_of(side), (panel.x + 28, y), CAPTION)
        if most > 0:
            frame.text(f"+{most}", (plot.x - 6, y), LABEL, align=RIGHT)
    y = panel.bottom - 11
    frame.text("Turn 1", (plot.x, y), CAPTION, theme.muted)
    frame.text("The lead after each move", (plot.centerx, y), CAPTION, theme.muted, CENTRE)
    frame.text(f"Turn {review.game.turn}", (plot.right, y), CAPTION, theme.muted, RIGHT)
