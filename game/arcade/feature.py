"""Plugs the arcade into the shell. The hall and the games are imported as they open."""

from ..session.permissions import CommandGroup
from ..ui.shell import Feature, Shell
from ..ui.widgets.command import Command
from .saves import ArcadeSaves


def _open_hall(shell: Shell) -> None:
    from .hall import Hall

    shell.show_own_board()  # This comes first, so that the hall shows what a game saves as it is left.
    shell.show_screen(Hall(shell))


def _show_rewards(shell: Shell) -> None:
    from .rewards_dialog import RewardsDialog

    RewardsDialog(shell).open()


def _continue_last_game(shell: Shell) -> None:
    from .games import open_game

    if invitation := shell.shared(ArcadeSaves).invitation:
        open_game(shell, invitation.game)


def _play_first_game(shell: Shell) -> None:
    from .games import open_game

    open_game(shell, "harvest")


class Arcade(Feature):
    commands = (
        Command(
            "arcade",
            "Arcade",
            "videogame_asset",
            "Games played with Life, and today’s puzzle",
            ("A",),
            _open_hall,
            group=CommandGroup.MENUS,
        ),
        Command(
            "rewards",
            "Rewards",
            "star",
            "See what stars unlock",
            (),
            _show_rewards,
            works_in_dialogs=True,
            group=CommandGroup.MENUS,
        ),
        Command("continue", "Continue", "", "Go back to the last game", (), _continue_last_game),
        Command("first game", "Play Harvest", "", "Sow Life, dodge it and reap it", (), _play_first_game),
    )

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._saves = shell.shared(ArcadeSaves)

    def startup_errors(self) -> list[str]:
        return self._saves.errors

    def invitation(self) -> str:
        return invitation.text if (invitation := self._saves.invitation) else ""

    def flush(self) -> None:
        self._saves.flush()


FEATURE = Arcade
