"""Commands for the tabs."""

from functools import partial

from ...base.grid import PLANE
from ...ui.shell import Shell
from ...ui.widgets.command import CommandList
from ...ui.widgets.menu import Menu, MenuItem
from ...world.cells.cell_set import NO_CELLS
from ...world.patterns.snapshot import Snapshot
from ..hud.tab_bar import close_tab

COMMANDS = CommandList[Shell]()
_command_for_several_tabs = partial(COMMANDS.add, available=lambda shell: len(shell.tabs.open) > 1)
_command_for_closed_tab = partial(COMMANDS.add, available=lambda shell: bool(shell.tabs.closed))


def _index_beside_front(shell: Shell, offset: int) -> int:
    return (shell.tabs.open.index(shell.tabs.front) + offset) % len(shell.tabs.open)


@COMMANDS.add("tabs", "tab", "Keep several worlds open", label="Tabs…")
def _open_menu(shell: Shell) -> None:
    names = ("new tab", "close tab", "reopen tab", "next tab", "previous tab", "move tab")
    shell.dialogs.open(Menu(shell.dialogs, "workshop", [MenuItem.of(shell.action(name)) for name in names]))


@COMMANDS.add("new tab", "tab", "An empty board in a new tab", "Ctrl+T")
def _new(shell: Shell) -> None:
    grid = PLANE if shell.settings().endless_worlds else shell.tabs.front.session.world.grid
    shell.add_tab(Snapshot(NO_CELLS, grid=grid))


@_command_for_several_tabs("close tab", "close", "Close this tab", "Ctrl+W")
def _close(shell: Shell) -> None:
    close_tab(shell, shell.tabs.front)


@_command_for_closed_tab(
    "reopen tab",
    "restore",
    "Bring back the tab that was closed last",
    "Ctrl+Shift+T",
    label="Reopen closed tab",
)
def _reopen(shell: Shell) -> None:
    shell.tabs.reopen()
    shell.sync_with_tabs()


@_command_for_several_tabs("next tab", "chevron_right", "Go to the next tab", "Ctrl+Tab", "Ctrl+PageDown")
def _show_next(shell: Shell) -> None:
    shell.show_tab(shell.tabs.open[_index_beside_front(shell, 1)])


@_command_for_several_tabs(
    "previous tab", "chevron_left", "Go to the tab before", "Ctrl+Shift+Tab", "Ctrl+PageUp"
)
def _show_previous(shell: Shell) -> None:
    shell.show_tab(shell.tabs.open[_index_beside_front(shell, -1)])


_MOVE_TIP = "Move this tab to the right, or drag it"


@_command_for_several_tabs("move tab", "swap_horiz", _MOVE_TIP, "Ctrl+Shift+PageDown", label="Move tab along")
def _move(shell: Shell) -> None:
    shell.tabs.move(shell.tabs.front, _index_beside_front(shell, 1))
