"""Commands that open a dialog or the main menu, and those for the window itself."""

from ...session.permissions import CommandGroup
from ...ui.shell import Shell
from ...ui.widgets.command import CommandList
from ...ui.widgets.menu import Menu, MenuItem
from ...world.rules.life import LIFE

COMMANDS = CommandList[Shell]()
_MENU = {
    "Your world": ("new", "new tab", "open", "recent", "paste", "save", "save as", "players"),
    "Share": ("export picture", "export animation", "make puzzle"),
    "Look closer": ("why", "compare", "history"),
    "Discover": ("census", "collection", "soup search"),
    "Lifeglow": ("first steps", "settings", "quit"),
}
_TIP_SHOWN_IN_MENU = {"compare", "history", "census", "collection", "soup search"}


def _runs_life(shell: Shell) -> bool:
    return shell.board.session.world.rule == LIFE


@COMMANDS.add("patterns", "add", "Choose a pattern", "P", label="Add a pattern")
def _open_picker(shell: Shell) -> None:
    from ..picker.picker import Picker

    Picker(shell).open()


@COMMANDS.add("rules", "", "Choose or make a rule", "U")
def _open_rules(shell: Shell) -> None:
    from ...world.content.rule_catalogue import entries
    from ..rules.catalogue import RuleCatalogue

    shell.jobs.wait_for("Opening the rules", entries)
    RuleCatalogue(shell).open()


@COMMANDS.add("help", "help_outline", "How it works", "F1", "?")
def _open_help(shell: Shell) -> None:
    from ...ui.dialogs.help import HelpDialog

    HelpDialog(shell).open()


@COMMANDS.add("menu", "menu", "Open, save, export and more", "F10")
def _open_menu(shell: Shell) -> None:
    choices = []
    for group, names in _MENU.items():
        for action in map(shell.action, names):
            description = action.tip if action.name in _TIP_SHOWN_IN_MENU else ""
            choices.append(MenuItem.of(action)._replace(group=group, description=description))
    shell.dialogs.open(Menu(shell.dialogs, "menu", choices))


@COMMANDS.add("players", "group", "Add a player, or change who is playing", group=CommandGroup.MENUS)
def _open_players(shell: Shell) -> None:
    from ...ui.dialogs.players import PlayersDialog

    PlayersDialog(shell).open()


@COMMANDS.add("first steps", "gesture", "Be shown round again, one line at a time", available=_runs_life)
def _restart_guide(shell: Shell) -> None:
    shell.guide.restart()


@COMMANDS.add("settings", "settings", "Colours, size and motion", "Ctrl+,")
def _open_settings(shell: Shell) -> None:
    from ...ui.dialogs.settings import SettingsDialog

    SettingsDialog(shell).open()


@COMMANDS.add("mute", "volume_up", "Sound on or off", "F8", label="Sound on or off", works_in_dialogs=True)
def _toggle_sound(shell: Shell) -> None:
    shell.change_setting("muted", not shell.settings().muted)
    shell.speaker.stop_all()
    if shell.screen is None:
        shell.board.notices.say("Sound is off." if shell.settings().muted else "Sound is on.")


@COMMANDS.add("full screen", "", "Full screen", "F11", works_in_dialogs=True)
def _toggle_full_screen(shell: Shell) -> None:
    shell.change_setting("full_screen", not shell.settings().full_screen)


@COMMANDS.add("quit", "logout", "Close Lifeglow", "Ctrl+Q", works_in_dialogs=True)
def _quit(shell: Shell) -> None:
    from ...ui.shutdown import quit_once_saved

    quit_once_saved(shell)
