"""Commands that ask more of an object than its card tells."""

from ...ui.shell import Shell
from ...ui.widgets.command import Command


def _open_sheet(shell: Shell) -> None:
    from ..figures import FiguresDialog

    shell.dialogs.open(FiguresDialog(shell))


def _copy_code(shell: Shell) -> None:
    from ..figures import copy_apgcode

    copy_apgcode(shell)


def _has_subject(shell: Shell) -> bool:
    return shell.board.is_players_own and not shell.board.session.world.rule.is_one_dimensional


COMMANDS: list[Command[Shell]] = [
    Command(
        "figures",
        "Figures",
        "insights",
        "Heat, rules and each square’s period: for the card’s object, the selection or the world",
        ("Shift+P",),
        _open_sheet,
        _has_subject,
    ),
    Command(
        "copy apgcode",
        "Copy apgcode",
        "tag",
        "Copy the catalogue code of the card’s object, the selection or the world",
        ("Ctrl+Shift+C",),
        _copy_code,
        _has_subject,
    ),
]
