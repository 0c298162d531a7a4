"""Draws the table of pupils by tasks, with its headings and totals."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Any, NamedTuple

from pygame import FRect

from ...base.counts import star_rating
from ...render.canvas import CENTRE
from ...render.layout import RowLayout
from ...render.theme import BODY, CAPTION, LABEL, SMALL
from ...ui.widgets.buttons import Look, blank_button, button
from ...ui.widgets.frame import Control, Frame
from ...ui.widgets.scroll import ScrollArea
from ..homework.table import MarkTable, PupilRow, PupilStatus
from ..lessons.lesson import Lesson
from .marking import MarkedRow

_ROW_HEIGHT, _HEADINGS_HEIGHT = 28, 38
_MIN_NAME_WIDTH, _MAX_NAME_WIDTH, _TOTAL_WIDTH = 170, 250, 50
_MIN_TASK_WIDTH, _MAX_TASK_WIDTH, _MIN_TITLED_WIDTH = 36, 130, 62
_MIN_REMARK_WIDTH = 200
_SORT_KEYS: dict[str, Callable[[PupilRow], Any]] = {
    "Name": lambda row: (not row.name, row.name.casefold()),
    "Done": lambda row: (row.has_handed_in, row.done, row.stars),
    "Stars": lambda row: (-row.stars, -row.done, not row.has_handed_in),
}
_SORT_TIPS = {
    "Name": "Sort by name",
    "Done": "Puzzles passed and lessons finished. Sort with the missing and the fewest first",
    "Stars": "Sort with the most stars first",
}


class _Columns(NamedTuple):
    """These rectangles lie along the headings. `remark` is None if there is no room for it."""

    name: FRect
    tasks: dict[int, FRect]
    done: FRect
    stars: FRect
    remark: FRect | None


class TableView:
    """If the tasks do not fit side by side, they are shown a page at a time."""

    def __init__(
        self, table: MarkTable, on_pupil: Callable[[PupilRow], None], on_mark: Callable[[PupilRow, int], None]
    ) -> None:
        self.table, self._on_pupil, self._on_mark = table, on_pupil, on_mark
        self.scroll = ScrollArea("table")
        self._sort_column, self._page = "", 0
        self.row_to_reveal: PupilRow | None = None

    @property
    def rows(self) -> list[PupilRow]:
        """The rows in the order in which they are shown."""
        key = _SORT_KEYS.get(self._sort_column)
        return sorted(self.table.rows, key=key) if key else self.table.rows

    def draw(self, frame: Frame, rect: FRect) -> None:
        needed_height = _HEADINGS_HEIGHT + (len(self.table.rows) + 1) * _ROW_HEIGHT + 10
        rect = rect.move_to(h=min(rect.height, needed_height))
        columns = self._lay_out(FRect(rect.x + 4, rect.y, rect.width - 18, _HEADINGS_HEIGHT))
        self._draw_headings(frame, columns)
        rows_rect = FRect(
            rect.x, columns.name.bottom, rect.width, rect.height - _HEADINGS_HEIGHT - _ROW_HEIGHT
        )
        self.scroll.draw(frame, rows_rect, partial(self._draw_rows, frame, columns))
        y, muted = rect.bottom - _ROW_HEIGHT / 2, frame.theme.muted
        frame.text("Passed or finished", (columns.name.x + 8, y), SMALL, muted)
        totals = self.table.task_totals
        for index, column in columns.tasks.items():
            frame.text(str(totals[index]), (column.centerx, y), LABEL, align=CENTRE)
        frame.text(f"of {len(totals)}", (columns.done.centerx, y), SMALL, muted, CENTRE)
        frame.text(f"of {self.table.most_stars}", (columns.stars.centerx, y), SMALL, muted, CENTRE)

    def _lay_out(self, rect: FRect) -> _Columns:
        count, row = len(self.table.homework.tasks), RowLayout(rect, 0)
        name = row.left(min(_MAX_NAME_WIDTH, max(_MIN_NAME_WIDTH, rect.width * 0.22)))
        room = row.rest.width - 2 * _TOTAL_WIDTH
        page_count = ceil(count / max(1, room // _MIN_TASK_WIDTH))
        per_page = ceil(count / page_count)
        first, width = self._page % page_count * per_page, min(_MAX_TASK_WIDTH, room / per_page)
        tasks = {index: row.left(width) for index in range(first, min(count, first + per_page))}
        done, stars = row.left(_TOTAL_WIDTH), row.left(_TOTAL_WIDTH, 12)
        return _Columns(name, tasks, done, stars, row.rest if row.rest.width >= _MIN_REMARK_WIDTH else None)

    def _draw_headings(self, frame: Frame, columns: _Columns) -> None:
        tasks, name_row = self.table.homework.tasks, RowLayout(columns.name)
        for label, rect in (("Name", name_row.left(56)), ("Done", columns.done), ("Stars", columns.stars)):
            look, sort = (
                Look.CHOSEN if label == self._sort_column else Look.FLAT,
                partial(self._sort_by, label),
            )
            button(
                frame, rect.inflate(0, -6), f"by {label}", sort, tip=_SORT_TIPS[label], label=label, look=look
            )
        if len(columns.tasks) < len(tasks):
            rect, tip = name_row.rest.inflate(-8, -6), "Show the next tasks"
            button(frame, rect, "more tasks", self._turn_page, tip=tip, label="More tasks")
        for index, rect in columns.tasks.items():
            title = f"{index + 1}. {tasks[index].title}"
            frame.add(Control(f"heading {index + 1}", rect, title, focusable=False))
            if rect.width < _MIN_TITLED_WIDTH:
                frame.text(str(index + 1), rect.center, LABEL, align=CENTRE)
                continue
            first, *rest = frame.wrap(title, rect.width - 6, CAPTION)
            for line, dy in ((first, -8), (" ".join(rest), 8)) if rest else ((first, 0),):
                frame.text(line, (rect.centerx, rect.centery + dy), CAPTION, None, CENTRE, rect.width - 5)
        if columns.remark:
            frame.text("What happened" if len(tasks) == 1 else "Remarks", columns.remark.midleft, LABEL)

    def _draw_rows(self, frame: Frame, columns: _Columns, area: FRect) -> float:
        for number, row in enumerate(self.rows):
            rect = FRect(area.x, area.y + number * _ROW_HEIGHT, area.width, _ROW_HEIGHT)
            if row is self.row_to_reveal:
                self.scroll.reveal(frame, rect)
                frame.defer(partial(setattr, self, "row_to_reveal", None))
            if frame.is_visible(rect.inflate(0, 4 * _ROW_HEIGHT)):  # Tab can then reach a few hidden rows.
                if number % 2 == 0:
                    frame.fill(rect, frame.theme.raised, 6)
                self._draw_row(frame, columns, rect, number, row)
        return area.y + _ROW_HEIGHT * len(self.table.rows)

    def _draw_row(self, frame: Frame, columns: _Columns, rect: FRect, number: int, row: PupilRow) -> None:
        theme, y = frame.theme, rect.centery
        name_rect, note = columns.name.move_to(y=rect.y, h=rect.height), describe_row(row)
        if row.submissions:
            tip, on_click = note or "See where it came from, or take it off", partial(self._on_pupil, row)
            blank_button(frame, name_rect, f"pupil {number}", tip, on_click, Look.FLAT)
        has_note = bool(note) and row.has_handed_in
        name, ink = row.name or f"({row.sources})", theme.text if row.has_handed_in else theme.muted
        frame.text(name, (name_rect.x + 8, y), BODY, ink, max_width=name_rect.width - 10 - 20 * has_note)
        if has_note:
            frame.icon("info", (name_rect.right - 12, y), theme.highlight, 16)
        if not row.has_handed_in:
            x = name_rect.right + 8
            colour = theme.muted if row.status is PupilStatus.OTHER_HOMEWORK else theme.error
            x += frame.text(row.status.value, (x, y), LABEL, colour) + 10
            frame.text(row.remark, (x, y), SMALL, theme.muted, max_width=rect.right - x - 4)
            return
        for index, column in columns.tasks.items():
            self._draw_mark(frame, column.move_to(y=rect.y, h=rect.height), number, row, index)
        frame.text(str(row.done), (columns.done.centerx, y), LABEL, align=CENTRE)
        frame.text(str(row.stars), (columns.stars.centerx, y), LABEL, align=CENTRE)
        if columns.remark:
            only_mark = row.marks[0] if len(row.marks) == 1 else None
            text = f"{only_mark.remark} {note}" if only_mark else note
            frame.text(text, (columns.remark.x, y), SMALL, theme.muted, max_width=columns.remark.width - 4)

    def _draw_mark(self, frame: Frame, rect: FRect, number: int, row: PupilRow, index: int) -> None:
        theme, task, mark = frame.theme, self.table.homework.tasks[index], row.marks[index]
        if mark is None:
            frame.text("–", rect.center, SMALL, theme.muted, CENTRE)
            return
        tip, on_click = f"{task.title}: {mark.remark}", partial(self._on_mark, row, index)
        blank_button(frame, rect, f"mark {number} {index}", tip, on_click, Look.FLAT)
        if isinstance(task, Lesson) and mark.is_passed:
            frame.icon("check", rect.center, theme.accent, 18)
        elif isinstance(task, Lesson):
            frame.text(f"{_steps_done(mark)}/{len(task.steps)}", rect.center, CAPTION, theme.text, CENTRE)
        elif mark.stars:
            text = star_rating(mark.stars) if rect.width >= _MIN_TITLED_WIDTH else f"{mark.stars}★"
            frame.text(text, rect.center, BODY, theme.highlight, CENTRE)
        else:
            frame.icon("close", rect.center, theme.error, 16)

    def _sort_by(self, column: str) -> None:
        self._sort_column, self.scroll.offset = "" if column == self._sort_column else column, 0

    def _turn_page(self) -> None:
        self._page += 1


def describe_row(row: PupilRow) -> str:
    """Return what the teacher should know about a row, beyond its marks."""
    return (
        f"Not on the class list. {row.remark}".strip()
        if row.status is PupilStatus.NOT_ON_LIST
        else row.remark
    )


def _steps_done(mark: MarkedRow) -> int:
    return mark.verdict.score if mark.verdict else 0
