"""Quitting, which asks first if work would be lost."""

from ..shell import Shell
from .question import Question


def quit_once_saved(shell: Shell) -> None:
    def finish() -> None:
        shell.finished = True

    if shell.screen:
        shell.screen.lost_focus()  # a game pauses, and so waits for the answer
    for feature in shell.features:
        feature.flush()
    if (trouble := shell.autosave.flush()) is None:
        finish()
        return
    shell.dialogs.close_all()
    about = f"Your latest work is not saved, and quitting now would lose it. {trouble}"
    answers = {"Quit anyway": finish, "Try again": lambda: quit_once_saved(shell)}
    shell.dialogs.open(Question(shell, "Quit without saving?", about, answers))
