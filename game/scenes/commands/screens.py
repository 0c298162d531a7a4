"""Commands that open a dialog or the main menu, and those for the window itself."""

from ...ui.shell import Shell
from ...ui.widgets.command import Command
from ...ui.widgets.menu import Menu, MenuItem
from ...world.rules.life import LIFE

_MENU = {
    "Your world": ("new", "new tab", "open", "recent", "paste", "save", "save as"),
    "Share": ("export picture", "export animation", "make puzzle"),
    "Look closer": ("why", "compare", "history"),
    "Discover": ("census", "collection", "soup search"),
    "Lifeglow": ("first steps", "settings", "quit"),
}
_TIP_SHOWN_IN_MENU = {"compare", "history", "census", "collection", "soup search"}


def _open_picker(shell: Shell) -> None:
    from ..picker.picker import Picker

    shell.dialogs.open(Picker(shell))


def _open_rules(shell: Shell) -> None:
    from ...world.content.rule_catalogue import entries
    from ..rules.catalogue import RuleCatalogue

    shell.jobs.wait_for("Opening the rules", entries)
    shell.dialogs.open(RuleCatalogue(shell))


def _open_help(shell: Shell) -> None:
    from ...ui.dialogs.help import HelpDialog

    shell.dialogs.open(HelpDialog(shell))


def _open_settings(shell: Shell) -> None:
    from ...ui.dialogs.settings import SettingsDialog

    shell.dialogs.open(SettingsDialog(shell))


def _toggle_full_screen(shell: Shell) -> None:
    shell.change_setting("full_screen", not shell.settings().full_screen)


def _toggle_sound(shell: Shell) -> None:
    shell.change_setting("muted", not shell.settings().muted)
    shell.speaker.stop_all()
    if shell.screen is None:
        shell.board.notices.say("Sound is off." if shell.settings().muted else "Sound is on.")


def _open_menu(shell: Shell) -> None:
    choices = [
        MenuItem.of(action)._replace(
            group=group, description=action.tip if action.name in _TIP_SHOWN_IN_MENU else ""
        )
        for group, names in _MENU.items()
        for action in map(shell.action, names)
    ]
    shell.dialogs.open(Menu(shell.dialogs, "menu", choices))


def _restart_guide(shell: Shell) -> None:
    shell.guide.restart()


def _quit(shell: Shell) -> None:
    from ...ui.shutdown import quit_once_saved

    quit_once_saved(shell)


COMMANDS: list[Command[Shell]] = [
    Command("patterns", "Add a pattern", "add", "Choose a pattern", ("P",), _open_picker),
    Command("rules", "Rules", "", "Choose or make a rule", ("U",), _open_rules),
    Command("help", "Help", "help_outline", "How it works", ("F1", "?"), _open_help),
    Command("menu", "Menu", "menu", "Open, save, export and more", ("F10",), _open_menu),
    Command(
        "first steps",
        "First steps",
        "gesture",
        "Be shown round again, one line at a time",
        (),
        _restart_guide,
        lambda shell: shell.board.session.world.rule == LIFE,
    ),
    Command("settings", "Settings", "settings", "Colours, size and motion", ("Ctrl+,",), _open_settings),
    Command(
        "mute",
        "Sound on or off",
        "volume_up",
        "Sound on or off",
        ("F8",),
        _toggle_sound,
        works_in_dialogs=True,
    ),
    Command(
        "full screen", "Full screen", "", "Full screen", ("F11",), _toggle_full_screen, works_in_dialogs=True
    ),
    Command("quit", "Quit", "logout", "Close Lifeglow", ("Ctrl+Q",), _quit, works_in_dialogs=True),
]
