"""Plugs lessons, puzzles and the classroom into the shell. Their screens are imported as they open."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from ..session.permissions import CommandGroup
from ..ui.shell import Bar, Feature, Shell
from ..ui.widgets.command import CommandList

_COMMANDS = CommandList[Shell]()


@_COMMANDS.add("learn", "school", "Lessons and challenges", "K", group=CommandGroup.MENUS)
def _open_menu(shell: Shell) -> None:
    from .menu import LearnMenu

    LearnMenu(shell).open()


@_COMMANDS.add(
    "make puzzle", "extension", "Turn the board into a puzzle", "Shift+K", label="Make this a puzzle"
)
def _make_puzzle(shell: Shell) -> None:
    from .classroom.maker import make_puzzle

    make_puzzle(shell)


@runtime_checkable
class _ResultsDialog(Protocol):
    """This recognises the classroom's `ResultsDialog` without importing it."""

    def add_submissions(self, submissions: list[Any]) -> str: ...


class LearnFeature(Feature):
    commands = _COMMANDS

    def bars(self) -> list[Bar]:
        bar = getattr(self.shell.board.panel, "bar", None)
        return [bar] if bar else []

    def receive_text(self, text: str) -> bool:
        from .codes import has_code

        if not (has_code(text) or self._is_marking):
            return False
        from .classroom.incoming import receive_text

        receive_text(self.shell, text)
        return True

    def receive_files(self, paths: Sequence[Path]) -> bool:
        from .codes import read_files_with_codes

        if len(paths) == 1 and paths[0].suffix.lower() == ".toml":
            from .homework.opening import open_toml_file

            open_toml_file(self.shell, paths[0])
            return True
        if all(path.suffix.lower() == ".toml" for path in paths):
            from .classroom.incoming import receive_task_files

            receive_task_files(self.shell, paths)
            return True
        texts = self.shell.jobs.wait_for(f"Opening {paths[0].name}", partial(read_files_with_codes, paths))
        if not (texts or self._is_marking):
            return False
        from .classroom.incoming import receive_files

        receive_files(self.shell, paths, texts)
        return True

    @property
    def _is_marking(self) -> bool:
        """Whether a table of results is open. It takes whatever is pasted or dropped, even with no code."""
        return any(isinstance(dialog, _ResultsDialog) for dialog in self.shell.dialogs.overlays)


FEATURE = LearnFeature
