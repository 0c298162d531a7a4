"""The engine for a bounded grid under any rule. It holds a byte for each cell and calls `Rule.next`.

It steps only the box round the latest changes, in bands that fit the processor's cache.
"""

from functools import cached_property
from time import perf_counter
from typing import TYPE_CHECKING

import numpy as np

from ...base.geometry import Bitmap, Box, reframed
from ...base.grid import Edge, Grid
from ..cells.cell_set import NO_CELLS, CellSet
from ..cells.density import Shades
from ..rules.rule import Rule
from . import byte_grid
from .border import Border
from .byte_grid import bands, cells_in, clipped
from .cycles import MAX_COMPARED_CELLS, CycleFinder

if TYPE_CHECKING:
    from .sliced_counts import SlicedCounts

_CELLS_AT_ONCE = 1 << 18
# The active box is found anew after this many generations. It divides the cycle finder's interval.
_CHECK_INTERVAL = 8
# Slicing pays on a grid within these sizes, for at least so many generations at a time.
_MIN_SLICED_SIDE, _MAX_SLICED_AREA, _MIN_SLICED_GENERATIONS = 256, 1 << 22, 3


class ArrayWorld:
    """A grid with a margin for its joined edges. Its private boxes count from its top left corner."""

    def __init__(self, rule: Rule, grid: Grid, cells: CellSet = NO_CELLS, generation: int = 0) -> None:
        self.rule, self.grid, self.generation = rule, grid, generation
        self._box, self._whole = Box.centred(grid.width, grid.height), Box(0, 0, grid.width, grid.height)
        self._reach = reach = rule.neighbourhood.reach
        self._interior = self._whole.grown(-reach)
        self._padded = np.zeros((grid.height + 2 * reach, grid.width + 2 * reach), np.uint8)
        # It takes no memory until it is written to.
        self._spare = np.zeros(self._padded.shape, np.uint8)
        self._border = Border(grid, reach)
        self._cycles = CycleFinder()
        self._extent: Box | None = None  # Every cell outside this and the active box is empty.
        # The active box holds every cell that may change before the next check.
        self._active = self._whole if rule.fills_empty_space else None
        self._rows_done = 0  # This many rows of the active box are ready for the next generation.
        self._changed: Box | None = None  # This holds the changes in those rows.
        self._is_extent_exact = False
        self._population: int | None = None
        self._zoomed_out_cache: tuple[Box, int, Shades] | None = None
        if part := cells.bounds and cells.bounds.overlap(self._box):
            for band in bands(part):
                self.write(band.x, band.y, cells.read(band))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.rule, self.grid, self.cells(), self.generation)

    @property
    def population(self) -> int:
        if self._population is None:
            used = self._tight_extent()
            self._population = (
                sum(byte_grid.count(self._view_of(band)) for band in bands(used)) if used else 0
            )
        return self._population

    def bounds(self) -> Box | None:
        box = self._tight_extent()
        return box and box.moved(self._box.x, self._box.y)

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        goal = self.generation + generations
        while self.generation < goal:
            if self._active is None:
                self.generation = goal
            elif count := self._generations_to_slice(self._active, goal):
                self.generation += self._sliced.step(
                    self._padded,
                    count,
                    lambda: deadline is not None and perf_counter() >= deadline,
                )
                self._clear_caches()
            elif self._advance(self._active):
                self.generation += 1
                is_check = self.generation % _CHECK_INTERVAL == 0
                if is_check and (self._extent or self._whole).area <= MAX_COMPARED_CELLS:
                    self.generation += self._cycles.skippable_generations(
                        self._state, self.generation, goal, self._fingerprint
                    )
            if deadline is not None and perf_counter() >= deadline:
                break

    def read(self, box: Box) -> Bitmap:
        return reframed(self._view_of(self._whole), self._box, box)

    def read_zoomed_out(self, box: Box, level: int) -> Shades:
        if self._zoomed_out_cache is None or self._zoomed_out_cache[:2] != (box, level):
            picture = byte_grid.read_zoomed_out(self.read, self.bounds(), box, level)
            self._zoomed_out_cache = box, level, picture
        return self._zoomed_out_cache[2].copy()

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        if part := clipped(bitmap, x, y, self._box):
            source, rows, columns = part
            box = Box(columns.start, rows.start, source.shape[1], source.shape[0])
            self._view_of(box)[:] = source
            self._active = self._affected_by(box).union(self._active or box)
            self._cycles.reset()
            self._clear_caches()
            self._drop_partial_step()

    def cells(self) -> CellSet:
        return cells_in(self.bounds(), self.read)

    @cached_property
    def _sliced(self) -> "SlicedCounts":
        from .sliced_counts import SlicedCounts

        assert self.rule.counting
        return SlicedCounts(self.rule.counting, *self._whole.size, self.grid.edge is Edge.WRAPS)

    def _generations_to_slice(self, active: Box, goal: int) -> int:
        """Return how many generations to step as bits, which stop short of the next check."""
        whole = self._whole
        if self._rows_done or min(whole.size) < _MIN_SLICED_SIDE or not self.rule.counting:
            return 0
        count = min(goal - self.generation, -(self.generation + 1) % _CHECK_INTERVAL)
        is_busy = 4 * active.area >= 3 * whole.area
        return count if is_busy and count >= _MIN_SLICED_GENERATIONS and whole.area <= _MAX_SLICED_AREA else 0

    def _advance(self, box: Box) -> bool:
        """Step one more band of the box, and return True if that completed the generation.

        No cell changes until the last band is done.
        """
        border, is_check = 2 * self._reach, (self.generation + 1) % _CHECK_INTERVAL == 0
        if not self._rows_done and not self._interior.covers(box):
            self._border.fill(self._padded)
        rows = max(2 * border, _CELLS_AT_ONCE // (box.width + border))
        top = box.y + self._rows_done
        band = box if rows >= box.height else Box(box.x, top, box.width, min(rows, box.bottom - top))
        after = self.rule.next(self._padded[top : band.bottom + border, box.x : box.right + border])
        if is_check and (changed := byte_grid.bounds(after != self._view_of(band))):
            changed = changed.moved(band.x, band.y)
            self._changed = changed.union(self._changed or changed)
        if band is box:
            self._view_of(box)[:] = after
        else:
            self._view_of(band, self._spare)[:] = after
            self._rows_done += band.height
            if self._rows_done < box.height:
                return False
            if box == self._whole:
                self._padded, self._spare = self._spare, self._padded
            else:
                self._view_of(box)[:] = self._view_of(box, self._spare)
        if is_check:
            self._extent = box.union(self._extent or box)
            self._active = self._changed and self._affected_by(self._changed)
        self._clear_caches()
        self._drop_partial_step()
        return True

    def _affected_by(self, changed: Box) -> Box:
        """Return a box that holds every cell which the changes can affect before the next check."""
        box, whole = changed.grown(_CHECK_INTERVAL * self._reach), self._whole
        if self.grid.edge is Edge.WRAPS:
            if box.x < 0 or box.right > whole.width:
                box = box._replace(x=0, width=whole.width)
            if box.y < 0 or box.bottom > whole.height:
                box = box._replace(y=0, height=whole.height)
        elif self.grid.is_joined and not whole.covers(box):
            return whole
        return box.overlap(whole) or whole

    def _tight_extent(self) -> Box | None:
        """Return the bounds of the cells, and shrink the extent to them."""
        if not self._is_extent_exact:
            boxes = [box for box in (self._extent, self._active) if box]
            outer = boxes[0].union(boxes[-1]) if boxes else None
            inner = outer and byte_grid.bounds(self._view_of(outer))
            self._extent, self._is_extent_exact = outer and inner and inner.moved(outer.x, outer.y), True
        return self._extent

    def _view_of(self, box: Box, padded: Bitmap | None = None) -> Bitmap:
        x, y = box.x + self._reach, box.y + self._reach
        return (self._padded if padded is None else padded)[y : y + box.height, x : x + box.width]

    def _fingerprint(self) -> object:
        """Return a cheap fingerprint: about 32 rows of the active box."""
        box = self._active
        return box and self._view_of(box)[:: box.height // 32 + 1].tobytes()

    def _state(self) -> object:
        box = self._tight_extent()
        return box and (box, self._view_of(box).tobytes())

    def _clear_caches(self) -> None:
        self._is_extent_exact = False
        self._population = self._zoomed_out_cache = None

    def _drop_partial_step(self) -> None:
        self._rows_done, self._changed = 0, None
