"""The game's own file dialog, for systems that have none that works."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from ...base.errors import LifeglowError
from ..shell import Shell
from ..widgets.buttons import Look, button, button_face
from ..widgets.field import TextField
from ..widgets.frame import Frame
from ..widgets.layout import Strip, tiles
from ..widgets.scroll import Scroll
from ..widgets.theme import BODY, CONTROL, SMALL
from .dialog import Dialog
from .system_dialog import FileQuestion

_LISTED = 1000


class Browser(Dialog):
    first_focus = "file name"
    largest = (720.0, 620.0)

    def __init__(
        self, shell: Shell, question: FileQuestion, choose: Callable[[Path], None], trouble: str = ""
    ) -> None:
        super().__init__(shell)
        self.title, self._extensions, self._choose = question.title, question.extensions, choose
        tip = "A file’s name, or a whole path (Enter)"
        self._name = TextField("file name", "Type a name or a path", tip, entered=self._submit, longest=1000)
        self._scroll = Scroll("files")
        self._enter(question.folder)
        self._trouble: str = self._trouble or trouble
        self._name.show(question.name)

    def typed(self, text: str) -> None:
        self.shell.dialogs.focus_on(self._name.name)
        self._name.typed(text)

    def key(self, chord: str) -> bool:
        return super().key(chord) or self._scroll.key(chord) or self._name.key(chord)

    def draw_body(self, frame: Frame, body: FRect, header: Strip) -> None:
        top = Strip(FRect(body.x + 4, body.y, body.width - 14, 34))
        up = partial(self._enter, self._folder.parent) if self._folder.parent != self._folder else None
        button(frame, top.left(CONTROL), "up", up, tip="The folder above", icon="arrow_upward")
        frame.text(str(self._folder), top.rest.midleft, SMALL, frame.theme.quiet, room=top.rest.width)
        bottom = Strip(FRect(body.x + 4, body.bottom - CONTROL, body.width - 14, CONTROL))
        note = self._trouble or (
            f"The name’s ending chooses the format: {' '.join(self._extensions)}"
            * (len(self._extensions) > 1)
        )
        colour = frame.theme.trouble if self._trouble else frame.theme.quiet
        frame.text(note, (body.x + 6, bottom.rest.top - 14), SMALL, colour, room=body.width - 16)
        self._scroll.draw(
            frame, FRect(body.x, body.y + 40, body.width, body.height - 110), partial(self._draw_files, frame)
        )
        verb, place = "Save" if self._extensions else "Open", bottom.right(84)
        self._name.draw(frame, bottom.rest)
        button(frame, place, "accept", self._submit, tip=f"{verb} (Enter)", label=verb, look=Look.PRIMARY)

    def _draw_files(self, frame: Frame, area: FRect) -> float:
        for (is_file, name), row in zip(self._listing, tiles(area, 1, 32, 0), strict=False):
            click = partial(self._pick, name) if is_file else partial(self._enter, self._folder / name)
            ink = button_face(
                frame, row, f"file: {name}", "Choose this" if is_file else "Go in", click, Look.FLAT
            )
            if frame.sees(row):
                frame.icon(
                    "description" if is_file else "folder", (row.x + 18, row.centery), frame.theme.quiet, 18
                )
                frame.text(name, (row.x + 38, row.centery), BODY, ink, room=row.width - 44)
        return area.y + 32 * len(self._listing)

    def _enter(self, folder: Path) -> None:
        self._folder, self._trouble, self._scroll.offset = folder, "", 0
        self._listing: list[tuple[bool, str]] = []
        try:
            with os.scandir(folder) as found:
                listing = [(not item.is_dir(), item.name) for item in found if not item.name.startswith(".")]
        except OSError as error:
            self._trouble = f"This folder could not be read: {error.strerror}."
            return
        self._listing = sorted(listing, key=lambda item: (item[0], item[1].casefold()))[:_LISTED]
        if len(listing) > _LISTED:
            self._trouble = f"Only the first {_LISTED:,} are listed. Type the name of any other."

    def _pick(self, name: str) -> None:
        self._name.show(name)
        if not self._extensions:
            self._submit()

    def _submit(self) -> None:
        # Unlike Path's methods, these never raise for an unknown user or a name that is too long.
        path = self._folder / os.path.expanduser(self._name.text.strip())  # noqa: PTH111
        if os.path.isdir(path):  # noqa: PTH112
            self._enter(path)
            self._name.show("")
            return
        self.close()
        try:
            self._choose(path)
        except LifeglowError as error:
            self.board.notices.warn(str(error))
