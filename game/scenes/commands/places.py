"""Commands for recent files and the picker's folders."""

from ...ui.shell import Shell
from ...ui.widgets.command import Command


def _open_recent(shell: Shell) -> None:
    from ...ui.files.recent import RecentFiles

    shell.dialogs.open(RecentFiles(shell))


def _open_folders(shell: Shell) -> None:
    from ..picker.picker import Picker

    shell.dialogs.open(Picker(shell, in_folders=True))


_PLACE_COMMANDS: list[Command[Shell]] = [
    Command("recent", "Recent files", "history", "Open a file again", ("Ctrl+R",), _open_recent),
    Command("folders", "Pattern folders", "folder", "Browse your own folders of patterns", (), _open_folders),
]
