"""A homework as the pupil sees it: the list of its tasks, the bar above each, and handing in the result."""

from functools import partial
from pathlib import Path

from pygame import FRect

from ...base.atomic import write_atomically
from ...base.errors import LifeglowError
from ...render.canvas import RIGHT
from ...render.layout import RowLayout, tile_rects
from ...render.pixels.previews import StillPreview
from ...render.theme import CONTROL_HEIGHT, HEADING, LABEL, SMALL
from ...session.mode import CommandOverride
from ...session.storage.players import current_player
from ...ui.dialogs.dialog import KeyActions, PreviewDialog
from ...ui.dialogs.file_chooser import choose_file
from ...ui.shell import Bar, Shell
from ...ui.widgets.buttons import Look, blank_button, button, button_width
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_field import put_clipboard_text
from ..classroom.pupil import HAND_IN_LABEL
from ..classroom.storage import file_stem
from ..machines.screen import MachineScreen
from ..panel import ActivityPanel
from ..start import begin_activity
from .homework import Homework, task_kind
from .identity import NameDialog
from .received import read_progress, store_homework
from .result import homework_result_text

_ROW_HEIGHT, _ROW_GAP, _BAR_HEIGHT = 62, 6, 44


def ask_name_and_show(shell: Shell, homework: Homework, warning: str = "") -> None:
    NameDialog(shell, homework, partial(_store_and_show, homework, warning)).open()


def _store_and_show(homework: Homework, warning: str, shell: Shell) -> None:
    try:
        store_homework(homework)
    except LifeglowError as error:
        warning = f"{warning} {error}".strip()
    TaskList(shell, homework, warning).open()


class TaskList(PreviewDialog):
    title = "Homework"

    def __init__(self, shell: Shell, homework: Homework, warning: str = "") -> None:
        super().__init__(shell)
        self.homework, self.progress = homework, read_progress(homework)
        self._name = current_player().label
        self.message, self._is_error = warning, True
        self._must_scroll_to_next = True

    def preferred_size(self, frame: Frame) -> tuple[float, float]:
        list_height = len(self.homework.tasks) * (_ROW_HEIGHT + _ROW_GAP)
        return 820, min(820, 180 + list_height + self._message_height(frame))

    def key_actions(self) -> KeyActions:
        index = self.progress.next_to_do()
        return {"Enter": self._copy if index is None else partial(self._begin, index)}

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        theme, progress, width = frame.theme, self.progress, body.width - 16
        change = partial(ask_name_and_show, self.shell, self.homework)
        tip = "Do this homework under another name"
        button(frame, header.right(100), "not me", change, tip=tip, label="Not you?", look=Look.FLAT)
        frame.text(self._name, header.rest.midright, LABEL, align=RIGHT, max_width=header.rest.width)
        colour = theme.muted if progress.left else theme.accent
        used = frame.text(progress.summary, (body.x + width + 4, body.y + 10), LABEL, colour, RIGHT)
        frame.text(self.homework.title, (body.x + 8, body.y + 10), HEADING, max_width=width - used - 20)
        footer = FRect(body.x + 4, body.bottom - CONTROL_HEIGHT, width, CONTROL_HEIGHT)
        list_bottom = footer.y - 10 - self._message_height(frame)
        self.draw_scroll_area(frame, FRect(body.x, body.y + 32, body.width, list_bottom - body.y - 32))
        colour = theme.error if self._is_error else theme.accent
        frame.paragraph(self.message, (footer.x + 4, list_bottom + 6), 720, SMALL, colour)
        self._draw_buttons(frame, RowLayout(footer))

    def draw_page(self, frame: Frame, area: FRect) -> float:
        rects = tile_rects(area, 1, _ROW_HEIGHT, _ROW_GAP)
        for index, rect in zip(range(len(self.homework.tasks)), rects, strict=False):
            self._draw_task(frame, rect, index)
        return rect.bottom

    def _message_height(self, frame: Frame) -> float:
        return frame.paragraph_height(self.message, 720, SMALL) + 6 if self.message else 0

    def _draw_task(self, frame: Frame, rect: FRect, index: int) -> None:
        theme, task, progress = frame.theme, self.homework.tasks[index], self.progress.tasks[index]
        is_next = index == self.progress.next_to_do()
        if is_next and self._must_scroll_to_next:
            self._scroll.reveal(frame, rect)
            frame.defer(partial(setattr, self, "_must_scroll_to_next", False))
        tip = f"Open this {task_kind(task)}"
        ink = blank_button(frame, rect, f"task {index + 1}", tip, partial(self._begin, index))
        if not frame.is_visible(rect):
            return
        if is_next:
            frame.outline(rect, theme.accent, 10, 2)
        picture = FRect(rect.x + 6, rect.y + 6, rect.height - 12, rect.height - 12)
        self._previews.draw(
            frame, picture, task.id, partial(StillPreview, task.picture.cells, task.picture.rule)
        )
        colour = theme.highlight if progress.is_done else theme.muted
        used = frame.text(progress.label, (rect.right - 14, rect.centery), LABEL, colour, RIGHT)
        x, width = picture.right + 12, rect.right - picture.right - used - 38
        frame.text(f"{index + 1}. {task.title}", (x, rect.y + 21), LABEL, ink, max_width=width)
        summary = f"{task_kind(task).capitalize()} · {task.summary}"
        frame.text(summary, (x, rect.y + 42), SMALL, theme.muted, max_width=width)

    def _draw_buttons(self, frame: Frame, row: RowLayout) -> None:
        index, has_answers = self.progress.next_to_do(), bool(self.progress.answers)
        rect, copy = row.left(button_width(frame, HAND_IN_LABEL, "send")), self._copy if has_answers else None
        look = Look.PRIMARY if index is None else Look.PLAIN
        tip = "One result for every task, to send to your teacher" if has_answers else "Try a task first"
        button(frame, rect, "hand in", copy, tip=tip, label=HAND_IN_LABEL, icon="send", look=look)
        label, save = "Save it as a file", self._choose_file if has_answers else None
        button(frame, row.left(button_width(frame, label)), "save result", save, tip=tip, label=label)
        if index is not None:
            label = f"{'Go on with' if has_answers else 'Start'} task {index + 1}"
            rect, begin = row.right(button_width(frame, label) + 24), partial(self._begin, index)
            button(frame, rect, "next task", begin, tip=f"{label} (Enter)", label=label, look=Look.PRIMARY)

    def _begin(self, index: int) -> None:
        _begin_task(self.shell, self.homework, index)

    def _result_text(self) -> str:
        return homework_result_text(self.homework, self._name, self.progress.answers)

    def _copy(self) -> None:
        put_clipboard_text(self._result_text())
        self._confirm("Copied. Paste it into a message to your teacher.")

    def _choose_file(self) -> None:
        def save(path: Path) -> None:
            try:
                write_atomically(path, self._result_text().encode())
                self._confirm(f"Saved as {path.name}. Give that file to your teacher.")
            except LifeglowError as error:
                self.message, self._is_error = str(error), True
            if self not in self.shell.dialogs.overlays:  # The system's file dialog has closed this one.
                self.open()

        choose_file(
            self.shell,
            "Save my result",
            (".txt",),
            save,
            file_stem(f"{self._name} {self.homework.title}", "result"),
        )

    def _confirm(self, message: str) -> None:
        if self.progress.left:
            message += f" You still have {self.progress.left} to do, and can hand in again later."
        self.message, self._is_error = message, False


