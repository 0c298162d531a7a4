"""The last stage of making a puzzle: its title and words."""

from collections.abc import Callable

from pygame import FRect

from ...base.errors import LifeglowError
from ...render.layout import RowLayout
from ...render.theme import CONTROL_HEIGHT, LABEL, SMALL
from ...ui.dialogs.dialog import Dialog
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, button
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_field import TextField
from .draft import LONGEST_HINT, LONGEST_TITLE, LONGEST_WORDS, PuzzleDraft


class NamingDialog(Dialog):
    title = "Name your puzzle"
    largest = (720.0, 384.0)
    first_focus = "title"

    def __init__(self, shell: Shell, draft: PuzzleDraft, save: Callable[[], None]) -> None:
        super().__init__(shell)
        self._draft, self._save, self._trouble = draft, save, ""
        self._fields: dict[str, TextField] = {}
        for name, label, placeholder, text, longest in (
            ("title", "Title", "A few words", draft.title, LONGEST_TITLE),
            ("words", "What pupils must do", draft.sentence, draft.words or draft.sentence, LONGEST_WORDS),
            ("hint", "A hint, if you like", "Shown when a pupil asks for it", draft.hint, LONGEST_HINT),
        ):
            tip = f"At most {longest} letters"
            self._fields[label] = TextField(name, placeholder, tip, self._note, self._submit, longest)
            self._fields[label].show(text)

    def key(self, chord: str) -> bool:
        if chord == "Enter":
            self._submit()
        return chord == "Enter" or super().key(chord)

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        x, y, width = body.x + 8, body.y, body.width - 18
        for label, field in self._fields.items():
            frame.text(label, (x, y + 10), LABEL)
            field.draw(frame, FRect(x, y + 24, width, CONTROL_HEIGHT))
            y += 80
        row = RowLayout(FRect(x, body.bottom - CONTROL_HEIGHT, width, CONTROL_HEIGHT))
        save = row.right(110, 16)
        button(frame, save, "accept", self._submit, tip="Save (Enter)", label="Save", look=Look.PRIMARY)
        words = self._trouble or "It is kept under Learn, Classroom. Next you can send it to your pupils."
        colour = frame.theme.trouble if self._trouble else frame.theme.quiet
        frame.paragraph(words, (x, row.rest.y + 4), row.rest.width, SMALL, colour)

    def _note(self) -> None:
        draft, self._trouble = self._draft, ""
        draft.title, words, draft.hint = (field.text for field in self._fields.values())
        draft.words = "" if words == draft.sentence else words  # the sentence follows a change of goal

    def _submit(self) -> None:
        try:
            self._save()
        except LifeglowError as error:
            self._trouble = str(error)
            self.shell.dialogs.focus_on(self.first_focus)
