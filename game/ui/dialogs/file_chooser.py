"""Asks for a file or folder, in the system's dialog if there is one that works, or else in the game's own."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakSet

from pygame import FRect

from ...base.counts import pluralise
from ...base.errors import LifeglowError
from ...render.canvas import CENTRE, RIGHT
from ...render.layout import RowLayout, tile_rects, visible_tile_rects
from ...render.theme import BODY, CONTROL_HEIGHT, SMALL
from ...session.jobs import Job
from ...session.storage.folder_index import natural_sort_key
from ..shell import Shell
from ..widgets.buttons import Look, blank_button, button
from ..widgets.frame import Frame
from ..widgets.text_field import TextField
from .dialog import ScrollingDialog
from .prompt import Prompt
from .system_dialog import (
    FileRequest,
    ask_system,
    asks_before_replacing,
    game_can_close_dialog,
    has_system_dialog,
)

_SYSTEM_DIALOG_FAILED = "The system’s file dialog did not work, so this is Lifeglow’s own."
_system_dialogs: WeakSet[Job[str | None]] = WeakSet()


def choose_file(
    shell: Shell, title: str, extensions: Sequence[str], on_chosen: Callable[[Path], None], stem: str = ""
) -> None:
    """Ask for a file to read or, given `extensions`, for one to write. The first extension is the default."""

    def complete_name(path: Path, confirmed: bool = False) -> None:
        if not extensions:
            on_chosen(path)
            return
        if not any(path.name.lower().endswith(extension) for extension in (*extensions, ".gz")):
            path, confirmed = Path(f"{path}{extensions[0]}"), False
        (on_chosen if confirmed else partial(confirm_replacing, shell, on_chosen=on_chosen))(path)

    current = shell.board.session.document.path
    suggestion = (stem or (current.stem if current else "Lifeglow")) + extensions[0] if extensions else ""
    # The file may be in a zip, or its folder may have gone.
    folder = next(filter(os.path.isdir, current.parents if current else ()), Path.home())
    request = FileRequest(title, extensions, folder, suggestion)
    _ask(shell, request, complete_name, lambda path: complete_name(path, confirmed=asks_before_replacing()))


def choose_folder(shell: Shell, title: str, on_chosen: Callable[[Path], None]) -> None:
    _ask(shell, FileRequest(title, (), Path.home(), "", wants_folder=True), on_chosen, on_chosen)


def _ask(
    shell: Shell,
    request: FileRequest,
    on_browser_choice: Callable[[Path], None],
    on_system_choice: Callable[[Path], None],
) -> None:
    def on_answer(name: str | None) -> None:
        if name is None:
            FileBrowser(shell, request, on_browser_choice, _SYSTEM_DIALOG_FAILED).open()
        elif name:
            on_system_choice(Path(name))

    if not has_system_dialog():
        FileBrowser(shell, request, on_browser_choice).open()
        return
    shell.dialogs.close_all()  # What follows must be visible, and must get Esc.
    if any(job.is_pending for job in _system_dialogs):
        shell.board.notices.say("A file dialog is already open. It may be behind this window.")
    else:
        # With no label there is no bar and no Esc, so a name that is chosen always counts.
        wanted = "folder" if request.wants_folder else "file"
        label = f"{request.title}: choose a {wanted}" if game_can_close_dialog() else None
        _system_dialogs.add(shell.jobs.start(label, partial(ask_system, request), on_answer))


def confirm_replacing(shell: Shell, path: Path, on_chosen: Callable[[Path], None]) -> None:
    """Call `on_chosen` with the path, after asking first if a file is already there."""
    try:
        is_taken = path.exists()
    except OSError:
        is_taken = False  # Writing will report what is wrong with the name.
    if is_taken:
        message = f"There is already a file called {path.name}."
        Prompt(shell, "Replace it?", message, None, "", "Replace", lambda _: on_chosen(path)).open()
    else:
        on_chosen(path)


_ROW_HEIGHT = 32


class _Entry(NamedTuple):
    is_file: bool
    name: str
    folded_name: str


class FileBrowser(ScrollingDialog):
    """The game's own file dialog."""

    first_focus = "file name"
    scroll_name = "files"
    takes_text = True
    max_size = (720.0, 620.0)

    def __init__(
        self, shell: Shell, request: FileRequest, on_choose: Callable[[Path], None], message: str = ""
    ) -> None:
        super().__init__(shell)
        self.title, self._extensions, self._on_choose = request.title, request.extensions, on_choose
        self._wants_folder = request.wants_folder
        hint, tip = "Type a name or a path", "A name, part of one, or a whole path (Enter)"
        self._name_field = TextField("file name", hint, tip, self._filter_by_name, self._submit, 1000)
        self._read_folder(request.folder)
        self._error: str = self._error or message
        self._name_field.set_text(request.name)

    def on_text(self, text: str) -> None:
        self.shell.dialogs.focus_on(self._name_field.name)
        self._name_field.on_text(text)

    def on_key(self, chord: str) -> bool:
        return super().on_key(chord) or self._name_field.on_key(chord)

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        top = RowLayout(FRect(body.x + 4, body.y, body.width - 14, 34))
        up = partial(self._go_to, self._folder.parent) if self._folder.parent != self._folder else None
        button(frame, top.left(CONTROL_HEIGHT), "up", up, tip="The folder above", icon="arrow_upward")
        count = pluralise(len(self._listing), "item")
        count = f"{len(self._matches):,} of {count}" if self._filter else count
        frame.text(count, top.right(frame.measure(count, SMALL)).midright, SMALL, frame.theme.muted, RIGHT)
        frame.text(str(self._folder), top.rest.midleft, SMALL, frame.theme.muted, max_width=top.rest.width)
        bottom = RowLayout(FRect(body.x + 4, body.bottom - CONTROL_HEIGHT, body.width - 14, CONTROL_HEIGHT))
        formats = f"The name’s ending chooses the format: {' '.join(self._extensions)}"
        note = self._error or formats * (len(self._extensions) > 1)
        note = note or "Go into the folder that you want, and press Add." * self._wants_folder
        colour = frame.theme.error if self._error else frame.theme.muted
        frame.text(note, (body.x + 6, bottom.rest.top - 14), SMALL, colour, max_width=body.width - 16)
        self.draw_scroll_area(frame, FRect(body.x, body.y + 40, body.width, body.height - 110))
        verb = "Save" if self._extensions else "Add" if self._wants_folder else "Open"
        rect = bottom.right(84)
        self._name_field.draw(frame, bottom.rest)
        button(frame, rect, "accept", self._submit, tip=f"{verb} (Enter)", label=verb, look=Look.PRIMARY)

    def draw_page(self, frame: Frame, area: FRect) -> float:
        if not self._matches and self._filter:
            text = "No file here has that name yet." if self._extensions else "Nothing here matches."
            frame.text(text, (area.centerx, area.y + 48), BODY, frame.theme.muted, CENTRE)
        for index, row in visible_tile_rects(area, frame.clip, len(self._matches), 1, _ROW_HEIGHT, 0):
            is_file, name, _ = self._matches[index]
            click = partial(self._pick, name) if is_file else partial(self._go_to, self._folder / name)
            look = Look.CHOSEN if index == 0 and self._takes_best_match else Look.FLAT
            icon, tip = ("description", "Choose this") if is_file else ("folder", "Go in")
            _draw_entry(frame, row, name, icon, tip, click, look)
        return area.y + _ROW_HEIGHT * len(self._matches)

    @property
    def _takes_best_match(self) -> bool:
        """Return whether Enter opens the first match. A name to save under is always taken as typed."""
        return bool(self._filter and self._matches and not self._extensions)

    def _read_folder(self, folder: Path) -> None:
        listing, message = [], ""
        try:
            listing = self.shell.jobs.wait_for("Reading the folder", partial(_list_folder, folder))
        except OSError as error:
            message = f"This folder could not be read: {error.strerror}."
        self._folder, self._error = folder, message
        self._listing = [row for row in listing if not (row.is_file and self._wants_folder)]
        self._show_matches("")

    def _go_to(self, folder: Path) -> None:
        self._read_folder(folder)
        if not self._extensions:
            self._name_field.set_text("")

    def _filter_by_name(self) -> None:
        text = self._name_field.text.strip()
        is_path = text.startswith((".", "~")) or "/" in text or os.sep in text
        self._show_matches("" if is_path else text.casefold())

    def _show_matches(self, text: str) -> None:
        """Filter the list. While saving, folders stay, as the name may be typed before one is chosen."""
        rows, is_saving = self._listing, bool(self._extensions)
        for word in text.split():
            rows = [row for row in rows if word in row.folded_name or (is_saving and not row.is_file)]
        if text and not is_saving:
            rows = sorted(
                rows, key=lambda row: 2 - row.folded_name.startswith(text) - (row.folded_name == text)
            )
        self._filter, self._matches, self._scroll.offset = text, rows, 0

    def _pick(self, name: str) -> None:
        self._name_field.set_text(name)
        if not self._extensions:
            self._filter = ""
            self._submit()

    def _submit(self) -> None:
        # Unlike Path's methods, these never raise for an unknown user or a name that is too long.
        path = self._folder / os.path.expanduser(self._name_field.text.strip())  # noqa: PTH111
        if self._takes_best_match and not os.path.lexists(path):
            path = self._folder / self._matches[0].name
        is_folder = os.path.isdir(path)  # noqa: PTH112
        if is_folder and not self._wants_folder:
            self._read_folder(path)
            self._name_field.set_text("")
        elif self._wants_folder and not is_folder:
            self._error = f"There is no folder {path}."
        else:
            self.close()
            try:
                self._on_choose(path)
            except LifeglowError as error:
                if self._wants_folder:
                    self.shell.dialogs.close_all()  # Otherwise the picker would hide the message.
                self.board.notices.warn(str(error))


