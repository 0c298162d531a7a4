"""Tools, undo, and what can be done with a selection."""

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


def _undo(shell: Shell) -> None:
    shell.board.session.undo()


def _redo(shell: Shell) -> None:
    shell.board.session.redo()


def _can_undo(shell: Shell) -> bool:
    return shell.board.session.history.undo_label is not None


def _can_redo(shell: Shell) -> bool:
    return shell.board.session.history.redo_label is not None


def _take(tool: Tool, shell: Shell) -> None:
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


def _on_selection(
    name: str, icon: str, tip: str, keys: tuple[str, ...], act: Callable[[Board, Region], None]
) -> Command[Shell]:
    def run(shell: Shell) -> None:
        if region := shell.board.selection.region:
            act(shell.board, region)

    return Command(
        name, name.capitalize(), icon, tip, keys, run, lambda shell: bool(shell.board.selection.box)
    )


def _transforming(name: str, icon: str, tip: str, key: str, change: Callable[[Clip], Clip]) -> Command[Shell]:
    def run(shell: Shell) -> None:
        shell.board.selection.transform(change)

    def has_something(shell: Shell) -> bool:
        return bool(shell.board.selection.clip or shell.board.selection.box)

    return Command(name, name.capitalize(), icon, tip, (key,), run, has_something)


COMMANDS: list[Command[Shell]] = [
    Command("undo", "Undo", "undo", "Undo", ("Ctrl+Z",), _undo, _can_undo, repeats=True),
    Command("redo", "Redo", "redo", "Redo", ("Ctrl+Y", "Ctrl+Shift+Z"), _redo, _can_redo, repeats=True),
    *(
        Command(name, name.title(), icon, tip, (key,), partial(_take, tool))
        for tool, (name, icon, tip, key) in TOOL_COMMANDS.items()
    ),
    Command("mirror", "Mirror", "border_vertical", "Draw with a mirror", ("Y",), _choose_mirror),
    Command("select all", "Select all", "select_all", "Select the whole world", ("Ctrl+A",), _select_all),
    _on_selection("copy", "content_copy", "Copy as RLE", ("Ctrl+C",), clipboard.copy),
    _on_selection("cut", "content_cut", "Cut", ("Ctrl+X",), _cut),
    Command("paste", "Paste", "content_paste", "Paste a pattern’s text", ("Ctrl+V",), clipboard.paste),
    _on_selection("delete", "delete_outline", "Delete", ("Delete", "Backspace"), _delete),
    _on_selection("fill at random", "casino", "Fill at random", ("Shift+F",), _fill),
    _transforming("turn", "rotate_right", "Turn clockwise", "T", Clip.turned),
    _transforming("flip across", "swap_horiz", "Flip left for right", "X", Clip.mirrored),
    _transforming("flip over", "swap_vert", "Flip top for bottom", "Shift+X", Clip.flipped),
]
