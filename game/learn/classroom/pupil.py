"""A teacher's puzzle as the pupil plays it, with a button to hand in the result."""

from functools import partial

from ...session.storage.players import current_player, rename_player
from ...ui.dialogs.prompt import Prompt
from ...ui.shell import Shell
from ...ui.widgets.buttons import button
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_field import put_clipboard_text
from ...ui.widgets.text_flow import TextFlow
from ...world.patterns.snapshot import Snapshot
from ..puzzles.panel import PuzzlePanel
from ..puzzles.play import PuzzlePlay
from ..tries_view import MainAction
from .results import result_text

HAND_IN_LABEL = "Copy my result"


def own_answer(play: PuzzlePlay) -> Snapshot | None:
    """Return the answer to hand in. Anyone may open a built-in puzzle, so its stored ones do not count."""
    history = play.history
    is_identified = play.puzzle.id.startswith("puzzle:") or (history.work and history.work.is_homework)
    return history.best_or_latest(with_stored=bool(is_identified))


def hand_in(shell: Shell, play: PuzzlePlay) -> None:
    """Put the result on the clipboard. A player with a name can hand in under no other."""
    answer, player = own_answer(play), current_player()
    if answer is None:
        return

    def copy(name: str) -> None:
        text = result_text(play.puzzle, player.name or name, answer)
        if not player.name:
            rename_player(player, name)
            shell.reload_player()
        put_clipboard_text(text)
        shell.dialogs.close_all()
        shell.board.notices.say("Copied. Paste it into a message to your teacher.")

    has_passed = answer == play.history.best_answer or any(each.verdict.stars for each in play.history.tries)
    what = "best answer" if has_passed else "latest try"
    if player.name:
        advice = "If that is not you, open the puzzle again and give your own name."
        message = f"It holds the {what} and the name of {player.name}. {advice}"
        Prompt(shell, HAND_IN_LABEL, message, None, "", "Copy", copy).open()
    else:
        Prompt(
            shell, HAND_IN_LABEL, f"It holds your name and your {what}.", "Your name", "", "Copy", copy
        ).open()


class HandInPuzzlePanel(PuzzlePanel):
    def draw_page(self, frame: Frame, page: TextFlow) -> None:
        super().draw_page(frame, page)
        # After a pass, the main button does this.
        if own_answer(self.play) and not self._has_passed:
            rect, copy = page.rest.move_to(h=36), partial(hand_in, self.shell, self.play)
            tip = "To send to your teacher"
            button(frame, rect, "hand in", copy, tip=tip, label=HAND_IN_LABEL, icon="send")
            page.y += 40

    def _main_action(self) -> MainAction:
        if self._has_passed:
            return MainAction(HAND_IN_LABEL, partial(hand_in, self.shell, self.play))
        return super()._main_action()
