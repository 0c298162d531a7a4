"""A small dialog that asks for one line of text, or only for a yes."""

from collections.abc import Callable

from pygame import FRect

from ...base.errors import LifeglowError
from ...render.layout import RowLayout
from ...render.theme import BODY, CONTROL_HEIGHT, SMALL
from ..shell import Shell
from ..widgets.buttons import Look, button, button_width
from ..widgets.field import TextField
from ..widgets.frame import Frame
from .dialog import Dialog

_WIDTH = 500


class Prompt(Dialog):
    first_focus = "answer"

    def __init__(
        self,
        shell: Shell,
        title: str,
        about: str,
        placeholder: str | None,
        text: str,
        verb: str,
        accept: Callable[[str], None],
    ) -> None:
        """With no `placeholder` there is no field. If `accept` raises LifeglowError, the dialog stays."""
        super().__init__(shell)
        self.title, self._about, self._verb, self._accept = title, about, verb, accept
        self._has_field = placeholder is not None
        self._field = TextField("answer", placeholder or "", f"{verb} (Enter)", entered=self._submit)
        self._field.show(text)
        self._trouble = ""

    def key(self, chord: str) -> bool:
        if chord == "Enter":
            self._submit()
        return chord == "Enter" or super().key(chord)

    def wanted_size(self, frame: Frame) -> tuple[float, float]:
        words = len(frame.lines(self._about, _WIDTH - 48)) * BODY.line
        trouble = len(frame.lines(self._trouble, _WIDTH - 48, SMALL)) * SMALL.line + 8 if self._trouble else 0
        return _WIDTH, 146 + words + trouble

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        area = FRect(body.x + 8, body.y, _WIDTH - 48, body.height)
        row = RowLayout(
            FRect(
                area.x,
                frame.paragraph(self._about, area.topleft, area.width) + 12,
                area.width + 6,
                CONTROL_HEIGHT,
            )
        )
        frame.paragraph(self._trouble, (area.x, row.rest.bottom + 8), area.width, SMALL, frame.theme.trouble)
        place = row.right(button_width(frame, self._verb))
        if self._has_field:
            self._field.draw(frame, row.rest, troubled=bool(self._trouble))
        else:
            button(frame, row.right(84), "cancel", self.close, tip="Leave it as it is (Esc)", label="Cancel")
        button(
            frame,
            place,
            "accept",
            self._submit,
            tip=f"{self._verb} (Enter)",
            label=self._verb,
            look=Look.PRIMARY,
        )

    def _submit(self) -> None:
        self.close()
        try:
            self._accept(self._field.text)
        except LifeglowError as error:
            self._trouble = str(error)
            self.shell.dialogs.open(self)
