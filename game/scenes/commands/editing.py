"""Commands for drawing: the tools, the state to draw with, undo, and editing a selection."""

from functools import partial

from ...session import clip as clips
from ...session.clip import Clip
from ...ui.shell import Shell
from ...ui.tools.strokes import Mirror
from ...ui.tools.tools import TOOL_COMMANDS, Tool
from ...ui.widgets.command import CommandList
from ...ui.widgets.menu import Menu, MenuItem
from ..hud.state_bar import has_state_bar

COMMANDS = CommandList[Shell]()


def _can_undo(shell: Shell) -> bool:
    return shell.board.session.history.undo_label is not None


def _can_redo(shell: Shell) -> bool:
    return shell.board.session.history.redo_label is not None


def _has_selection(shell: Shell) -> bool:
    return bool(shell.board.selection.box)


def _has_clip_or_selection(shell: Shell) -> bool:
    return bool(shell.board.selection.clip or shell.board.selection.box)


_selection_command = partial(COMMANDS.add, available=_has_selection)
_transform_command = partial(COMMANDS.add, available=_has_clip_or_selection)
_state_command = partial(COMMANDS.add, available=lambda shell: has_state_bar(shell.board))


@COMMANDS.add("undo", "undo", "Undo", "Ctrl+Z", available=_can_undo, repeats=True)
def _undo(shell: Shell) -> None:
    shell.board.session.undo()


@COMMANDS.add("redo", "redo", "Redo", "Ctrl+Y", "Ctrl+Shift+Z", available=_can_redo, repeats=True)
def _redo(shell: Shell) -> None:
    shell.board.session.redo()


def _choose_tool(tool: Tool, shell: Shell) -> None:
    shell.board.tools.tool, shell.board.tools.tapped_cell = tool, None


for _tool, _description in TOOL_COMMANDS.items():
    COMMANDS.add(*_description)(partial(_choose_tool, _tool))


@COMMANDS.add("mirror", "border_vertical", "Draw with a mirror", "Y")
def _choose_mirror(shell: Shell) -> None:
    tools, tip = shell.board.tools, "Repeat each stroke as in a mirror"
    choices = [
        MenuItem(m.value, tip, partial(setattr, tools, "mirror", m), chosen=m is tools.mirror) for m in Mirror
    ]
    shell.dialogs.open(Menu(shell.dialogs, "mirror", choices))


@COMMANDS.add("select all", "select_all", "Select the whole world", "Ctrl+A")
def _select_all(shell: Shell) -> None:
    selection, world = shell.board.selection, shell.board.session.world
    selection.release_clip()
    selection.select(world.grid.box or world.bounds())


@_selection_command("copy", "content_copy", "Copy as RLE", "Ctrl+C")
def _copy(shell: Shell) -> None:
    if region := shell.board.selection.region:
        from ...ui.files.clipboard import copy

        copy(shell.board, region)


@_selection_command("cut", "content_cut", "Cut", "Ctrl+X")
def _cut(shell: Shell) -> None:
    _copy(shell)
    _delete(shell)


@COMMANDS.add("paste", "content_paste", "Paste a pattern’s text", "Ctrl+V")
def _paste(shell: Shell) -> None:
    from ...ui.files.clipboard import paste

    paste(shell)


@_selection_command("delete", "delete_outline", "Delete", "Delete", "Backspace")
def _delete(shell: Shell) -> None:
    shell.board.selection.delete()


@_selection_command("fill at random", "casino", "Fill at random", "Shift+F")
def _fill(shell: Shell) -> None:
    if box := shell.board.selection.box:
        clips.fill_at_random(shell.board.session, box)


@_transform_command("turn", "rotate_right", "Turn clockwise", "T")
def _turn(shell: Shell) -> None:
    shell.board.selection.transform(Clip.turned)


@_transform_command("flip across", "swap_horiz", "Flip left for right", "X")
def _flip_across(shell: Shell) -> None:
    shell.board.selection.transform(Clip.mirrored)


@_transform_command("flip over", "swap_vert", "Flip top for bottom", "Shift+X")
def _flip_over(shell: Shell) -> None:
    shell.board.selection.transform(Clip.flipped)


@_state_command("states", "", "Choose a state from the whole list", "Q", label="All states")
def _list_states(shell: Shell) -> None:
    from ..hud.state_list import StateList

    StateList(shell).open()


def _cycle_state(step: int, shell: Shell) -> None:
    tools, drawable = shell.board.tools, len(shell.board.session.world.rule.states) - 1
    tools.choose((tools.state - 1 + step) % drawable + 1)


_state_command("previous state", "", "Previous state", ",", repeats=True)(partial(_cycle_state, -1))
_state_command("next state", "", "Next state", ".", repeats=True)(partial(_cycle_state, 1))


@_state_command("take state", "", "Draw with the state pointed at", "O", label="Take a square’s state")
def _pick_state_at_pointer(shell: Shell) -> None:
    if (state := shell.board.tools.state_pointed_at) is None:
        shell.board.notices.say("Point at a square first, to draw with its state.")
    else:
        shell.board.tools.choose(state)
