"""A player's coloured initial, and the button that shows whose turn it is."""

from pygame import FRect

from ...base.letters import grapheme_boundaries
from ...render.canvas import CENTRE, ScreenPoint
from ...render.theme import BOLD_FONT, CAPTION, LABEL, TextStyle
from ...session.storage.players import Player
from .buttons import Look, blank_button
from .command import Action
from .frame import Frame

_COLOURS = (
    (110, 235, 190),
    (255, 205, 100),
    (140, 190, 255),
    (255, 160, 190),
    (200, 170, 255),
    (190, 230, 110),
    (255, 165, 120),
)
_INK = (10, 16, 28)
_MIN_ROW_WIDTH = 100  # A narrower button has the name below the initial.


def draw_initial(frame: Frame, player: Player, centre: ScreenPoint, size: float) -> None:
    disc = FRect(0, 0, size, size).move_to(center=centre)
    frame.fill(disc, _COLOURS[(player.number - 1) % len(_COLOURS)], size / 2)
    initial = player.name[: grapheme_boundaries(player.name)[1]].title() if player.name else ""
    style = TextStyle(BOLD_FONT, round(size * 0.55))
    if not initial or frame.measure(initial, style) > size:  # A letter with no font is shown as a sentence.
        initial = str(player.number)
    frame.text(initial, centre, style, _INK, CENTRE)


def player_button(frame: Frame, rect: FRect, player: Player, open_players: Action) -> None:
    tip = f"{player.label} is playing. {open_players.tooltip}"
    colour = blank_button(frame, rect, open_players.name, tip, open_players.run, Look.FLAT)
    if rect.width >= _MIN_ROW_WIDTH:
        draw_initial(frame, player, (rect.x + 20, rect.centery), 28)
        frame.text(player.label, (rect.x + 42, rect.centery), LABEL, colour, max_width=rect.width - 46)
    else:
        draw_initial(frame, player, (rect.centerx, rect.y + 12), 20)
        frame.text(player.label, (rect.centerx, rect.y + 32), CAPTION, colour, CENTRE, rect.width)
