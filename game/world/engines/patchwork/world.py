"""Steps only the patches that are near a change, which are called awake.

They are laid side by side as one wide array for `Rule.next`. Each has a margin deep enough for a pass of up
to 8 generations, so those generations share the cost of gathering them.
"""

from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Bitmap, Box, Coordinates
from ....base.grid import PLANE
from ...cells.cell_set import NO_CELLS, CellSet
from ...cells.density import Shades, pixels_over
from ...rules.abilities import check_plane_engine
from ...rules.rule import Rule
from ..cycles import MAX_COMPARED_CELLS, CycleFinder
from ..sparse_plane import AROUND
from . import views
from .store import PatchStore

_CELLS_AT_ONCE = 1 << 17
_DEFAULT_BUDGET_BYTES = 250_000_000  # A step needs as much again.
_MIN_CELLS_TO_FREE = 1 << 22  # A smaller store keeps its empty patches.


class PatchworkWorld:
    grid = PLANE

    def __init__(
        self, rule: Rule, cells: CellSet = NO_CELLS, generation: int = 0, budget: int = _DEFAULT_BUDGET_BYTES
    ) -> None:
        check_plane_engine(rule)
        self.rule, self.generation, self._budget = rule, generation, budget
        self._reach = reach = rule.neighbourhood.reach
        self._store = PatchStore(5 if reach == 1 else max(6, (2 * reach).bit_length()), budget)
        # It divides the cycle finder's interval.
        self._pass_generations = 8 if reach == 1 else 2 if reach < 8 else 1
        self._next_free_at = 0
        self._cycles = CycleFinder()
        # These slots may change during the next pass.
        self._awake: Coordinates = np.zeros(0, np.int64)
        # Each finished batch of a pass has its slots, its new patches and the slots that it wakes.
        self._finished_batches: list[tuple[Coordinates, Bitmap, Coordinates]] = []
        self._generations_ahead = 0  # The finished batches are this many generations ahead.
        self._cells: CellSet | None = None
        self.add(cells)
        self._cells = cells

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.rule, self.cells(), self.generation, self._budget)

    @property
    def population(self) -> int:
        return int(self._store.counts().sum())

    def bounds(self) -> Box | None:
        return views.bounds(self._store)

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        goal = self.generation + generations
        while self.generation < goal:
            left_in_pass = self._pass_generations - self.generation % self._pass_generations
            if not len(self._awake):
                self.generation = goal
            elif self._advance(min(goal - self.generation, left_in_pass)):
                self._skip_periods(goal)
            if deadline is not None and perf_counter() >= deadline:
                break

    def read(self, box: Box) -> Bitmap:
        return views.read(self._store, box)

    def read_zoomed_out(self, box: Box, level: int) -> Shades:
        return views.read_zoomed_out(self._store, box, level)

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        if not bitmap.size:
            return
        box, store, changes = Box(x, y, bitmap.shape[1], bitmap.shape[0]), self._store, {}
        if pixels_over(box, store.level).area > 16 * store.max_patches:
            raise store.too_large_error()
        for position in views.positions_under(store, box):
            if part := box.overlap(frame := store.box_of(position)):
                before = store.patches[store.slots.get(position, 0)]
                patch = before.copy()
                patch[part.slices_in(frame)] = bitmap[part.slices_in(box)]
                if (patch != before).any():
                    changes[position] = patch
        if changes:
            slots, after = store.slots_for(list(changes)), np.stack(list(changes.values()))
            self._wake(slots, after != store.patches[slots])
            store.patches[slots], store.is_uncounted[slots] = after, True
            self._cells, self._finished_batches = None, []
            self._cycles.reset()

    def add(self, cells: CellSet) -> None:
        """Add cells at positions that are empty. Call it only before the first step."""
        for slots in self._store.batches(views.fill(self._store, cells)):
            self._wake(slots, self._store.patches[slots] != 0)
        self._cells = None

    def cells(self) -> CellSet:
        if self._cells is None:
            self._cells = views.cells(self._store)
        return self._cells

    def _advance(self, generations: int) -> bool:
        """Step one more batch by at most `generations`, and return True if that completed the pass.

        Everything that can run out of memory comes before the first change to a patch.
        """
        store = self._store
        if not self._finished_batches or self._generations_ahead > generations:
            self._finished_batches, self._generations_ahead = [], generations
            self._free_empty_patches()
        size = max(1, _CELLS_AT_ONCE // (store.side + 2 * self._generations_ahead * self._reach) ** 2)
        batch = self._awake[size * len(self._finished_batches) :][:size]
        after, changes = self._step_batch(batch, self._generations_ahead)
        self._finished_batches.append((batch, after, store.neighbours(batch, self._disturbed(changes))))
        if size * len(self._finished_batches) < len(self._awake):
            return False
        for batch, after, _ in self._finished_batches:
            store.patches[batch] = after
        store.is_uncounted[self._awake] = True
        self._awake = _distinct([woken for _, _, woken in self._finished_batches])
        self._cells, self._finished_batches = None, []
        self.generation += self._generations_ahead
        return True

    def _step_batch(self, slots: Coordinates, generations: int) -> tuple[Bitmap, NDArray[np.bool_]]:
        """Return the patches so many generations later, and the cells that the last generation changed."""
        store, reach, count = self._store, self._reach, len(slots)
        side, margin = store.side, generations * reach
        pitch = side + 2 * margin
        sheet = np.zeros((pitch, count * pitch + 2 * margin), np.uint8)
        framed = sheet[:, : count * pitch].reshape(pitch, count, pitch).transpose(1, 0, 2)
        sources = slice(-margin, None), slice(None), slice(None, margin)
        targets = slice(None, margin), slice(margin, -margin), slice(-margin, None)
        for beside, (dx, dy) in zip(store.around[slots].T, AROUND, strict=True):
            framed[:, targets[dy + 1], targets[dx + 1]] = store.patches[
                beside, sources[dy + 1], sources[dx + 1]
            ]
        for _ in range(generations):
            before, sheet = sheet, self.rule.next(sheet)
        changes = sheet != before[reach:-reach, reach:-reach]
        after, changes = (
            each.reshape(side, count, pitch)[..., :side].transpose(1, 0, 2) for each in (sheet, changes)
        )
        return np.ascontiguousarray(after), changes.view(np.bool_)

    def _disturbed(self, changes: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Return, for each patch, which of the nine round it its changes can reach within a pass."""
        margin = self._pass_generations * self._reach
        rows = np.empty((len(changes), 3, changes.shape[2]), bool)
        disturbed = np.empty((len(changes), 3, 3), bool)
        parts = slice(None, margin), slice(None), slice(-margin, None)
        for index, part in enumerate(parts):
            np.logical_or.reduce(changes[:, part], 1, out=rows[:, index])
        for index, part in enumerate(parts):
            np.logical_or.reduce(rows[..., part], 2, out=disturbed[..., index])
        return disturbed.reshape(-1, len(AROUND))

    def _wake(self, slots: Coordinates, changes: NDArray[np.bool_]) -> None:
        self._awake = _distinct([self._awake, self._store.neighbours(slots, self._disturbed(changes))])

    def _free_empty_patches(self) -> None:
        """Free the patches that ships have left behind, each time that the store has grown by a half."""
        store = self._store
        min_patches = min(_MIN_CELLS_TO_FREE // store.side**2, store.max_patches // 2)
        if len(store.slots) > max(self._next_free_at, min_patches):
            is_kept = store.counts() > 0
            is_kept[self._awake] = True
            if 8 * np.count_nonzero(is_kept) < 7 * len(store.slots):
                self._awake = store.keep(is_kept)[self._awake]
            self._next_free_at = min(len(store.slots) * 3 // 2, (len(store.slots) + store.max_patches) // 2)

    def _skip_periods(self, goal: int) -> None:
        if len(self._store.slots) * self._store.side**2 <= MAX_COMPARED_CELLS:
            self.generation += self._cycles.skippable_generations(
                self.cells, self.generation, goal, self._fingerprint
            )

    def _fingerprint(self) -> object:
        """Return a cheap fingerprint: about 16 of the patches that are awake."""
        return self._store.patches[self._awake[:: len(self._awake) // 16 + 1]].tobytes()


def _distinct(parts: list[Coordinates]) -> Coordinates:
    slots = np.sort(np.concatenate(parts))
    is_first = np.ones(len(slots), bool)
    is_first[1:] = slots[1:] != slots[:-1]
    return slots[is_first]
