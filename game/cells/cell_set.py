"""A set of live cells as a value."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from dataclasses import dataclass

from ..base.geometry import Bitmap, Box, Point
from .blocks import NO_BLOCKS, BitOperation, Blocks
from .density import Shades
from .quadtree.tree import Tree


@dataclass(frozen=True, eq=False)
class CellSet:
    """Live cells anywhere on the plane. It never changes, and equals any other with the same cells.

    They are held as blocks, or as a tree if there are too many to write out or they lie too far off.
    """

    store: Blocks | Tree

    @classmethod
    def from_points(cls, points: Iterable[Point]) -> CellSet:
        return cls(Blocks.from_points(points))

    @classmethod
    def from_bitmap(cls, bitmap: Bitmap, x: int = 0, y: int = 0) -> CellSet:
        """From an array whose top left cell is (x, y)."""
        return cls(Blocks.from_bitmap(bitmap, x, y))

    @property
    def population(self) -> int:
        return self.store.population

    @property
    def bounds(self) -> Box | None:
        """The smallest box round the live cells; None when there are none."""
        return self.store.bounds

    @property
    def nbytes(self) -> int:
        """About how much memory it holds."""
        return self.store.nbytes

    @property
    def is_tree(self) -> bool:
        return isinstance(self.store, Tree)

    def as_blocks(self) -> Blocks:
        """The same cells, every one written out."""
        return self.store.as_blocks() if isinstance(self.store, Tree) else self.store

    def as_tree(self) -> Tree:
        return self.store if isinstance(self.store, Tree) else Tree.of(self.store)

    def points(self) -> set[Point]:
        return self.as_blocks().points()

    def read(self, box: Box) -> Bitmap:
        return self.store.read(box)

    def coarse(self, box: Box, level: int) -> Shades:
        """A value for each square of 2^level cells, the unit of the box: 0 just where it is empty."""
        return self.store.coarse(box, level)

    def moved(self, dx: int, dy: int) -> CellSet:
        is_too_far = isinstance(self.store, Blocks) and not self.store.can_move(dx, dy)
        return CellSet((self.as_tree() if is_too_far else self.store).moved(dx, dy))

    def centred_on(self, centre: Point = (0, 0)) -> CellSet:
        if self.bounds is None:
            return self
        return self.moved(centre[0] - self.bounds.centre[0], centre[1] - self.bounds.centre[1])

    def inside(self, box: Box) -> CellSet:
        return CellSet(self.store.inside(box))

    def without(self, box: Box) -> CellSet:
        return CellSet(self.store.without(box))

    def transposed(self) -> CellSet:
        """(x, y) becomes (y, x)."""
        return CellSet(self.store.transposed())

    def mirrored(self) -> CellSet:
        """(x, y) becomes (-1 - x, y)."""
        return CellSet(self.store.mirrored())

    def __or__(self, other: CellSet) -> CellSet:
        return self._combined(other, operator.or_)

    def __and__(self, other: CellSet) -> CellSet:
        return self._combined(other, operator.and_)

    def __xor__(self, other: CellSet) -> CellSet:
        return self._combined(other, operator.xor)

    def __sub__(self, other: CellSet) -> CellSet:
        return self._combined(other, lambda ours, theirs: ours & ~theirs)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CellSet):
            return NotImplemented
        if isinstance(self.store, Blocks) and isinstance(other.store, Blocks):
            return self.store == other.store
        is_alike = self.population == other.population and self.bounds == other.bounds
        return is_alike and not (self ^ other).population

    def __hash__(self) -> int:
        return hash((self.population, self.bounds))

    def _combined(self, other: CellSet, operation: BitOperation) -> CellSet:
        if not self.population:
            return other if operation(0, 1) else NO_CELLS
        if not other.population:
            return self if operation(1, 0) else NO_CELLS
        if isinstance(self.store, Blocks) and isinstance(other.store, Blocks):
            return CellSet(self.store.combined(other.store, operation))
        return CellSet(self.as_tree().combined(other.as_tree(), operation))


NO_CELLS = CellSet(NO_BLOCKS)
