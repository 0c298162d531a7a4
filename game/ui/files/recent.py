"""The dialog that lists recent files."""

import os
from functools import partial
from pathlib import Path

from pygame import FRect

from ...render.canvas import CENTRE, RIGHT
from ...render.layout import RowLayout, tile_rects
from ...render.theme import BODY, CAPTION, SMALL
from ...session.storage.recent_paths import recent_files, remove_recent
from ...world.patterns.files import containing_file
from ..dialogs.dialog import KeyActions, ScrollingDialog
from ..shell import Shell
from ..widgets.buttons import Look, blank_button, button, button_width
from ..widgets.frame import Frame
from ..widgets.notices import Notice
from .actions import FileActions

_ROW_HEIGHT = 48


class RecentFiles(ScrollingDialog):
    title = "Recent files"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        paths = self._paths = recent_files(shell.board.notices.warn)
        self._gone: set[Path] = set()
        self.first_focus = f"recent: {paths[0]}" if paths else "open"
        # A drive that has gone may take long to say so.
        shell.jobs.start(None, lambda _: list(filter(_is_gone, paths)), self._gone.update, wait=0.003)

    def key_actions(self) -> KeyActions:
        return {"Enter": partial(self._reopen, self._paths[0])} if self._paths else {}

    def preferred_size(self, frame: Frame) -> tuple[float, float]:
        return 640, min(680, 98 + _ROW_HEIGHT * max(3, len(self._paths)))

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        if not self._paths:
            frame.text("Files that you open or save appear here.", (body.centerx, body.y + 36), align=CENTRE)
            rect, tip = FRect(body.centerx - 80, body.y + 70, 160, 40), "Open a pattern file (Ctrl+O)"
            button(frame, rect, "open", self._open_another, tip=tip, label="Open a file", icon="folder_open")
            return
        self.draw_scroll_area(frame, body)
        rect, tip = header.right(button_width(frame, "Clear list")), "Empty this list. No file is touched"
        button(frame, rect, "clear list", self._clear, tip=tip, label="Clear list", look=Look.FLAT)

    def draw_page(self, frame: Frame, area: FRect) -> float:
        muted = frame.theme.muted
        for path, row in zip(self._paths, tile_rects(area, 1, _ROW_HEIGHT, 0), strict=False):
            name, is_gone = f"recent: {path}", path in self._gone
            colour = blank_button(frame, row, name, f"Open {path}", partial(self._reopen, path), Look.FLAT)
            frame.icon("error_outline" if is_gone else "description", (row.x + 20, row.centery), muted)
            room = row.width - (140 if is_gone else 52)
            frame.text(
                path.name, (row.x + 42, row.y + 16), BODY, muted if is_gone else colour, max_width=room
            )
            frame.text(str(path.parent), (row.x + 42, row.y + 34), CAPTION, muted, max_width=room)
            if is_gone:
                frame.text("Not found", (row.right - 12, row.centery), SMALL, frame.theme.error, RIGHT)
        return area.y + _ROW_HEIGHT * len(self._paths)

    def _reopen(self, path: Path) -> None:
        self.shell.dialogs.close_all()
        if self.shell.jobs.wait_for(f"Opening {path.name}", partial(_is_gone, path)):
            text = f"{path.name} is no longer in {path.parent}. It may have been moved, renamed or deleted."
            offer = "Take it off the list", partial(remove_recent, path)
            self.board.notices.show(Notice(text, "error_outline", offer, is_error=True, is_sticky=True))
        else:
            FileActions(self.shell).open_file(path)

    def _open_another(self) -> None:
        self.close()
        self.shell.run("open")

    def _clear(self) -> None:
        remove_recent(*self._paths)
        self._paths = []
        self.shell.dialogs.focus_on("open")


def _is_gone(path: Path) -> bool:
    return not os.path.isfile(containing_file(path))  # noqa: PTH113  # It never raises.
