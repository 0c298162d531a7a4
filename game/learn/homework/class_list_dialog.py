"""The dialog in which a teacher types, pastes or opens a class list."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from ...base.counts import join_words, pluralise
from ...base.errors import LifeglowError
from ...render.layout import RowLayout
from ...render.theme import CONTROL_HEIGHT, SMALL
from ...ui.dialogs.dialog import Dialog
from ...ui.dialogs.file_chooser import choose_file
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, button, button_width
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_area import TextArea
from .class_list import parse_class_list, read_class_list

_MAX_LENGTH = 100_000


class ClassListDialog(Dialog):
    title = "Class list"
    max_size = (640.0, 720.0)
    first_focus = "names"

    def __init__(self, shell: Shell, names: Sequence[str], save: Callable[[list[str]], None]) -> None:
        super().__init__(shell)
        self._save, self._error = save, ""
        self._names, text = list(names), "".join(f"{name}\n" for name in names)
        self._area = TextArea(
            "names", "Ada Lovelace", "One name to a line", text, self._on_change, _MAX_LENGTH
        )
        self._area.buffer.move_caret(len(text))

    def add_text(self, text: str) -> None:
        self.shell.dialogs.focus_on(self.first_focus)
        self._area.on_text(text)

    def add_files(self, *paths: Path) -> None:
        """Put the names in the files in place of those that are shown."""
        if self not in self.shell.dialogs.overlays:  # The system's file dialog has closed this one.
            self.open()
        try:
            read = self.shell.jobs.wait_for("Reading the names", lambda: list(map(read_class_list, paths)))
        except LifeglowError as error:
            self._error = str(error)
        else:
            self._area.on_key("Ctrl+A")
            self.add_text("".join(f"{name}\n" for names in read for name in names))

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        theme, inner = frame.theme, FRect(body.x + 8, body.y, body.width - 18, body.height)
        text = "Type one name to a line, paste the names from a spreadsheet, or drop a file."
        top = frame.paragraph(text, inner.topleft, inner.width, SMALL, theme.muted) + 8
        row = RowLayout(FRect(inner.x, inner.bottom - CONTROL_HEIGHT, inner.width, CONTROL_HEIGHT))
        error = self._area.error or self._error
        error_height = frame.paragraph_height(error, inner.width, SMALL) if error else 0
        status_top = row.rest.y - 8 - max(error_height, SMALL.line_height)
        self._area.draw(frame, FRect(inner.x, top, inner.width, status_top - top - 8))
        if error:
            frame.paragraph(error, (inner.x, status_top), inner.width, SMALL, theme.error)
        elif self._names:
            text = f"{pluralise(len(self._names), 'pupil')}: {join_words(self._names)}."
            frame.text(text, (inner.x, status_top + 9), SMALL, theme.accent, max_width=inner.width)
        label, choose = (
            "Open a file",
            partial(choose_file, self.shell, "Open a class list", (), self.add_files),
        )
        rect, tip = row.left(button_width(frame, label, "folder_open")), "A text file, or a spreadsheet’s CSV"
        button(frame, rect, "open list", choose, tip=tip, label=label, icon="folder_open")
        tip = "Your next homework starts with this list too"
        button(frame, row.right(110), "accept", self._submit, tip=tip, label="Save", look=Look.PRIMARY)

    def _on_change(self) -> None:
        try:
            self._names, self._error = parse_class_list(self._area.buffer.text), ""
        except LifeglowError as error:
            self._error = str(error)

    def _submit(self) -> None:
        try:
            self._save(parse_class_list(self._area.buffer.text))
        except LifeglowError as error:
            self._error = str(error)
