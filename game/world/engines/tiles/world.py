"""Steps the plane as tiles of bits. Empty space has no tiles, and settled tiles sleep.

A pass steps the tiles that are awake by up to HALO generations. A tile sleeps while every cell in it and in
its halo is as it was two generations before: it can then only repeat its last two pages, which it keeps. A
world that is crowded with tiles that are awake, and has far to go, is stepped as one sheet instead.
"""

from dataclasses import dataclass
from math import inf
from time import perf_counter

import numpy as np

from ....base.errors import LifeglowError
from ....base.geometry import Bitmap, Box, Words
from ....base.grid import PLANE
from ...cells.blocks import Blocks
from ...cells.cell_set import NO_CELLS, CellSet
from ...cells.density import Shades
from ...rules.abilities import check_plane_engine
from ...rules.rule import Rule
from . import views
from .batch import BATCH_TILES, batch_stepper, disturbed
from .sheet import TileSheet, sheet_box
from .store import HALO, MAX_TILE_DISTANCE, SIDE, TILE_BYTES, Flags, Slots, TileStore

_AREA = Box.centred(2 * MAX_TILE_DISTANCE, 2 * MAX_TILE_DISTANCE)
_FREE_INTERVAL = 128  # Empty tiles are freed after this many generations.

# A sheet must last long enough to repay the copying, and must end now and then in case it has settled.
_MIN_SHEET_GENERATIONS, _MAX_SHEET_GENERATIONS = 48, 256
_MIN_SHEET_TILES = 64
_SHEET_CELLS_PER_TILE = 4800  # This many cells of a sheet cost as much as one tile that is awake.
_SHEET_CELLS_PER_SECOND = 2 * 10**8  # This is a cautious estimate for the shortest sheet.


@dataclass
class _Pass:
    """Work on hidden pages, which can be left half done and then resumed or dropped."""

    generations: int
    slots: Slots
    done: int = 0


