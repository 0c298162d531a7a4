"""A bounded grid, a byte to a cell. It needs only a rule's `next`, so it runs any rule and starts at once.

Only the box round the latest changes is stepped, in bands that fit the processor's cache.
"""

from time import perf_counter

import numpy as np

from ...base.geometry import Bitmap, Box
from ...base.grid import Edge, Grid
from ..cells.cell_set import NO_CELLS, CellSet
from ..cells.density import Shades
from ..rules.rule import Rule
from . import byte_grid
from .border import Border
from .byte_grid import bands, cells_in, clipped
from .cycles import CycleFinder

_CELLS_AT_ONCE = 1 << 18
_LOOK = 8  # generations between looks at what is changing; it divides the cycle finder's stride
_LARGEST_CYCLE = 1 << 25  # squares; a larger world would take too long to compare


class ArrayWorld:
    """Its boxes are counted from the grid's top left corner."""

    def __init__(self, rule: Rule, grid: Grid, cells: CellSet = NO_CELLS, generation: int = 0) -> None:
        self.rule, self.grid, self.generation = rule, grid, generation
        self._box, self._whole = Box.centred(grid.width, grid.height), Box(0, 0, grid.width, grid.height)
        self._reach = reach = rule.neighbourhood.reach
        self._clear_of_edges = self._whole.grown(-reach)
        self._padded = np.zeros((grid.height + 2 * reach, grid.width + 2 * reach), np.uint8)
        self._spare = np.zeros(self._padded.shape, np.uint8)  # it takes no memory until it is written to
        self._border = Border(grid, reach)
        self._cycles = CycleFinder()
        self._extent: Box | None = None  # every square outside this and the active box is empty
        self._active = self._whole if rule.fills_empty_space else None  # all that may change until a look
        self._rows_done = 0  # of the active box, towards the next generation
        self._changed: Box | None = None  # in those rows
        self._is_tight = False  # whether the extent is the bounds
        self._population: int | None = None
        self._view: tuple[Box, int, Shades] | None = None
        if part := cells.bounds and cells.bounds.overlap(self._box):
            for band in bands(part):
                self.write(band.x, band.y, cells.read(band))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.rule, self.grid, self.cells(), self.generation)

    @property
    def population(self) -> int:
        if self._population is None:
            used = self._used()
            self._population = sum(byte_grid.count(self._at(band)) for band in bands(used)) if used else 0
        return self._population

    def bounds(self) -> Box | None:
        box = self._used()
        return box and box.moved(self._box.x, self._box.y)

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        goal = self.generation + generations
        while self.generation < goal:
            if self._active is None:
                self.generation = goal
            elif self._advance(self._active):
                self.generation += 1
                if self.generation % _LOOK == 0 and (self._extent or self._whole).area <= _LARGEST_CYCLE:
                    self.generation += self._cycles.skippable(self._state, self.generation, goal, self._sign)
            if deadline is not None and perf_counter() >= deadline:
                break

    def read(self, box: Box) -> Bitmap:
        bitmap = np.zeros((box.height, box.width), np.uint8)
        if part := box.overlap(self._box):
            bitmap[part.slices_in(box)] = self._at(self._whole)[part.slices_in(self._box)]
        return bitmap

    def coarse(self, box: Box, level: int) -> Shades:
        if self._view is None or self._view[:2] != (box, level):
            self._view = box, level, byte_grid.coarse(self.read, self.bounds(), box, level)
        return self._view[2].copy()

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        if part := clipped(bitmap, x, y, self._box):
            source, rows, columns = part
            box = Box(columns.start, rows.start, source.shape[1], source.shape[0])
            self._at(box)[:] = source
            self._active = self._influence(box).union(self._active or box)
            self._cycles.forget()
            self._forget_views()
            self._forget_progress()

    def cells(self) -> CellSet:
        return cells_in(self.bounds(), self.read)

    def _advance(self, box: Box) -> bool:
        """Decide one more band of the box. No square changes until the last, and then this gives True."""
        border, is_look = 2 * self._reach, (self.generation + 1) % _LOOK == 0
        if not self._rows_done and not self._clear_of_edges.covers(box):
            self._border.fill(self._padded)
        rows = max(2 * border, _CELLS_AT_ONCE // (box.width + border))
        top = box.y + self._rows_done
        band = box if rows >= box.height else Box(box.x, top, box.width, min(rows, box.bottom - top))
        after = self.rule.next(self._padded[top : band.bottom + border, box.x : box.right + border])
        if is_look and (changed := byte_grid.bounds(after != self._at(band))):
            changed = changed.moved(band.x, band.y)
            self._changed = changed.union(self._changed or changed)
        if band is box:
            self._at(box)[:] = after
        else:
            self._at(band, self._spare)[:] = after
            self._rows_done += band.height
            if self._rows_done < box.height:
                return False
            if box == self._whole:
                self._padded, self._spare = self._spare, self._padded
            else:
                self._at(box)[:] = self._at(box, self._spare)
        if is_look:
            self._extent = box.union(self._extent or box)
            self._active = self._changed and self._influence(self._changed)
        self._forget_views()
        self._forget_progress()
        return True

    def _influence(self, changed: Box) -> Box:
        """All that a change there can reach by the next look."""
        box, whole = changed.grown(_LOOK * self._reach), self._whole
        if self.grid.edge is Edge.WRAPS:
            if box.x < 0 or box.right > whole.width:
                box = box._replace(x=0, width=whole.width)
            if box.y < 0 or box.bottom > whole.height:
                box = box._replace(y=0, height=whole.height)
        elif self.grid.is_joined and not whole.covers(box):
            return whole
        return box.overlap(whole) or whole

    def _used(self) -> Box | None:
        if not self._is_tight:
            boxes = [box for box in (self._extent, self._active) if box]
            outer = boxes[0].union(boxes[-1]) if boxes else None
            inner = outer and byte_grid.bounds(self._at(outer))
            self._extent, self._is_tight = outer and inner and inner.moved(outer.x, outer.y), True
        return self._extent

    def _at(self, box: Box, padded: Bitmap | None = None) -> Bitmap:
        x, y = box.x + self._reach, box.y + self._reach
        return (self._padded if padded is None else padded)[y : y + box.height, x : x + box.width]

    def _sign(self) -> object:
        """Of a few rows where it is busy."""
        box = self._active
        return box and self._at(box)[:: box.height // 32 + 1].tobytes()

    def _state(self) -> object:
        box = self._used()
        return box and (box, self._at(box).tobytes())

    def _forget_views(self) -> None:
        self._is_tight = False
        self._population = self._view = None

    def _forget_progress(self) -> None:
        self._rows_done, self._changed = 0, None
