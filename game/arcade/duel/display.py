"""What Duel shows round its board: the turn, each side's share, and a card for each."""

from typing import NamedTuple

from pygame import FRect

from ...render.canvas import CENTRE
from ...render.theme import BODY, BOLD_FONT, HEADING, LABEL, SMALL, TITLE, TextStyle
from ...ui.widgets.frame import Frame
from ..shapes import colour_of, draw_token
from ..sides import Side
from ..stage import HINT_LINE_HEIGHT
from .birds import Mood, draw_bird
from .board import other
from .game import TURNS, Duel
from .playback import DuelPlayback

_FACE = 76
_TOP, _NARROWEST_CARD, _WIDEST_CARD, _CARD_HEIGHT = 84, 140, 250, 300
_COUNT = TextStyle(BOLD_FONT, 64)


class Seat(NamedTuple):
    """What one side's card says."""

    side: Side
    forecast: str
    footer: str
    mood: Mood


def board_area(screen: FRect) -> FRect:
    margin = _NARROWEST_CARD + 24
    return FRect(margin, _TOP, screen.width - 2 * margin, screen.height - _TOP - HINT_LINE_HEIGHT - 4)


def card_of(side: Side, game: Duel, screen: FRect, board: FRect) -> FRect:
    """Whoever moves first sits on the left."""
    gap = 12 if board.left < 230 else 36
    card = FRect(0, 0, min(_WIDEST_CARD, board.left - screen.left - 2 * gap), _CARD_HEIGHT)
    if side is game.first:
        return card.move_to(midright=(board.left - gap, board.centery))
    return card.move_to(midleft=(board.right + gap, board.centery))


def draw_heading(frame: Frame, game: Duel, board: FRect, share: float) -> None:
    """`share` is the left side's part of all that lives."""
    theme, bar = frame.theme, FRect(board.x, board.y - 28, board.width, 12)
    is_late = game.turn > TURNS - 3
    spot, colour = (bar.centerx, bar.y - 24), theme.highlight if is_late else theme.text
    frame.text(f"Turn {game.turn} of {TURNS}", spot, HEADING, colour, CENTRE)
    split = bar.x + bar.width * share
    for side, left, right in ((game.first, bar.x, split - 2), (other(game.first), split + 2, bar.right)):
        if right - left > 4:
            frame.fill(bar.move_to(x=left, w=right - left), colour_of(side, theme), 6)
    frame.fill(FRect(bar.centerx - 1, bar.y - 7, 2, 5), theme.muted)


def draw_card(frame: Frame, card: FRect, match: DuelPlayback, seat: Seat) -> None:
    theme, game, side, x = frame.theme, match.game, seat.side, card.centerx
    colour, room = colour_of(side, theme), card.width - 12
    is_lit = side is (game.winner if game.is_over else game.mover)
    frame.fill(card, theme.panel, 16)
    frame.outline(card, colour if is_lit else theme.border, 16, 2 if is_lit else 1)
    if match.is_bird(side) and match.move and match.move.side is side and not theme.reduced_motion:
        draw_token(frame, side, (x, card.y + 58), 56, theme.raised)  # it has flown to the board
    elif match.bird and side is Side.FOE:
        draw_bird(frame, match.bird, (x, card.y + 54), _FACE, seat.mood)
    else:
        draw_token(frame, side, (x, card.y + 58), 56)
    frame.text(match.name_of(side), (x, card.y + 114), TITLE, align=CENTRE)
    frame.text(str(game.count(side)), (x, card.y + 170), _COUNT, colour, CENTRE)
    frame.text(seat.forecast, (x, card.y + 222), BODY if room > 170 else SMALL, align=CENTRE, max_width=room)
    lines = frame.wrap(seat.footer, room, LABEL)
    for number, line in enumerate(lines):
        y = card.y + 264 + (number - (len(lines) - 1) / 2) * LABEL.line_height
        frame.text(line, (x, y), LABEL, colour if is_lit else theme.muted, CENTRE)
