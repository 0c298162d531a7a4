"""Commands that open a screen."""

from game.ui.shell import Game
from game.ui.widgets.command import Command
from game.ui.widgets.menu import Choice, Menu

_MENU = (
    "open",
    "save",
    "save as",
    "export picture",
    "export animation",
    "paste",
    "why",
    "compare",
    "history",
    "census",
    "collection",
    "soup search",
    "settings",
    "quit",
)


def commands(game: Game) -> list[Command]:
    dialogs = game.dialogs

    def open_picker() -> None:
        from game.ui.scenes.picker import Picker

        dialogs.open(Picker(game))

    def open_rules() -> None:
        from game.ui.rules.catalogue import Rules

        dialogs.open(Rules(game))

    def open_help() -> None:
        from game.ui.dialogs.help import Help

        dialogs.open(Help(game))

    def open_settings() -> None:
        from game.ui.dialogs.settings import SettingsDialog

        dialogs.open(SettingsDialog(game))

    def toggle_full_screen() -> None:
        game.change_setting("full_screen", not game.settings().full_screen)

    def open_menu() -> None:
        dialogs.open(Menu(dialogs, "menu", [Choice.of(game.commands[name]) for name in _MENU]))

    def leave() -> None:
        game.home.finished = True

    return [
        Command("patterns", "Add a pattern", "add", "Choose a pattern", ("P",), open_picker),
        Command("rules", "Rules", "", "Choose or make a rule", ("U",), open_rules),
        Command("help", "Help", "help_outline", "How it works", ("F1", "?"), open_help),
        Command("menu", "Menu", "menu", "Open, save, export and more", ("F10",), open_menu),
        Command("settings", "Settings", "settings", "Colours, size and motion", ("Ctrl+,",), open_settings),
        Command("full screen", "Full screen", "", "Full screen", ("F11",), toggle_full_screen, anywhere=True),
        Command("quit", "Quit", "logout", "Close Lifeglow", ("Ctrl+Q",), leave, anywhere=True),
    ]
