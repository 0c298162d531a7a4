"""Commands that open, save and export."""

from collections.abc import Callable

from ...ui.shell import Shell
from ...ui.widgets.command import Command


def _doing(action: str) -> Callable[[Shell], None]:
    def run(shell: Shell) -> None:
        from ...ui.files.actions import FileActions

        getattr(FileActions(shell), action)()

    return run


COMMANDS: list[Command[Shell]] = [
    Command("open", "Open", "folder_open", "Open a pattern file", ("Ctrl+O",), _doing("open")),
    Command("save", "Save", "save", "Save to its file, or to My patterns", ("Ctrl+S",), _doing("save")),
    Command(
        "save as",
        "Save as",
        "save_alt",
        "Save in any folder and format",
        ("Ctrl+Shift+S",),
        _doing("save_as"),
    ),
    Command(
        "export picture", "Export a picture", "image", "Save a PNG", ("Ctrl+E",), _doing("export_picture")
    ),
    Command(
        "export animation",
        "Export an animation",
        "movie",
        "Save a looping GIF",
        ("Ctrl+Shift+E",),
        _doing("export_animation"),
    ),
]
