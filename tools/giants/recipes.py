"""How each giant's cells, and the film on its card, are made."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.base.geometry import Bitmap, Box
from game.base.grid import PLANE
from game.render.pixels.zoomed_out import lowest_states
from game.world.cells.cell_set import CellSet
from game.world.cells.density import pixels_over
from game.world.engines.factory import make_world
from game.world.patterns.formats.rle import rle_cells
from game.world.patterns.snapshot import Snapshot
from game.world.rules.rule import Rule

from . import counter, life_computer, ticker
from .parts import run_cells

LINE_LENGTH = 2**15


class Recipe(NamedTuple):
    build: Callable[[], CellSet]
    warm_up_generations: int  # It runs until it has something to show.
    filmed_box: Box
    level: int  # A pixel of the film is 2^level cells wide.
    frames: range  # These are the generations that the film shows.

    def cells(self, rule: Rule) -> CellSet:
        return run_cells(self.build(), self.warm_up_generations, rule)

    def film(self, cells: CellSet, rule: Rule) -> Iterator[Bitmap]:
        world = make_world(Snapshot(cells, rule, PLANE))
        for generation in self.frames:
            world.step(generation - world.generation)
            yield lowest_states(world.cells(), pixels_over(self.filmed_box, self.level), self.level)


RECIPES = {  # Each key is the name of a giant's files.
    "life-computer": Recipe(
        lambda: life_computer.life_computer(life_computer.oscillators()),
        life_computer.FIRST_PICTURE,
        Box(-32, -720, 1344, 920),
        3,
        range(0, 8 * life_computer.LAP, life_computer.LAP),
    ),
    "counter": Recipe(
        counter.counter,
        counter.FIRST_PICTURE,
        Box(-360, -108, 432, 324),
        2,
        range(0, 30 * counter.PERIOD, counter.PERIOD // 2),
    ),
    "ticker": Recipe(ticker.ticker, 0, Box(-560, -160, 640, 456), 2, range(0, ticker.LAP, 40)),
    "line": Recipe(
        lambda: rle_cells(f"{LINE_LENGTH}o").moved(-LINE_LENGTH // 2, 0),
        0,
        Box(-LINE_LENGTH * 5 // 8, -LINE_LENGTH * 7 // 16, LINE_LENGTH * 5 // 4, LINE_LENGTH * 7 // 8),
        8,
        range(0, LINE_LENGTH // 2, LINE_LENGTH // 64),
    ),
}
