"""The workshop's menu."""

from ...ui.shell import Shell
from ...ui.widgets.command import Command
from ...ui.widgets.menu import Menu, MenuItem

_MENU: dict[str, tuple[str, ...]] = {
    "Move about": ("go to position", "go to", "step size"),
    "Select and paste": (
        "step part",
        "step part back",
        "step outside",
        "select all",
        "shrink",
        "paste in place",
        "paste mode",
    ),
    "Collisions": ("forecast", "try lanes"),
    "This world": ("tabs", "folders", "notes", "labels", "identify", "figures", "copy apgcode", "graph"),
}


def _open_menu(shell: Shell) -> None:
    choices = [
        MenuItem.of(action)._replace(group=group)
        for group, names in _MENU.items()
        for action in map(shell.action, names)
    ]
    shell.dialogs.open(Menu(shell.dialogs, "workshop", choices))


COMMANDS: list[Command[Shell]] = [
    Command("workshop", "Workshop", "construction", "Tools for building to the square", ("F9",), _open_menu),
]
