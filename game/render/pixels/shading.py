"""From a world's cells to shades: by age or by state, and without ever flashing the whole board.

Under a rule that gives birth with no neighbours, all empty space can light up at every other step. The
world stays exact; the picture shows such steps inverted.
"""

import numpy as np

from ...base.clock import MAX_AGE
from ...base.geometry import Bitmap, Box, Coordinates
from ...world.engines.world import World
from .palette import NEWBORN, OLDEST, SHADE_OF_AGE, SHADE_OF_STATE


class Ages:
    """The ages of the squares in one box, which may move. A square seen for the first time is new."""

    def __init__(self) -> None:
        self.box = Box(0, 0, 0, 0)
        self._ages = np.zeros((0, 0), np.uint8)

    def observe(self, box: Box, alive: Bitmap, older: bool) -> None:
        """Take the box's cells, either a generation `older` than last time or only edited."""
        ages = self._ages_in(box)
        self._ages = (np.minimum(ages, MAX_AGE - 1) + np.uint8(1) if older else np.maximum(ages, 1)) * alive
        self.box = box

    def shades(self, box: Box) -> Bitmap:
        return SHADE_OF_AGE.take(self._ages_in(box))

    def _ages_in(self, box: Box) -> Bitmap:
        if box == self.box:
            return self._ages
        ages = np.zeros((box.height, box.width), np.uint8)
        if shared := box.overlap(self.box):
            ages[shared.slices_in(box)] = self._ages[shared.slices_in(self.box)]
        return ages


_STRIPED = 0.55  # the share of squares that change from row to row, past which scrolling flickers


class Shading:
    def __init__(self) -> None:
        self.box = Box(0, 0, 0, 0)
        self.inverted = False  # the newest generation is shown inverted
        self.suppresses_flashing = False  # it or the one before is
        self._ages = Ages()
        self._shown: Bitmap = np.zeros((0, 0), np.uint8)
        self._row_shades: Bitmap | None = None
        self._state_shades: Bitmap | None = None
        self._backdrop = 1

    @property
    def hidden_state(self) -> int:
        """The state that is shown as empty. Empty squares are shown as it."""
        return self._backdrop if self.inverted else 0

    def swapped(self, state: int) -> int:
        """The state that is shown as this one, and so too the one that this is shown as."""
        return {0: self.hidden_state, self.hidden_state: 0}.get(state, state)

    def observe(self, world: World, box: Box, older: bool) -> None:
        """Take the cells in the box, either a step `older` than last time or only edited."""
        cells = world.read(box)
        if len(world.rule.states) > 2:
            self._see_states(cells, world.rule.fills_empty_space and world.generation > 0, older)
            self.box = box
            return
        self._state_shades, self._backdrop = None, 1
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
        self._ages.observe(box, cells, older)

    def shades(self, box: Box) -> Bitmap:
        if self._state_shades is not None:
            shades = np.zeros((box.height, box.width), np.uint8)
            if shared := box.overlap(self.box):
                shades[shared.slices_in(box)] = self._state_shades[shared.slices_in(self.box)]
            return shades
        shades = self._ages.shades(box)
        if self._row_shades is not None and (shared := box.overlap(self.box)):
            part = shades[shared.slices_in(box)]
            part[:] = (part > 0) * self._row_shades[shared.slices_in(self.box)[0]]
        return shades

    def _see_states(self, cells: Bitmap, may_flash: bool, older: bool) -> None:
        """Where all space changes state together, the commonest state trades looks with empty."""
        was_inverted = self.inverted
        if not may_flash:
            self.inverted = self.suppresses_flashing = False
        elif older or self._state_shades is None:
            self._backdrop = int(np.bincount(cells.ravel(), minlength=1).argmax())
            self.inverted = self._backdrop != 0
            self.suppresses_flashing = self.inverted or was_inverted
        if self.inverted:
            cells = cells ^ ((cells == 0) | (cells == self._backdrop)) * np.uint8(self._backdrop)
        self._state_shades = shades_of(cells).copy()

    def _literal(self, cells: Bitmap) -> Bitmap:
        self.inverted = self.suppresses_flashing = False
        self._shown = cells
        return cells

    def _calm_grid(self, cells: Bitmap, older: bool, generation: int) -> Bitmap:
        before = self._shown
        if not before.size:
            self.inverted = self.suppresses_flashing = (
                generation > 0 and 2 * int(np.count_nonzero(cells)) > cells.size
            )
        elif older and before.shape == cells.shape:
            was_inverted = self.inverted
            self.inverted = _upheaval(before, cells ^ np.uint8(1)) < _upheaval(before, cells)
            self.suppresses_flashing = self.inverted or was_inverted
        self._shown = cells ^ np.uint8(self.inverted)
        return self._shown

    def _calm_rows(self, cells: Bitmap, rows: Coordinates) -> Bitmap:
        if len(rows) < 2 or np.mean(cells[rows[1:]] != cells[rows[:-1]]) <= _STRIPED:
            return self._literal(cells)
        brighter = max(rows[::2], rows[1::2], key=lambda every_other: cells[every_other].mean())
        self.inverted, self.suppresses_flashing = bool(brighter[-1] == rows[-1]), True
        cells = cells.copy()
        cells[brighter] ^= 1
        return cells


def shades_of(states: Bitmap) -> Bitmap:
    """Under two states, all that lives is newborn."""
    return states if states.max(initial=0) <= OLDEST else SHADE_OF_STATE.take(states)


def _upheaval(before: Bitmap, after: Bitmap) -> int:
    """The squares that change, plus the change in overall brightness."""
    brightening = int(np.count_nonzero(after)) - int(np.count_nonzero(before))
    return int(np.count_nonzero(before != after)) + abs(brightening)
