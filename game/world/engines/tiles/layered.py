"""Tiles under a rule with more than two states and a `Layering`.

A tile holds a layer for each bit of the states' codes, as `layer_codes.py` explains.
"""

from functools import partial

import numpy as np

from ....base.geometry import Bitmap, Box, Words, reframed
from ...cells.cell_set import NO_CELLS, CellSet
from ...cells.density import Shades
from ...rules.rule import Rule
from ..cycles import CYCLE_CHECK_INTERVAL, MAX_COMPARED_CELLS, CycleFinder
from ..layer_codes import LayerCodes, layer_codes
from . import views
from .layered_batch import layered_stepper
from .store import SIDE, Flags, Slots
from .world import TileWorld, check_reach, has_passed

_TILES_AT_ONCE = 64  # So many are unpacked at a time, to stay in the processor's cache.
_MAX_CACHED_CELLS = 10_000_000  # This covers a 4K screen.


class LayeredTileWorld(TileWorld):
    def __init__(
        self, rule: Rule, cells: CellSet = NO_CELLS, generation: int = 0, budget: int = 1_000_000_000
    ) -> None:
        super().__init__(rule, NO_CELLS, generation, budget)
        self._codes = layer_codes(rule)
        self._store.change_layers(len(self._codes), self._codes.from_planes)
        self._cycles = CycleFinder()
        # While the world is unchanged, a view that moves unpacks only the tiles that are new to it.
        self._last_read: tuple[Box, Bitmap] | None = None
        self.add(cells)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.rule, self.cells(), self.generation, self._budget)

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        """Also skip whole periods, because only period 2 sleeps, and a fading cell takes longer."""
        goal, self._last_read = self.generation + generations, None
        while self.generation < goal:
            stop = goal
            if is_watched := self.awake_count and self.tile_count * SIDE**2 <= MAX_COMPARED_CELLS:
                stop = min(goal, (self.generation // CYCLE_CHECK_INTERVAL + 1) * CYCLE_CHECK_INTERVAL)
            super().step(stop - self.generation, deadline)
            if is_watched and self.generation == stop:
                self.generation += self._cycles.skippable_generations(
                    self.cells, self.generation, goal, self._fingerprint
                )
            if has_passed(deadline):
                break

    def read(self, box: Box) -> Bitmap:
        store, slots = self._store, self._store.touching(box)
        span, frame = _tiles_under(box)
        if span.area == 1 and len(slots):
            bits = views.unpack_words(store.current_layers(slots, self._parity))
            return self._codes.decode(bits[:, *box.slices_in(frame)].copy().__getitem__)
        states = np.zeros((frame.height, frame.width), np.uint8)
        if self._last_read and (known := self._last_read[0].overlap(frame)):
            old_frame, old_states = self._last_read
            states[known.slices_in(frame)] = old_states[known.slices_in(old_frame)]
            slots = np.setdiff1d(slots, store.touching(known), assume_unique=True)
        for start in range(0, len(slots), _TILES_AT_ONCE):
            part = slots[start : start + _TILES_AT_ONCE]
            layers = store.current_layers(part, self._parity)
            if used := np.flatnonzero(layers.max(axis=(1, 2))).tolist():
                tiles = self._codes.decode(partial(_unpack_layer, layers), used)
                _by_tile(states)[store.rows[part] - span.y, store.columns[part] - span.x] = tiles[..., :SIDE]
        if frame.area > _MAX_CACHED_CELLS:
            return states[box.slices_in(frame)]
        self._last_read = frame, states
        return states[box.slices_in(frame)].copy()

    def read_zoomed_out(self, box: Box, level: int) -> Shades:
        if level == 0:
            return super().read(box) * np.uint8(255)
        return super().read_zoomed_out(box, level)

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        store, box = self._store, Box(x, y, bitmap.shape[1], bitmap.shape[0])
        if not box.area or not (bitmap.any() or len(store.touching(box))):
            return
        check_reach(box)
        self._use_codes(self._codes.widened_for_bitmap(bitmap))
        span, frame = _tiles_under(box)
        if span.area == 1:  # Most strokes of the pencil are so small, and this way takes half the time.
            slots = store.slots_for(np.array([span.x]), np.array([span.y]))
            bits = views.unpack_words(old := store.current_layers(slots, self._parity))
            bits[:, *box.slices_in(frame)] = self._codes.encode(bitmap)
            new = np.packbits(bits, bitorder="little").view(np.uint64).reshape(old.shape)
            self._edit_layers(slots, new, np.bitwise_or.reduce(new ^ old))
            return
        tiles = _by_tile(reframed(bitmap, box, frame))
        rows, columns = np.nonzero(tiles.any(axis=(2, 3)))
        live_slots = store.slots_for(columns + span.x, rows + span.y)
        states = np.zeros((len(live_slots), SIDE, 64), np.uint8)
        states[..., :SIDE] = tiles[rows, columns]
        live = np.packbits(self._codes.encode(states), bitorder="little").view(np.uint64)
        slots = store.touching(box)
        old = store.current_layers(slots, self._parity)
        new = old & ~views.box_masks(store, slots, box)
        new[:, np.searchsorted(slots, live_slots)] |= live.reshape(len(new), -1, SIDE)
        self._edit_layers(slots, new, np.bitwise_or.reduce(new ^ old))

    def add(self, cells: CellSet) -> None:
        """Add cells at positions that are empty."""
        if cells.bounds is None:
            return
        store = self._store
        check_reach(cells.bounds)
        store.check_budget(cells.population // SIDE**2)
        slots, occupied = views.from_blocks(store, cells.as_blocks())
        planes = np.zeros((1 + len(cells.planes), *occupied.shape), np.uint64)
        planes[0] = occupied
        for pages, plane in zip(planes[1:], cells.planes, strict=True):
            some_slots, some_pages = views.from_blocks(store, plane.as_blocks())
            pages[np.searchsorted(slots, some_slots)] = some_pages
        self._use_codes(self._codes.widened_for_planes(planes))
        layers = self._codes.from_planes(planes)
        layers |= store.current_layers(slots, self._parity)
        self._edit_layers(slots, layers, occupied)

    def cells(self) -> CellSet:
        store = self._store
        slots = np.flatnonzero(store.counts(self._parity))
        whole, *planes = (
            CellSet(views.blocks_of(store, slots[pages.any(axis=1)], partial(_pages_at, pages, slots)))
            for pages in self._codes.to_planes(store.current_layers(slots, self._parity))
        )
        return whole.with_planes(planes)

    def _use_codes(self, codes: LayerCodes) -> None:
        if codes is not (old := self._codes):
            self._store.change_layers(len(codes), lambda layers: codes.from_planes(old.to_planes(layers)))
            self._codes, self._pass = codes, None

    def _edit_layers(self, slots: Slots, layers: Words, changes: Words) -> None:
        self._edit(slots, layers[0], changes)
        self._store.set_current_layers(slots, self._parity, layers)
        self._cycles.reset()
        self._last_read = None

    def _box_for_sheet(self, generations: int, deadline: float | None) -> None:
        """A sheet has only one layer."""

    def _step_batch(self, slots: Slots, generations: int) -> Flags:
        return layered_stepper(self._codes).step(self._store, slots, self._parity, generations)

    def _fingerprint(self) -> object:
        """Return a sum over the tiles that are awake, which does not depend on their slots."""
        store, slots = self._store, self._store.awake.nonzero()[0]
        return int(store.current(slots, self._parity).sum()), int(store.columns[slots].sum())


def _tiles_under(box: Box) -> tuple[Box, Box]:
    """Return the tiles that a box overlaps, as a box of tiles and as a box of cells."""
    span = Box.spanning((box.x // SIDE, box.y // SIDE), ((box.right - 1) // SIDE, (box.bottom - 1) // SIDE))
    return span, Box(*(number * SIDE for number in span))


def _by_tile(states: Bitmap) -> Bitmap:
    """Return a view of a bitmap of whole tiles, indexed [row, column, y, x]."""
    return states.reshape(-1, SIDE, states.shape[1] // SIDE, SIDE).swapaxes(1, 2)


def _unpack_layer(layers: Words, index: int) -> Bitmap:
    return views.unpack_words(layers[index])


def _pages_at(pages: Words, slots: Slots, some_slots: Slots) -> Words:
    return pages.take(np.searchsorted(slots, some_slots), axis=0)
