"""Steps only the patches near a change.

They are laid side by side as one wide array, each with a margin deep enough for a few generations, so the
cost of gathering them is shared by those.
"""

from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Bitmap, Box, Coordinates
from ....base.grid import PLANE
from ...cells.cell_set import NO_CELLS, CellSet
from ...cells.density import Shades, pixels_over
from ...rules.abilities import raise_if_refused, why_not_on_plane
from ...rules.rule import Rule
from ..cycles import CycleFinder
from . import views
from .store import NEAR, PatchStore

_CELLS_AT_ONCE = 1 << 17
_BUDGET = 250_000_000  # bytes; a step needs as much again
_UNTIDY = 1 << 22  # squares; a smaller store keeps its empty patches
_LARGEST_CYCLE = 1 << 25  # squares; a larger world would take too long to compare


class PatchworkWorld:
    grid = PLANE

    def __init__(
        self, rule: Rule, cells: CellSet = NO_CELLS, generation: int = 0, budget: int = _BUDGET
    ) -> None:
        raise_if_refused(why_not_on_plane(rule))
        self.rule, self.generation, self._budget = rule, generation, budget
        self._reach = reach = rule.neighbourhood.reach
        self._store = PatchStore(5 if reach == 1 else max(6, (2 * reach).bit_length()), budget)
        self._stride = 8 if reach == 1 else 2 if reach < 8 else 1  # it divides the cycle finder's
        self._tidy_at = 0
        self._cycles = CycleFinder()
        self._awake: Coordinates = np.zeros(0, np.int64)  # all that may change within a stride
        self._done: list[tuple[Coordinates, Bitmap, Coordinates]] = []  # slots, new patches, slots woken
        self._doing = 0  # how many generations on those are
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
            if not len(self._awake):
                self.generation = goal
            elif self._advance(min(goal - self.generation, self._stride - self.generation % self._stride)):
                self._skip_periods(goal)
            if deadline is not None and perf_counter() >= deadline:
                break

    def read(self, box: Box) -> Bitmap:
        return views.read(self._store, box)

    def coarse(self, box: Box, level: int) -> Shades:
        return views.coarse(self._store, box, level)

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        if not bitmap.size:
            return
        box, store, changes = Box(x, y, bitmap.shape[1], bitmap.shape[0]), self._store, {}
        if pixels_over(box, store.level).area > 16 * store.most:
            raise store.too_large()
        for place in views.places_under(store, box):
            if part := box.overlap(frame := store.box_of(place)):
                before = store.patches[store.slots.get(place, 0)]
                patch = before.copy()
                patch[part.slices_in(frame)] = bitmap[part.slices_in(box)]
                if (patch != before).any():
                    changes[place] = patch
        if changes:
            slots, after = store.slots_for(list(changes)), np.stack(list(changes.values()))
            self._wake(slots, after != store.patches[slots])
            store.patches[slots], store.is_uncounted[slots] = after, True
            self._cells, self._done = None, []
            self._cycles.forget()

    def add(self, cells: CellSet) -> None:
        """Before the first step, into places that are empty."""
        for slots in self._store.batches(views.fill(self._store, cells)):
            self._wake(slots, self._store.patches[slots] != 0)
        self._cells = None

    def cells(self) -> CellSet:
        if self._cells is None:
            self._cells = views.cells(self._store)
        return self._cells

    def _advance(self, generations: int) -> bool:
        """Decide one more batch, at most so many generations on. True once all are done and in place.

        All that can be refused comes before the first change.
        """
        store = self._store
        if not self._done or self._doing > generations:
            self._done, self._doing = [], generations
            self._tidy()
        size = max(1, _CELLS_AT_ONCE // (store.side + 2 * self._doing * self._reach) ** 2)
        batch = self._awake[size * len(self._done) :][:size]
        after, changes = self._ahead(batch, self._doing)
        self._done.append((batch, after, store.reached(batch, self._stirred(changes))))
        if size * len(self._done) < len(self._awake):
            return False
        for batch, after, _ in self._done:
            store.patches[batch] = after
        store.is_uncounted[self._awake] = True
        self._awake = _distinct([woken for _, _, woken in self._done])
        self._cells, self._done = None, []
        self.generation += self._doing
        return True

    def _ahead(self, slots: Coordinates, generations: int) -> tuple[Bitmap, NDArray[np.bool_]]:
        """The patches so many generations on, and the squares that the last of those changed."""
        store, reach, count = self._store, self._reach, len(slots)
        side, margin = store.side, generations * reach
        pitch = side + 2 * margin
        sheet = np.zeros((pitch, count * pitch + 2 * margin), np.uint8)
        framed = sheet[:, : count * pitch].reshape(pitch, count, pitch).transpose(1, 0, 2)
        sources = slice(-margin, None), slice(None), slice(None, margin)
        targets = slice(None, margin), slice(margin, -margin), slice(-margin, None)
        for near, (dx, dy) in zip(store.around[slots].T, NEAR, strict=True):
            framed[:, targets[dy + 1], targets[dx + 1]] = store.patches[
                near, sources[dy + 1], sources[dx + 1]
            ]
        for _ in range(generations):
            before, sheet = sheet, self.rule.next(sheet)
        changes = sheet != before[reach:-reach, reach:-reach]
        after, changes = (
            each.reshape(side, count, pitch)[..., :side].transpose(1, 0, 2) for each in (sheet, changes)
        )
        return np.ascontiguousarray(after), changes.view(np.bool_)

    def _stirred(self, changes: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """For each patch: which of the nine round it the changes can reach within a stride."""
        margin = self._stride * self._reach
        rows = np.empty((len(changes), 3, changes.shape[2]), bool)
        stirred = np.empty((len(changes), 3, 3), bool)
        parts = slice(None, margin), slice(None), slice(-margin, None)
        for index, part in enumerate(parts):
            np.logical_or.reduce(changes[:, part], 1, out=rows[:, index])
        for index, part in enumerate(parts):
            np.logical_or.reduce(rows[..., part], 2, out=stirred[..., index])
        return stirred.reshape(-1, len(NEAR))

    def _wake(self, slots: Coordinates, changes: NDArray[np.bool_]) -> None:
        self._awake = _distinct([self._awake, self._store.reached(slots, self._stirred(changes))])

    def _tidy(self) -> None:
        """Free the patches that ships have left behind, each time that the store has grown by a half."""
        store = self._store
        if len(store.slots) > max(self._tidy_at, min(_UNTIDY // store.side**2, store.most // 2)):
            is_kept = store.counts() > 0
            is_kept[self._awake] = True
            if 8 * np.count_nonzero(is_kept) < 7 * len(store.slots):
                self._awake = store.keep(is_kept)[self._awake]
            self._tidy_at = min(len(store.slots) * 3 // 2, (len(store.slots) + store.most) // 2)

    def _skip_periods(self, goal: int) -> None:
        if len(self._store.slots) * self._store.side**2 <= _LARGEST_CYCLE:
            self.generation += self._cycles.skippable(self.cells, self.generation, goal, self._sign)

    def _sign(self) -> object:
        """Of a few patches where it is busy."""
        return self._store.patches[self._awake[:: len(self._awake) // 16 + 1]].tobytes()


def _distinct(parts: list[Coordinates]) -> Coordinates:
    slots = np.sort(np.concatenate(parts))
    is_first = np.ones(len(slots), bool)
    is_first[1:] = slots[1:] != slots[:-1]
    return slots[is_first]
