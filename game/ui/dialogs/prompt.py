"""Small dialogs that ask one thing: a line of text, a choice of buttons, or the step size."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import FRect

from ...base.counts import parse_count, pluralise
from ...base.errors import LifeglowError
from ...render.layout import RowLayout, tile_rects
from ...render.theme import CONTROL_HEIGHT, GAP, SMALL
from ..shell import Shell
from ..widgets.buttons import Look, button, button_width
from ..widgets.frame import Frame
from ..widgets.text_field import TextField
from .dialog import Dialog, KeyActions

_PROMPT_WIDTH = 500


class Prompt(Dialog):
    """Asks for one line of text, or only for a yes."""

    first_focus = "answer"

    def __init__(
        self,
        shell: Shell,
        title: str,
        message: str,
        placeholder: str | None,
        text: str,
        verb: str,
        on_accept: Callable[[str], None],
    ) -> None:
        """With no `placeholder` there is no field. If `on_accept` raises LifeglowError, the dialog stays."""
        super().__init__(shell)
        self.title, self._message, self._verb, self._on_accept = title, message, verb, on_accept
        self._has_field = placeholder is not None
        self._field = TextField("answer", placeholder or "", f"{verb} (Enter)", on_enter=self._submit)
        self._field.set_text(text)
        self._error = ""

    def key_actions(self) -> KeyActions:
        return {"Enter": self._submit}

    def preferred_size(self, frame: Frame) -> tuple[float, float]:
        width = _PROMPT_WIDTH - 48
        error_height = frame.paragraph_height(self._error, width, SMALL) + 8 if self._error else 0
        return _PROMPT_WIDTH, 146 + frame.paragraph_height(self._message, width) + error_height

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        area = FRect(body.x + 8, body.y, _PROMPT_WIDTH - 48, body.height)
        below = frame.paragraph(self._message, area.topleft, area.width)
        row = RowLayout(FRect(area.x, below + 12, area.width + 6, CONTROL_HEIGHT))
        frame.paragraph(self._error, (area.x, row.rest.bottom + 8), area.width, SMALL, frame.theme.error)
        rect = row.right(button_width(frame, self._verb))
        if self._has_field:
            self._field.draw(frame, row.rest, has_error=bool(self._error))
        else:
            button(frame, row.right(84), "cancel", self.close, tip="Leave it as it is (Esc)", label="Cancel")
        tip = f"{self._verb} (Enter)"
        button(frame, rect, "accept", self._submit, tip=tip, label=self._verb, look=Look.PRIMARY)

    def _submit(self) -> None:
        self.close()
        try:
            self._on_accept(self._field.text)
        except LifeglowError as error:
            self._error = str(error)
            self.open()


_MIN_QUESTION_WIDTH = 500


class Question(Dialog):
    """Shows a button for each answer, and Cancel."""

    def __init__(
        self, shell: Shell, title: str, message: str, answers: Mapping[str, Callable[[], None]]
    ) -> None:
        """Enter gives the last answer, so that should be one that destroys nothing."""
        super().__init__(shell)
        self.title, self._message, self._answers = title, message, answers
        self.first_focus = self._default = list(answers)[-1]

    def key_actions(self) -> KeyActions:
        return {"Enter": partial(self._answer, self._default)}

    def preferred_size(self, frame: Frame) -> tuple[float, float]:
        buttons = sum(button_width(frame, label) + GAP for label in ("Cancel", *self._answers))
        width = max(_MIN_QUESTION_WIDTH, buttons + 40)
        return width, 146 + frame.paragraph_height(self._message, width - 48)

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        below = frame.paragraph(self._message, (body.x + 8, body.y), body.width - 24)
        row = RowLayout(FRect(body.x + 8, below + 12, body.width - 18, CONTROL_HEIGHT))
        rect = row.left(button_width(frame, "Cancel"))
        button(frame, rect, "cancel", self.close, tip="Leave it as it is (Esc)", label="Cancel")
        rects = {label: row.right(button_width(frame, label)) for label in reversed(list(self._answers))}
        for label in self._answers:
            tip, look = (f"{label} (Enter)", Look.PRIMARY) if label == self._default else (label, Look.PLAIN)
            button(frame, rects[label], label, partial(self._answer, label), tip=tip, label=label, look=look)

    def _answer(self, label: str) -> None:
        self.close()
        self._answers[label]()


_COMMON_STEP_SIZES = (1, 2, 4, 8, 30, 64, 256, 4096)
_STEP_SIZE_HELP = "The generations in one step of Step, Step back and Play, such as 30, 1000, 1e6 or 2^12."
_STEP_BUTTON_HEIGHT = 36


class StepSizePrompt(Prompt):
    """Asks for the step size: any number, or a common one with a click."""

    def __init__(self, shell: Shell) -> None:
        self._session = shell.board.session
        current = f"{self._session.step_size:,}"
        super().__init__(shell, "Step size", _STEP_SIZE_HELP, current, "", "Set", self._set_from_text)

    def preferred_size(self, frame: Frame) -> tuple[float, float]:
        width, height = super().preferred_size(frame)
        return width, height + _STEP_BUTTON_HEIGHT + 12

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        super().draw_body(frame, body, header)
        row = FRect(body.x + 8, body.bottom - _STEP_BUTTON_HEIGHT - 8, body.width - 16, _STEP_BUTTON_HEIGHT)
        rects = tile_rects(row, len(_COMMON_STEP_SIZES), _STEP_BUTTON_HEIGHT, 4)
        for size, rect in zip(_COMMON_STEP_SIZES, rects, strict=False):
            tip, on_click = f"{pluralise(size, 'generation')} to a step", partial(self._pick, size)
            look = Look.CHOSEN if size == self._session.step_size else Look.PLAIN
            button(frame, rect, f"step of {size}", on_click, tip=tip, label=f"{size:,}", look=look)

    def _set_from_text(self, text: str) -> None:
        if text.strip():
            self._session.step_size = parse_count(text)

    def _pick(self, size: int) -> None:
        self._session.step_size = size
        self.close()
