"""`CellSet`, the immutable value in which cells pass between files, edits and engines."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TYPE_CHECKING

import numpy as np

from ...base.geometry import Bitmap, Box, Coordinates, Point
from .blocks import NO_BLOCKS, BitOperation, Blocks
from .density import Shades

if TYPE_CHECKING:
    from .quadtree.tree import Tree

    Store = Blocks | Tree


@dataclass(frozen=True, eq=False)
class CellSet:
    """The cells that are not in state 0, anywhere on the plane. It never changes, and is equal by value.

    `store` says which cells are occupied. It holds blocks, or a quadtree if the cells are too many to write
    out or lie too far off. `planes` holds one bit plane for each bit of (state - 1), the lowest first, so a
    set with only state 1 has none.
    """

    store: Store
    planes: tuple[CellSet, ...] = ()  # The last plane is never empty.

    @classmethod
    def from_points(cls, points: Iterable[Point]) -> CellSet:
        return cls(Blocks.from_points(points))

    @classmethod
    def from_bitmap(cls, bitmap: Bitmap, x: int = 0, y: int = 0) -> CellSet:
        """Build from an array whose top left cell is (x, y). Every value but 0 becomes state 1."""
        return cls(Blocks.from_bitmap(bitmap, x, y))

    @classmethod
    def from_states(cls, states: Bitmap, x: int = 0, y: int = 0) -> CellSet:
        """Build from an array of states whose top left cell is (x, y)."""
        planes = (cls.from_bitmap(bits, x, y) for bits in state_bit_planes(states))
        return cls.from_bitmap(states, x, y).with_planes(planes)

    @classmethod
    def from_coordinates(cls, xs: Coordinates, ys: Coordinates, states: Bitmap) -> CellSet:
        """Build from parallel arrays, in which no cell may come twice."""
        whole, *planes = (
            cls(Blocks.from_coordinates(xs[bits != 0], ys[bits != 0]))
            for bits in (states, *state_bit_planes(states))
        )
        return whole.with_planes(planes)

    @classmethod
    def joined(cls, parts: Sequence[CellSet]) -> CellSet:
        """Return the union of sets that do not overlap."""
        if len(parts) < 2:
            return parts[0] if parts else NO_CELLS
        planes = zip_longest(*(part.planes for part in parts), fillvalue=NO_CELLS)
        return cls(Blocks.joined([part.as_blocks() for part in parts])).with_planes(map(cls.joined, planes))

    def with_planes(self, planes: Iterable[CellSet]) -> CellSet:
        """Return these cells with other bit planes. Each must be a subset, with no planes of its own."""
        kept = list(planes)
        while kept and not kept[-1].population:
            kept.pop()
        return CellSet(self.store, tuple(kept))

    @property
    def population(self) -> int:
        return self.store.population

    @property
    def bounds(self) -> Box | None:
        return self.store.bounds

    @property
    def nbytes(self) -> int:
        """About how much memory it holds."""
        return self.store.nbytes + sum(plane.nbytes for plane in self.planes)

    @property
    def is_tree(self) -> bool:
        return not isinstance(self.store, Blocks)

    @property
    def occupied(self) -> CellSet:
        """The same cells, all in state 1."""
        return CellSet(self.store) if self.planes else self

    @property
    def highest_state(self) -> int:
        rest, highest = self.occupied, 0
        for bit in reversed(range(len(self.planes))):
            if (higher := rest & self.planes[bit]).population:
                rest, highest = higher, highest | 1 << bit
        return highest + bool(self.population)

    def in_state(self, state: int) -> CellSet:
        """Return the same cells, all in that state."""
        bits = range((state - 1).bit_length())
        planes = (self.occupied if state - 1 >> bit & 1 else NO_CELLS for bit in bits)
        return self.with_planes(planes) if state else NO_CELLS

    def by_state(self) -> dict[int, CellSet]:
        """Return the cells of each state that occurs, as sets in state 1."""
        parts = {1: self.occupied} if self.population else {}
        for bit, plane in enumerate(self.planes):
            halves = [
                ((state, part - plane), (state + (1 << bit), part & plane)) for state, part in parts.items()
            ]
            parts = {state: part for pair in halves for state, part in pair if part.population}
        return dict(sorted(parts.items()))

    def recoded(self, new_states: Sequence[int]) -> CellSet:
        """Return the cells with each state s changed to `new_states[s]`."""
        result = NO_CELLS
        for state, part in self.by_state().items():
            result |= part.in_state(new_states[state])
        return result

    def as_blocks(self) -> Blocks:
        """Return the occupied cells as blocks, without their states."""
        return self.store if isinstance(self.store, Blocks) else self.store.as_blocks()

    def as_tree(self) -> Tree:
        """Return the occupied cells as a quadtree, without their states."""
        from .quadtree.tree import Tree

        return self.store if isinstance(self.store, Tree) else Tree.of(self.store)

    def points(self) -> set[Point]:
        return self.as_blocks().points()

    def coordinates(self) -> tuple[Coordinates, Coordinates, Bitmap]:
        """Return the x, y and state of every cell, block by block."""
        blocks = self.as_blocks()
        xs, ys = blocks.coordinates()
        states = np.ones(len(xs), np.uint8)
        for bit, plane in enumerate(self.planes):
            states += blocks.membership_in(plane.as_blocks()) << np.uint8(bit)
        return xs, ys, states

    def read(self, box: Box) -> Bitmap:
        """Return the state of each cell in the box."""
        states = self.store.read(box)
        for bit, plane in enumerate(self.planes):
            states = states + (plane.read(box) << np.uint8(bit))
        return states

    def read_zoomed_out(self, box: Box, level: int) -> Shades:
        """Return the density of each pixel in the box, where a pixel is 2^level cells a side.

        The box is measured in pixels. Only an empty pixel has the value 0.
        """
        return self.store.read_zoomed_out(box, level)

    def moved(self, dx: int, dy: int) -> CellSet:
        is_too_far = isinstance(self.store, Blocks) and not self.store.can_move(dx, dy)
        store = (self.as_tree() if is_too_far else self.store).moved(dx, dy)
        return CellSet(store, tuple(plane.moved(dx, dy) for plane in self.planes))

    def centred_on(self, centre: Point = (0, 0)) -> CellSet:
        if self.bounds is None:
            return self
        return self.moved(centre[0] - self.bounds.centre[0], centre[1] - self.bounds.centre[1])

    def inside(self, box: Box) -> CellSet:
        return self._map_stores(lambda store: store.inside(box))

    def without(self, box: Box) -> CellSet:
        return self._map_stores(lambda store: store.without(box))

    def transposed(self) -> CellSet:
        """Return the cells with (x, y) moved to (y, x)."""
        return self._map_stores(lambda store: store.transposed())

    def mirrored(self) -> CellSet:
        """Return the cells with (x, y) moved to (-1 - x, y)."""
        return self._map_stores(lambda store: store.mirrored())

    def __or__(self, other: CellSet) -> CellSet:
        """Return the union. A cell that is in both takes its state from `other`."""
        return self._merged(other, operator.or_, lambda ours, theirs: (ours - other.occupied) | theirs)

    def __and__(self, other: CellSet) -> CellSet:
        """Return the intersection, with this set's states."""
        return self._merged(other, operator.and_, lambda ours, _: ours & other.occupied)

    def __xor__(self, other: CellSet) -> CellSet:
        """Return the cells that only one of the sets occupies, each with its own state."""
        return self._merged(other, operator.xor, lambda ours, theirs: (ours - other) | (theirs - self))

    def __sub__(self, other: CellSet) -> CellSet:
        places = self._combined(other, lambda ours, theirs: ours & ~theirs)
        return places.with_planes(plane - other for plane in self.planes)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CellSet):
            return NotImplemented
        if self.planes != other.planes:
            return False
        if isinstance(self.store, Blocks) and isinstance(other.store, Blocks):
            return self.store == other.store
        is_alike = self.population == other.population and self.bounds == other.bounds
        return is_alike and not self._combined(other, operator.xor).population

    def __hash__(self) -> int:
        return hash((self.population, self.bounds))

    def _map_stores(self, change: Callable[[Store], Store]) -> CellSet:
        return CellSet(change(self.store)).with_planes(CellSet(change(plane.store)) for plane in self.planes)

    def _merged(
        self, other: CellSet, operation: BitOperation, merge_planes: Callable[[CellSet, CellSet], CellSet]
    ) -> CellSet:
        pairs = zip_longest(self.planes, other.planes, fillvalue=NO_CELLS)
        return self._combined(other, operation).with_planes(merge_planes(*pair) for pair in pairs)

    def _combined(self, other: CellSet, operation: BitOperation) -> CellSet:
        """Apply the operation to the occupied cells, ignoring their states."""
        if not self.population:
            return other.occupied if operation(0, 1) else NO_CELLS
        if not other.population:
            return self.occupied if operation(1, 0) else NO_CELLS
        if isinstance(self.store, Blocks) and isinstance(other.store, Blocks):
            return CellSet(self.store.combined(other.store, operation))
        return CellSet(self.as_tree().combined(other.as_tree(), operation))


NO_CELLS = CellSet(NO_BLOCKS)


def state_bit_planes(states: Bitmap) -> list[Bitmap]:
    """Return an array for each bit of (state - 1), up to the highest bit that is set."""
    if (highest := int(states.max(initial=0))) < 2:
        return []
    less_one = np.maximum(states, 1) - np.uint8(1)
    return [less_one & np.uint8(1 << bit) for bit in range((highest - 1).bit_length())]
