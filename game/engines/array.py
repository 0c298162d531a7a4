"""A bounded grid, a byte to a cell. It needs no circuit, so it runs any rule and starts at once."""

from time import perf_counter

import numpy as np

from ..base.geometry import Bitmap, Box
from ..base.grid import Grid
from ..cells.cell_set import NO_CELLS, CellSet
from ..cells.density import Shades
from ..rules.rule import Rule
from .bands import clipped
from .border import halo_places


class ArrayWorld:
    def __init__(self, rule: Rule, grid: Grid, cells: CellSet = NO_CELLS, generation: int = 0) -> None:
        self.rule, self.grid, self.generation = rule, grid, generation
        self._box, reach = Box.centred(grid.width, grid.height), rule.neighbourhood.reach
        self._padded = np.zeros((grid.height + 2 * reach, grid.width + 2 * reach), np.uint8)
        self._squares = self._padded[reach:-reach, reach:-reach]
        self._squares[:] = cells.read(self._box)
        self._halo, self._sources = halo_places(grid, reach)

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self._squares))

    def bounds(self) -> Box | None:
        return self.cells().bounds

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        flat = self._padded.ravel()
        for _ in range(generations):
            flat[self._halo] = flat[self._sources]
            self._squares[:] = self.rule.next(self._padded)
            self.generation += 1
            if deadline is not None and perf_counter() >= deadline:
                break

    def read(self, box: Box) -> Bitmap:
        bitmap = np.zeros((box.height, box.width), np.uint8)
        if part := box.overlap(self._box):
            bitmap[part.within(box)] = self._squares[part.within(self._box)]
        return bitmap

    def coarse(self, box: Box, level: int) -> Shades:
        return self.cells().coarse(box, level)

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        if part := clipped(bitmap, x, y, self._box):
            source, rows, columns = part
            self._squares[rows, columns] = source

    def cells(self) -> CellSet:
        return CellSet.from_states(self._squares, self._box.x, self._box.y)
