"""Draws what board puzzles and machines share: the verdict, the stars, the main button and the tries."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, NamedTuple

from pygame import FRect

from ..render.layout import RowLayout
from ..render.pixels.palette import Colour
from ..render.theme import BODY, CAPTION, CONTROL_HEIGHT, GAP, SMALL
from ..ui.widgets.buttons import Look, blank_button, button
from ..ui.widgets.frame import Frame
from ..ui.widgets.text_flow import TextFlow
from .tries import Answer, TryHistory, Verdict


class MainAction(NamedTuple):
    """What the large button and the Enter key do."""

    label: str
    run: Callable[[], None]


class _TryCard(NamedTuple, Generic[Answer]):
    name: str
    answer: Answer
    heading: str
    summary: str
    tip: str


def draw_main_button(frame: Frame, rect: FRect, action: MainAction) -> None:
    label, run = action
    button(frame, rect, "go", run, tip=f"{label} (Enter)", label=label, look=Look.PRIMARY, purpose=label)


def draw_verdict(frame: Frame, page: TextFlow, verdict: Verdict, is_compact: bool = False) -> None:
    theme = frame.theme
    size, middle, height = (36, 16, 38) if is_compact else (40, 20, 46)
    for star in range(3):
        icon, colour = ("star", theme.highlight) if star < verdict.stars else ("star_border", theme.muted)
        frame.icon(icon, (page.rest.x + size * (star + 0.5), page.y + middle), colour, size)
    page.y += height
    page.paragraph(verdict.message, BODY, theme.accent if verdict.stars else theme.error)


def draw_star_requirements(
    frame: Frame, page: TextFlow, requirements: Mapping[int, str], colour: Colour | None = None
) -> None:
    for stars, requirement in requirements.items():
        frame.text("★" * stars, (page.rest.x, page.y + 9), SMALL, frame.theme.highlight)
        page.paragraph(requirement, SMALL, colour, indent=50)
        page.y -= 6


def draw_tries(
    frame: Frame,
    row: RowLayout,
    history: TryHistory[Answer],
    current: Answer,
    on_choose: Callable[[Answer], None],
    *,
    heading_of: Callable[[Answer], str] | None = None,
    draw_thumbnail: Callable[[FRect, Answer], None] | None = None,
) -> None:
    """Draw a card for each try. If they do not all fit, draw the page that holds the current answer."""
    theme, cards = frame.theme, _try_cards(history, heading_of)
    if not cards:
        frame.text("Your tries will be listed here.", row.rest.midleft, SMALL, theme.muted)
        return
    thumbnail_size = row.rest.height - 8 if draw_thumbnail else 0
    widths = [
        thumbnail_size + 20 + max(frame.measure(card.heading, CAPTION), frame.measure(card.summary, SMALL))
        for card in cards
    ]
    pages = _paginate(widths, row.rest.width)
    if len(pages) > 1:
        pages = _paginate(widths, row.rest.width - CONTROL_HEIGHT - GAP)
    current_index = next((index for index, card in enumerate(cards) if card.answer == current), 0)
    page = next(page for page in pages if current_index in page)
    if len(pages) > 1:
        turn_page = partial(on_choose, cards[(page[-1] + 1) % len(cards)].answer)
        tip = "Go back to an earlier try" if page is not pages[-1] else "Go to the start of the list"
        button(frame, row.right(CONTROL_HEIGHT), "more tries", turn_page, tip=tip, icon="chevron_right")
    for index in page:
        if widths[index] > row.rest.width:
            continue
        card, rect = cards[index], row.left(widths[index])
        look = Look.CHOSEN if card.answer == current else Look.PLAIN
        blank_button(frame, rect, card.name, card.tip, partial(on_choose, card.answer), look)
        if draw_thumbnail:
            draw_thumbnail(FRect(rect.x + 4, rect.y + 4, thumbnail_size, thumbnail_size), card.answer)
        x = rect.x + thumbnail_size + 10
        colour = theme.highlight if "★" in card.heading else theme.muted
        frame.text(card.heading, (x, rect.y + 12), CAPTION, colour)
        frame.text(card.summary, (x, rect.y + 28), SMALL)


def _try_cards(
    history: TryHistory[Answer], heading_of: Callable[[Answer], str] | None
) -> list[_TryCard[Answer]]:
    """List the best answer first, and then the tries from the latest to the earliest."""
    best, score, cards = history.best_answer, history.best_score, []
    if best and score is not None:
        cards.append(_TryCard("best", best, "Your best", history.describe_score(score), "Your best answer"))
    for number, (answer, verdict) in reversed(list(enumerate(history.tries, 1))):
        if answer != best:
            heading = heading_of(answer) if heading_of else "★" * verdict.stars or f"Try {number}"
            cards.append(_TryCard(f"try {number}", answer, heading, verdict.summary, verdict.message))
    return cards


def _paginate(widths: list[float], page_width: float) -> list[list[int]]:
    """Return the indices of the cards on each page."""
    pages: list[list[int]] = []
    free_width = 0.0
    for index, width in enumerate(widths):
        if not pages or width > free_width:
            pages.append([])
            free_width = page_width
        pages[-1].append(index)
        free_width -= width + GAP
    return pages
