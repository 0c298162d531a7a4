"""The endless plane as square patches, a byte to a cell. It needs only a rule's `next`.

Only the patches near a change are stepped, laid one below the other as a single tall array.
"""

from itertools import product
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from ..base.errors import OutOfRoomError
from ..base.geometry import Bitmap, Box, Coordinates, Point
from ..base.grid import PLANE
from ..cells.cell_set import NO_CELLS, CellSet
from ..cells.density import Shades, pixels_over
from ..rules.abilities import refuse, why_not_on_plane
from ..rules.rule import Rule

_NEAR = tuple((dx, dy) for dy, dx in product((-1, 0, 1), repeat=2))
_OWN = 4  # of those
_CELLS_AT_ONCE = 1 << 18
_BUDGET = 250_000_000  # bytes


class PatchworkWorld:
    grid = PLANE

    def __init__(
        self, rule: Rule, cells: CellSet = NO_CELLS, generation: int = 0, budget: int = _BUDGET
    ) -> None:
        refuse(why_not_on_plane(rule))
        self.rule, self.generation, self._budget = rule, generation, budget
        self._reach = rule.neighbourhood.reach
        self._level = max(5, (2 * self._reach).bit_length())
        self._side = 1 << self._level
        self._cells: CellSet | None = None
        self._fill(cells)

    @property
    def population(self) -> int:
        return int(self._counts.sum())

    def bounds(self) -> Box | None:
        return self.cells().bounds

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        goal = self.generation + generations
        while self.generation < goal:
            self._step()
            self.generation = self.generation + 1 if len(self._awake) else goal
            if deadline is not None and perf_counter() >= deadline:
                break

    def read(self, box: Box) -> Bitmap:
        states = np.zeros((box.height, box.width), np.uint8)
        for place in self._places_under(box):
            if (slot := self._slots.get(place)) and (part := box.overlap(patch := self._box_of(place))):
                states[part.within(box)] = self._patches[slot][part.within(patch)]
        return states

    def coarse(self, box: Box, level: int) -> Shades:
        return self.cells().coarse(box, level)

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        box = Box(x, y, bitmap.shape[1], bitmap.shape[0])
        places = self._places_under(box)
        slots = np.array([self._slot_for(place) for place in places], np.int64)
        self._wake(slots, np.ones((len(slots), len(_NEAR)), bool), self._awake)
        for place, slot in zip(places, slots, strict=True):
            if part := box.overlap(patch := self._box_of(place)):
                self._patches[slot][part.within(patch)] = bitmap[part.within(box)]
                self._counts[slot] = np.count_nonzero(self._patches[slot])
        self._cells = None

    def cells(self) -> CellSet:
        if self._cells is None:
            used = np.flatnonzero(self._counts)
            patches = self._patches[used]
            found, ys, xs = np.nonzero(patches)
            corners = self._places[used[found]] << self._level
            self._cells = CellSet.from_coordinates(
                corners[:, 0] + xs, corners[:, 1] + ys, patches[found, ys, xs]
            )
        return self._cells

    def _fill(self, cells: CellSet) -> None:
        if cells.population > self._budget // 32:  # each is listed on its way in
            raise self._too_large()
        self._slots: dict[Point, int] = {}  # slot 0 stands for every patch that has none
        self._patches: Bitmap = np.zeros((1, self._side, self._side), np.uint8)
        self._places: Coordinates = np.zeros((1, 2), np.int64)
        self._around: Coordinates = np.zeros((1, len(_NEAR)), np.int64)
        self._counts: Coordinates = np.zeros(1, np.int64)
        xs, ys, states = cells.coordinates()
        places, which = np.unique(np.stack([xs, ys], axis=1) >> self._level, axis=0, return_inverse=True)
        slots = np.array([self._slot_for((x, y)) for x, y in places.tolist()], np.int64)
        self._wake(slots, np.ones((len(slots), len(_NEAR)), bool))
        self._patches[slots[which], ys & self._side - 1, xs & self._side - 1] = states
        self._counts[slots] = np.bincount(which, minlength=len(slots))
        self._cells = cells

    def _step(self) -> None:
        """All that can be refused comes before the first change."""
        awake, at_once = self._awake, max(1, _CELLS_AT_ONCE // self._side**2)
        if not len(awake):
            return
        after = np.concatenate([self._next(awake[at : at + at_once]) for at in range(0, len(awake), at_once)])
        changes, reach = after != self._patches[awake], self._reach
        rows = np.stack([changes[:, :reach].any(1), changes.any(1), changes[:, -reach:].any(1)], axis=1)
        ends = rows[..., :reach].any(2), rows.any(2), rows[..., -reach:].any(2)
        self._wake(awake, np.stack(ends, axis=2).reshape(-1, len(_NEAR)))
        self._patches[awake], self._counts[awake], self._cells = after, np.count_nonzero(after, (1, 2)), None
        if len(self._slots) > 4096 and len(self._slots) > 16 * np.count_nonzero(self._counts):
            self._fill(self.cells())

    def _next(self, slots: Coordinates) -> Bitmap:
        side, reach = self._side, self._reach
        padded = np.empty((len(slots) + 1, side + 2 * reach, side + 2 * reach), np.uint8)
        padded[-1] = 0
        sources = slice(-reach, None), slice(None), slice(None, reach)
        targets = slice(None, reach), slice(reach, -reach), slice(-reach, None)
        for near, (dx, dy) in zip(self._around[slots].T, _NEAR, strict=True):
            padded[:-1, targets[dy + 1], targets[dx + 1]] = self._patches[
                near, sources[dy + 1], sources[dx + 1]
            ]
        tall = padded.reshape(-1, side + 2 * reach)[:-side]
        return self.rule.next(tall).reshape(len(slots), -1, side)[:, :side]

    def _wake(
        self, slots: Coordinates, stirred: NDArray[np.bool_], others: Coordinates | None = None
    ) -> None:
        """Step next time those of the nine patches round each slot that are `stirred`."""
        for index, near in np.argwhere(stirred & (self._around[slots] == 0)).tolist():
            (x, y), (dx, dy) = self._places[slots[index]].tolist(), _NEAR[near]
            self._slot_for((x + dx, y + dy))
        woken = self._around[slots][stirred]
        self._awake = np.unique(woken) if others is None else np.union1d(woken, others)

    def _slot_for(self, place: Point) -> int:
        if place not in self._slots:
            if (slot := len(self._slots) + 1) == len(self._patches):
                self._grow()
            self._slots[place], self._places[slot] = slot, place
            for near, (dx, dy) in enumerate(_NEAR):
                if other := self._slots.get((place[0] + dx, place[1] + dy)):
                    self._around[slot, near], self._around[other, 2 * _OWN - near] = other, slot
        return self._slots[place]

    def _grow(self) -> None:
        more = min(len(self._patches), self._budget // self._side**2 - len(self._patches))
        if more <= 0:
            raise self._too_large()
        self._patches = np.pad(self._patches, ((0, more), (0, 0), (0, 0)))
        self._places, self._around = (
            np.pad(each, ((0, more), (0, 0))) for each in (self._places, self._around)
        )
        self._counts = np.pad(self._counts, (0, more))

    def _too_large(self) -> OutOfRoomError:
        return OutOfRoomError(f"Under {self.rule} this world needs more than {self._budget // 10**6:,} MB.")

    def _places_under(self, box: Box) -> list[Point]:
        under = pixels_over(box, self._level)
        return list(product(range(under.x, under.right), range(under.y, under.bottom)))

    def _box_of(self, place: Point) -> Box:
        return Box(place[0] << self._level, place[1] << self._level, self._side, self._side)
