"""Commands that open, save and export files."""

from typing import TYPE_CHECKING

from ...ui.shell import Shell
from ...ui.widgets.command import CommandList

if TYPE_CHECKING:
    from ...ui.files.actions import FileActions

COMMANDS = CommandList[Shell]()


def _file_actions(shell: Shell) -> "FileActions":
    from ...ui.files.actions import FileActions

    return FileActions(shell)


@COMMANDS.add("open", "folder_open", "Open a pattern file", "Ctrl+O")
def _open(shell: Shell) -> None:
    _file_actions(shell).open()


@COMMANDS.add("save", "save", "Save to its file, or to My patterns", "Ctrl+S")
def _save(shell: Shell) -> None:
    _file_actions(shell).save()


@COMMANDS.add("save as", "save_alt", "Save in any folder and format", "Ctrl+Shift+S")
def _save_as(shell: Shell) -> None:
    _file_actions(shell).save_as()


@COMMANDS.add("export picture", "image", "Save a PNG", "Ctrl+E", label="Export a picture")
def _export_picture(shell: Shell) -> None:
    from ...ui.files.export import ExportDialog

    ExportDialog(shell, animated=False).open()


@COMMANDS.add("export animation", "movie", "Save a looping GIF", "Ctrl+Shift+E", label="Export an animation")
def _export_animation(shell: Shell) -> None:
    from ...ui.files.export import ExportDialog

    ExportDialog(shell, animated=True).open()


@COMMANDS.add("recent", "history", "Open a file again", "Ctrl+R", label="Recent files")
def _open_recent(shell: Shell) -> None:
    from ...ui.files.recent import RecentFiles

    RecentFiles(shell).open()


@COMMANDS.add("folders", "folder", "Browse your own folders of patterns", label="Pattern folders")
def _open_folders(shell: Shell) -> None:
    from ..picker.picker import Picker

    Picker(shell, in_folders=True).open()
