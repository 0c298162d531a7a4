"""Commands for the tabs."""

from functools import partial

from ...ui.shell import Shell
from ...ui.widgets.command import Command
from ...ui.widgets.menu import Menu, MenuItem
from ...world.cells.cell_set import NO_CELLS
from ...world.patterns.snapshot import Snapshot
from ..hud.tab_bar import close_tab


def _new(shell: Shell) -> None:
    shell.add_tab(Snapshot(NO_CELLS, grid=shell.tabs.front.session.world.grid))


def _close(shell: Shell) -> None:
    close_tab(shell, shell.tabs.front)


def _reopen(shell: Shell) -> None:
    shell.tabs.reopen()
    shell.sync_with_tabs()


def _switch(offset: int, shell: Shell) -> None:
    tabs = shell.tabs.open
    shell.show_tab(tabs[(tabs.index(shell.tabs.front) + offset) % len(tabs)])


def _move(offset: int, shell: Shell) -> None:
    tabs = shell.tabs
    tabs.move(tabs.front, (tabs.open.index(tabs.front) + offset) % len(tabs.open))


def _has_several_tabs(shell: Shell) -> bool:
    return len(shell.tabs.open) > 1


def _open_menu(shell: Shell) -> None:
    names = ("new tab", "close tab", "reopen tab", "next tab", "previous tab", "move tab")
    shell.dialogs.open(Menu(shell.dialogs, "workshop", [MenuItem.of(shell.action(name)) for name in names]))


COMMANDS: list[Command[Shell]] = [
    Command("tabs", "Tabs…", "tab", "Keep several worlds open", (), _open_menu),
    Command("new tab", "New tab", "tab", "An empty board in a new tab", ("Ctrl+T",), _new),
    Command("close tab", "Close tab", "close", "Close this tab", ("Ctrl+W",), _close, _has_several_tabs),
    Command(
        "reopen tab",
        "Reopen closed tab",
        "restore",
        "Bring back the tab that was closed last",
        ("Ctrl+Shift+T",),
        _reopen,
        lambda shell: bool(shell.tabs.closed),
    ),
    Command(
        "next tab",
        "Next tab",
        "chevron_right",
        "Go to the next tab",
        ("Ctrl+Tab", "Ctrl+PageDown"),
        partial(_switch, 1),
        _has_several_tabs,
    ),
    Command(
        "previous tab",
        "Previous tab",
        "chevron_left",
        "Go to the tab before",
        ("Ctrl+Shift+Tab", "Ctrl+PageUp"),
        partial(_switch, -1),
        _has_several_tabs,
    ),
    Command(
        "move tab",
        "Move tab along",
        "swap_horiz",
        "Move this tab to the right, or drag it",
        ("Ctrl+Shift+PageDown",),
        partial(_move, 1),
        _has_several_tabs,
    ),
]
