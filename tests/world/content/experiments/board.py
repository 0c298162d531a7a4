"""A board under a page's rule, and what a player can do to it."""

from dataclasses import replace

import numpy as np

from game.base.grid import DEFAULT_GRID
from game.world.cells.cell_set import NO_CELLS
from game.world.content.library import find_entry
from game.world.engines.factory import make_world, snapshot
from game.world.patterns.formats.rle import rle_cells
from game.world.patterns.snapshot import Snapshot
from game.world.patterns.starts import current_generation_area, random_start
from game.world.rules.parse import parse_rule

SEEDS = range(1, 6)
DENSITIES = (0.05, 0.1, 0.2, 0.25, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.75)


class Page:
    """The ways to begin under one page's rule. All but its starts are on the default grid."""

    def __init__(self, entry):
        self.entry = entry

    def start(self, label=None):
        """Return a board with the start of that label, or with the first start."""
        return Board(next(s for s in self.entry.starts if label in (None, s.label)).snapshot())

    def starts(self):
        return [Board(start.snapshot()) for start in self.entry.starts]

    def clear(self):
        return Board(Snapshot(NO_CELLS, self.entry.rule, DEFAULT_GRID))

    def random(self, density=0.25, seeds=SEEDS):
        """Return a board for each seed, as the Random button would fill it."""
        assert density in DENSITIES, "Random's menu lacks that density"
        return [Board(random_start(self.entry.rule, DEFAULT_GRID, density, seed)) for seed in seeds]

    def drawn(self, shape):
        return self.clear().draw(shape)


class Board:
    """A world to experiment on. Positions count from the middle of the grid, or of the newest row."""

    def __init__(self, start):
        self.world = make_world(start)
        self._area = current_generation_area(start.rule, start.grid)

    def copy(self):
        return Board(snapshot(self.world))

    def run(self, steps=1):
        self.world.step(steps)
        return self

    def draw(self, shape, x=0, y=0, state=1):
        """Add a bitmap, or cells in RLE, centred on (x, y)."""
        return self._write(np.where(self.under(shape, x, y), state, self.states))

    def rub(self, shape, x=0, y=0):
        return self.draw(shape, x, y, 0)

    def toggle(self, column, row):
        """Click one cell, counted from the top left as in `cells`."""
        cells = self.cells
        cells[row, column] ^= True
        return self._write(cells)

    def add(self, name, x=0, y=0):
        cells = find_entry(name).cells
        for state in cells.by_state():
            self.draw(cells.read(cells.bounds) == state, x, y, state)
        return self

    def switch_to(self, name):
        self.world = make_world(replace(snapshot(self.world), rule=parse_rule(name)))
        return self

    def flip(self, *names):
        """Click switches in the rule's editor."""
        rule = self.world.rule
        for name in names:
            rule = next(switch.flipped for switch in rule.switches() if switch.name == name)
        self.world = make_world(replace(snapshot(self.world), rule=rule))
        return self

    @property
    def states(self):
        return self.world.read(self._area).copy()

    @property
    def cells(self):
        return self.states != 0

    @property
    def population(self):
        return int(self.cells.sum())

    @property
    def density(self):
        return self.cells.mean()

    @property
    def size(self):
        """Count how many columns and rows have something alive."""
        cells = self.cells
        return int(cells.any(0).sum()), int(cells.any(1).sum())

    def under(self, shape, x=0, y=0):
        """Return the cells that a shape covers when it is centred on (x, y)."""
        if isinstance(shape, str):
            cells = rle_cells(shape)
            shape = cells.read(cells.bounds)
        (height, width), mask = shape.shape, np.zeros((self._area.height, self._area.width), bool)
        mask[:height, :width] = shape
        down, across = self._area.height // 2 - height // 2, self._area.width // 2 - width // 2
        return np.roll(mask, (down + y, across + x), (0, 1))

    def film(self, steps):
        """Run the board, and return its picture before the first step and after each."""
        return np.array([self.cells, *(self.run().cells for _ in range(steps))])

    def state_film(self, steps):
        return np.array([self.states, *(self.run().states for _ in range(steps))])

    def rows(self, steps):
        """Run a one-dimensional rule, and return its rows as the player sees them."""
        return self.film(steps)[:, 0]

    def moving(self, steps=12):
        """Run the board, and return the cells that change meanwhile."""
        film = self.film(steps)
        return film.any(0) & ~film.all(0)

    def unsettled(self):
        """Run the board, and return the fraction of the cells that are neither still nor blinking."""
        return (self.cells != self.run(12).cells).mean()

    def period(self, longest=60):
        """Run until the picture comes back, and return how many steps that took, or None."""
        first = self.states
        return next((n for n in range(1, longest + 1) if np.array_equal(self.run().states, first)), None)

    def _write(self, cells):
        self.world.write(self._area.x, self._area.y, cells.astype(np.uint8))
        return self
