"""Duel's sheets: the opponents, the question before a saved duel is replaced, and the result."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from pygame import FRect

from ...base.counts import star_rating
from ...render.canvas import CENTRE
from ...render.layout import tile_rects
from ...render.theme import BODY, HEADING
from ...ui.widgets.buttons import Look, blank_button
from ...ui.widgets.frame import Frame
from ..controls import Button
from ..saves import Saved
from ..sheet import Sheet
from ..sides import Side
from . import messages, progress
from .birds import Mood, draw_bird
from .bots import OPPONENTS, Opponent
from .game import Duel
from .playback import DuelPlayback

_OPPONENT_BUTTON_HEIGHT, _QUOTE_HEIGHT = 136, 64
_INPUT_DELAY_SECONDS = 0.4

_Action = Callable[[], None]


def opponents(
    saved: Saved, current: Opponent | None, on_choose: Callable[[Opponent | None], None], on_back: _Action
) -> Sheet:
    buttons = [Button("Back", on_back), Button("Play a friend", partial(on_choose, None), "group")]
    sheet = Sheet("Opponents", "Beat one to meet the next.", buttons, on_back, width=660)
    sheet.draw_body = partial(_draw_opponents, saved=saved, chosen=current, on_choose=on_choose)
    sheet.body_height = _OPPONENT_BUTTON_HEIGHT + 34
    return sheet


def replace_question(
    game: Duel, bird: Opponent | None, on_resume: _Action, on_replace: _Action, on_back: _Action
) -> Sheet:
    text = f"Your duel against {bird.name if bird else 'a friend'} is saved at turn {game.turn}."
    buttons = [Button("Back to the saved duel", on_resume, "history"), Button("Replace it", on_replace)]
    sheet = Sheet("Replace your saved duel?", text, buttons, on_back)
    sheet.input_delay_seconds = _INPUT_DELAY_SECONDS
    return sheet


def result(
    playback: DuelPlayback, mood: Mood, wins: Counter[Side | None], buttons: list[Button], on_escape: _Action
) -> Sheet:
    """`wins` counts the games between two people."""
    game, bird = playback.game, playback.bird
    title, description = messages.describe_result(playback)
    sheet = Sheet(title, description, buttons, on_escape, is_beside=True)
    sheet.input_delay_seconds = _INPUT_DELAY_SECONDS
    if bird is None:
        sheet.description += f" So far: Squares {wins[Side.FRIEND]}, Circles {wins[Side.FOE]}."
    elif game.winner:
        sayings = messages.SAYINGS[bird.name]
        saying = sayings.lost if game.stars else sayings.won
        sheet.draw_body = partial(_draw_quote, bird=bird, mood=mood, saying=saying)
        sheet.stars, sheet.body_height = game.stars or None, _QUOTE_HEIGHT
    return sheet


def _draw_quote(frame: Frame, area: FRect, bird: Opponent, mood: Mood, saying: str) -> None:
    text, width = f"“{saying}”", area.width - area.height - 12
    draw_bird(frame, bird, (area.x + area.height / 2, area.centery), area.height, mood)
    frame.paragraph(text, (area.right - width, area.centery - frame.paragraph_height(text, width) / 2), width)


def _draw_opponents(
    frame: Frame, area: FRect, saved: Saved, chosen: Opponent | None, on_choose: Callable[[Opponent], None]
) -> None:
    theme, unlocked, described = frame.theme, progress.unlocked_opponents(saved), chosen
    rects = tile_rects(area, len(OPPONENTS), _OPPONENT_BUTTON_HEIGHT, 8)
    for rank, (bird, rect) in enumerate(zip(OPPONENTS, rects, strict=False)):
        x, stars = rect.centerx, progress.stars(saved, bird)
        on_click = partial(on_choose, bird) if bird in unlocked else None
        tip = "" if on_click else f"Beat {OPPONENTS[rank - 1].name} first"
        look = Look.CHOSEN if bird == chosen else Look.PLAIN
        text_colour = blank_button(frame, rect, bird.name, tip, on_click, look)
        draw_bird(frame, bird, (x, rect.y + 44), 68, Mood.WORRIED if stars == 3 else Mood.CALM)
        frame.text(bird.name, (x, rect.y + 94), HEADING, text_colour, CENTRE)
        if on_click:
            frame.text(star_rating(stars), (x, rect.y + 118), HEADING, theme.highlight, CENTRE)
        else:
            frame.icon("lock", (x, rect.y + 118), theme.disabled, 18)
        if frame.is_hovered(bird.name) or frame.shows_focus(bird.name):
            described = bird
    text = f"{described.name}: {described.description}" if described else ""
    frame.text(text, (area.centerx, area.bottom - 12), BODY, align=CENTRE, max_width=area.width)
