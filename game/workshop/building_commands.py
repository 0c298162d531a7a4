"""Commands for building exactly: positions, the step size, stepping a selection, and collisions."""

from functools import partial

from ..base.errors import LifeglowError
from ..base.positions import parse_position
from ..session.pace import MAX_GENERATION
from ..session.permissions import CommandGroup
from ..ui.shell import Shell
from ..ui.widgets.command import CommandList
from ..ui.widgets.menu import Menu, MenuItem
from ..world.patterns.placing import PasteMode
from ..world.patterns.snapshot import history_base_rule
from ..world.rules.abilities import raise_if_refused, why_not_census

COMMANDS = CommandList[Shell]()
_PASTE_MODE_TIP = "Paste as Or, Copy, Xor or And"


def _has_region(shell: Shell) -> bool:
    return bool(shell.board.selection.region)


def _has_clip_or_region(shell: Shell) -> bool:
    return bool(shell.board.selection.clip or shell.board.selection.region)


def _has_own_ship(shell: Shell) -> bool:
    clip_forecast = shell.board.clip_forecast
    return clip_forecast is not None and clip_forecast.without_ships is not None


_extra_tool = partial(COMMANDS.add, group=CommandGroup.EXTRA_TOOLS)
_selection_tool = partial(_extra_tool, available=_has_clip_or_region)
_stepping_tool = partial(_selection_tool, repeats=True)


@_extra_tool("go to position", "place", "Go to a position", "J")
def _ask_for_position(shell: Shell) -> None:
    from ..ui.dialogs.prompt import Prompt

    board = shell.board

    def go(text: str) -> None:
        cell = board.beacon.go_to(parse_position(text))
        board.cursor.cell, board.shows_all_tools = cell, True

    message = "Such as 10, -20 or x=10 y=-20. x grows to the right, and y downwards."
    Prompt(shell, "Go to position", message, "0, 0", "", "Go", go).open()


@_extra_tool("step size", "linear_scale", "Choose how many generations make a step", "Shift+S")
def _ask_for_step_size(shell: Shell) -> None:
    from ..ui.dialogs.prompt import StepSizePrompt

    StepSizePrompt(shell).open()


def _add_step_size_command(name: str, icon: str, tip: str, key: str, doubles: bool) -> None:
    def scaled(shell: Shell) -> int:
        size = shell.board.session.step_size
        return size * 2 if doubles else size // 2

    @_extra_tool(name, icon, tip, key, available=lambda shell: 1 <= scaled(shell) <= MAX_GENERATION)
    def run(shell: Shell) -> None:
        shell.board.session.step_size = scaled(shell)


_add_step_size_command("halve the step", "remove", "Halve the step size", "{", doubles=False)
_add_step_size_command("double the step", "add", "Double the step size", "}", doubles=True)


@_stepping_tool(
    "step part",
    "skip_next",
    "Step only what you hold or have selected",
    "Z",
    "Ctrl+Space",
    label="Step selection",
)
def _step_selection(shell: Shell) -> None:
    shell.board.selection.step()


@_stepping_tool(
    "step part back",
    "skip_previous",
    "Step the spaceships or oscillators that you hold or have selected backwards",
    "Shift+Z",
    label="Step selection back",
)
def _step_selection_back(shell: Shell) -> None:
    shell.board.selection.step(backwards=True)


@_stepping_tool(
    "step outside",
    "flip_to_back",
    "Step only what is outside the selection",
    "Ctrl+Shift+Space",
    available=_has_region,
)
def _step_outside(shell: Shell) -> None:
    shell.board.selection.step_outside()


@_selection_tool(
    "shrink",
    "close_fullscreen",
    "Shrink the selection to fit its squares",
    "Ctrl+Shift+A",
    label="Shrink to fit",
)
def _shrink(shell: Shell) -> None:
    shell.board.selection.shrink()


@_extra_tool("paste in place", "content_paste_go", "Paste just where it was copied from", "Ctrl+Shift+V")
def _paste_in_place(shell: Shell) -> None:
    from ..ui.files.clipboard import paste_in_place

    paste_in_place(shell)


@_extra_tool("paste mode", "layers", _PASTE_MODE_TIP, label="Paste mode…")
def _choose_paste_mode(shell: Shell) -> None:
    selection, choices = shell.board.selection, []
    for mode in PasteMode:
        tip, choose = f"Paste as {mode.label}. Shift+M takes the next", partial(selection.choose_mode, mode)
        is_chosen = mode is selection.mode
        choices.append(MenuItem(mode.label, tip, choose, chosen=is_chosen, description=mode.value))
    shell.dialogs.open(Menu(shell.dialogs, "workshop", choices))


@_extra_tool("next paste mode", "layers", _PASTE_MODE_TIP, "Shift+M")
def _next_paste_mode(shell: Shell) -> None:
    shell.board.selection.choose_mode(shell.board.selection.mode.next_mode)


@COMMANDS.add(
    "forecast",
    "insights",
    "Show the lane of what you hold, and what its collision will leave",
    "Shift+L",
    label="Forecast on or off",
)
def _toggle_forecast(shell: Shell) -> None:
    board = shell.board
    board.shows_forecast = not board.is_forecasting
    board.shows_all_tools |= board.shows_forecast
    on = "The forecast is on. Hold a glider, or hold something in a glider's way."
    board.notices.say(on if board.shows_forecast else "The forecast is off.")


@COMMANDS.add(
    "finder",
    "alt_route",
    "Ask for a result: try what you hold in every lane and timing, or in every place",
    "Shift+T",
    label="Finder",
    available=lambda shell: shell.board.is_players_own,
)
def _open_finder(shell: Shell) -> None:
    from .finder.lights import Lights
    from .finder.panel import FinderPanel
    from .finder.search import Search

    board, world = shell.board, shell.board.session.world
    if isinstance(board.panel, FinderPanel):
        board.panel.give_back()
        return
    raise_if_refused(why_not_census(history_base_rule(world.rule) or world.rule, world.grid))
    board.selection.lift()
    if (clip := board.selection.clip) is None:
        raise LifeglowError(
            "Hold a glider or an eater first: pick one from Patterns (P), or select one here."
        )
    search = shell.shared(Lights).take_search(clip) or Search(shell, clip)
    FinderPanel(shell, search).open()


@COMMANDS.add(
    "bare",
    "remove_circle_outline",
    "Hold just the part that stands still",
    label="Leave out its own ship",
    available=_has_own_ship,
)
def _leave_out_ship(shell: Shell) -> None:
    selection, clip_forecast = shell.board.selection, shell.board.clip_forecast
    if (clip := selection.clip) and clip_forecast and clip_forecast.without_ships:
        cells = clip_forecast.without_ships.moved(-clip.offset[0], -clip.offset[1])
        selection.clip = clip._replace(cells=cells, rule=shell.board.session.world.rule, earlier=())
