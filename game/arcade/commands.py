"""The arcade, and sound."""

from ..ui.shell import Shell
from ..ui.widgets.command import Command


def _open_hall(shell: Shell) -> None:
    from .hall import Hall

    shell.go_home()  # first, so that the hall shows what a game saves as it is left
    shell.show_screen(Hall(shell))


def _continue(shell: Shell) -> None:
    from .booths import open_game

    if offer := shell.arcade_saves.offer:
        open_game(shell, offer[0])


def _toggle_sound(shell: Shell) -> None:
    shell.change_setting("muted", not shell.settings().muted)
    shell.speaker.hush()
    if shell.screen is None:
        shell.board.notices.say("Sound is off." if shell.settings().muted else "Sound is on.")


COMMANDS: list[Command[Shell]] = [
    Command(
        "arcade",
        "Arcade",
        "videogame_asset",
        "Games played with Life, and today’s puzzle",
        ("A",),
        _open_hall,
    ),
    Command("continue", "Continue", "", "Go back to the last game", (), _continue),
    Command("mute", "Sound on or off", "volume_up", "Sound on or off", ("F8",), _toggle_sound, anywhere=True),
]
