"""The answers already tried, along the bottom bar. A click brings one back."""

from functools import partial
from typing import NamedTuple

from pygame import FRect

from ..render.layout import RowLayout
from ..render.theme import CAPTION, CONTROL_HEIGHT, GAP, SMALL
from ..ui.widgets.buttons import Look, blank_button, button
from ..ui.widgets.frame import Frame
from ..world.patterns.snapshot import Snapshot
from .puzzles.play import ChallengePlay
from .puzzles.preview_view import draw_small

_LARGEST_AREA_SHOWN = 10  # squares a side; of a larger one, only the drawing is shown


class _Card(NamedTuple):
    name: str
    attempt: Snapshot
    heading: str
    gap: str
    tip: str


def draw_tries(frame: Frame, strip: RowLayout, play: ChallengePlay) -> None:
    """If they do not all fit, the page that holds the answer on the board."""
    if not (cards := _cards(play)):
        frame.text("Your tries will be listed here.", strip.rest.midleft, SMALL, frame.theme.muted)
        return
    picture = strip.rest.height - 8 if play.challenge.area else 0
    widths = [
        picture + 20 + max(frame.measure(card.heading, CAPTION), frame.measure(card.gap, SMALL))
        for card in cards
    ]
    pages = _pages(widths, strip.rest.width)
    if pages[1:]:
        pages = _pages(widths, strip.rest.width - CONTROL_HEIGHT - GAP)
    current = next((index for index, card in enumerate(cards) if card.attempt == play.attempt), 0)
    page = next(page for page in pages if current in page)
    if pages[1:]:
        turn = partial(play.session.load, cards[(page[-1] + 1) % len(cards)].attempt)
        tip = "Go back to an earlier try" if page is not pages[-1] else "Go to the start of the list"
        button(frame, strip.right(CONTROL_HEIGHT), "more tries", turn, tip=tip, icon="chevron_right")
    for index in page:
        if widths[index] <= strip.rest.width:
            _draw_card(frame, strip.left(widths[index]), play, cards[index], picture)


def _cards(play: ChallengePlay) -> list[_Card]:
    """The best, and then the latest first."""
    challenge, best, score = play.challenge, play.best_attempt, play.best_score
    cards = []
    if best and score is not None:
        cards.append(_Card("best", best, "Your best", challenge.score_in_words(score), "Your best answer"))
    for number, (attempt, verdict) in reversed(list(enumerate(play.tries, 1))):
        heading = ("★" * verdict.stars or f"Try {number}") if challenge.area else str(attempt.rule)
        if attempt != best:
            cards.append(_Card(f"try {number}", attempt, heading, verdict.gap, verdict.words))
    return cards


def _pages(widths: list[float], room: float) -> list[list[int]]:
    pages: list[list[int]] = []
    left = 0.0
    for index, width in enumerate(widths):
        if not pages or width > left:
            pages.append([])
            left = room
        pages[-1].append(index)
        left -= width + GAP
    return pages


def _draw_card(frame: Frame, place: FRect, play: ChallengePlay, card: _Card, picture: float) -> None:
    theme, look = frame.theme, Look.CHOSEN if card.attempt == play.attempt else Look.PLAIN
    blank_button(frame, place, card.name, card.tip, partial(play.session.load, card.attempt), look)
    if area := play.challenge.area:
        own = card.attempt.cells ^ play.challenge.start.cells
        cells = own.read(area if max(area[2:]) <= _LARGEST_AREA_SHOWN else own.bounds or area)
        draw_small(frame, FRect(place.x + 4, place.y + 4, picture, picture), cells, cells, theme.palette.held)
    left = place.x + picture + 10
    frame.text(
        card.heading, (left, place.y + 12), CAPTION, theme.highlight if "★" in card.heading else theme.muted
    )
    frame.text(card.gap, (left, place.y + 28), SMALL)
