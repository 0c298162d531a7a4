"""Commands that open, save and export files."""

from collections.abc import Callable

from ...ui.shell import Shell
from ...ui.widgets.command import Command


def _open_recent(shell: Shell) -> None:
    from ...ui.files.recent import RecentFiles

    shell.dialogs.open(RecentFiles(shell))


def _open_folders(shell: Shell) -> None:
    from ..picker.picker import Picker

    shell.dialogs.open(Picker(shell, in_folders=True))


def _call_documents(method: str) -> Callable[[Shell], None]:
    """Return a function that imports `Documents` and calls the named method."""

    def run(shell: Shell) -> None:
        from ...ui.files.actions import FileActions

        getattr(FileActions(shell), method)()

    return run


COMMANDS: list[Command[Shell]] = [
    Command("open", "Open", "folder_open", "Open a pattern file", ("Ctrl+O",), _call_documents("open")),
    Command(
        "save", "Save", "save", "Save to its file, or to My patterns", ("Ctrl+S",), _call_documents("save")
    ),
    Command(
        "save as",
        "Save as",
        "save_alt",
        "Save in any folder and format",
        ("Ctrl+Shift+S",),
        _call_documents("save_as"),
    ),
    Command(
        "export picture",
        "Export a picture",
        "image",
        "Save a PNG",
        ("Ctrl+E",),
        _call_documents("export_picture"),
    ),
    Command(
        "export animation",
        "Export an animation",
        "movie",
        "Save a looping GIF",
        ("Ctrl+Shift+E",),
        _call_documents("export_animation"),
    ),
    Command("recent", "Recent files", "history", "Open a file again", ("Ctrl+R",), _open_recent),
    Command("folders", "Pattern folders", "folder", "Browse your own folders of patterns", (), _open_folders),
]
