"""Turns a world's cells into shades, by age or by state, without ever flashing the whole board.

Under a B0 rule that runs literally, such as a rule file, all empty space can light up at every other step.
The world stays exact, but the picture shows such steps inverted.
"""

import numpy as np

from ...base.clock import MAX_AGE
from ...base.geometry import Bitmap, Box, Coordinates, reframed
from ...world.engines.world import World
from ...world.rules.background import fills_board
from .palette import NEWBORN, OLDEST, SHADE_OF_AGE, SHADE_OF_STATE


class Ages:
    """The ages of the cells in one box, which may move. A cell that comes into the box counts as newborn."""

    def __init__(self) -> None:
        self.box = Box(0, 0, 0, 0)
        self._ages = np.zeros((0, 0), np.uint8)

    def observe(self, box: Box, alive: Bitmap, has_stepped: bool) -> None:
        """Take the box's cells. They are a generation older if `has_stepped`, and otherwise only edited."""
        ages = self._ages_in(box)
        ages = np.minimum(ages, MAX_AGE - 1) + np.uint8(1) if has_stepped else np.maximum(ages, 1)
        self._ages, self.box = ages * alive, box

    def shades(self, box: Box) -> Bitmap:
        return SHADE_OF_AGE.take(self._ages_in(box))

    def _ages_in(self, box: Box) -> Bitmap:
        return self._ages if box == self.box else reframed(self._ages, self.box, box)


_MAX_ROW_CHANGE = 0.55  # Scrolling flickers if more than this share of cells change from row to row.


class Shading:
    def __init__(self) -> None:
        self.box = Box(0, 0, 0, 0)
        self.inverted = False  # The newest generation is shown inverted.
        self.suppresses_flashing = False  # It, or the generation before it, is shown inverted.
        self._ages = Ages()
        self._shown: Bitmap = np.zeros((0, 0), np.uint8)
        self._row_shades: Bitmap | None = None
        self._state_shades: Bitmap | None = None
        self._background_state = 1

    @property
    def hidden_state(self) -> int:
        """Return the state that is shown as empty. Empty cells are then shown in that state's colour."""
        return self._background_state if self.inverted else 0

    def swap_hidden_state(self, state: int) -> int:
        """Convert between a cell's real state and the state that is shown. It works both ways."""
        return {0: self.hidden_state, self.hidden_state: 0}.get(state, state)

    def observe(self, world: World, box: Box, has_stepped: bool) -> None:
        """Read the box's cells. They are a step older if `has_stepped`, and otherwise only edited."""
        cells = world.read(box)
        if len(world.rule.states) > 2:
            self._observe_states(cells, fills_board(world.rule) and world.generation > 0, has_stepped)
            self.box = box
            return
        self._state_shades, self._background_state = None, 1
        self._row_shades, may_flash = None, fills_board(world.rule)
        if world.rule.is_one_dimensional:
            steps_ago = Box.centred(1, world.grid.height).bottom - 1 - np.arange(box.y, box.bottom)
            ramp = steps_ago.clip(0, world.grid.height) * (OLDEST - NEWBORN) // world.grid.height
            self._row_shades = (NEWBORN + ramp).astype(np.uint8)[:, None]
            run_rows = np.flatnonzero((steps_ago >= 0) & (steps_ago <= world.generation))
            cells = self._steadied_rows(cells, run_rows) if may_flash else self._uninverted(cells)
        elif may_flash:
            cells = self._steadied_grid(cells, has_stepped, world.generation)
        else:
            cells = self._uninverted(cells)
        self.box = box
        self._ages.observe(box, cells, has_stepped)

    def shades(self, box: Box) -> Bitmap:
        if self._state_shades is not None:
            return reframed(self._state_shades, self.box, box)
        shades = self._ages.shades(box)
        if self._row_shades is not None and (shared := box.overlap(self.box)):
            part = shades[shared.slices_in(box)]
            part[:] = (part > 0) * self._row_shades[shared.slices_in(self.box)[0]]
        return shades

    def _observe_states(self, cells: Bitmap, may_flash: bool, has_stepped: bool) -> None:
        """Shade by state. If all space changes state together, the commonest state swaps with empty."""
        was_inverted = self.inverted
        if not may_flash:
            self.inverted = self.suppresses_flashing = False
        elif has_stepped or self._state_shades is None:
            self._background_state = int(np.bincount(cells.ravel(), minlength=1).argmax())
            self.inverted = self._background_state != 0
            self.suppresses_flashing = self.inverted or was_inverted
        if self.inverted:
            is_swapped = (cells == 0) | (cells == self._background_state)
            cells = cells ^ is_swapped * np.uint8(self._background_state)
        self._state_shades = shades_of(cells).copy()

    def _uninverted(self, cells: Bitmap) -> Bitmap:
        self.inverted = self.suppresses_flashing = False
        self._shown = cells
        return cells

    def _steadied_grid(self, cells: Bitmap, has_stepped: bool, generation: int) -> Bitmap:
        """Return the cells, inverted if that changes the picture less."""
        before = self._shown
        if not before.size:
            is_mostly_alive = generation > 0 and 2 * int(np.count_nonzero(cells)) > cells.size
            self.inverted = self.suppresses_flashing = is_mostly_alive
        elif has_stepped and before.shape == cells.shape:
            was_inverted = self.inverted
            self.inverted = _visual_change(before, cells ^ np.uint8(1)) < _visual_change(before, cells)
            self.suppresses_flashing = self.inverted or was_inverted
        self._shown = cells ^ np.uint8(self.inverted)
        return self._shown

    def _steadied_rows(self, cells: Bitmap, rows: Coordinates) -> Bitmap:
        """Return a one-dimensional history, with every other row inverted if it is striped."""
        if len(rows) < 2 or np.mean(cells[rows[1:]] != cells[rows[:-1]]) <= _MAX_ROW_CHANGE:
            return self._uninverted(cells)
        brighter = max(rows[::2], rows[1::2], key=lambda every_other: cells[every_other].mean())
        self.inverted, self.suppresses_flashing = bool(brighter[-1] == rows[-1]), True
        cells = cells.copy()
        cells[brighter] ^= 1
        return cells


def shades_of(states: Bitmap) -> Bitmap:
    """Return the shade of each state. Under a two-state rule, every live cell is newborn."""
    return states if states.max(initial=0) <= OLDEST else SHADE_OF_STATE.take(states)


def _visual_change(before: Bitmap, after: Bitmap) -> int:
    """Return the number of cells that change, plus the change in overall brightness."""
    brightening = int(np.count_nonzero(after)) - int(np.count_nonzero(before))
    return int(np.count_nonzero(before != after)) + abs(brightening)
