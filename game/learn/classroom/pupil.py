"""A teacher's puzzle as the pupil plays it, with a button to hand in the result."""

from functools import partial

from ...ui.dialogs.prompt import Prompt
from ...ui.shell import Shell
from ...ui.widgets.buttons import button
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_field import put_clipboard_text
from ...ui.widgets.text_flow import TextFlow
from ..puzzles.panel import PuzzlePanel
from ..puzzles.play import PuzzlePlay
from ..tries_view import MainAction
from .results import clean_text, result_text

HAND_IN_LABEL = "Copy my result"


def hand_in(shell: Shell, play: PuzzlePlay) -> None:
    """Ask for the pupil's name, and put their result on the clipboard."""
    answer = play.history.best_or_latest()
    if answer is None:
        return

    def copy(name: str) -> None:
        put_clipboard_text(result_text(play.puzzle, name, answer))
        shell.change_setting("pupil_name", clean_text(name))
        shell.dialogs.close_all()
        shell.board.notices.say("Copied. Paste it into a message to your teacher.")

    has_passed = play.history.best_answer or any(each.verdict.stars for each in play.history.tries)
    message = f"It holds your name and your {'best answer' if has_passed else 'latest try'}."
    last_name = shell.settings().pupil_name
    Prompt(shell, HAND_IN_LABEL, message, "Your name", last_name, "Copy", copy).open()


class HandInPuzzlePanel(PuzzlePanel):
    def draw_page(self, frame: Frame, page: TextFlow) -> None:
        super().draw_page(frame, page)
        # After a pass, the main button does this.
        if self.play.history.best_or_latest() and not self._has_passed:
            rect, copy = page.rest.move_to(h=36), partial(hand_in, self.shell, self.play)
            tip = "To send to your teacher"
            button(frame, rect, "hand in", copy, tip=tip, label=HAND_IN_LABEL, icon="send")
            page.y += 40

    def _main_action(self) -> MainAction:
        if self._has_passed:
            return MainAction(HAND_IN_LABEL, partial(hand_in, self.shell, self.play))
        return super()._main_action()
