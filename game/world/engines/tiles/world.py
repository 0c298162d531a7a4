"""The endless plane as tiles of bits. Empty space has no tiles, and settled tiles rest.

A pass takes the tiles that are awake up to HALO generations on. A tile rests while every cell in it and in
its halo is as it was two generations before: it can then only repeat its last two pages, which it keeps.
A world that is crowded with waking tiles, and has far to go, is stepped as one sheet instead.
"""

from dataclasses import dataclass
from functools import cached_property
from math import inf
from time import perf_counter

import numpy as np

from ....base.errors import LifeglowError
from ....base.geometry import Bitmap, Box, Words
from ....base.grid import PLANE
from ...cells.blocks import Blocks
from ...cells.cell_set import NO_CELLS, CellSet
from ...cells.density import Shades
from ...rules.abilities import raise_if_refused, transposed_circuit, why_not_on_plane
from ...rules.rule import Rule
from . import views
from .batch import BATCH, BatchStepper, disturbed
from .sheet import TileSheet, sheet_box
from .store import FARTHEST_TILE, HALO, SIDE, TILE_BYTES, Slots, TileStore, Trail

REACH = Box.centred(2 * FARTHEST_TILE, 2 * FARTHEST_TILE)
_REPRIEVE = 128  # generations between sweeps for empty tiles

# A sheet must repay the copying to and fro, and must be looked at now and then in case it has settled.
_SHORTEST_SHEET, _LONGEST_SHEET = 48, 256  # generations
_FEWEST_SHEET_TILES = 64
_SHEET_CELLS_A_TILE = 4800  # so many cells of a sheet cost as much as one waking tile
_SHEET_CELLS_A_SECOND = 10**8  # in the shortest sheet, cautiously


@dataclass
class _Pass:
    """Work on hidden pages, which can be left half done and then resumed or dropped."""

    generations: int
    slots: Slots
    done: int = 0


