"""From a world's cells to shades: by age, and without ever flashing the whole board.

Under a rule that gives birth with no neighbours, all empty space can light up at every other step. The
world stays exact; the picture shows such steps inverted.
"""

import numpy as np

from ..base.geometry import Bitmap, Box, Coordinates
from ..engines.world import World
from .ages import Ages
from .palette import NEWBORN, OLDEST

_STRIPED = 0.55  # the share of squares that change from row to row, past which scrolling flickers


class Shading:
    def __init__(self) -> None:
        self.box = Box(0, 0, 0, 0)
        self.inverted = False  # the newest generation is shown inverted
        self.calming = False  # it or the one before is
        self._ages = Ages()
        self._shown: Bitmap = np.zeros((0, 0), np.uint8)
        self._row_shades: Bitmap | None = None

    def see(self, world: World, box: Box, older: bool) -> None:
        """Take the cells in the box, either a step `older` than last time or only edited."""
        cells = world.read(box)
        if not world.rule.is_one_dimensional:
            self._row_shades = None
            cells = (
                self._calm_grid(cells, older, world.generation)
                if world.rule.fills_empty_space
                else self._literal(cells)
            )
        else:
            steps_ago = Box.centred(1, world.grid.height).bottom - 1 - np.arange(box.y, box.bottom)
            ramp = steps_ago.clip(0, world.grid.height) * (OLDEST - NEWBORN) // world.grid.height
            self._row_shades = (NEWBORN + ramp).astype(np.uint8)[:, None]
            run_rows = (steps_ago >= 0) & (steps_ago <= world.generation)
            cells = (
                self._calm_rows(cells, np.flatnonzero(run_rows))
                if world.rule.fills_empty_space
                else self._literal(cells)
            )
        self.box = box
        self._ages.see(box, cells, older)

    def shades(self, box: Box) -> Bitmap:
        shades = self._ages.shades(box)
        if self._row_shades is not None and (shared := box.overlap(self.box)):
            part = shades[shared.within(box)]
            part[:] = (part > 0) * self._row_shades[shared.within(self.box)[0]]
        return shades

    def _literal(self, cells: Bitmap) -> Bitmap:
        self.inverted = self.calming = False
        self._shown = cells
        return cells

    def _calm_grid(self, cells: Bitmap, older: bool, generation: int) -> Bitmap:
        before = self._shown
        if not before.size:
            self.inverted = self.calming = generation > 0 and 2 * int(np.count_nonzero(cells)) > cells.size
        elif older and before.shape == cells.shape:
            was_inverted = self.inverted
            self.inverted = _upheaval(before, cells ^ np.uint8(1)) < _upheaval(before, cells)
            self.calming = self.inverted or was_inverted
        self._shown = cells ^ np.uint8(self.inverted)
        return self._shown

    def _calm_rows(self, cells: Bitmap, rows: Coordinates) -> Bitmap:
        if len(rows) < 2 or np.mean(cells[rows[1:]] != cells[rows[:-1]]) <= _STRIPED:
            return self._literal(cells)
        brighter = max(rows[::2], rows[1::2], key=lambda every_other: cells[every_other].mean())
        self.inverted, self.calming = bool(brighter[-1] == rows[-1]), True
        cells = cells.copy()
        cells[brighter] ^= 1
        return cells


def _upheaval(before: Bitmap, after: Bitmap) -> int:
    """The squares that change, plus the change in overall brightness."""
    brightening = int(np.count_nonzero(after)) - int(np.count_nonzero(before))
    return int(np.count_nonzero(before != after)) + abs(brightening)
