"""The dialog in which a teacher picks a homework's tasks, orders them and gives it a title."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from pygame import FRect

from ...base.counts import pluralise
from ...base.errors import LifeglowError
from ...render.layout import RowLayout, tile_rects
from ...render.pixels.previews import StillPreview
from ...render.theme import CONTROL_HEIGHT, LABEL, SMALL
from ...ui.dialogs.dialog import KeyActions, PreviewDialog
from ...ui.dialogs.file_chooser import choose_file
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, blank_button, button, button_width
from ...ui.widgets.frame import Frame
from ...ui.widgets.scroll import ScrollArea
from ...ui.widgets.text_field import TextField
from ..activities import board_puzzles, lessons, machines
from ..classroom.storage import saved_puzzles
from .homework import (
    MAX_TITLE_LENGTH,
    Homework,
    Task,
    make_homework,
    read_homework_or_activity,
    task_key,
)

_OFFER_HEIGHT, _CHOSEN_HEIGHT = 52, 34
_OWN_TAB = "Yours"


@dataclass
class _Choice:
    title: str = ""
    tasks: dict[str, Task] = field(default_factory=dict)  # They are in order, under their `task_key`.


# This holds each window's new homework until it is saved, so that a stray Esc loses nothing.
_unsaved: WeakKeyDictionary[Shell, _Choice] = WeakKeyDictionary()


class TaskPicker(PreviewDialog):
    title = "Set homework"
    max_size = (1120.0, 720.0)
    first_focus = "title"

    def __init__(
        self, shell: Shell, save: Callable[[Homework], None], original: Homework | None = None
    ) -> None:
        """If `save` raises LifeglowError, the dialog stays."""
        super().__init__(shell)
        self._save, self._error = save, ""
        if original:
            self._choice = _Choice(original.title, _by_key(original.tasks))
        else:
            self._choice = _unsaved.setdefault(shell, _Choice())
        self._tabs = shell.jobs.wait_for("Finding your puzzles", _tasks_on_offer)
        self._tab = _OWN_TAB if self._tabs[_OWN_TAB] else "Puzzles"
        self._chosen_scroll, self._must_show_last = ScrollArea("chosen"), False
        tip = f"At most {MAX_TITLE_LENGTH} letters"
        self._field = TextField("title", "Its title", tip, self._on_title, self._submit, MAX_TITLE_LENGTH)
        self._field.set_text(self._choice.title)

    def key_actions(self) -> KeyActions:
        return {"Enter": self._submit}

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        self.draw_subtitle(frame, header, "Click the tasks that you want, in any mixture.")
        columns = RowLayout(body, 12)
        chosen, offers = columns.right(max(310, body.width * 0.38)), columns.rest
        tabs = RowLayout(FRect(offers.x + 4, offers.y, offers.width - 14, CONTROL_HEIGHT), 2)
        for tab in self._tabs:
            look, tip = Look.CHOSEN if tab == self._tab else Look.FLAT, f"Tasks to choose from: {tab}"
            rect, show = tabs.left(button_width(frame, tab)), partial(self._show_tab, tab)
            button(frame, rect, tab, show, tip=tip, label=tab, look=look)
        tip = "Add a lesson, puzzle or homework from a file"
        button(frame, tabs.right(CONTROL_HEIGHT), "add a file", self._open_file, tip=tip, icon="folder_open")
        self.draw_scroll_area(frame, FRect(offers.x, offers.y + 46, offers.width, offers.height - 46))
        self._draw_homework(frame, chosen)

    def draw_page(self, frame: Frame, area: FRect) -> float:
        tasks, theme = self._tabs[self._tab], frame.theme
        if not tasks:
            text = "The puzzles that you make appear here. The folder button adds a lesson of your own."
            return frame.paragraph(text, (area.x + 8, area.y + 8), area.width - 16, colour=theme.muted)
        for (key, task), rect in zip(tasks.items(), tile_rects(area, 1, _OFFER_HEIGHT, 4), strict=False):
            is_chosen, toggle = key in self._choice.tasks, partial(self._toggle, key, task)
            look = Look.CHOSEN if is_chosen else Look.PLAIN
            ink = blank_button(frame, rect, f"task: {task.id}", task.summary, toggle, look)
            if frame.is_visible(rect):
                picture = FRect(rect.x + 5, rect.y + 5, rect.height - 10, rect.height - 10)
                make_preview = partial(StillPreview, task.picture.cells, task.picture.rule)
                self._previews.draw(frame, picture, key, make_preview)
                x, width = picture.right + 10, rect.right - picture.right - 50
                frame.text(task.title, (x, rect.y + 17), LABEL, ink, max_width=width)
                frame.text(task.summary, (x, rect.y + 36), SMALL, theme.muted, max_width=width)
                frame.icon("check" if is_chosen else "add", (rect.right - 22, rect.centery), ink)
        return rect.bottom

    def _draw_homework(self, frame: Frame, area: FRect) -> None:
        width, count = area.width - 14, len(self._choice.tasks)
        self._field.draw(frame, FRect(area.x + 4, area.y, width, CONTROL_HEIGHT))
        save_rect = FRect(area.x + 4, area.bottom - CONTROL_HEIGHT, width, CONTROL_HEIGHT)
        top = save_rect.y - 6 - (frame.paragraph_height(self._error, width, SMALL) if self._error else 0)
        list_rect = FRect(area.x, area.y + 46, area.width, top - area.y - 50)
        self._chosen_scroll.draw(frame, list_rect, partial(self._draw_chosen, frame))
        frame.paragraph(self._error, (save_rect.x, top), width, SMALL, frame.theme.error)
        label, tip = (
            f"Save, with {pluralise(count, 'task')}" if count else "Save",
            "Next you can send it (Enter)",
        )
        button(frame, save_rect, "accept", self._submit, tip=tip, label=label, look=Look.PRIMARY)

    def _draw_chosen(self, frame: Frame, area: FRect) -> float:
        tasks = self._choice.tasks
        if not tasks:
            text = "No tasks yet. Pupils get them in the order of this list."
            return frame.paragraph(text, (area.x + 4, area.y + 8), area.width - 8, colour=frame.theme.muted)
        rects = tile_rects(area, 1, _CHOSEN_HEIGHT, 2)
        for index, ((key, task), rect) in enumerate(zip(tasks.items(), rects, strict=False)):
            row = RowLayout(rect, 0)
            label_rect = row.left(rect.width - 3 * 32)
            frame.text(f"{index + 1}. {task.title}", label_rect.midleft, LABEL, max_width=label_rect.width)
            for verb, icon, action in (
                ("earlier", "arrow_upward", partial(self._swap, index - 1) if index else None),
                ("later", "arrow_downward", partial(self._swap, index) if index + 1 < len(tasks) else None),
                ("out", "close", partial(self._toggle, key, task)),
            ):
                name, tip = f"{verb}: {task.id}", f"Move it {verb}"
                button(frame, row.left(32), name, action, tip=tip, icon=icon, look=Look.FLAT)
        if self._must_show_last:
            self._chosen_scroll.reveal(frame, rect)
            frame.defer(partial(setattr, self, "_must_show_last", False))
        return rect.bottom

    def _show_tab(self, tab: str) -> None:
        self._tab, self._scroll.offset = tab, 0

    def _on_title(self) -> None:
        self._choice.title, self._error = self._field.text, ""

    def _toggle(self, key: str, task: Task) -> None:
        self._error = ""
        if self._choice.tasks.pop(key, None) is None:
            self._choice.tasks[key], self._must_show_last = task, True

    def _swap(self, index: int) -> None:
        """Swap the task at this index with the next."""
        items = list(self._choice.tasks.items())
        items[index], items[index + 1] = items[index + 1], items[index]
        self._choice.tasks = dict(items)

    def _open_file(self) -> None:
        choose_file(self.shell, "Add a lesson or a puzzle", (), self._add_file)

    def _add_file(self, path: Path) -> None:
        if self not in self.shell.dialogs.overlays:  # The system's file dialog has closed this one.
            self.open()
        try:
            read = self.shell.jobs.wait_for(f"Opening {path.name}", partial(read_homework_or_activity, path))
        except LifeglowError as error:
            self._error = str(error)
            return
        tasks = _by_key(read.tasks if isinstance(read, Homework) else [read])
        self._tabs[_OWN_TAB] |= tasks
        self._choice.tasks |= tasks
        self._error, self._must_show_last = "", True

    def _submit(self) -> None:
        try:
            self._save(make_homework(self._choice.title, self._choice.tasks.values()))
        except LifeglowError as error:
            self._error = str(error)
            self.shell.dialogs.focus_on(self.first_focus)
        else:
            if _unsaved.get(self.shell) is self._choice:
                del _unsaved[self.shell]


def _tasks_on_offer() -> dict[str, dict[str, Task]]:
    return {
        "Lessons": _by_key(lessons()),
        "Puzzles": _by_key(board_puzzles()),
        "Machines": _by_key(machines()),
        _OWN_TAB: _by_key(list(saved_puzzles().values())),
    }


def _by_key(tasks: Sequence[Task]) -> dict[str, Task]:
    return {task_key(task): task for task in tasks}
