"""A small dialog that asks for one line of text, or only for a yes."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import FRect

from ...base.counts import parse_count, pluralise
from ...base.errors import LifeglowError
from ...render.layout import RowLayout, tile_rects
from ...render.theme import BODY, CONTROL_HEIGHT, GAP, SMALL
from ..shell import Shell
from ..widgets.buttons import Look, button, button_width
from ..widgets.frame import Frame
from ..widgets.text_field import TextField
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
        self._field = TextField("answer", placeholder or "", f"{verb} (Enter)", on_enter=self._submit)
        self._field.set_text(text)
        self._trouble = ""

    def on_key(self, chord: str) -> bool:
        if chord == "Enter":
            self._submit()
        return chord == "Enter" or super().on_key(chord)

    def preferred_size(self, frame: Frame) -> tuple[float, float]:
        words = len(frame.wrap(self._about, _WIDTH - 48)) * BODY.line_height
        trouble = (
            len(frame.wrap(self._trouble, _WIDTH - 48, SMALL)) * SMALL.line_height + 8 if self._trouble else 0
        )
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
        frame.paragraph(self._trouble, (area.x, row.rest.bottom + 8), area.width, SMALL, frame.theme.error)
        place = row.right(button_width(frame, self._verb))
        if self._has_field:
            self._field.draw(frame, row.rest, has_error=bool(self._trouble))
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


_NARROWEST = 500


class Question(Dialog):
    def __init__(
        self, shell: Shell, title: str, about: str, answers: Mapping[str, Callable[[], None]]
    ) -> None:
        """Enter gives the last answer, so that should be one that destroys nothing."""
        super().__init__(shell)
        self.title, self._about, self._answers = title, about, answers
        self.first_focus = self._default = list(answers)[-1]

    def on_key(self, chord: str) -> bool:
        if chord == "Enter":
            self._answer(self._default)
        return chord == "Enter" or super().on_key(chord)

    def preferred_size(self, frame: Frame) -> tuple[float, float]:
        buttons = sum(button_width(frame, label) + GAP for label in ("Cancel", *self._answers))
        width = max(_NARROWEST, buttons + 40)
        return width, 146 + len(frame.wrap(self._about, width - 48)) * BODY.line_height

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


_USUAL = (1, 2, 4, 8, 30, 64, 256, 4096)
_ABOUT = "The generations in one step of Step, Step back and Play, such as 30, 1000, 1e6 or 2^12."
_ROW = 36


class StepSizePrompt(Prompt):
    def __init__(self, shell: Shell) -> None:
        self._session = shell.board.session
        super().__init__(shell, "Step size", _ABOUT, f"{self._session.step_size:,}", "", "Set", self._read)

    def preferred_size(self, frame: Frame) -> tuple[float, float]:
        width, height = super().preferred_size(frame)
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
