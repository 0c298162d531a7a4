"""The picker's side list while it shows the player's folders."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from ...render.layout import visible_tile_rects
from ...render.theme import CONTROL_HEIGHT, LABEL, REGULAR_FONT, TextStyle
from ...session.storage.folder_index import FolderFile, FolderIndex, Subfolder
from ...ui.dialogs.file_chooser import choose_folder
from ...ui.files.places import add_folder, folders_of
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, blank_button, button
from ...ui.widgets.frame import Frame
from ...ui.widgets.scroll import ScrollArea

_ROW_HEIGHT, _INDENT, _MAX_INDENTS = 30, 10, 4
_SUBFOLDER_STYLE = TextStyle(REGULAR_FONT, 14)


class FolderTree:
    """Lists every added folder, expanded along the path to the chosen subfolder."""

    def __init__(self, shell: Shell, on_choice: Callable[[], None]) -> None:
        self._shell, self._folders, self._on_choice = shell, folders_of(shell), on_choice
        settings, added = shell.settings(), self._folders.just_added
        self._root = added or (Path(settings.picker_folder) if settings.picker_folder else None)
        self._subfolder: Subfolder = ()
        self._folders.just_added = None
        self._rows: list[tuple[Path, Subfolder]] = []
        self._scroll = ScrollArea("folders list")
        self.is_where_it_was = not added and self.index is not None
        if self.is_where_it_was:
            self._subfolder = tuple(filter(None, settings.picker_subfolder.split("/")))
            self._scroll.scroll_when_ready(settings.picker_list_scroll)

    def remember(self) -> None:
        self._shell.change_setting("picker_folder", str(self._root or ""))
        self._shell.change_setting("picker_subfolder", "/".join(self._subfolder))
        self._shell.change_setting("picker_list_scroll", self._scroll.wanted_offset)

    @property
    def index(self) -> FolderIndex | None:
        return self._folders.indexes.get(self._root) if self._root else None

    @property
    def is_at_top(self) -> bool:
        return not self._subfolder

    @property
    def chosen_path(self) -> str:
        return "/".join([_name_of(self._root), *self._subfolder]) if self._root else ""

    def refresh(self) -> None:
        if self.index is None:
            self._root, self._subfolder = next(iter(self._folders.indexes), None), ()
        if (chosen := self.index) and chosen.is_complete:
            self._scroll.stop_waiting()
            while self._subfolder and chosen.files and self._subfolder not in chosen.subfolders:
                self._subfolder = self._subfolder[:-1]  # It has been moved or deleted.
        self._rows = []
        for root, index in self._folders.indexes.items():
            subfolders = index.subfolders if root == self._root else []
            self._rows.append((root, ()))
            self._rows += [
                (root, each) for each in subfolders if each[:-1] == self._subfolder[: len(each) - 1]
            ]

    def files(self) -> list[FolderFile]:
        """Return the files in the chosen subfolder and in all folders below it."""
        files, chosen = self.index.files[:] if self.index else [], self._subfolder
        return [file for file in files if file.subfolder[: len(chosen)] == chosen] if chosen else files

    def remove(self) -> None:
        if self._root:
            self._folders.remove(self._root)
            self._on_choice()

    def draw(self, frame: Frame, rect: FRect, highlights_choice: bool) -> None:
        above = rect.move_to(h=rect.height - CONTROL_HEIGHT - 8)
        self._scroll.draw(frame, above, partial(self._draw_rows, frame, highlights_choice))
        below = FRect(rect.x + 4, rect.bottom - CONTROL_HEIGHT, rect.width - 18, CONTROL_HEIGHT)
        ask = partial(choose_folder, self._shell, "Add a folder", partial(add_folder, self._shell))
        label, tip = "Add a folder", "Choose a folder of patterns, or drop one on the window"
        look = Look.PLAIN if self._rows else Look.PRIMARY
        button(frame, below, "add folder", ask, tip=tip, label=label, icon="create_new_folder", look=look)

    def _draw_rows(self, frame: Frame, highlights_choice: bool, area: FRect) -> float:
        for number, row in visible_tile_rects(area, frame.clip, len(self._rows), 1, _ROW_HEIGHT, 2):
            root, subfolder = self._rows[number]
            path, click = root.joinpath(*subfolder), partial(self._choose, root, subfolder)
            is_chosen = highlights_choice and (root, subfolder) == (self._root, self._subfolder)
            name = f"subfolder: {'/'.join(subfolder)}" if subfolder else f"folder: {root}"
            look = Look.CHOSEN if is_chosen else Look.FLAT
            colour = blank_button(frame, row, name, f"Show: {path}", click, look)
            x = row.x + 10 + _INDENT * min(len(subfolder), _MAX_INDENTS)
            style = _SUBFOLDER_STYLE if subfolder else LABEL
            frame.text(_name_of(path), (x, row.centery), style, colour, max_width=row.right - x - 4)
        return area.y + (_ROW_HEIGHT + 2) * len(self._rows)

    def _choose(self, root: Path, subfolder: Subfolder) -> None:
        self._root, self._subfolder = root, subfolder
        self._on_choice()


def _name_of(folder: Path) -> str:
    return folder.name or str(folder)
