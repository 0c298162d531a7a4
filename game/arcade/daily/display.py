"""Where the two boards go, and what is written round them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import FRect

from ...base.counts import star_rating
from ...render.canvas import CENTRE, RIGHT
from ...render.layout import RowLayout
from ...render.theme import BODY, BOLD_FONT, CAPTION, CONTROL_HEIGHT, GAP, HEADING, SMALL, TITLE, TextStyle
from ...ui.widgets.buttons import Look, button, button_width
from ...ui.widgets.frame import Frame
from ..sides import Side
from ..stage import HINT_LINE_HEIGHT
from . import drawing as marks
from .game import Attempt

_TOP, _BELOW, _BETWEEN, _LARGEST = 112, 104, 84, 540
_STARS = TextStyle(BOLD_FONT, 28)


class Knob(NamedTuple):
    label: str
    icon: str
    tip: str
    run: Callable[[], None] | None
    look: Look = Look.PLAIN


def board_areas(screen: FRect) -> tuple[FRect, FRect]:
    room = FRect(24, _TOP, screen.width - 48, screen.height - _TOP - _BELOW - HINT_LINE_HEIGHT)
    side = min(_LARGEST, room.height, (room.width - _BETWEEN) / 2)
    left = FRect(0, 0, side, side).move_to(midright=(room.centerx - _BETWEEN / 2, room.centery))
    return left, left.move(side + _BETWEEN, 0)


def draw_heading(frame: Frame, sketch: Attempt, title: str, about: str) -> None:
    theme, room = frame.theme, frame.rect.centerx - 80
    frame.text(title, (24, 26), TITLE, max_width=room)
    frame.text(about, (24, 51), BODY, theme.muted, max_width=room)
    for star, mark in enumerate(star_rating(sketch.stars)):
        colour = theme.highlight if star < sketch.stars else theme.disabled
        frame.text(mark, (frame.rect.centerx + 32 * (star - 1), 30), _STARS, colour, CENTRE)
    if sketch.best:
        frame.text(f"Best {sketch.best.bit_count()}", (frame.rect.centerx, 56), SMALL, theme.muted, CENTRE)


def draw_surround(frame: Frame, sketch: Attempt, left: FRect, right: FRect) -> None:
    theme, y, middle = frame.theme, left.y - 24, (left.right + right.left) / 2
    for board, is_lit in ((left, False), (right, not sketch.wrong)):
        frame.outline(board.inflate(12, 12), theme.accent if is_lit else theme.border, 18, 2 + is_lit)
    frame.text("Your squares", (left.x, y), HEADING)
    used = f"{sketch.board.bit_count()} used · par {sketch.puzzle.par}"
    frame.text(used, (left.right, y), HEADING, theme.muted, RIGHT)
    frame.text("They grow into", (right.x, y), HEADING)
    state, colour = (
        (f"{sketch.wrong} wrong", theme.highlight) if sketch.wrong else ("The picture!", theme.accent)
    )
    frame.text(state, (right.right, y), HEADING, colour, RIGHT)
    frame.icon("arrow_forward", (middle, left.centery - 8), theme.muted, 36)
    frame.text("one step", (middle, left.centery + 22), CAPTION, theme.muted, CENTRE)
    _draw_key(frame, left.move_to(y=left.bottom + 16, h=22), right.move_to(y=right.bottom + 16, h=22))


def draw_knobs(frame: Frame, knobs: Sequence[Knob], top: float) -> None:
    widths = [max(96, button_width(frame, knob.label, knob.icon)) for knob in knobs]
    row = RowLayout(
        FRect(0, top, sum(widths) + GAP * (len(knobs) - 1), CONTROL_HEIGHT).move_to(
            centerx=frame.rect.centerx
        )
    )
    for (label, icon, tip, run, look), width in zip(knobs, widths, strict=True):
        button(frame, row.left(width), label, run, tip=tip, label=label, icon=icon, look=look)


def _draw_key(frame: Frame, left: FRect, right: FRect) -> None:
    def entry(strip: RowLayout, text: str) -> FRect:
        place = strip.left(strip.rest.height, 5)
        frame.text(text, strip.left(frame.measure(text, SMALL), 14).midleft, SMALL, frame.theme.muted)
        return place

    marks.draw_wanted(frame, entry(RowLayout(left), "Where the picture is"))
    strip = RowLayout(right)
    marks.draw_mark(frame, entry(strip, "Right"), Side.PRIZE)
    marks.draw_missing(frame, entry(strip, "Missing"))
    marks.draw_mark(frame, entry(strip, "Extra"), Side.FOE)
    frame.text("2", entry(strip, "Neighbours").move(4, 0).center, HEADING, align=CENTRE)
