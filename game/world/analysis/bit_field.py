"""A small board held as one Python integer, which steps in microseconds and costs nothing to copy.

The collision forecast and most of the arcade run on it.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...base.geometry import Bitmap, Box, Point
from ..engines.integer import integer_stepper
from ..rules.rule import Rule
from .walls import NO_WALLS, Walls


class BitField:
    """A walled board's box and rule. Its cells are plain integers, so `|`, `&` and `==` work on them."""

    def __init__(self, box: Box, rule: Rule, walls: Walls = NO_WALLS) -> None:
        self.box, self.rule = box, rule
        self._stride = box.width + 1  # An empty column keeps the rows apart.
        self.all_cells = self.mask_of(box)
        ones = (1 << self._stride * (box.height + 2)) - 1
        self._step = integer_stepper(rule, self._stride, ones, self.all_cells ^ self.pack_many(walls.cells))
        self._beside_walls = self.pack_many(walls.beside)

    def step(self, cells: int) -> int:
        after = self._step(cells)
        return after ^ (after & cells & self._beside_walls) if self._beside_walls else after

    def after(self, cells: int, generations: int) -> int:
        """Return the cells so many generations later."""
        for _ in range(generations):
            cells = cells and self.step(cells)
        return cells

    def frames(self, cells: int) -> Iterator[int]:
        """Yield this generation and every later one."""
        while True:
            yield cells
            cells = self.step(cells)

    def pack_bitmap(self, bitmap: Bitmap, box: Box) -> int:
        """Return the cells of a bitmap that shows `box`. Those off the board are left out."""
        rows = np.zeros((self.box.height, self._stride), np.uint8)
        if part := box.overlap(self.box):
            rows[part.slices_in(self.box)] = bitmap[part.slices_in(box)]
        return int.from_bytes(np.packbits(rows, bitorder="little").tobytes(), "little")

    def pack(self, points: Iterable[Point]) -> int:
        """Return the points as cells. Those off the board are left out."""
        return sum({1 << self._bit_index(x, y) for x, y in points if self.box.contains(x, y)})

    def pack_many(self, points: Iterable[Point]) -> int:
        """Like `pack`, but quicker for many points on a large board."""
        indices = [self._bit_index(x, y) for x, y in points if self.box.contains(x, y)]
        bits = np.zeros(max(indices, default=0) + 1, np.uint8)
        bits[indices] = 1
        return int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little")

    def mask_of(self, box: Box) -> int:
        """Return every cell of the board that lies in the box."""
        if (part := box.overlap(self.box)) is None:
            return 0
        rows, count = (1 << part.width) - 1, 1
        while count < part.height:
            more = min(count, part.height - count)
            rows, count = rows | rows << more * self._stride, count + more
        return rows << self._bit_index(part.x, part.y)

    def moved(self, cells: int, dx: int, dy: int) -> int:
        """Move the cells, which must stay between the side walls."""
        distance = dy * self._stride + dx
        return cells << distance if distance >= 0 else cells >> -distance

    def grown(self, cells: int, reach: int = 1) -> int:
        """Return the cells and all within `reach` of them."""
        for _ in range(reach):
            cells |= cells << 1 | cells >> 1
            cells = (cells | cells << self._stride | cells >> self._stride) & self.all_cells
        return cells

    def connected_to(self, seeds: int, cells: int, reach: int = 2) -> int:
        """Return those of the cells that a chain of steps of at most `reach` joins to the seeds."""
        found = self.grown(seeds, reach) & cells
        while (more := self.grown(found, reach) & cells) != found:
            found = more
        return found

    def groups(self, cells: int, reach: int = 2) -> Iterator[int]:
        """Yield the clusters of cells that are at most `reach` apart."""
        while cells:
            yield (group := self.connected_to(cells & -cells, cells, reach))
            cells ^= group

    def points(self, cells: int) -> list[Point]:
        found = []
        while cells:
            y, x = divmod((lowest := cells & -cells).bit_length() - 1, self._stride)
            found.append((x + self.box.x, y + self.box.y))
            cells ^= lowest
        return found

    def middle(self, cells: int) -> tuple[float, float]:
        """Return the centre of the cells' box, where cell (x, y) covers x to x + 1."""
        xs, ys = zip(*self.points(cells), strict=True)
        return (min(xs) + max(xs) + 1) / 2, (min(ys) + max(ys) + 1) / 2

    def bitmap(self, cells: int, view: Box) -> Bitmap:
        count = self._stride * self.box.height
        packed = np.frombuffer(cells.to_bytes(-(-count // 8), "little"), np.uint8)
        rows = np.unpackbits(packed, count=count, bitorder="little").reshape(-1, self._stride)
        return rows[view.slices_in(self.box)]

    def _bit_index(self, x: int, y: int) -> int:
        return (y - self.box.y) * self._stride + x - self.box.x


class WrappedField(BitField):
    """A torus. Only stepping takes account of the wrap."""

    def __init__(self, torus: Box, rule: Rule, walls: Walls = NO_WALLS) -> None:
        super().__init__(torus.grown(1), rule, walls)
        self._torus_cells = self.mask_of(torus)
        x, y, width, height = self.box
        columns = [self.mask_of(Box(edge, y, 1, height)) for edge in (torus.x, torus.right - 1)]
        rows = [self.mask_of(Box(x, edge, width, 1)) for edge in (torus.y, torus.bottom - 1)]
        self._seams = (columns, torus.width), (rows, torus.height * self._stride)

    def step(self, cells: int) -> int:
        for (first, last), distance in self._seams:
            cells |= (cells & first) << distance | (cells & last) >> distance
        return super().step(cells) & self._torus_cells


class Contact(NamedTuple):
    """The last generation at which a ship and the board have not yet changed each other."""

    generation: int
    ship: int
    board: int


def first_touch(field: BitField, ship: Iterable[int], board: Iterable[int], since: int = 0) -> Contact | None:
    """Find when a ship and the board first change each other. Return None if their frames run out first.

    `ship` and `board` give the generations of each when it runs alone, from generation `since`.
    """
    for generation, (now, following) in enumerate(pairwise(zip(ship, board, strict=False)), since):
        if field.step(now[0] | now[1]) != following[0] | following[1]:
            return Contact(generation, *now)
    return None