def _draw_entry(
    frame: Frame, row: FRect, name: str, icon: str, tip: str, on_click: Callable[[], None], look: Look
) -> None:
    text_colour = blank_button(frame, row, f"file: {name}", tip, on_click, look)
    if frame.is_visible(row):
        frame.icon(icon, (row.x + 18, row.centery), frame.theme.muted, 18)
        frame.text(name, (row.x + 38, row.centery), BODY, text_colour, max_width=row.width - 44)


def _list_folder(folder: Path) -> list[_Entry]:
    with os.scandir(folder) as found:
        rows = [
            _Entry(not os.path.isdir(item), item.name, item.name.casefold())  # noqa: PTH112  # A link may loop.
            for item in found
            if not item.name.startswith(".")
        ]
    return sorted(rows, key=lambda row: f"{row.is_file:d}{natural_sort_key(row.name)}")


_LIST_ROW_HEIGHT = 36


class FileListDialog(ScrollingDialog):
    """Asks the player to pick one of some file names, such as those in a zip."""

    def __init__(
        self, shell: Shell, title: str, names: Sequence[str], on_choose: Callable[[str], None]
    ) -> None:
        super().__init__(shell)
        self.title, self._names, self._on_choose = title, names, on_choose
        self.first_focus = f"file: {names[0]}"

    def preferred_size(self, frame: Frame) -> tuple[float, float]:
        return 640, min(620, 96 + _LIST_ROW_HEIGHT * len(self._names))

    def draw_page(self, frame: Frame, area: FRect) -> float:
        for name, row in zip(self._names, tile_rects(area, 1, _LIST_ROW_HEIGHT, 0), strict=False):
            _draw_entry(frame, row, name, "description", "Open this", partial(self._pick, name), Look.FLAT)
        return area.y + _LIST_ROW_HEIGHT * len(self._names)

    def _pick(self, name: str) -> None:
        self.close()
        self._on_choose(name)
