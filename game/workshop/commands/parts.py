"""The workshop's commands for a part of the world: stepping it alone, fitting it, and ways to paste it."""

from functools import partial

from ...ui.files.clipboard import paste_in_place
from ...ui.shell import Shell
from ...ui.widgets.command import Command
from ...ui.widgets.menu import Menu, MenuItem
from ...world.patterns.placing import PasteMode


def _has_part(shell: Shell) -> bool:
    return bool(shell.board.selection.clip or shell.board.selection.region)


def _choose_mode(shell: Shell) -> None:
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
        "step part",
        "Step selection",
        "skip_next",
        "Step only what you hold or have selected",
        ("Z", "Ctrl+Space"),
        lambda shell: shell.board.selection.step(),
        _has_part,
        repeats=True,
    ),
    Command(
        "step part back",
        "Step selection back",
        "skip_previous",
        "Step the spaceships or oscillators that you hold or have selected backwards",
        ("Shift+Z",),
        lambda shell: shell.board.selection.step(backwards=True),
        _has_part,
        repeats=True,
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
    ),
    Command(
        "shrink",
        "Shrink to fit",
        "close_fullscreen",
        "Shrink the selection to fit its squares",
        ("Ctrl+Shift+A",),
        lambda shell: shell.board.selection.shrink(),
        _has_part,
    ),
    Command(
        "paste in place",
        "Paste in place",
        "content_paste_go",
        "Paste just where it was copied from",
        ("Ctrl+Shift+V",),
        paste_in_place,
    ),
    Command("paste mode", "Paste mode…", "layers", "Paste as Or, Copy, Xor or And", (), _choose_mode),
    Command(
        "next paste mode",
        "Next paste mode",
        "layers",
        "Paste as Or, Copy, Xor or And",
        ("Shift+M",),
        lambda shell: shell.board.selection.choose_mode(shell.board.selection.mode.following),
    ),
]
