"""What Duel's sheets hold: the five opponents to choose from, and a bird's last word."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from ...base.counts import star_rating
from ...render.canvas import CENTRE
from ...render.layout import tile_rects
from ...render.theme import BODY, HEADING
from ...ui.widgets.buttons import Look, blank_button
from ...ui.widgets.frame import Frame
from ..saves import Saved
from . import progress
from .birds import Mood, draw_bird
from .bots import OPPONENTS, Opponent

_CARD = 136
HEIGHT, LAST_WORD_HEIGHT = _CARD + 34, 64


def draw_ladder(
    frame: Frame, area: FRect, saved: Saved, chosen: Opponent | None, play: Callable[[Opponent], None]
) -> None:
    theme, unlocked = frame.theme, progress.unlocked(saved)
    about = f"{chosen.name}: {chosen.character}" if chosen else ""
    for rank, (bird, card) in enumerate(
        zip(OPPONENTS, tile_rects(area, len(OPPONENTS), _CARD, 8), strict=False)
    ):
        is_open, x, stars = bird in unlocked, card.centerx, progress.stars(saved, bird)
        click, look = partial(play, bird) if is_open else None, Look.CHOSEN if bird == chosen else Look.PLAIN
        tip = f"Play {bird.name}" if is_open else f"Beat {OPPONENTS[rank - 1].name} first"
        ink = blank_button(frame, card, bird.name, tip, click, look)
        draw_bird(frame, bird, (x, card.y + 44), 68, Mood.WORRIED if stars == 3 else Mood.CALM)
        frame.text(bird.name, (x, card.y + 94), HEADING, ink, CENTRE)
        if is_open:
            frame.text(star_rating(stars), (x, card.y + 118), HEADING, theme.highlight, CENTRE)
        else:
            frame.icon("lock", (x, card.y + 118), theme.disabled, 18)
        if frame.is_hovered(bird.name) or frame.shows_focus(bird.name):
            about = f"{bird.name}: {bird.character}"
    frame.text(about, (area.centerx, area.bottom - 12), BODY, align=CENTRE, max_width=area.width)


def draw_last_word(frame: Frame, area: FRect, bird: Opponent, mood: Mood, words: str) -> None:
    words = f"“{words}”"
    x = area.centerx - (frame.measure(words) + area.height + 12) / 2
    draw_bird(frame, bird, (x + area.height / 2, area.centery), area.height, mood)
    frame.text(words, (x + area.height + 12, area.centery + 4))
