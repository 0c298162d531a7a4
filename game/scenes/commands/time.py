"""Commands that move through time."""

from functools import partial

from ...base.clock import MAX_SPEED, MIN_SPEED
from ...base.counts import has_sign, parse_signed
from ...ui.shell import Shell
from ...ui.widgets.command import CommandList

COMMANDS = CommandList[Shell]()
_SPEEDS = (MIN_SPEED, 2, 3, 5, 8, 12, 20, 30, 45, MAX_SPEED)


def _can_step_back(shell: Shell) -> bool:
    return shell.board.session.intended_generation > shell.board.session.history.span[0]


def _can_restart(shell: Shell) -> bool:
    return shell.board.session.history.restart_moment is not None


@COMMANDS.add("play", "play_arrow", "Play or pause", "Space", label="Play or pause")
def _play(shell: Shell) -> None:
    shell.board.session.toggle_running()


@COMMANDS.add("step", "skip_next", "One generation forward", "S", "→", repeats=True)
def _step(shell: Shell) -> None:
    shell.board.session.step_forward()


@COMMANDS.add("step back", "chevron_left", "One generation back", "←", available=_can_step_back, repeats=True)
def _step_back(shell: Shell) -> None:
    shell.board.session.step_back()


@COMMANDS.add(
    "restart",
    "replay",
    "Back to what you drew before Play",
    "Home",
    label="Back to your drawing",
    available=_can_restart,
)
def _restart(shell: Shell) -> None:
    shell.board.session.back_to_drawing()


@COMMANDS.add("turbo", "fast_forward", "Run as fast as the machine can", "Shift+Space")
def _turbo(shell: Shell) -> None:
    shell.board.session.toggle_turbo()


@COMMANDS.add("go to", "outlined_flag", "Go to a generation", "G", label="Go to generation")
def _ask_for_generation(shell: Shell) -> None:
    from ...ui.dialogs.prompt import Prompt

    def go(text: str) -> None:
        session = shell.board.session
        session.go_to(parse_signed(text) + (session.intended_generation if has_sign(text) else 0))

    message = "Such as 1000000, 1,000,000, 1e6 or 2^30, or from here +10 or -10. Esc stops on the way."
    Prompt(shell, "Go to generation", message, "1,000,000", "", "Go", go).open()


def _change_speed(direction: int, shell: Shell) -> None:
    session = shell.board.session
    candidates = (speed for speed in _SPEEDS[::direction] if (speed - session.speed) * direction > 0)
    session.speed, session.turbo = next(candidates, session.speed), False


COMMANDS.add("slower", "", "Slower", "[", repeats=True)(partial(_change_speed, -1))
COMMANDS.add("faster", "", "Faster", "]", repeats=True)(partial(_change_speed, 1))