class TileWorld:
    def __init__(
        self, rule: Rule, cells: CellSet = NO_CELLS, generation: int = 0, budget: int = 1_000_000_000
    ) -> None:
        check_plane_engine(rule)
        self.rule, self.grid, self.generation = rule, PLANE, generation
        self._store = TileStore(budget)
        self._pass: _Pass | None = None
        self._is_edited = False
        self._budget, self._next_sheet_generation = budget, generation
        self.add(cells)

    @property
    def _parity(self) -> int:
        return self.generation & 1

    @property
    def nbytes(self) -> int:
        """The memory that counts toward the budget. The slots of freed tiles are kept for new ones."""
        return self._store.nbytes

    @property
    def tile_count(self) -> int:
        return len(self._store)

    @property
    def awake_count(self) -> int:
        return int(np.count_nonzero(self._store.awake))

    @property
    def population(self) -> int:
        return int(self._store.counts(self._parity).sum(dtype=np.int64))

    def bounds(self) -> Box | None:
        return views.bounds(self._store, self._parity)

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        """A huge world may meet the deadline within its first pass. The next call carries on from there."""
        goal, freed_at = self.generation + generations, self.generation
        if self._pass and self._pass.generations > generations:
            self._pass = None
        while self.generation < goal:
            if self._pass is None and (box := self._box_for_sheet(goal - self.generation, deadline)):
                self._step_sheet(box, min(goal - self.generation, _MAX_SHEET_GENERATIONS), deadline)
            else:
                self._pass = self._pass or self._begin_pass(goal - self.generation)
                self._work_on(self._pass, deadline)
            is_last = self.generation == goal or has_passed(deadline)
            # An empty tile beside a busy one is soon wanted again, so it is kept a while if there is room.
            is_due = is_last or self.generation >= freed_at + _FREE_INTERVAL or 2 * self.nbytes > self._budget
            if is_due and self._pass is None:
                self._free_empty(deadline)
                freed_at = self.generation
            if is_last:
                break

    def read(self, box: Box) -> Bitmap:
        return views.read(self._store, self._parity, box)

    def read_zoomed_out(self, box: Box, level: int) -> Shades:
        if level == 0:
            return self.read(box) * np.uint8(255)
        return views.read_zoomed_out(self._store, self._parity, box, level)

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        store, box = self._store, Box(x, y, bitmap.shape[1], bitmap.shape[0])
        if not box.area or not (bitmap.any() or len(store.touching(box))):
            return
        check_reach(box)
        live_slots, live = views.from_blocks(store, Blocks.from_bitmap(bitmap, x, y))
        slots = store.touching(box)
        old = store.current(slots, self._parity)
        new = old & ~views.box_masks(store, slots, box)
        new[np.searchsorted(slots, live_slots)] |= live
        self._edit(slots, new, new ^ old)

    def add(self, cells: CellSet) -> None:
        if cells.bounds is not None:
            check_reach(cells.bounds)
            self._store.check_budget(cells.population // SIDE**2)
            was_empty = not len(self._store)
            slots, pages = views.from_blocks(self._store, cells.as_blocks())
            self._edit(slots, pages if was_empty else pages | self._store.current(slots, self._parity), pages)

    def cells(self) -> CellSet:
        return CellSet(views.to_blocks(self._store, self._parity))

    def _edit(self, slots: Slots, pages: Words, changes: Words) -> None:
        # This comes first, since it may run out of memory.
        woken = self._store.neighbours(slots, disturbed(changes))
        self._store.awake[woken] = True
        self._store.set_current(slots, self._parity, pages)
        self._pass, self._is_edited = None, True

    def _box_for_sheet(self, generations: int, deadline: float | None) -> Box | None:
        """Return the box for a sheet, if that would beat tiles and there is time and memory for it."""
        if generations < _MIN_SHEET_GENERATIONS or self.generation < self._next_sheet_generation:
            return None
        awake = self.awake_count
        cells_in_time = inf if deadline is None else (deadline - perf_counter()) * _SHEET_CELLS_PER_SECOND
        if awake < _MIN_SHEET_TILES or awake * SIDE**2 > cells_in_time:
            return None
        if bounds := self.bounds():
            box = sheet_box(bounds)
            # The sheet and its copies take less than twice the memory of the tiles that it may leave.
            max_bytes = self.nbytes + 3 * box.grown(2 * SIDE).area // SIDE**2 * TILE_BYTES
            if box.area <= min(awake * _SHEET_CELLS_PER_TILE, cells_in_time) and max_bytes <= self._budget:
                return box
        self._next_sheet_generation = self.generation + _MAX_SHEET_GENERATIONS
        return None

    def _step_sheet(self, box: Box, generations: int, deadline: float | None) -> None:
        store, started = self._store, perf_counter()
        sheet = TileSheet(self.rule, store, self._parity, box)
        # Copying the cells back must fit before the deadline too.
        last_start = None if deadline is None else deadline - 2 * (perf_counter() - started)
        done = safe = 0
        while done < generations and not has_passed(last_start):
            if not safe and (safe := sheet.safe_generations()) < HALO:
                break
            sheet.step()
            done, safe = done + 1, safe - 1
        columns, rows, pages = sheet.tiles()

        slots = store.slots_for(columns, rows)
        woken = store.neighbours(slots, disturbed(pages))
        self.generation += done
        store.empty_all()
        store.set_current(slots, self._parity, pages)
        store.awake[woken] = True
        # Every tile is awake, as after an edit. A pass over the tiles finds those that have settled.
        self._is_edited, self._next_sheet_generation = True, self.generation + HALO

    def _begin_pass(self, generations: int) -> _Pass:
        store = self._store
        slots = store.awake.nonzero()[0]
        # An edited page does not follow from the one before it, so one generation proves nothing settled.
        store.awake_next[:] = store.awake if self._is_edited and generations == 1 else False
        return _Pass(min(generations, HALO) if len(slots) else generations, slots)

    def _work_on(self, work: _Pass, deadline: float | None) -> None:
        store = self._store
        while left := len(work.slots) - work.done:
            batches = -(-left // BATCH_TILES)
            slots = work.slots[work.done : work.done - (-left // batches)]
            woken = store.neighbours(slots, self._step_batch(slots, work.generations))
            store.awake_next[woken] = True
            work.done += len(slots)
            if batches > 1 and has_passed(deadline):
                return
        store.swap_pages(work.slots)
        store.awake, store.awake_next = store.awake_next, store.awake
        self.generation += work.generations
        self._pass, self._is_edited = None, False

    def _step_batch(self, slots: Slots, generations: int) -> Flags:
        return batch_stepper(self.rule).step(self._store, slots, self._parity, generations)

    def _free_empty(self, deadline: float | None) -> None:
        asleep = (self._store.maybe_empty & ~self._store.awake).nonzero()[0]
        for start in range(0, len(asleep), 4 * BATCH_TILES):
            self._store.free_empty(asleep[start : start + 4 * BATCH_TILES])
            if has_passed(deadline):
                break


def has_passed(deadline: float | None) -> bool:
    return deadline is not None and perf_counter() >= deadline


def check_reach(box: Box) -> None:
    if not _AREA.covers(box):
        raise LifeglowError("That is too far from the centre to hold a pattern square by square.")
