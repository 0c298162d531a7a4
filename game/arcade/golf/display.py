"""What Golf shows round its board, and its scorecard."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from pygame import FRect

from ...base.counts import star_rating
from ...render.canvas import CENTRE, RIGHT, ScreenPoint
from ...render.layout import RowLayout, tile_rects
from ...render.theme import BOLD_FONT, CAPTION, CONTROL_HEIGHT, GAP, HEADING, SMALL, TextStyle
from ...ui.widgets.buttons import Look, blank_button, button, button_width
from ...ui.widgets.frame import Frame
from ...world.rules.life import LIFE
from ..shapes import draw_token
from ..sides import Side
from ..stage import CORNER_WIDTH, HINT_LINE_HEIGHT
from .board import VIEW, objects
from .levels import HOLES_PER_ROUND, Hole, course
from .progress import Round, against_par

HEIGHT, TOOLS_HEIGHT = 72, CONTROL_HEIGHT + GAP
_BOX_HEIGHT, _BOX_GAP = 62, 4
CARD_HEIGHT = 2 * _BOX_HEIGHT + _BOX_GAP + 28
_BIG = TextStyle(BOLD_FONT, 30)


class ToolButton(NamedTuple):
    name: str
    label: str
    icon: str
    tip: str
    run: Callable[[], None] | None
    look: Look = Look.PLAIN


def draw_display(frame: Frame, hole: Hole, number: int, strokes: int, played: Round | None) -> None:
    """`played` is None in practice."""
    theme, middle, left = frame.theme, frame.rect.centerx, 32 if frame.rect.width >= 1100 else 16
    frame.text("SHOTS", (left, 18), CAPTION, theme.muted)
    frame.steady_number(str(strokes), (left, 46), _BIG, theme.enemy if strokes > hole.par else None)
    goals = f"★★★ in {hole.fewest}"
    frame.text(f"PAR {hole.par}", (left + 64, 18), CAPTION, theme.muted)
    for stroke in range(hole.par):
        colour = (theme.button_border or theme.hovered) if stroke < strokes else None
        draw_token(frame, Side.FRIEND, (left + 73 + 21 * stroke, 46), 19, colour)
    frame.text(
        goals, (left + 120, 18), CAPTION, theme.highlight if strokes <= hole.fewest else theme.disabled
    )

    rule = "" if hole.field.rule == LIFE else " · HIGHLIFE"
    where = f"HOLE {number}" + (f" OF {HOLES_PER_ROUND}" if played and played.seed is None else "")
    frame.text(where + rule, (middle, 18), CAPTION, theme.highlight if rule else theme.muted, CENTRE)
    frame.text(hole.title, (middle, 45), TextStyle(BOLD_FONT, 24), align=CENTRE)

    right = frame.rect.right - CORNER_WIDTH - 6
    frame.text(
        f"ROUND   ★ {played.stars}" if played else "NOT ON THE CARD", (right, 18), CAPTION, theme.muted, RIGHT
    )
    words = against_par(played.over).capitalize() if played else "Practice"
    frame.text(words, (right, 45), HEADING, theme.accent if played and played.over < 0 else None, RIGHT)


def draw_tools(frame: Frame, tools: Sequence[ToolButton]) -> None:
    widths = [max(52, button_width(frame, tool.label, tool.icon)) for tool in tools]
    row = FRect(0, 0, sum(widths) + GAP * (len(tools) - 1), CONTROL_HEIGHT)
    strip = RowLayout(row.move_to(centerx=frame.rect.centerx, bottom=frame.rect.bottom - HINT_LINE_HEIGHT))
    for (name, label, icon, tip, run, look), width in zip(tools, widths, strict=True):
        button(frame, strip.left(width), name, run, tip=tip, label=label, icon=icon, look=look)


def draw_card(
    frame: Frame,
    area: FRect,
    played: Round,
    stars: Sequence[int],
    footer: str,
    practise: Callable[[int], None],
) -> None:
    """Eighteen holes of a round. `stars` has one number for each hole, from the first."""
    theme, first = frame.theme, max(0, len(played.card) - 1) // HOLES_PER_ROUND * HOLES_PER_ROUND
    places = tile_rects(area, HOLES_PER_ROUND // 2, _BOX_HEIGHT, _BOX_GAP)
    for index, place in zip(range(first, first + HOLES_PER_ROUND), places, strict=False):
        number, score = index + 1, played.card[index] if index < len(played.card) else None
        is_open = played.seed is None or score is not None
        look = Look.CHOSEN if number == played.number else Look.PLAIN
        tip = f"Practise hole {number}" if is_open else "Still to come"
        blank_button(
            frame, place, f"hole {number}", tip, partial(practise, number) if is_open else None, look
        )
        frame.text(str(number), (place.centerx, place.y + 12), CAPTION, theme.muted, CENTRE)
        if score:
            colour = theme.accent if score.over < 0 else theme.enemy if score.over else theme.text
            frame.text(
                f"{score.over:+}".replace("-", "−") if score.over else "par",
                place.center,
                HEADING,
                colour,
                CENTRE,
            )
        elif played.seed is None:
            _draw_plan(frame, FRect(0, 0, 44, 26).move_to(center=place.center), course()[index])
        won = stars[index] if index < len(stars) else 0
        ink = theme.highlight if won else theme.disabled
        frame.text(star_rating(won), (place.centerx, place.bottom - 12), CAPTION, ink, CENTRE)
    frame.text(footer, (area.centerx, area.bottom - 10), SMALL, theme.muted, CENTRE, area.width)


def _draw_plan(frame: Frame, area: FRect, hole: Hole) -> None:
    for x, y in _middles(hole):
        spot = area.x + x / VIEW.width * area.width, area.y + y / VIEW.height * area.height
        draw_token(frame, Side.NEUTRAL, spot, 7)


@cache
def _middles(hole: Hole) -> list[ScreenPoint]:
    return [hole.field.middle(each) for each in objects(hole.field, hole.board)]
