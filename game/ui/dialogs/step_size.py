"""Asks for the step size: any number, or a usual one at a click."""

from functools import partial

from pygame import FRect

from ...base.counts import parse_count, pluralise
from ...render.layout import RowLayout, tile_rects
from ..shell import Shell
from ..widgets.buttons import Look, button
from ..widgets.frame import Frame
from .prompt import Prompt

_USUAL = (1, 2, 4, 8, 30, 64, 256, 4096)
_ABOUT = "The generations in one step of Step, Step back and Play, such as 30, 1000, 1e6 or 2^12."
_ROW = 36


class StepSizePrompt(Prompt):
    def __init__(self, shell: Shell) -> None:
        self._session = shell.board.session
        super().__init__(shell, "Step size", _ABOUT, f"{self._session.step_size:,}", "", "Set", self._read)

    def wanted_size(self, frame: Frame) -> tuple[float, float]:
        width, height = super().wanted_size(frame)
        return width, height + _ROW + 12

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        super().draw_body(frame, body, header)
        row = FRect(body.x + 8, body.bottom - _ROW - 8, body.width - 16, _ROW)
        for size, place in zip(_USUAL, tile_rects(row, len(_USUAL), _ROW, 4), strict=False):
            button(
                frame,
                place,
                f"step of {size}",
                partial(self._pick, size),
                tip=f"{pluralise(size, 'generation')} to a step",
                label=f"{size:,}",
                look=Look.CHOSEN if size == self._session.step_size else Look.PLAIN,
            )

    def _read(self, text: str) -> None:
        if text.strip():
            self._session.step_size = parse_count(text)

    def _pick(self, size: int) -> None:
        self._session.step_size = size
        self.close()
