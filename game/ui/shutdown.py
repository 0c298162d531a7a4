"""Keeps the player's work safe when they quit or switch player, and after an unexpected error."""

import sys
from collections.abc import Callable
from contextlib import suppress

import pygame

from ..base.resources import current_player_number
from ..session.storage.players import Player
from .shell import PlayerSwitch, Shell


def quit_once_saved(shell: Shell) -> None:
    """Save and quit. If saving fails, ask the player first."""

    def finish() -> None:
        shell.should_quit = True

    _leave_once_saved(shell, "Quit", "quitting", finish)


def switch_player(shell: Shell, player: Player, then: Callable[[Shell], None] | None = None) -> None:
    """Save, and hand the window to another player. If saving fails, ask first.

    The window makes a new shell once the present event has been handled, and calls `then` with it. `then`
    must not use the old shell. If the player is the current one, `then` is called at once with this shell.
    """

    def finish() -> None:
        shell.pending_switch = PlayerSwitch(player, then)

    if player.number != current_player_number():
        _leave_once_saved(shell, "Switch", "switching player", finish)
    elif then:
        then(shell)


def _leave_once_saved(shell: Shell, verb: str, leaving: str, leave: Callable[[], None]) -> None:
    if shell.screen:
        shell.screen.on_focus_lost()  # This pauses a game, so that it waits for the answer.
    for feature in shell.features:
        feature.flush()
    if (save_error := shell.autosave.flush()) is None:
        leave()
        return
    from .dialogs.prompt import Question

    shell.dialogs.close_all()
    message = f"Your latest work is not saved, and {leaving} now would lose it. {save_error}"
    answers = {f"{verb} anyway": leave, "Try again": lambda: _leave_once_saved(shell, verb, leaving, leave)}
    Question(shell, f"{verb} without saving?", message, answers).open()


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
