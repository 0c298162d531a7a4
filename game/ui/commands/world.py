"""Commands that change the whole world."""

from functools import partial

from game.base.geometry import Box
from game.base.grid import Edge, Grid
from game.base.grid_sizes import DEFAULT_GRID, LARGE_SIDES, next_grid
from game.session.grid_choice import set_edge
from game.ui.shell import Game
from game.ui.widgets.command import Command
from game.ui.widgets.menu import Choice, Menu

_DENSITIES = (0.05, 0.1, 0.2, 0.25, 0.35, 0.5, 0.75)
_LARGEST_PATCH = 1024
_EDGES = {
    Edge.WRAPS: "What leaves one side comes back on the other",
    Edge.WALLS: "Nothing lives beyond the edge",
    Edge.ENDLESS: "No edge at all",
}


def commands(game: Game) -> list[Command]:
    return [*_filling(game), *_grid(game)]


def _filling(game: Game) -> list[Command]:
    session = game.session

    def randomise() -> None:
        seen = game.view.camera.visible()
        patch = Box.centred(min(seen.width, _LARGEST_PATCH), min(seen.height, _LARGEST_PATCH))
        session.randomise(patch=patch)
        game.view.look_at_origin()

    def clear() -> None:
        session.clear()
        game.view.look_at_origin()

    def fill(density: float) -> None:
        session.density = density
        randomise()

    def choose_density() -> None:
        tip = "Fill the grid at random, with about this share alive"
        choices = [
            Choice(f"{d:.0%} alive", tip, partial(fill, d), chosen=d == session.density) for d in _DENSITIES
        ]
        game.dialogs.open(Menu(game.dialogs, "density", choices))

    return [
        Command("random", "Random", "casino", "Fill the grid at random", ("R",), randomise),
        Command("density", "How full Random is", "", "How full Random is", ("Shift+R",), choose_density),
        Command("clear", "Clear", "delete_outline", "Empty the grid", ("C",), clear),
    ]


def _grid(game: Game) -> list[Command]:
    session = game.session

    def resizing(label: str, icon: str, tip: str, keys: tuple[str, ...], direction: int) -> Command:
        def resize() -> None:
            session.set_grid(next_grid(session.world.grid, direction) or session.world.grid)

        def possible() -> bool:
            return next_grid(session.world.grid, direction) is not None

        return Command(label.lower(), label, icon, tip, keys, resize, possible, repeats=True)

    def resize_to(grid: Grid) -> None:
        edge = session.world.grid.edge
        session.set_grid(Grid(grid.width, grid.height, Edge.WRAPS if edge is Edge.ENDLESS else edge))

    def choose_grid() -> None:
        now = session.world.grid
        choices = [Choice.of(game.commands[edge.value])._replace(chosen=edge is now.edge) for edge in Edge]
        for grid in (DEFAULT_GRID, *(Grid(side, side) for side in LARGE_SIDES)):
            label, chosen = f"{grid.width:,} × {grid.height:,}", grid.box == now.box
            choices.append(
                Choice(
                    label,
                    "A grid of this many squares",
                    partial(resize_to, grid),
                    icon="grid_on",
                    chosen=chosen,
                )
            )
        game.dialogs.open(Menu(game.dialogs, "grid", choices))

    edges = [
        Command(
            edge.value, edge.value.title(), "", tip, (f"Ctrl+{number}",), partial(set_edge, session, edge)
        )
        for number, (edge, tip) in enumerate(_EDGES.items(), 1)
    ]
    return [
        resizing("Smaller grid", "remove", "Fewer, bigger squares", ("−",), -1),
        resizing("Larger grid", "add", "More, smaller squares", ("+", "="), 1),
        Command("grid", "Edge and size", "", "The world’s edge, and large grids", ("Shift+G",), choose_grid),
        *edges,
    ]
