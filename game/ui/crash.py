"""What happens after an error that nobody expected."""

import sys
from contextlib import suppress

import pygame

from .shell import Shell


def rescue(shell: Shell, error: Exception) -> str:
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


def say_on_leaving(message: str) -> None:
    """A program started by a double click has no terminal to say it in."""
    with suppress(pygame.error):
        pygame.display.message_box("Lifeglow", message, message_type="error")
