"""Commands that change the whole world."""

from functools import partial

from ...base.counts import counted
from ...base.geometry import Box
from ...base.grid import USUAL_EDGES, Edge, Grid
from ...base.grid_sizes import DEFAULT_GRID, LARGE_SIDES, next_grid
from ...session.grid_choice import set_edge
from ..board import Board
from ..shell import Shell
from ..widgets.command import Command
from ..widgets.menu import Choice, Menu
from ..widgets.notices import Notice

DENSITIES = (0.05, 0.1, 0.2, 0.25, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.75)
_LARGEST_PATCH = 1024
_CUT = "content_cut"
_EDGES = {
    Edge.WRAPS: "What leaves one side comes back on the other",
    Edge.WALLS: "Nothing lives beyond the edge",
    Edge.ENDLESS: "No edge at all",
}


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
    shell.board.selection.let_go()
    shell.board.compare_with(None)
    shell.board.session.start_new()
    shell.board.view.tracking.fit()


def _use_grid(board: Board, grid: Grid) -> None:
    if lost := board.session.set_grid(grid):
        text = f"This grid cuts off {counted(lost, 'live square')}."
        board.notices.show(Notice(text, _CUT, offer=("Undo", board.session.undo)))
    elif board.notices.current and board.notices.current.icon == _CUT:
        board.notices.dismiss()


def _choose_density(shell: Shell) -> None:
    session, tip = shell.board.session, "Fill the grid at random, with about this share alive"

    def fill(density: float) -> None:
        session.density = density
        _randomise(shell)

    choices = [
        Choice(f"{d:.0%} alive", tip, partial(fill, d), chosen=d == session.density) for d in DENSITIES
    ]
    shell.dialogs.open(Menu(shell.dialogs, "density", choices))


def _resizing(label: str, icon: str, tip: str, keys: tuple[str, ...], direction: int) -> Command[Shell]:
    def resized(shell: Shell) -> Grid | None:
        return next_grid(shell.board.session.world.grid, direction)

    def resize(shell: Shell) -> None:
        if grid := resized(shell):
            _use_grid(shell.board, grid)

    return Command(
        label.lower(), label, icon, tip, keys, resize, lambda shell: bool(resized(shell)), repeats=True
    )


def _choose_grid(shell: Shell) -> None:
    now = shell.board.session.world.grid
    choices = [Choice.of(shell.action(edge.value))._replace(chosen=edge is now.edge) for edge in USUAL_EDGES]
    for size in (DEFAULT_GRID, *(Grid(side, side) for side in LARGE_SIDES)):
        grid = Grid(size.width, size.height, now.edge if now.box else Edge.WRAPS)
        label, pick = f"{grid.width:,} × {grid.height:,}", partial(_use_grid, shell.board, grid)
        choices.append(Choice(label, "A grid of this many squares", pick, icon="grid_on", chosen=grid == now))
    shell.dialogs.open(Menu(shell.dialogs, "grid", choices))


def _set_edge(edge: Edge, shell: Shell) -> None:
    set_edge(shell.board.session, edge)


COMMANDS: list[Command[Shell]] = [
    Command("random", "Random", "casino", "Fill the grid at random", ("R",), _randomise),
    Command("density", "How full Random is", "", "How full Random is", ("Shift+R",), _choose_density),
    Command("clear", "Clear", "delete_outline", "Empty the grid", ("C",), _clear),
    Command("new", "New", "note_add", "An empty board of Life", ("Ctrl+N",), _new),
    _resizing("Smaller grid", "remove", "Fewer, bigger squares", ("−",), -1),
    _resizing("Larger grid", "add", "More, smaller squares", ("+", "="), 1),
    Command("grid", "Edge and size", "", "The world’s edge, and large grids", ("Shift+G",), _choose_grid),
    *(
        Command(edge.value, edge.value.title(), "", tip, (f"Ctrl+{number}",), partial(_set_edge, edge))
        for number, (edge, tip) in enumerate(_EDGES.items(), 1)
    ),
]
