"""Commands for working to the square and to the generation."""

from functools import partial

from ...base.positions import parse_position
from ...session.pace import MAX_GENERATION
from ...ui.shell import Shell
from ...ui.widgets.command import Command


def _ask_for_position(shell: Shell) -> None:
    from ...ui.dialogs.prompt import Prompt

    board = shell.board

    def go(text: str) -> None:
        cell = board.beacon.go_to(parse_position(text))
        board.cursor.cell, board.shows_all_tools = cell, True

    about = "Such as 10, -20 or x=10 y=-20. x grows to the right, and y downwards."
    shell.dialogs.open(Prompt(shell, "Go to position", about, "0, 0", "", "Go", go))


def _ask_for_step_size(shell: Shell) -> None:
    from ...ui.dialogs.prompt import StepSizePrompt

    shell.dialogs.open(StepSizePrompt(shell))


def _scaled_step(doubles: bool, shell: Shell) -> int:
    size = shell.board.session.step_size
    return size * 2 if doubles else size // 2


def _scaling(name: str, icon: str, tip: str, key: str, doubles: bool) -> Command[Shell]:
    scaled = partial(_scaled_step, doubles)

    def run(shell: Shell) -> None:
        shell.board.session.step_size = scaled(shell)

    def can_run(shell: Shell) -> bool:
        return 1 <= scaled(shell) <= MAX_GENERATION

    return Command(name, name.capitalize(), icon, tip, (key,), run, can_run)


COMMANDS: list[Command[Shell]] = [
    Command("go to position", "Go to position", "place", "Go to a position", ("J",), _ask_for_position),
    Command(
        "step size",
        "Step size",
        "linear_scale",
        "Choose how many generations make a step",
        ("Shift+S",),
        _ask_for_step_size,
    ),
    _scaling("halve the step", "remove", "Halve the step size", "{", doubles=False),
    _scaling("double the step", "add", "Double the step size", "}", doubles=True),
]
