"""Commands that change the whole world."""

from functools import partial

from ...base.geometry import Box
from ...ui.shell import Shell
from ...ui.widgets.command import Command
from ...ui.widgets.menu import Menu, MenuItem
from . import grids

DENSITIES = (0.05, 0.1, 0.2, 0.25, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.75)
_LARGEST_PATCH = 1024


def _randomise(shell: Shell) -> None:
    board, seen = shell.board, shell.board.view.camera.visible()
    board.session.randomise(
        patch=Box.centred(min(seen.width, _LARGEST_PATCH), min(seen.height, _LARGEST_PATCH))
    )
    board.view.look_at_origin()


def _clear(shell: Shell) -> None:
    shell.board.session.clear()
    shell.board.view.look_at_origin()


def _new(shell: Shell) -> None:
    shell.board.selection.release_clip()
    shell.board.compare_with(None)
    shell.board.session.start_new()
    shell.board.view.tracking.fit()


def _choose_density(shell: Shell) -> None:
    session, tip = shell.board.session, "Fill the grid at random, with about this share alive"

    def fill(density: float) -> None:
        session.choose_density(density)
        _randomise(shell)

    offered = {f"{density:.0%} alive": density for density in DENSITIES}
    if own := session.world.rule.soup_density:
        offered = {"To suit this rule": own} | offered
    chosen = next((label for label, density in offered.items() if density == session.soup_density), None)
    choices = [MenuItem(label, tip, partial(fill, d), chosen=label == chosen) for label, d in offered.items()]
    shell.dialogs.open(Menu(shell.dialogs, "density", choices))


COMMANDS: list[Command[Shell]] = [
    Command("random", "Random", "casino", "Fill the grid at random", ("R",), _randomise),
    Command("density", "How full Random is", "", "How full Random is", ("Shift+R",), _choose_density),
    Command("clear", "Clear", "delete_outline", "Empty the grid", ("C",), _clear),
    Command("new", "New", "note_add", "An empty board of Life", ("Ctrl+N",), _new),
    *grids._GRID_COMMANDS,
]
