"""Commands that change the whole world: its cells, and its grid's size, edges and shape."""

from dataclasses import replace
from functools import partial

from ...base.counts import pluralise
from ...base.geometry import Box
from ...base.grid import (
    DEFAULT_GRID,
    LARGE_SIDES,
    PLAIN_EDGES,
    PLANE,
    Edge,
    Grid,
    next_grid_size,
    parse_grid,
    resized,
)
from ...session.grid_choice import set_edge, set_topology
from ...ui.board import Board
from ...ui.shell import Shell
from ...ui.widgets.command import CommandList
from ...ui.widgets.menu import Menu, MenuItem

COMMANDS = CommandList[Shell]()
DENSITIES = (0.05, 0.1, 0.2, 0.25, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.75)
_MAX_SOUP_SIDE = 1024  # On the plane, Random fills the view up to this many cells a side.
_CUT_ICON = "content_cut"
_EDGE_TIPS = {
    Edge.WRAPS: "What leaves one side comes back on the other",
    Edge.WALLS: "Nothing lives beyond the edge",
    Edge.ENDLESS: "No edge at all",
}
_SHAPES_HEADING = "Other shapes"
_SHAPES = (
    ("Klein bottle", "64x36:klein", "Go off the top, and come back mirrored"),
    ("Shifted Klein bottle", "64x36:klein+1", "Come back mirrored, and one square along"),
    ("Cross-surface", "64x36:cross", "Go off any edge, and come back mirrored"),
    ("Sphere", "36x36:sphere", "The top joins the left, the bottom the right"),
    ("Shifted torus", "64x36:shift+8", "It wraps, but you come back further along"),
    ("Tube", "infx36", "Endless one way, and wraps the other"),
    ("Corridor", "infx36:walls", "Endless one way, between two walls"),
)
_GRID_EXAMPLES = "Such as 80x50:walls, 80x50:klein, 50x50:sphere, 80x50:shift+3 or infx50."


@COMMANDS.add("random", "casino", "Fill the grid at random", "R")
def _randomise(shell: Shell) -> None:
    board, visible = shell.board, shell.board.view.camera.visible()
    patch = Box.centred(min(visible.width, _MAX_SOUP_SIDE), min(visible.height, _MAX_SOUP_SIDE))
    board.session.randomise(patch=patch)
    board.view.look_at_origin()


@COMMANDS.add("density", "", "How full Random is", "Shift+R", label="How full Random is")
def _choose_density(shell: Shell) -> None:
    session, tip = shell.board.session, "Fill the grid at random, with about this share alive"

    def fill(density: float) -> None:
        session.choose_density(density)
        _randomise(shell)

    offered = {f"{density:.0%} alive": density for density in DENSITIES}
    if suited := session.world.rule.soup_density:
        offered = {"To suit this rule": suited} | offered
    chosen = next((label for label, density in offered.items() if density == session.soup_density), None)
    choices = [MenuItem(label, tip, partial(fill, d), chosen=label == chosen) for label, d in offered.items()]
    shell.dialogs.open(Menu(shell.dialogs, "density", choices))


@COMMANDS.add("clear", "delete_outline", "Empty the grid", "C")
def _clear(shell: Shell) -> None:
    shell.board.session.clear()
    shell.board.view.look_at_origin()


@COMMANDS.add("new", "note_add", "An empty board of Life", "Ctrl+N")
def _new(shell: Shell) -> None:
    shell.board.selection.release_clip()
    shell.board.compare_with(None)
    shell.board.session.start_new(PLANE if shell.settings().endless_worlds else DEFAULT_GRID)
    shell.board.view.tracking.fit()


def _use_grid(board: Board, grid: Grid) -> None:
    if lost := board.session.set_grid(grid):
        board.offer_undo(f"This grid cuts off {pluralise(lost, 'live square')}.", _CUT_ICON)
    elif board.notices.current and board.notices.current.icon == _CUT_ICON:
        board.notices.dismiss()


def _add_resize_command(name: str, icon: str, tip: str, *keys: str, direction: int) -> None:
    def next_size(shell: Shell) -> Grid | None:
        return next_grid_size(shell.board.session.world.grid, direction)

    @COMMANDS.add(name, icon, tip, *keys, available=lambda shell: bool(next_size(shell)), repeats=True)
    def resize(shell: Shell) -> None:
        if grid := next_size(shell):
            _use_grid(shell.board, grid)


_add_resize_command("smaller grid", "remove", "Fewer, bigger squares", "−", direction=-1)
_add_resize_command("larger grid", "add", "More, smaller squares", "+", "=", direction=1)


@COMMANDS.add("grid", "", "The world’s edge, shape and size", "Shift+G", label="Edge and size")
def _choose_grid(shell: Shell) -> None:
    current = shell.board.session.world.grid
    choices = [
        MenuItem.of(shell.action(edge.value))._replace(chosen=edge is current.edge, group="Edge")
        for edge in PLAIN_EDGES
    ]
    for size in (DEFAULT_GRID, *(Grid(side, side) for side in LARGE_SIDES)):
        grid = size if current == PLANE else resized(current, size.width, size.height)
        label = f"{grid.width:,} × {grid.height:,}" if grid.box else f"{grid.width or grid.height:,} across"
        pick, tip = partial(_use_grid, shell.board, grid), "A grid of this many squares"
        choices.append(MenuItem(label, tip, pick, icon="grid_on", chosen=grid == current, group="Size"))
    tip = "Give the size and the shape yourself"
    choices.append(MenuItem("Type a grid…", tip, partial(_type_grid, shell), icon="edit", group="Size"))
    shell.dialogs.open(Menu(shell.dialogs, "grid", choices + _shape_choices(shell.board)))


def _shape_choices(board: Board) -> list[MenuItem]:
    current, choices = board.session.world.grid, []
    for label, notation, description in _SHAPES:
        shape = parse_grid(notation)
        is_current = (shape.edge, bool(shape.shift)) == (current.edge, bool(current.shift))
        if is_current and current.at_sides:
            description = description.replace("the top", "a side")
        pick = partial(set_topology, board.session, current if is_current else shape)
        item = MenuItem(label, f"{description}. All live squares stay", pick, description=description)
        choices.append(item._replace(chosen=is_current, group=_SHAPES_HEADING))
    swapped = _with_edges_swapped(current)
    description = "Twist, shift or open the other pair of edges"
    swap = partial(set_topology, board.session, swapped) if swapped else None
    item = MenuItem("Swap the edges", description, swap, icon="swap_horiz", description=description)
    return [*choices, item._replace(group=_SHAPES_HEADING)]


def _with_edges_swapped(grid: Grid) -> Grid | None:
    """Return the grid with its two pairs of edges exchanged, or None if that would change nothing."""
    if not (grid.is_strip or grid.edge in (Edge.KLEIN, Edge.SHIFTED)):
        return None
    return replace(grid, width=grid.height, height=grid.width, at_sides=not (grid.is_strip or grid.at_sides))


def _type_grid(shell: Shell) -> None:
    from ...ui.dialogs.prompt import Prompt

    def use(text: str) -> None:
        _use_grid(shell.board, parse_grid(text))

    current = str(shell.board.session.world.grid)
    Prompt(shell, "Type a grid", _GRID_EXAMPLES, "64x36", current, "Use it", use).open()


def _set_edge(edge: Edge, shell: Shell) -> None:
    set_edge(shell.board.session, edge)


for _number, (_edge, _tip) in enumerate(_EDGE_TIPS.items(), 1):
    COMMANDS.add(_edge.value, "", _tip, f"Ctrl+{_number}")(partial(_set_edge, _edge))
