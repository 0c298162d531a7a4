"""The rows of the teacher's table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import FRect

from ...base.counts import star_rating
from ...render.layout import RowLayout, tile_rects
from ...render.theme import BODY, LABEL, SMALL
from ...ui.widgets.buttons import Look, blank_button, button
from ...ui.widgets.frame import Frame
from .marking import MarkedRow, Standing

ROW = 48
ORDERS: dict[str, Callable[[MarkedRow], Any]] = {
    "Name": lambda row: (not row.name, row.name.casefold()),
    "Result": lambda row: (list(Standing).index(row.standing), -row.stars),
}


def draw_headings(frame: Frame, rect: FRect, order: str, sort: Callable[[str], None]) -> None:
    name, result, remark, _ = _columns(rect)
    for label, place in (("Name", name), ("Result", result)):
        look, face = (
            Look.CHOSEN if label == order else Look.FLAT,
            FRect(place.x - 8, place.y, 62, place.height),
        )
        ink = blank_button(frame, face, f"by {label}", f"Sort by {label.lower()}", partial(sort, label), look)
        frame.text(label, place.midleft, LABEL, ink)
    frame.text("What happened", remark.midleft, LABEL)


def draw_rows(
    frame: Frame,
    rows: Sequence[tuple[int, MarkedRow]],
    watch: Callable[[int], None],
    remove: Callable[[int], None],
    area: FRect,
) -> float:
    theme = frame.theme
    for (index, row), place in zip(rows, tile_rects(area, 1, ROW - 4, 4), strict=False):
        if not frame.sees(place.inflate(0, 4 * ROW)):  # a few more, for Tab to reach
            continue
        name, result, remark, end = _columns(place)
        click, face = partial(watch, index) if row.attempt else None, place.move_to(w=place.width - 38)
        blank_button(
            frame, face, f"result {index}", f"{'Replay it. ' * bool(click)}Source: {row.source}", click
        )
        is_marked = row.standing is Standing.MARKED
        ink = theme.text if is_marked else theme.quiet
        frame.text(row.name or f"({row.source})", name.midleft, BODY, ink, room=name.width)
        if is_marked and row.stars:
            frame.text(star_rating(row.stars), result.midleft, BODY, theme.marker)
        else:
            colour = theme.trouble if row.standing is Standing.DAMAGED else ink
            frame.text(row.outcome, result.midleft, SMALL, colour)
        first, *rest = frame.lines(row.remark, remark.width, SMALL)
        for line, dy in ((first, -9), (" ".join(rest), 9)) if rest else ((first, 0),):
            frame.text(line, (remark.x, remark.centery + dy), SMALL, theme.quiet, room=remark.width + 1)
        if click:
            frame.icon("play_arrow", (face.right - 18, face.centery), theme.accent)
        drop, tip = partial(remove, index), "Take this off the table"
        button(frame, end, f"remove {index}", drop, tip=tip, icon="close", look=Look.FLAT)
    return area.y + ROW * len(rows)


def _columns(rect: FRect) -> tuple[FRect, FRect, FRect, FRect]:
    strip = RowLayout(rect.move_to(x=rect.x + 12, w=rect.width - 12))
    end = strip.right(34, 40)
    return strip.left(rect.width * 0.25), strip.left(104), strip.rest, end
