"""A small dialog with a button for each answer, and Cancel."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import FRect

from ...render.layout import RowLayout
from ...render.theme import BODY, CONTROL_HEIGHT, GAP
from ..shell import Shell
from ..widgets.buttons import Look, button, button_width
from ..widgets.frame import Frame
from .dialog import Dialog

_NARROWEST = 500


class Question(Dialog):
    def __init__(
        self, shell: Shell, title: str, about: str, answers: Mapping[str, Callable[[], None]]
    ) -> None:
        """Enter gives the last answer, so that should be one that destroys nothing."""
        super().__init__(shell)
        self.title, self._about, self._answers = title, about, answers
        self.first_focus = self._default = list(answers)[-1]

    def key(self, chord: str) -> bool:
        if chord == "Enter":
            self._answer(self._default)
        return chord == "Enter" or super().key(chord)

    def wanted_size(self, frame: Frame) -> tuple[float, float]:
        buttons = sum(button_width(frame, label) + GAP for label in ("Cancel", *self._answers))
        width = max(_NARROWEST, buttons + 40)
        return width, 146 + len(frame.lines(self._about, width - 48)) * BODY.line

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        below = frame.paragraph(self._about, (body.x + 8, body.y), body.width - 24)
        row = RowLayout(FRect(body.x + 8, below + 12, body.width - 18, CONTROL_HEIGHT))
        place = row.left(button_width(frame, "Cancel"))
        button(frame, place, "cancel", self.close, tip="Leave it as it is (Esc)", label="Cancel")
        places = {label: row.right(button_width(frame, label)) for label in reversed(list(self._answers))}
        for label in self._answers:
            tip, look = (f"{label} (Enter)", Look.PRIMARY) if label == self._default else (label, Look.PLAIN)
            button(frame, places[label], label, partial(self._answer, label), tip=tip, label=label, look=look)

    def _answer(self, label: str) -> None:
        self.close()
        self._answers[label]()