class TileWorld:
    def __init__(
        self,
        rule: Rule,
        cells: CellSet = NO_CELLS,
        generation: int = 0,
        budget: int = 1_000_000_000,
        trail: Trail | None = None,
    ) -> None:
        raise_if_refused(why_not_on_plane(rule))
        self.rule, self.grid, self.generation = rule, PLANE, generation
        self._store = TileStore(budget, trail)
        self._pass: _Pass | None = None
        self._is_edited = False
        self._budget, self._next_sheet = budget, generation
        self.add(cells)

    @cached_property
    def _stepper(self) -> BatchStepper:
        return BatchStepper(transposed_circuit(self.rule))

    @property
    def _parity(self) -> int:
        return self.generation & 1

    @property
    def nbytes(self) -> int:
        """What counts toward the budget. The slots of freed tiles are kept for new ones."""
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
                self._step_sheet(box, min(goal - self.generation, _LONGEST_SHEET), deadline)
            else:
                self._pass = self._pass or self._begin_pass(goal - self.generation)
                self._work_on(self._pass, deadline)
            is_last = self.generation == goal or _has_passed(deadline)
            # An empty tile beside a busy one is soon wanted again, so it is kept a while if there is room.
            is_due = is_last or self.generation >= freed_at + _REPRIEVE or 2 * self.nbytes > self._budget
            if is_due and self._pass is None:
                self._free_dead(deadline)
                freed_at = self.generation
            if is_last:
                break

    def read(self, box: Box) -> Bitmap:
        return views.read(self._store, self._parity, box)

    def coarse(self, box: Box, level: int) -> Shades:
        if level == 0:
            return self.read(box) * np.uint8(255)
        return views.coarse(self._store, self._parity, box, level)

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        store, box = self._store, Box(x, y, bitmap.shape[1], bitmap.shape[0])
        if not box.area or not (bitmap.any() or len(store.touching(box))):
            return
        _check_reach(box)
        live_slots, live = views.filled(store, Blocks.from_bitmap(bitmap, x, y))
        slots = store.touching(box)
        old = store.shown(slots, self._parity)
        new = old & ~views.box_masks(store, slots, box)
        new[np.searchsorted(slots, live_slots)] |= live
        self._edit(slots, new, new ^ old)

    def add(self, cells: CellSet) -> None:
        if cells.bounds is not None:
            _check_reach(cells.bounds)
            self._store.check_room(cells.population // SIDE**2)
            was_empty = not len(self._store)
            slots, pages = views.filled(self._store, cells.as_blocks())
            self._edit(slots, pages if was_empty else pages | self._store.shown(slots, self._parity), pages)

    def cells(self) -> CellSet:
        return CellSet(views.gathered(self._store, self._parity))

    def _edit(self, slots: Slots, pages: Words, changes: Words) -> None:
        woken = self._store.reached(slots, disturbed(changes))  # first, since there may be no room
        self._store.awake[woken] = True
        self._store.show(slots, self._parity, pages)
        self._pass, self._is_edited = None, True

    def _box_for_sheet(self, generations: int, deadline: float | None) -> Box | None:
        """Where a sheet would lie, if it would be quicker than tiles and there is time and room for it."""
        if generations < _SHORTEST_SHEET or self.generation < self._next_sheet:
            return None
        if self._store.trail:  # a sheet does not tell where its cells have been
            return None
        awake = self.awake_count
        cells_in_time = inf if deadline is None else (deadline - perf_counter()) * _SHEET_CELLS_A_SECOND
        if awake < _FEWEST_SHEET_TILES or awake * SIDE**2 > cells_in_time:
            return None
        if bounds := self.bounds():
            box = sheet_box(bounds)
            # The sheet and its copies take less than twice the memory of the tiles that it may leave.
            most_bytes = self.nbytes + 3 * box.grown(2 * SIDE).area // SIDE**2 * TILE_BYTES
            if box.area <= min(awake * _SHEET_CELLS_A_TILE, cells_in_time) and most_bytes <= self._budget:
                return box
        self._next_sheet = self.generation + _LONGEST_SHEET
        return None

    def _step_sheet(self, box: Box, generations: int, deadline: float | None) -> None:
        store, started = self._store, perf_counter()
        sheet = TileSheet(self.rule, store, self._parity, box)
        # Copying three generations back must fit before the deadline too.
        last_start = None if deadline is None else deadline - 4 * (perf_counter() - started)
        done, safe = 2, 0  # counting the two that finish it
        while done < generations and not _has_passed(last_start):
            if safe <= 2 and (safe := sheet.safe_generations()) < HALO:
                break
            sheet.step()
            done, safe = done + 1, safe - 1
        columns, rows, before_last, last, newest = sheet.finish()

        slots = store.made(columns, rows)
        woken = store.reached(slots, disturbed(newest ^ before_last))
        self.generation += done
        store.empty_all()
        store.show(slots, self._parity, newest)
        store.show(slots, 1 - self._parity, last)
        store.awake[woken] = True
        self._is_edited = False

    def _begin_pass(self, generations: int) -> _Pass:
        store = self._store
        slots = store.awake.nonzero()[0]
        # An edited page does not follow from the one before it, so one generation proves nothing settled.
        store.awake_next[:] = store.awake if self._is_edited and generations == 1 else False
        return _Pass(min(generations, HALO) if len(slots) else generations, slots)

    def _work_on(self, work: _Pass, deadline: float | None) -> None:
        store = self._store
        while left := len(work.slots) - work.done:
            batches = -(-left // BATCH)
            slots = work.slots[work.done : work.done - (-left // batches)]
            woken = store.reached(slots, self._stepper.prepare(store, slots, self._parity, work.generations))
            store.awake_next[woken] = True
            work.done += len(slots)
            if batches > 1 and _has_passed(deadline):
                return
        store.show_prepared(work.slots)
        store.awake, store.awake_next = store.awake_next, store.awake
        self.generation += work.generations
        self._pass, self._is_edited = None, False

    def _free_dead(self, deadline: float | None) -> None:
        resting = (self._store.maybe_dead & ~self._store.awake).nonzero()[0]
        for start in range(0, len(resting), 4 * BATCH):
            self._store.free_dead(resting[start : start + 4 * BATCH])
            if _has_passed(deadline):
                break


def _has_passed(deadline: float | None) -> bool:
    return deadline is not None and perf_counter() >= deadline


def _check_reach(box: Box) -> None:
    if not REACH.covers(box):
        raise LifeglowError("That is too far from the centre to hold a pattern square by square.")
