"""Plugs lessons, puzzles and the classroom into the shell. Their screens are imported as they open."""

from collections.abc import Sequence
from pathlib import Path

from ..session.permissions import CommandGroup
from ..ui.shell import Feature, Shell
from ..ui.widgets.command import Command


def _open_menu(shell: Shell) -> None:
    from .menu import LearnMenu

    shell.dialogs.open(LearnMenu(shell))


def _make_puzzle(shell: Shell) -> None:
    from .classroom.maker import make_puzzle

    make_puzzle(shell)


class LearnFeature(Feature):
    commands = (
        Command(
            "learn", "Learn", "school", "Lessons and challenges", ("K",), _open_menu, group=CommandGroup.MENUS
        ),
        Command(
            "make puzzle",
            "Make this a puzzle",
            "extension",
            "Turn the board into a puzzle",
            ("Shift+K",),
            _make_puzzle,
        ),
    )

    def receive_text(self, text: str) -> bool:
        from .classroom.incoming import receive_text

        return receive_text(self.shell, text)

    def receive_files(self, paths: Sequence[Path]) -> bool:
        from .classroom.incoming import receive_files
        from .start import open_activity

        if len(paths) == 1 and paths[0].suffix.lower() == ".toml":
            open_activity(self.shell, paths[0])
            return True
        return receive_files(self.shell, paths)


FEATURE = LearnFeature
