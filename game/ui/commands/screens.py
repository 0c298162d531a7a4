"""Commands that open a screen."""

from ..shell import Shell
from ..widgets.command import Command
from ..widgets.menu import Choice, Menu

_MENU = (
    "new",
    "open",
    "save",
    "save as",
    "export picture",
    "export animation",
    "make puzzle",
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


def _open_picker(shell: Shell) -> None:
    from ..scenes.picker import Picker

    shell.dialogs.open(Picker(shell))


def _open_rules(shell: Shell) -> None:
    from ..rules.catalogue import Rules

    shell.dialogs.open(Rules(shell))


def _open_help(shell: Shell) -> None:
    from ..dialogs.help import Help

    shell.dialogs.open(Help(shell))


def _open_settings(shell: Shell) -> None:
    from ..dialogs.settings import SettingsDialog

    shell.dialogs.open(SettingsDialog(shell))


def _toggle_full_screen(shell: Shell) -> None:
    shell.change_setting("full_screen", not shell.settings().full_screen)


def _open_menu(shell: Shell) -> None:
    shell.dialogs.open(Menu(shell.dialogs, "menu", [Choice.of(shell.action(name)) for name in _MENU]))


def _leave(shell: Shell) -> None:
    shell.finished = True


COMMANDS: list[Command[Shell]] = [
    Command("patterns", "Add a pattern", "add", "Choose a pattern", ("P",), _open_picker),
    Command("rules", "Rules", "", "Choose or make a rule", ("U",), _open_rules),
    Command("help", "Help", "help_outline", "How it works", ("F1", "?"), _open_help),
    Command("menu", "Menu", "menu", "Open, save, export and more", ("F10",), _open_menu),
    Command("settings", "Settings", "settings", "Colours, size and motion", ("Ctrl+,",), _open_settings),
    Command("full screen", "Full screen", "", "Full screen", ("F11",), _toggle_full_screen, anywhere=True),
    Command("quit", "Quit", "logout", "Close Lifeglow", ("Ctrl+Q",), _leave, anywhere=True),
]