def _begin_task(shell: Shell, homework: Homework, index: int) -> None:
    begin_activity(shell, homework.tasks[index], partial(_leave_task, shell, homework, index))
    show_list = partial(_show_list, shell, homework)
    bar = Bar(_BAR_HEIGHT, partial(_draw_bar, homework, index, current_player().label))
    if isinstance(shell.screen, MachineScreen):
        shell.screen.bar = bar
        shell.screen.open_menu = CommandOverride(show_list, "All the homework’s tasks (K)")
    elif isinstance(panel := shell.board.panel, ActivityPanel):
        shell.board.mode.command_overrides["learn"] = CommandOverride(show_list, "All the homework’s tasks")
        panel.bar = bar


def _leave_task(shell: Shell, homework: Homework, index: int) -> None:
    """Begin the next task that is still to do. After the last, show the list, from which to hand in."""
    if (following := read_progress(homework).next_to_do(index)) is None:
        shell.show_own_board()
        _show_list(shell, homework)
    else:
        _begin_task(shell, homework, following)


def _show_list(shell: Shell, homework: Homework) -> None:
    TaskList(shell, homework).open()


def _draw_bar(homework: Homework, index: int, name: str, frame: Frame, rect: FRect, shell: Shell) -> None:
    frame.fill(rect, frame.theme.panel)
    row = RowLayout(rect.inflate(-16, -8))
    skip, tip = partial(_leave_task, shell, homework, index), "Go on. Your work on this task is kept"
    button(frame, row.right(70), "skip task", skip, tip=tip, label="Skip", look=Look.FLAT)
    show_list, tip = partial(_show_list, shell, homework), "See what is left, and hand in (K)"
    button(frame, row.right(96), "all tasks", show_list, tip=tip, label="All tasks")
    place = f"Task {index + 1} of {len(homework.tasks)}"
    frame.text(place, row.left(frame.measure(place, LABEL), 12).midleft, LABEL, frame.theme.accent)
    frame.text(
        f"{name} · {homework.title}", row.rest.midleft, SMALL, frame.theme.muted, max_width=row.rest.width
    )
