"""A teacher's puzzle as the pupil has it, with a result to hand in."""

from collections.abc import Callable
from functools import partial

from ...ui.dialogs.prompt import Prompt
from ...ui.shell import Shell
from ...ui.widgets.buttons import button
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_field import put_clipboard_text
from ...ui.widgets.text_flow import TextFlow
from ..puzzles.panel import ChallengePanel
from ..puzzles.play import ChallengePlay
from .results import answer_to_hand_in, result_text, tidied

HAND_IN = "Copy my result"


def hand_in(shell: Shell, play: ChallengePlay) -> None:
    attempt = answer_to_hand_in(play)
    if attempt is None:
        return

    def copy(name: str) -> None:
        put_clipboard_text(result_text(play.challenge, name, attempt))
        shell.change_setting("pupil_name", tidied(name))
        shell.dialogs.close_all()
        shell.board.notices.say("Copied. Paste it into a message to your teacher.")

    has_passed = play.best_attempt or any(each.verdict.stars for each in play.tries)
    about = f"It holds your name and your {'best answer' if has_passed else 'latest try'}."
    shell.dialogs.open(Prompt(shell, HAND_IN, about, "Your name", shell.settings().pupil_name, "Copy", copy))


class PupilPanel(ChallengePanel):
    def draw_page(self, frame: Frame, page: TextFlow) -> None:
        super().draw_page(frame, page)
        label, _ = self._main_action()
        if label != HAND_IN and (self.play.tries or self.play.best_attempt):
            place, copy = page.rest.move_to(h=36), partial(hand_in, self.shell, self.play)
            button(frame, place, "hand in", copy, tip="To send to your teacher", label=HAND_IN, icon="send")
            page.y += 40

    def _main_action(self) -> tuple[str, Callable[[], None]]:
        if self.play.verdict and self.play.verdict.stars:
            return HAND_IN, partial(hand_in, self.shell, self.play)
        return super()._main_action()
