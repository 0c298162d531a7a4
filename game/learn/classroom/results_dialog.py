"""The teacher's dialog for one puzzle: buttons to send it out, and the table of results that came back."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from pygame import FRect

from ...base.atomic import write_atomically
from ...base.counts import pluralise, star_rating
from ...base.errors import LifeglowError
from ...render.canvas import CENTRE
from ...render.layout import RowLayout, tile_rects
from ...render.theme import BODY, CONTROL_HEIGHT, HEADING, LABEL, SMALL
from ...ui.dialogs.dialog import KeyActions, ScrollingDialog
from ...ui.dialogs.file_chooser import choose_file
from ...ui.dialogs.prompt import Prompt
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, blank_button, button, button_width, close_button
from ...ui.widgets.command import key_label
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_field import clipboard_text, put_clipboard_text
from ..puzzles.puzzle import Puzzle
from ..start import begin_activity
from .inbox import submissions_in_files
from .marking import MarkedRow, Marker, RowStatus, describe_totals, marks_csv
from .replay import show_replay
from .results import Submission, submissions_in_text
from .sending import pupils_copy, puzzle_text
from .storage import delete_results, file_stem, store_results, stored_results

# An action may return a message for the teacher.
_Action = Callable[[], str | None]

_ROW_HEIGHT = 48
_SORT_KEYS: dict[str, Callable[[MarkedRow], Any]] = {
    "Name": lambda row: (not row.name, row.name.casefold()),
    "Result": lambda row: (list(RowStatus).index(row.status), -row.stars),
}


class _Button(NamedTuple):
    label: str
    icon: str
    tip: str
    action: _Action | None


class ResultsDialog(ScrollingDialog):
    max_size = (1120.0, 720.0)

    def __init__(self, shell: Shell, puzzle: Puzzle) -> None:
        super().__init__(shell)
        self.puzzle, self.title, self._marker = puzzle, puzzle.title, Marker(puzzle)
        self.rows: list[MarkedRow] = []
        self.message, self._message_is_error = "", False
        self._submissions: list[Submission] = []  # There is one for each row.
        self._sort_column = ""

    def show(self, action: _Action | None = None) -> None:
        """Bring the dialog to the front and do an action, which by default marks the stored results."""
        self.shell.dialogs.close_all()
        self.open()
        self._do(action or self.mark_results)

    def show_error(self, error: LifeglowError) -> None:
        self.message, self._message_is_error = str(error), True

    def mark_results(self) -> str:
        """Fill the table from the stored results, and return any warning about them."""
        warnings: list[str] = []
        submissions = stored_results(self._marker.key, warnings.append)
        self.rows = self.shell.jobs.wait_for("Marking", partial(self._marker.mark, submissions))
        self._submissions = submissions
        return " ".join(warnings)

    def add_submissions(self, submissions: list[Submission]) -> str:
        try:
            store_results(self._marker.key, submissions)
        finally:  # Even if these are refused, the table must show those that came before.
            warning = self.mark_results()
        self._sort_column = ""
        self._scroll.offset = _ROW_HEIGHT * max(0, len(self.rows) - len(submissions))
        return warning or f"Added {pluralise(len(submissions), 'result')}."

    def add_text(self, text: str) -> str:
        submissions = self.shell.jobs.wait_for("Reading the results", partial(submissions_in_text, text))
        if not submissions:
            raise LifeglowError("There is no result in that text. Pupils get one from Copy my result.")
        return self.add_submissions(submissions)

    def add_files(self, *paths: Path) -> str:
        submissions = self.shell.jobs.wait_for("Reading the results", partial(submissions_in_files, paths))
        return self.add_submissions(submissions)

    def key_actions(self) -> KeyActions:
        return {"Ctrl+C": partial(self._do, self._copy_puzzle)}

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        theme, rows = frame.theme, self.rows
        inner = FRect(body.x + 8, body.y, body.width - 18, CONTROL_HEIGHT)
        copy_tip = f"As text for an e-mail or a chat, without your answer ({key_label('Ctrl+C')})"
        sending = [
            _Button("Copy for pupils", "content_copy", copy_tip, self._copy_puzzle),
            _Button("Save a pupil’s file", "save_alt", "A file without your answer", self._save_puzzle),
            _Button("Try it", "play_arrow", "Play it as a pupil would", self._try_puzzle),
        ]
        save_csv, clear = (self._save_csv, self._confirm_clearing) if rows else (None, None)
        paste_tip = f"Any number at once ({key_label('Ctrl+V')})"
        marking = [
            _Button("Paste results", "content_paste", paste_tip, self._paste),
            _Button("Open a file", "folder_open", "A file of results, or a saved e-mail", self._open_file),
            _Button("Save CSV", "table_chart", "The table, for a spreadsheet", save_csv),
            _Button("Clear", "delete_outline", "Empty the table", clear),
        ]
        self._draw_buttons(frame, RowLayout(inner), "Send", sending, highlights_first=not rows)
        self._draw_buttons(frame, RowLayout(inner.move(0, 48)), "Mark", marking, highlights_first=bool(rows))
        colour = theme.error if self._message_is_error else theme.accent
        message_bottom = frame.paragraph(self.message, (inner.x, body.y + 96), inner.width, SMALL, colour)
        top = max(body.y + 120, message_bottom)
        table = FRect(body.x + 4, top + 34, body.width - 4, body.bottom - top - 58)
        if rows:
            self._draw_headings(frame, FRect(table.x + 4, top + 2, table.width - 18, 30))
            self.draw_scroll_area(frame, table)
            frame.text(describe_totals(rows), (inner.x, body.bottom - 8), SMALL, max_width=inner.width)
        else:
            _draw_empty_table(frame, table)

    @property
    def _sorted_rows(self) -> list[tuple[int, MarkedRow]]:
        """The rows as they are shown, each with its index in `rows`."""
        key = _SORT_KEYS.get(self._sort_column)
        return sorted(enumerate(self.rows), key=lambda each: key(each[1]) if key else each[0])

    def _draw_buttons(
        self, frame: Frame, row: RowLayout, heading: str, buttons: list[_Button], highlights_first: bool
    ) -> None:
        frame.text(heading, row.left(44).midleft, LABEL, frame.theme.muted)
        for index, (label, icon, tip, action) in enumerate(buttons):
            rect, on_click = row.left(button_width(frame, label, icon)), action and partial(self._do, action)
            look = Look.PRIMARY if highlights_first and not index else Look.PLAIN
            button(frame, rect, label, on_click, tip=tip, label=label, icon=icon, look=look)

    def _draw_headings(self, frame: Frame, rect: FRect) -> None:
        name_rect, result_rect, remark_rect, _ = _column_rects(rect)
        for label, column in (("Name", name_rect), ("Result", result_rect)):
            look = Look.CHOSEN if label == self._sort_column else Look.FLAT
            face, sort = FRect(column.x - 8, column.y, 62, column.height), partial(self._sort_by, label)
            ink = blank_button(frame, face, f"by {label}", f"Sort by {label.lower()}", sort, look)
            frame.text(label, column.midleft, LABEL, ink)
        frame.text("What happened", remark_rect.midleft, LABEL)

    def draw_page(self, frame: Frame, area: FRect) -> float:
        rects = tile_rects(area, 1, _ROW_HEIGHT - 4, 4)
        for (index, row), rect in zip(self._sorted_rows, rects, strict=False):
            if frame.is_visible(rect.inflate(0, 4 * _ROW_HEIGHT)):  # Tab can then reach a few hidden rows.
                self._draw_row(frame, rect, index, row)
        return area.y + _ROW_HEIGHT * len(self.rows)

    def _draw_row(self, frame: Frame, rect: FRect, index: int, row: MarkedRow) -> None:
        theme, face = frame.theme, rect.move_to(w=rect.width - 38)
        name_rect, result_rect, remark_rect, remove_rect = _column_rects(rect)
        replay = partial(self._replay, index) if row.answer else None
        tip = f"{'Replay it. ' if replay else ''}Source: {row.source}"
        blank_button(frame, face, f"result {index}", tip, replay)
        is_marked = row.status is RowStatus.MARKED
        ink = theme.text if is_marked else theme.muted
        frame.text(row.name or f"({row.source})", name_rect.midleft, BODY, ink, max_width=name_rect.width)
        if is_marked and row.stars:
            frame.text(star_rating(row.stars), result_rect.midleft, BODY, theme.highlight)
        else:
            colour = theme.error if row.status is RowStatus.DAMAGED else ink
            frame.text(row.label, result_rect.midleft, SMALL, colour)
        (x, y), width = remark_rect.midleft, remark_rect.width
        first, *rest = frame.wrap(row.remark, width, SMALL)
        for line, dy in ((first, -9), (" ".join(rest), 9)) if rest else ((first, 0),):
            frame.text(line, (x, y + dy), SMALL, theme.muted, max_width=width + 1)
        if replay:
            frame.icon("play_arrow", (face.right - 18, face.centery), theme.accent)
        remove = partial(self._confirm_removing, index)
        close_button(frame, remove_rect, f"remove {index}", remove, "Take this off the table")

    def _do(self, action: _Action) -> None:
        """Show the action's message or error here, because the board's notices are behind this dialog."""
        try:
            self.message, self._message_is_error = action() or "", False
        except LifeglowError as error:
            self.show_error(error)

    def _sort_by(self, column: str) -> None:
        self._sort_column, self._scroll.offset = "" if column == self._sort_column else column, 0

    def _copy_puzzle(self) -> str:
        put_clipboard_text(puzzle_text(self.puzzle))
        return f"Copied. Paste it into a message. Pupils copy it and press {key_label('Ctrl+V')} in Lifeglow."

    def _paste(self) -> str:
        return self.add_text(clipboard_text())

    def _try_puzzle(self) -> None:
        begin_activity(self.shell, replace(self.puzzle, solution=None))

    def _open_file(self) -> None:
        choose_file(self.shell, "Open results", (), partial(self._on_file_chosen, self.add_files))

    def _save_puzzle(self) -> None:
        self._save_as("Save a pupil’s file", ".toml", file_stem(self.title), pupils_copy(self.puzzle))

    def _save_csv(self) -> None:
        data = marks_csv(row for _, row in self._sorted_rows)
        self._save_as("Save the table", ".csv", f"{file_stem(self.title)} results", data)

    def _save_as(self, title: str, extension: str, name: str, data: bytes) -> None:
        def write(path: Path) -> str:
            write_atomically(path, data)
            return f"Saved {path}."

        choose_file(self.shell, title, (extension,), partial(self._on_file_chosen, write), name)

    def _on_file_chosen(self, action: Callable[[Path], str], path: Path) -> None:
        self.show(partial(action, path))  # The system's file dialog has closed this one.

    def _replay(self, index: int) -> None:
        def on_leave() -> None:
            self.shell.show_own_board()
            self.show()

        indices, rows = zip(*(each for each in self._sorted_rows if each[1].answer), strict=True)
        show_replay(self.shell, self.puzzle, rows, indices.index(index), on_leave)

    def _confirm_removing(self, index: int) -> None:
        name = self.rows[index].name
        warning = f"This result{f' from {name}' if name else ''} will be forgotten."
        self._confirm_deleting("Take it off the table?", warning, "Remove", self._submissions[index])

    def _confirm_clearing(self) -> None:
        warning = f"{pluralise(len(self.rows), 'result')} will be forgotten."
        self._confirm_deleting("Clear the table?", warning, "Clear")

    def _confirm_deleting(self, title: str, warning: str, verb: str, only: Submission | None = None) -> None:
        def delete(_: str) -> None:
            delete_results(self._marker.key, only)
            self._do(self.mark_results)

        Prompt(self.shell, title, warning, None, "", verb, delete).open()


def _draw_empty_table(frame: Frame, area: FRect) -> None:
    x, y, muted = area.centerx, area.centery - 40, frame.theme.muted
    frame.icon("move_to_inbox", (x, y - 50), muted, 48)
    frame.text("No results yet", (x, y), HEADING, align=CENTRE)
    frame.text("Pupils solve it, press Copy my result and send you that.", (x, y + 30), BODY, muted, CENTRE)
    text = f"Paste their messages here with {key_label('Ctrl+V')}, or drop files."
    frame.text(text, (x, y + 54), BODY, muted, CENTRE)


def _column_rects(rect: FRect) -> tuple[FRect, FRect, FRect, FRect]:
    """Return the places of the name, the result, the remark and the button that removes the row."""
    row = RowLayout(rect.move_to(x=rect.x + 12, w=rect.width - 12))
    remove_rect = row.right(34, 40)
    return row.left(rect.width * 0.25), row.left(104), row.rest, remove_rect
