"""Commands for building exactly: positions, the step size, stepping a selection, and collisions."""

from functools import partial

from ..base.errors import LifeglowError
from ..base.positions import parse_position
from ..session.pace import MAX_GENERATION
from ..session.permissions import CommandGroup
from ..ui.files.clipboard import paste_in_place
from ..ui.shell import Shell
from ..ui.widgets.command import Command
from ..ui.widgets.menu import Menu, MenuItem
from ..world.patterns.placing import PasteMode
from ..world.rules.abilities import raise_if_refused, why_not_census


def _ask_for_position(shell: Shell) -> None:
    from ..ui.dialogs.prompt import Prompt

    board = shell.board

    def go(text: str) -> None:
        cell = board.beacon.go_to(parse_position(text))
        board.cursor.cell, board.shows_all_tools = cell, True

    message = "Such as 10, -20 or x=10 y=-20. x grows to the right, and y downwards."
    shell.dialogs.open(Prompt(shell, "Go to position", message, "0, 0", "", "Go", go))


def _ask_for_step_size(shell: Shell) -> None:
    from ..ui.dialogs.prompt import StepSizePrompt

    shell.dialogs.open(StepSizePrompt(shell))


def _scaled_step(doubles: bool, shell: Shell) -> int:
    size = shell.board.session.step_size
    return size * 2 if doubles else size // 2


def _step_size_command(name: str, icon: str, tip: str, key: str, doubles: bool) -> Command[Shell]:
    scaled = partial(_scaled_step, doubles)

    def run(shell: Shell) -> None:
        shell.board.session.step_size = scaled(shell)

    def can_run(shell: Shell) -> bool:
        return 1 <= scaled(shell) <= MAX_GENERATION

    return Command(name, name.capitalize(), icon, tip, (key,), run, can_run, group=CommandGroup.EXTRA_TOOLS)


def _toggle_forecast(shell: Shell) -> None:
    board = shell.board
    board.shows_forecast = not board.is_forecasting
    board.shows_all_tools |= board.shows_forecast
    on = "The forecast is on. Hold a glider, or hold something in a glider's way."
    board.notices.say(on if board.shows_forecast else "The forecast is off.")


def _try_lanes(shell: Shell) -> None:
    from .lanes import LaneList

    selection, world = shell.board.selection, shell.board.session.world
    raise_if_refused(why_not_census(world.rule, world.grid))
    selection.lift()
    if selection.clip is None:
        raise LifeglowError("Hold a glider or a reflector first: pick one from Patterns, or select one here.")
    shell.dialogs.open(LaneList(shell, selection.clip))


def _leave_out_ship(shell: Shell) -> None:
    selection, clip_forecast = shell.board.selection, shell.board.clip_forecast
    if (clip := selection.clip) and clip_forecast and clip_forecast.without_ships:
        cells = clip_forecast.without_ships.moved(-clip.offset[0], -clip.offset[1])
        selection.clip = clip._replace(cells=cells, rule=shell.board.session.world.rule, earlier=())


def _has_own_ship(shell: Shell) -> bool:
    clip_forecast = shell.board.clip_forecast
    return clip_forecast is not None and clip_forecast.without_ships is not None


def _has_clip_or_selection(shell: Shell) -> bool:
    return bool(shell.board.selection.clip or shell.board.selection.region)


def _choose_paste_mode(shell: Shell) -> None:
    selection = shell.board.selection
    choices = [
        MenuItem(
            mode.label,
            f"Paste as {mode.label}. Shift+M takes the next",
            partial(selection.choose_mode, mode),
            chosen=mode is selection.mode,
            description=mode.value,
        )
        for mode in PasteMode
    ]
    shell.dialogs.open(Menu(shell.dialogs, "workshop", choices))


COMMANDS: list[Command[Shell]] = [
    Command(
        "go to position",
        "Go to position",
        "place",
        "Go to a position",
        ("J",),
        _ask_for_position,
        group=CommandGroup.EXTRA_TOOLS,
    ),
    Command(
        "step size",
        "Step size",
        "linear_scale",
        "Choose how many generations make a step",
        ("Shift+S",),
        _ask_for_step_size,
        group=CommandGroup.EXTRA_TOOLS,
    ),
    _step_size_command("halve the step", "remove", "Halve the step size", "{", doubles=False),
    _step_size_command("double the step", "add", "Double the step size", "}", doubles=True),
    Command(
        "step part",
        "Step selection",
        "skip_next",
        "Step only what you hold or have selected",
        ("Z", "Ctrl+Space"),
        lambda shell: shell.board.selection.step(),
        _has_clip_or_selection,
        repeats=True,
        group=CommandGroup.EXTRA_TOOLS,
    ),
    Command(
        "step part back",
        "Step selection back",
        "skip_previous",
        "Step the spaceships or oscillators that you hold or have selected backwards",
        ("Shift+Z",),
        lambda shell: shell.board.selection.step(backwards=True),
        _has_clip_or_selection,
        repeats=True,
        group=CommandGroup.EXTRA_TOOLS,
    ),
    Command(
        "step outside",
        "Step outside",
        "flip_to_back",
        "Step only what is outside the selection",
        ("Ctrl+Shift+Space",),
        lambda shell: shell.board.selection.step_outside(),
        lambda shell: bool(shell.board.selection.region),
        repeats=True,
        group=CommandGroup.EXTRA_TOOLS,
    ),
    Command(
        "shrink",
        "Shrink to fit",
        "close_fullscreen",
        "Shrink the selection to fit its squares",
        ("Ctrl+Shift+A",),
        lambda shell: shell.board.selection.shrink(),
        _has_clip_or_selection,
        group=CommandGroup.EXTRA_TOOLS,
    ),
    Command(
        "paste in place",
        "Paste in place",
        "content_paste_go",
        "Paste just where it was copied from",
        ("Ctrl+Shift+V",),
        paste_in_place,
        group=CommandGroup.EXTRA_TOOLS,
    ),
    Command(
        "paste mode",
        "Paste mode…",
        "layers",
        "Paste as Or, Copy, Xor or And",
        (),
        _choose_paste_mode,
        group=CommandGroup.EXTRA_TOOLS,
    ),
    Command(
        "next paste mode",
        "Next paste mode",
        "layers",
        "Paste as Or, Copy, Xor or And",
        ("Shift+M",),
        lambda shell: shell.board.selection.choose_mode(shell.board.selection.mode.next_mode),
        group=CommandGroup.EXTRA_TOOLS,
    ),
    Command(
        "forecast",
        "Forecast on or off",
        "insights",
        "Show the lane of what you hold, and what its collision will leave",
        ("Shift+L",),
        _toggle_forecast,
    ),
    Command(
        "try lanes",
        "Try every lane",
        "alt_route",
        "List all that can come of what you hold, over every lane and timing",
        ("Shift+T",),
        _try_lanes,
    ),
    Command(
        "bare",
        "Leave out its own ship",
        "remove_circle_outline",
        "Hold just the part that stands still",
        (),
        _leave_out_ship,
        _has_own_ship,
    ),
]
