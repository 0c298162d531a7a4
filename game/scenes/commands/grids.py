"""Commands that change the grid: its size, its edge and its shape."""

from dataclasses import replace
from functools import partial

from ...base.counts import pluralise
from ...base.grid import (
    DEFAULT_GRID,
    LARGE_SIDES,
    PLANE,
    USUAL_EDGES,
    Edge,
    Grid,
    next_grid_size,
    parse_grid,
    resized,
)
from ...session.grid_choice import set_edge, set_shape
from ...ui.board import Board
from ...ui.dialogs.prompt import Prompt
from ...ui.shell import Shell
from ...ui.widgets.command import Command
from ...ui.widgets.menu import Menu, MenuItem

_CUT = "content_cut"
_EDGES = {
    Edge.WRAPS: "What leaves one side comes back on the other",
    Edge.WALLS: "Nothing lives beyond the edge",
    Edge.ENDLESS: "No edge at all",
}
_OTHERS = "Other shapes"
_SHAPES = (
    ("Klein bottle", "64x36:klein", "Go off the top, and come back mirrored"),
    ("Shifted Klein bottle", "64x36:klein+1", "Come back mirrored, and one square along"),
    ("Cross-surface", "64x36:cross", "Go off any edge, and come back mirrored"),
    ("Sphere", "36x36:sphere", "The top joins the left, the bottom the right"),
    ("Shifted torus", "64x36:shift+8", "It wraps, but you come back further along"),
    ("Tube", "infx36", "Endless one way, and wraps the other"),
    ("Corridor", "infx36:walls", "Endless one way, between two walls"),
)
_EXAMPLES = "Such as 80x50:walls, 80x50:klein, 50x50:sphere, 80x50:shift+3 or infx50."


def _use_grid(board: Board, grid: Grid) -> None:
    if lost := board.session.set_grid(grid):
        board.offer_undo(f"This grid cuts off {pluralise(lost, 'live square')}.", _CUT)
    elif board.notices.current and board.notices.current.icon == _CUT:
        board.notices.dismiss()


def _resizing(label: str, icon: str, tip: str, keys: tuple[str, ...], direction: int) -> Command[Shell]:
    def next_size(shell: Shell) -> Grid | None:
        return next_grid_size(shell.board.session.world.grid, direction)

    def resize(shell: Shell) -> None:
        if grid := next_size(shell):
            _use_grid(shell.board, grid)

    return Command(
        label.lower(), label, icon, tip, keys, resize, lambda shell: bool(next_size(shell)), repeats=True
    )


def _choose_grid(shell: Shell) -> None:
    now = shell.board.session.world.grid
    choices = [
        MenuItem.of(shell.action(edge.value))._replace(chosen=edge is now.edge, group="Edge")
        for edge in USUAL_EDGES
    ]
    for size in (DEFAULT_GRID, *(Grid(side, side) for side in LARGE_SIDES)):
        grid = size if now == PLANE else resized(now, size.width, size.height)
        label = f"{grid.width:,} × {grid.height:,}" if grid.box else f"{grid.width or grid.height:,} across"
        pick, tip = partial(_use_grid, shell.board, grid), "A grid of this many squares"
        choices.append(MenuItem(label, tip, pick, icon="grid_on", chosen=grid == now, group="Size"))
    tip = "Give the size and the shape yourself"
    choices.append(MenuItem("Type a grid…", tip, partial(_type_grid, shell), icon="edit", group="Size"))
    shell.dialogs.open(Menu(shell.dialogs, "grid", choices + _shapes(shell.board)))


def _shapes(board: Board) -> list[MenuItem]:
    now, choices = board.session.world.grid, []
    for label, spelling, words in _SHAPES:
        shape = parse_grid(spelling)
        is_now = (shape.edge, bool(shape.shift)) == (now.edge, bool(now.shift))
        if is_now and now.at_sides:
            words = words.replace("the top", "a side")
        pick = partial(set_shape, board.session, now if is_now else shape)
        choices.append(
            MenuItem(label, f"{words}. All live squares stay", pick, "", "", is_now, _OTHERS, words)
        )
    turned = _turned(now)
    words = "Twist, shift or open the other pair of edges"
    swap = partial(set_shape, board.session, turned) if turned else None
    return [*choices, MenuItem("Swap the edges", words, swap, "", "swap_horiz", False, _OTHERS, words)]


def _turned(grid: Grid) -> Grid | None:
    """The shape with its two pairs of edges exchanged, if that is another."""
    if not (grid.is_strip or grid.edge in (Edge.KLEIN, Edge.SHIFTED)):
        return None
    return replace(grid, width=grid.height, height=grid.width, at_sides=not (grid.is_strip or grid.at_sides))


def _type_grid(shell: Shell) -> None:
    board = shell.board

    def use(text: str) -> None:
        _use_grid(board, parse_grid(text))

    shell.dialogs.open(
        Prompt(shell, "Type a grid", _EXAMPLES, "64x36", str(board.session.world.grid), "Use it", use)
    )


def _set_edge(edge: Edge, shell: Shell) -> None:
    set_edge(shell.board.session, edge)


_GRID_COMMANDS: list[Command[Shell]] = [
    _resizing("Smaller grid", "remove", "Fewer, bigger squares", ("−",), -1),
    _resizing("Larger grid", "add", "More, smaller squares", ("+", "="), 1),
    Command("grid", "Edge and size", "", "The world’s edge, shape and size", ("Shift+G",), _choose_grid),
    *(
        Command(edge.value, edge.value.title(), "", tip, (f"Ctrl+{number}",), partial(_set_edge, edge))
        for number, (edge, tip) in enumerate(_EDGES.items(), 1)
    ),
]
