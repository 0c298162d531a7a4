"""Keeps the player's work safe when they quit, and after an unexpected error."""

import sys
from contextlib import suppress

import pygame

from .dialogs.prompt import Question
from .shell import Shell


def quit_once_saved(shell: Shell) -> None:
    """Save and quit. If saving fails, ask the player first."""

    def finish() -> None:
        shell.should_quit = True

    if shell.screen:
        shell.screen.on_focus_lost()  # This pauses a game, so that it waits for the answer.
    for feature in shell.features:
        feature.flush()
    if (save_error := shell.autosave.flush()) is None:
        finish()
        return
    shell.dialogs.close_all()
    message = f"Your latest work is not saved, and quitting now would lose it. {save_error}"
    answers = {"Quit anyway": finish, "Try again": lambda: quit_once_saved(shell)}
    Question(shell, "Quit without saving?", message, answers).open()


def recover_from_crash(shell: Shell, error: Exception) -> str:
    """Save the world, write a log and go back to a paused board. Return the message for the player."""
    from ..session.storage.crash_log import log_error

    log_location = log_error(error)
    try:
        save_error = shell.autosave.flush()
    except Exception as second_error:  # The world itself may be what broke.
        save_error = f"{second_error!r}."
    shell.board.session.pause()
    shell.screen = None  # Its `on_close` is skipped, because the screen may be what broke.
    shell.dialogs.close_all()
    saved = f"Your world could not be saved: {save_error}" if save_error else "Your world is saved."
    message = f"Something went wrong in Lifeglow. {saved} {log_location}"
    print(message, file=sys.stderr)
    shell.board.notices.warn(message)
    return message


def show_fatal_error(message: str) -> None:
    """Show the message in a system dialog, because a program started by a double click has no terminal."""
    with suppress(pygame.error):
        pygame.display.message_box("Lifeglow", message, message_type="error")
