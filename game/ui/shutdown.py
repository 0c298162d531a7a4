"""What happens after an error that nobody expected."""

import sys
from contextlib import suppress

import pygame

from .dialogs.prompt import Question
from .shell import Shell


def quit_once_saved(shell: Shell) -> None:
    def finish() -> None:
        shell.should_quit = True

    if shell.screen:
        shell.screen.on_focus_lost()  # a game pauses, and so waits for the answer
    for feature in shell.features:
        feature.flush()
    if (trouble := shell.autosave.flush()) is None:
        finish()
        return
    shell.dialogs.close_all()
    about = f"Your latest work is not saved, and quitting now would lose it. {trouble}"
    answers = {"Quit anyway": finish, "Try again": lambda: quit_once_saved(shell)}
    shell.dialogs.open(Question(shell, "Quit without saving?", about, answers))


def recover_from_crash(shell: Shell, error: Exception) -> str:
    """Save the world, write a log, and go back to a quiet board. Gives what to tell the player."""
    from ..session.storage.crash_log import log_error

    whereabouts = log_error(error)
    try:
        trouble = shell.autosave.flush()
    except Exception as second:  # the world itself may be what broke
        trouble = f"{second!r}."
    shell.board.session.pause()
    shell.screen = None  # without asking it: it may be what broke
    shell.dialogs.close_all()
    saved = f"Your world could not be saved: {trouble}" if trouble else "Your world is saved."
    message = f"Something went wrong in Lifeglow. {saved} {whereabouts}"
    print(message, file=sys.stderr)
    shell.board.notices.warn(message)
    return message


def show_fatal_error(message: str) -> None:
    """A program started by a double click has no terminal to say it in."""
    with suppress(pygame.error):
        pygame.display.message_box("Lifeglow", message, message_type="error")
