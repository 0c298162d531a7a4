"""Choosing the state to draw with, under a rule with more than two."""

from functools import partial

from ...ui.shell import Shell
from ...ui.widgets.command import Command
from ..hud.state_bar import has_state_bar


def _has_states(shell: Shell) -> bool:
    return has_state_bar(shell.board)


def _list_states(shell: Shell) -> None:
    from ..hud.state_list import StateList

    shell.dialogs.open(StateList(shell))


def _move_on(step: int, shell: Shell) -> None:
    tools, drawable = shell.board.tools, len(shell.board.session.world.rule.states) - 1
    tools.choose((tools.state - 1 + step) % drawable + 1)


def _take_state(shell: Shell) -> None:
    if (state := shell.board.tools.state_pointed_at) is None:
        shell.board.notices.say("Point at a square first, to draw with its state.")
    else:
        shell.board.tools.choose(state)


_STATE_COMMANDS: list[Command[Shell]] = [
    Command(
        "states", "All states", "", "Choose a state from the whole list", ("Q",), _list_states, _has_states
    ),
    *(
        Command(label.lower(), label, "", label, (key,), partial(_move_on, step), _has_states, repeats=True)
        for label, key, step in (("Previous state", ",", -1), ("Next state", ".", 1))
    ),
    Command(
        "take state",
        "Take a square’s state",
        "",
        "Draw with the state pointed at",
        ("O",),
        _take_state,
        _has_states,
    ),
]
