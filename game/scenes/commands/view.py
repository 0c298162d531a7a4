"""Commands that move the view."""

from functools import partial

from ...ui.shell import Shell
from ...ui.tools.tools import ZOOM_STEP
from ...ui.widgets.command import Command


def _follow(shell: Shell) -> None:
    if shell.board.view.camera.following:
        shell.board.view.camera.following = False
    else:
        shell.board.view.tracking.follow(shell.board.selection.box)
        shell.board.selection.select(None)


def _is_endless(shell: Shell) -> bool:
    return shell.board.session.world.grid.box is None


def _zoom(factor: float, shell: Shell) -> None:
    shell.board.view.camera.zoom_by(factor)


def _fit(shell: Shell) -> None:
    shell.board.view.tracking.fit()


_closer, _further = partial(_zoom, ZOOM_STEP), partial(_zoom, 1 / ZOOM_STEP)

COMMANDS: list[Command[Shell]] = [
    Command(
        "zoom in", "Zoom in", "zoom_in", "Zoom in", ("PageUp", "Ctrl++", "Ctrl+="), _closer, repeats=True
    ),
    Command("zoom out", "Zoom out", "zoom_out", "Zoom out", ("PageDown", "Ctrl+−"), _further, repeats=True),
    Command(
        "fit",
        "Fit the view",
        "fit_screen",
        "Show everything, also as it grows",
        ("F",),
        _fit,
    ),
    Command(
        "follow",
        "Follow",
        "my_location",
        "Follow the selection, or the whole pattern",
        ("V",),
        _follow,
        _is_endless,
    ),
]
