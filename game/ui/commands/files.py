"""Commands that open, save and export."""

from collections.abc import Callable

from game.ui.shell import Game
from game.ui.widgets.command import Command


def commands(game: Game) -> list[Command]:
    def doing(action: str) -> Callable[[], None]:
        def run() -> None:
            from game.ui.files.documents import Documents

            getattr(Documents(game), action)()

        return run

    return [
        Command("open", "Open", "folder_open", "Open a pattern file", ("Ctrl+O",), doing("open")),
        Command("save", "Save", "save", "Save to its file, or to My patterns", ("Ctrl+S",), doing("save")),
        Command(
            "save as",
            "Save as",
            "save_alt",
            "Save in any folder and format",
            ("Ctrl+Shift+S",),
            doing("save_as"),
        ),
        Command(
            "export picture", "Export a picture", "image", "Save a PNG", ("Ctrl+E",), doing("export_picture")
        ),
        Command(
            "export animation",
            "Export an animation",
            "movie",
            "Save a looping GIF",
            ("Ctrl+Shift+E",),
            doing("export_animation"),
        ),
    ]
