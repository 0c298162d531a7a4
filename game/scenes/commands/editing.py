"""Commands for drawing: the tools, the state to draw with, undo, and editing a selection."""

from collections.abc import Callable
from functools import partial

from ...session import clip as clips
from ...session.clip import Clip, Region
from ...ui.board import Board
from ...ui.files import clipboard
from ...ui.shell import Shell
from ...ui.tools.strokes import Mirror
from ...ui.tools.tools import TOOL_COMMANDS, Tool
from ...ui.widgets.command import Command
from ...ui.widgets.menu import Menu, MenuItem
from ..hud.state_bar import StateList, has_state_bar


def _has_many_states(shell: Shell) -> bool:
    return has_state_bar(shell.board)


def _list_states(shell: Shell) -> None:
    shell.dialogs.open(StateList(shell))


def _cycle_state(step: int, shell: Shell) -> None:
    tools, drawable = shell.board.tools, len(shell.board.session.world.rule.states) - 1
    tools.choose((tools.state - 1 + step) % drawable + 1)


def _pick_state_at_pointer(shell: Shell) -> None:
    if (state := shell.board.tools.state_pointed_at) is None:
        shell.board.notices.say("Point at a square first, to draw with its state.")
    else:
        shell.board.tools.choose(state)


def _undo(shell: Shell) -> None:
    shell.board.session.undo()


def _redo(shell: Shell) -> None:
    shell.board.session.redo()


def _can_undo(shell: Shell) -> bool:
    return shell.board.session.history.undo_label is not None


def _can_redo(shell: Shell) -> bool:
    return shell.board.session.history.redo_label is not None


def _choose_tool(tool: Tool, shell: Shell) -> None:
    shell.board.tools.tool, shell.board.tools.tapped_cell = tool, None


def _choose_mirror(shell: Shell) -> None:
    tools, tip = shell.board.tools, "Repeat each stroke as in a mirror"
    choices = [
        MenuItem(m.value, tip, partial(setattr, tools, "mirror", m), chosen=m is tools.mirror) for m in Mirror
    ]
    shell.dialogs.open(Menu(shell.dialogs, "mirror", choices))


def _select_all(shell: Shell) -> None:
    selection, world = shell.board.selection, shell.board.session.world
    selection.release_clip()
    selection.select(world.grid.box or world.bounds())


def _delete(board: Board, _: Region) -> None:
    board.selection.delete()


def _fill(board: Board, _: Region) -> None:
    if box := board.selection.box:
        clips.fill_at_random(board.session, box)


def _cut(board: Board, region: Region) -> None:
    clipboard.copy(board, region)
    board.selection.delete()


def _selection_command(
    name: str, icon: str, tip: str, keys: tuple[str, ...], act: Callable[[Board, Region], None]
) -> Command[Shell]:
    def run(shell: Shell) -> None:
        if region := shell.board.selection.region:
            act(shell.board, region)

    return Command(
        name, name.capitalize(), icon, tip, keys, run, lambda shell: bool(shell.board.selection.box)
    )


def _transform_command(
    name: str, icon: str, tip: str, key: str, change: Callable[[Clip], Clip]
) -> Command[Shell]:
    def run(shell: Shell) -> None:
        shell.board.selection.transform(change)

    def has_clip_or_selection(shell: Shell) -> bool:
        return bool(shell.board.selection.clip or shell.board.selection.box)

    return Command(name, name.capitalize(), icon, tip, (key,), run, has_clip_or_selection)


COMMANDS: list[Command[Shell]] = [
    Command("undo", "Undo", "undo", "Undo", ("Ctrl+Z",), _undo, _can_undo, repeats=True),
    Command("redo", "Redo", "redo", "Redo", ("Ctrl+Y", "Ctrl+Shift+Z"), _redo, _can_redo, repeats=True),
    *(
        Command(name, name.title(), icon, tip, (key,), partial(_choose_tool, tool))
        for tool, (name, icon, tip, key) in TOOL_COMMANDS.items()
    ),
    Command("mirror", "Mirror", "border_vertical", "Draw with a mirror", ("Y",), _choose_mirror),
    Command("select all", "Select all", "select_all", "Select the whole world", ("Ctrl+A",), _select_all),
    _selection_command("copy", "content_copy", "Copy as RLE", ("Ctrl+C",), clipboard.copy),
    _selection_command("cut", "content_cut", "Cut", ("Ctrl+X",), _cut),
    Command("paste", "Paste", "content_paste", "Paste a pattern’s text", ("Ctrl+V",), clipboard.paste),
    _selection_command("delete", "delete_outline", "Delete", ("Delete", "Backspace"), _delete),
    _selection_command("fill at random", "casino", "Fill at random", ("Shift+F",), _fill),
    _transform_command("turn", "rotate_right", "Turn clockwise", "T", Clip.turned),
    _transform_command("flip across", "swap_horiz", "Flip left for right", "X", Clip.mirrored),
    _transform_command("flip over", "swap_vert", "Flip top for bottom", "Shift+X", Clip.flipped),
    Command(
        "states",
        "All states",
        "",
        "Choose a state from the whole list",
        ("Q",),
        _list_states,
        _has_many_states,
    ),
    *(
        Command(
            label.lower(),
            label,
            "",
            label,
            (key,),
            partial(_cycle_state, step),
            _has_many_states,
            repeats=True,
        )
        for label, key, step in (("Previous state", ",", -1), ("Next state", ".", 1))
    ),
    Command(
        "take state",
        "Take a square’s state",
        "",
        "Draw with the state pointed at",
        ("O",),
        _pick_state_at_pointer,
        _has_many_states,
    ),
]
