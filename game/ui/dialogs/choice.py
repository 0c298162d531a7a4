"""A list from which to pick one line."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from ...render.layout import RowLayout, tile_rects
from ...render.theme import BODY
from ..shell import Shell
from ..widgets.buttons import Look, button_face
from ..widgets.frame import Frame
from ..widgets.scroll import Scroll
from .dialog import Dialog

_ROW = 36


class FileChoice(Dialog):
    def __init__(self, shell: Shell, title: str, names: Sequence[str], choose: Callable[[str], None]) -> None:
        super().__init__(shell)
        self.title, self._names, self._choose = title, names, choose
        self.first_focus = f"file: {names[0]}"
        self._scroll = Scroll("files")

    def key(self, chord: str) -> bool:
        return super().key(chord) or self._scroll.key(chord)

    def wanted_size(self, frame: Frame) -> tuple[float, float]:
        return 640, min(620, 96 + _ROW * len(self._names))

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        self._scroll.draw(frame, body, partial(self._draw_names, frame))

    def _draw_names(self, frame: Frame, area: FRect) -> float:
        for name, row in zip(self._names, tile_rects(area, 1, _ROW, 0), strict=False):
            ink = button_face(frame, row, f"file: {name}", "Open this", partial(self._pick, name), Look.FLAT)
            if frame.sees(row):
                frame.icon("description", (row.x + 18, row.centery), frame.theme.quiet, 18)
                frame.text(name, (row.x + 38, row.centery), BODY, ink, room=row.width - 44)
        return area.y + _ROW * len(self._names)

    def _pick(self, name: str) -> None:
        self.close()
        self._choose(name)
