"""Commands that move through time."""

from functools import partial

from ...base.clock import MAX_SPEED, MIN_SPEED
from ...base.counts import has_sign, parse_signed
from ...ui.shell import Shell
from ...ui.widgets.command import Command

_SPEEDS = (MIN_SPEED, 2, 3, 5, 8, 12, 20, 30, 45, MAX_SPEED)


def _play(shell: Shell) -> None:
    shell.board.session.toggle_running()


def _step(shell: Shell) -> None:
    shell.board.session.step_forward()


def _step_back(shell: Shell) -> None:
    shell.board.session.step_back()


def _can_step_back(shell: Shell) -> bool:
    return shell.board.session.intended_generation > shell.board.session.history.span[0]


def _restart(shell: Shell) -> None:
    shell.board.session.back_to_drawing()


def _can_restart(shell: Shell) -> bool:
    return shell.board.session.history.restart_moment is not None


def _turbo(shell: Shell) -> None:
    shell.board.session.toggle_turbo()


def _ask_for_generation(shell: Shell) -> None:
    from ...ui.dialogs.prompt import Prompt

    def go(text: str) -> None:
        session = shell.board.session
        session.go_to(parse_signed(text) + (session.intended_generation if has_sign(text) else 0))

    message = "Such as 1000000, 1,000,000, 1e6 or 2^30, or from here +10 or -10. Esc stops on the way."
    shell.dialogs.open(Prompt(shell, "Go to generation", message, "1,000,000", "", "Go", go))


def _change_speed(direction: int, shell: Shell) -> None:
    session = shell.board.session
    candidates = (speed for speed in _SPEEDS[::direction] if (speed - session.speed) * direction > 0)
    session.speed, session.turbo = next(candidates, session.speed), False


COMMANDS: list[Command[Shell]] = [
    Command("play", "Play or pause", "play_arrow", "Play or pause", ("Space",), _play),
    Command("step", "Step", "skip_next", "One generation forward", ("S", "→"), _step, repeats=True),
    Command(
        "step back",
        "Step back",
        "chevron_left",
        "One generation back",
        ("←",),
        _step_back,
        _can_step_back,
        repeats=True,
    ),
    Command(
        "restart",
        "Back to your drawing",
        "replay",
        "Back to what you drew before Play",
        ("Home",),
        _restart,
        _can_restart,
    ),
    Command("turbo", "Turbo", "fast_forward", "Run as fast as the machine can", ("Shift+Space",), _turbo),
    Command("go to", "Go to generation", "outlined_flag", "Go to a generation", ("G",), _ask_for_generation),
    Command("slower", "Slower", "", "Slower", ("[",), partial(_change_speed, -1), repeats=True),
    Command("faster", "Faster", "", "Faster", ("]",), partial(_change_speed, 1), repeats=True),
]
