"""The teacher's dialog for a homework or one puzzle: a page to send it out, and the table of results."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from ...base.atomic import write_atomically
from ...base.counts import join_words, pluralise
from ...base.errors import LifeglowError
from ...render.canvas import CENTRE
from ...render.layout import RowLayout, tile_rects
from ...render.pixels.previews import StillPreview
from ...render.theme import BODY, CONTROL_HEIGHT, HEADING, LABEL, SMALL
from ...ui.dialogs.dialog import KeyActions, PreviewDialog
from ...ui.dialogs.file_chooser import choose_file
from ...ui.dialogs.prompt import Prompt, Question
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, button, button_width
from ...ui.widgets.command import key_label
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_field import clipboard_text, put_clipboard_text
from ..homework.class_list_dialog import ClassListDialog
from ..homework.homework import Homework, homework_file, homework_text, parse_homework, task_kind
from ..homework.table import HomeworkMarker, MarkTable, PupilRow, PupilStatus
from ..homework.task_list import TaskList
from ..homework.teacher_storage import (
    results_key,
    save_homework,
    saved_homework,
    store_class_list,
    stored_class_list,
)
from ..homework.worksheet import worksheet_html
from ..lessons.lesson import Lesson
from ..start import begin_activity
from .delivery import deliver_results
from .inbox import submissions_in_files
from .replay import Answers, show_replay
from .results import Submission, submissions_in_text
from .sending import pupils_copy, puzzle_text
from .storage import delete_results, file_stem, stored_results
from .table_view import TableView, describe_row

# An action may return a message for the teacher.
_Action = Callable[[], str | None]

_TASK_HEIGHT = 56
_MAX_TITLE_LENGTH, _MAX_DETAILS_LENGTH = 24, 600


class _Button(NamedTuple):
    label: str
    icon: str
    tip: str
    action: _Action | None


class ResultsDialog(PreviewDialog):
    max_size = (1280.0, 1120.0)

    def __init__(self, shell: Shell, homework: Homework) -> None:
        super().__init__(shell)
        self.message, self._message_is_error = "", False
        self._load(homework)

    def _load(self, homework: Homework) -> None:
        self.homework, self._marker = homework, HomeworkMarker(homework)
        self.title = "Puzzle" if homework.single_puzzle else "Homework"
        self._view = TableView(MarkTable(homework, [], []), self._show_pupil, self._watch)
        self._tab = ""  # Until the teacher chooses, it follows whether there are results.

    @property
    def rows(self) -> list[PupilRow]:
        return self._view.rows

    def show(self, action: _Action | None = None) -> None:
        """Bring the dialog to the front and do an action, which by default marks the stored results."""
        self.shell.dialogs.close_all()
        self.open()
        self._do(action or self.mark_results)

    def show_saved(self, message: str) -> None:
        self._tab = "Send"
        self.show(lambda: self.mark_results() or message)

    def show_error(self, error: LifeglowError) -> None:
        self.message, self._message_is_error = str(error), True

    def mark_results(self) -> str:
        """Fill the table from the stored results, and return any warning about them."""
        warnings: list[str] = []
        submissions = stored_results(results_key(self.homework), warnings.append)
        mark = partial(self._marker.mark, submissions, stored_class_list(self.homework))
        self._view.table = self.shell.jobs.wait_for("Marking", mark)
        self._tab = self._tab or ("Results" if submissions else "Send")
        return " ".join(warnings)

    def add_submissions(self, submissions: list[Submission]) -> str:
        """Store each in its own table. If none is for this one, go to the table that got most."""
        try:
            deliver = partial(deliver_results, submissions, self.homework)
            homework, message = self.shell.jobs.wait_for("Sorting the results", deliver)
            if homework is not self.homework:
                self._load(homework)
            self._keep_homework()
        finally:  # Even if these are refused, the table must show those that came before.
            self._tab = "Results"
            warning = self.mark_results()
        added = {(each.source, each.code) for each in submissions}
        changed = (row for row in self.rows if any((s.source, s.code) in added for s in row.submissions[-1:]))
        self._view.row_to_reveal = next(changed, None)
        return f"{message} {warning}".strip()

    def add_text(self, text: str) -> str:
        submissions = self.shell.jobs.wait_for("Reading the results", partial(submissions_in_text, text))
        if not submissions:
            raise LifeglowError("There is no result in that text. Pupils get one from Copy my result.")
        return self.add_submissions(submissions)

    def add_files(self, *paths: Path) -> str:
        submissions = self.shell.jobs.wait_for("Reading the results", partial(submissions_in_files, paths))
        return self.add_submissions(submissions)

    def key_actions(self) -> KeyActions:
        return {"Ctrl+C": partial(self._do, self._copy)}

    def on_key(self, chord: str) -> bool:
        return (self._tab == "Results" and self._view.scroll.on_key(chord)) or super().on_key(chord)

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        theme, is_marking = frame.theme, self._tab == "Results"
        rects = {"Results": header.right(90), "Send": header.right(76)}
        for tab, tip in (("Send", "Send it to pupils, or print it"), ("Results", "Mark what comes back")):
            look, show = Look.CHOSEN if tab == self._tab else Look.FLAT, partial(self._show_tab, tab)
            button(frame, rects[tab], tab, show, tip=tip, label=tab, look=look)
        frame.text(
            self.homework.title, header.rest.midleft, HEADING, theme.accent, max_width=header.rest.width
        )
        inner = FRect(body.x + 8, body.y - 6, body.width - 18, CONTROL_HEIGHT)
        row = RowLayout(inner, 6)
        for index, (label, icon, tip, action) in enumerate(
            self._marking() if is_marking else self._sending()
        ):
            rect, on_click = row.left(button_width(frame, label, icon)), action and partial(self._do, action)
            look = Look.PLAIN if index else Look.PRIMARY
            button(frame, rect, label, on_click, tip=tip, label=label, icon=icon, look=look)
        colour = theme.error if self._message_is_error else theme.accent
        top = frame.paragraph(self.message, (inner.x, inner.bottom + 6), inner.width, SMALL, colour)
        top = max(top, inner.bottom + 6 + SMALL.line_height)
        area = FRect(body.x + 4, top, body.width - 4, body.bottom - top)
        if not is_marking:
            self.draw_scroll_area(frame, area)
        elif self.rows:
            self._view.draw(frame, area.move_to(h=area.height - 16))
            frame.text(
                self._describe_totals(), (inner.x + 8, body.bottom - 5), SMALL, max_width=inner.width - 8
            )
        else:
            _draw_empty_table(frame, area)

    def draw_page(self, frame: Frame, area: FRect) -> float:
        rects = tile_rects(area, 1, _TASK_HEIGHT, 4)
        for (number, task), rect in zip(enumerate(self.homework.tasks, 1), rects, strict=False):
            if frame.is_visible(rect):
                picture = FRect(rect.x, rect.y + 3, rect.height - 6, rect.height - 6)
                make_preview = partial(StillPreview, task.picture.cells, task.picture.rule)
                self._previews.draw(frame, picture, task.id, make_preview)
                x, width = picture.right + 12, rect.right - picture.right - 12
                frame.text(f"{number}. {task.title}", (x, rect.y + 18), LABEL, max_width=width)
                text = f"{task_kind(task).capitalize()} · {task.summary}"
                frame.text(text, (x, rect.y + 38), SMALL, frame.theme.muted, max_width=width)
        return rect.bottom

    def _sending(self) -> list[_Button]:
        copy_tip = f"As text for an e-mail or a chat, without your answers ({key_label('Ctrl+C')})"
        worksheet, answers = partial(self._save_sheet, False), partial(self._save_sheet, True)
        return [
            _Button("Copy for pupils", "content_copy", copy_tip, self._copy),
            _Button("Save a pupil’s file", "save_alt", "A file without your answers", self._save_file),
            _Button("Worksheet", "print", "Save a page to print from your browser", worksheet),
            _Button(
                "Answer sheet", "key", "Save the worksheet, with your answers on pages of their own", answers
            ),
            _Button("Try it", "play_arrow", "Play it as a pupil would", self._try),
        ]

    def _marking(self) -> list[_Button]:
        clear = self._confirm_clearing if self._view.table.answers else None
        paste_tip = f"Any number at once ({key_label('Ctrl+V')})"
        return [
            _Button("Paste results", "content_paste", paste_tip, lambda: self.add_text(clipboard_text())),
            _Button("Open a file", "folder_open", "A file of results, or a saved e-mail", self._open_file),
            _Button("Class list", "groups", "Give the names, to see who is missing", self._edit_class_list),
            _Button(
                "Save CSV",
                "table_chart",
                "The table, for a spreadsheet",
                self._save_csv if self.rows else None,
            ),
            _Button("Clear", "delete_outline", "Empty the table", clear),
        ]

    def _describe_totals(self) -> str:
        missing = [row.name for row in self.rows if row.status is PupilStatus.MISSING]
        return self._view.table.describe_totals() + (
            f" Nothing came from {join_words(missing)}." if missing else ""
        )

    def _do(self, action: _Action) -> None:
        """Show the action's message or error here, because the board's notices are behind this dialog."""
        try:
            self.message, self._message_is_error = action() or "", False
        except LifeglowError as error:
            self.show_error(error)

    def _show_tab(self, tab: str) -> None:
        self._tab, self.message = tab, ""

    def _keep_homework(self) -> None:
        """Save a ready homework, or a colleague's, so that its table is listed and replies find it."""
        if not self.homework.single_puzzle and all(
            e.key != self.homework.key for e in saved_homework().values()
        ):
            save_homework(self.homework)

    def _copy(self) -> str:
        puzzle = self.homework.single_puzzle
        put_clipboard_text(puzzle_text(puzzle) if puzzle else homework_text(self.homework))
        self._keep_homework()
        return f"Copied. Paste it into a message. Pupils copy it and press {key_label('Ctrl+V')} in Lifeglow."

    def _try(self) -> None:
        if puzzle := self.homework.single_puzzle:
            begin_activity(self.shell, replace(puzzle, solution=None))
        else:
            TaskList(self.shell, parse_homework(homework_file(self.homework))).open()

    def _open_file(self) -> None:
        choose_file(self.shell, "Open results", (), partial(self._on_file_chosen, self.add_files))

    def _edit_class_list(self) -> None:
        def save(names: list[str]) -> None:
            store_class_list(self.homework, names)
            self.show()

        ClassListDialog(self.shell, stored_class_list(self.homework), save).open()

    def _save_file(self) -> None:
        self._keep_homework()
        if puzzle := self.homework.single_puzzle:
            self._save_as("Save a pupil’s file", ".toml", "puzzle", pupils_copy(puzzle))
        else:
            self._save_as("Save a pupil’s file", ".txt", "homework", homework_text(self.homework).encode())

    def _save_sheet(self, with_answers: bool) -> None:
        name = "answer sheet" if with_answers else "worksheet"
        page = self.shell.jobs.wait_for("Drawing", partial(worksheet_html, self.homework, with_answers))
        self._save_as(f"Save the {name}", ".html", name, page.encode(), " Open it in a browser to print it.")

    def _save_csv(self) -> None:
        self._save_as("Save the table", ".csv", "results", self._view.table._replace(rows=self.rows).as_csv())

    def _save_as(self, title: str, extension: str, kind: str, data: bytes, advice: str = "") -> None:
        def write(path: Path) -> str:
            write_atomically(path, data)
            return f"Saved {path}.{advice}"

        name = file_stem(self.homework.title, kind)
        choose_file(self.shell, title, (extension,), partial(self._on_file_chosen, write), name)

    def _on_file_chosen(self, action: Callable[[Path], str], path: Path) -> None:
        self.show(partial(action, path))  # The system's file dialog has closed this one.

    def _watch(self, row: PupilRow, column: int) -> None:
        """Replay an answer. Next goes down the column, to the other pupils' answers to that task."""

        def on_leave() -> None:
            self.shell.show_own_board()
            self.show()

        task, mark = self.homework.tasks[column], row.marks[column]
        assert mark
        if isinstance(task, Lesson):
            self._do(lambda: f"{row.name}, {task.title}: {mark.remark} A lesson has no answer to watch.")
            return
        answered = [(each, answer) for each in self.rows if (answer := each.marks[column])]
        marks = [answer._replace(name=each.name) for each, answer in answered]
        index = next(index for index, (each, _) in enumerate(answered) if each is row)
        show_replay(self.shell, Answers(self.homework, task, marks, on_leave), index)

    def _show_pupil(self, row: PupilRow) -> None:
        def remove() -> None:
            for submission in row.submissions:
                delete_results(results_key(self.homework), submission)

        details = f"{describe_row(row)} Source: {row.sources}.".strip()
        answers: dict[str, Callable[[], None]] = {
            "Take off the table": partial(self._delete, remove),
            "Keep": lambda: None,
        }
        Question(
            self.shell,
            _shortened(row.name or "No name", _MAX_TITLE_LENGTH),
            _shortened(details, _MAX_DETAILS_LENGTH),
            answers,
        ).open()

    def _confirm_clearing(self) -> None:
        count = pluralise(sum(len(row.submissions) for row in self.rows), "result")
        clear = partial(self._delete, partial(delete_results, results_key(self.homework)))
        Prompt(
            self.shell,
            "Clear the table?",
            f"{count} will be forgotten.",
            None,
            "",
            "Clear",
            lambda _: clear(),
        ).open()

    def _delete(self, delete: Callable[[], None]) -> None:
        def action() -> str:
            delete()
            return self.mark_results()

        self._do(action)


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"


def _draw_empty_table(frame: Frame, area: FRect) -> None:
    x, y, muted = area.centerx, area.centery - 40, frame.theme.muted
    frame.icon("move_to_inbox", (x, y - 50), muted, 48)
    frame.text("No results yet", (x, y), HEADING, align=CENTRE)
    frame.text("Pupils solve it, press Copy my result and send you that.", (x, y + 30), BODY, muted, CENTRE)
    text = f"Paste their messages here with {key_label('Ctrl+V')}, or drop files."
    frame.text(text, (x, y + 54), BODY, muted, CENTRE)
