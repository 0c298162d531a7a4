"""Points, rectangles, rotations and reflections, in Golly's coordinates: x runs right and y runs down."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from itertools import product
from typing import NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

Position = tuple[float, float]  # It is in cells. Cell (x, y) covers x to x + 1 and y to y + 1.
Point = tuple[int, int]
Bitmap = NDArray[np.uint8]  # It is indexed [y, x] and holds each cell's state.
Words = NDArray[np.uint64]  # Each 64-bit word holds 64 cells.
Coordinates = NDArray[np.int64]


class Box(NamedTuple):
    """A rectangle of cells. Its numbers are Python integers, so it is exact however far out it lies."""

    x: int
    y: int
    width: int
    height: int

    @classmethod
    def centred(cls, width: int, height: int) -> Box:
        return cls(-(width // 2), -(height // 2), width, height)

    @classmethod
    def spanning(cls, a: Point, b: Point) -> Box:
        """Return the smallest box that contains both cells."""
        return cls(min(a[0], b[0]), min(a[1], b[1]), abs(a[0] - b[0]) + 1, abs(a[1] - b[1]) + 1)

    @property
    def top_left(self) -> Point:
        return self.x, self.y

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def right(self) -> int:
        """The first column past the box."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """The first row past the box."""
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width // 2, self.y + self.height // 2

    @property
    def area(self) -> int:
        return self.width * self.height

    def contains(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def covers(self, other: Box) -> bool:
        return self.overlap(other) == other

    def moved(self, dx: int, dy: int) -> Box:
        return Box(self.x + dx, self.y + dy, self.width, self.height)

    def grown(self, margin: int) -> Box:
        return Box(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def overlap(self, other: Box) -> Box | None:
        x, y = max(self.x, other.x), max(self.y, other.y)
        width, height = min(self.right, other.right) - x, min(self.bottom, other.bottom) - y
        return Box(x, y, width, height) if width > 0 and height > 0 else None

    def union(self, other: Box) -> Box:
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Box(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def slices_in(self, outer: Box) -> tuple[slice, slice]:
        """Return the rows and columns that this box occupies in an array that shows `outer`."""
        return slice(self.y - outer.y, self.bottom - outer.y), slice(self.x - outer.x, self.right - outer.x)


def reframed(bitmap: Bitmap, old: Box, new: Box) -> Bitmap:
    """Return a new bitmap of the `new` box, with what it shares with a bitmap of the `old` one."""
    result = np.zeros((new.height, new.width), np.uint8)
    if shared := new.overlap(old):
        result[shared.slices_in(new)] = bitmap[shared.slices_in(old)]
    return result


def cells_on_line(start: Point, end: Point) -> list[Point]:
    """Return the cells from start to end, each touching the one before."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    points = (
        (start[0] + (2 * dx * i + steps) // (2 * steps), start[1] + (2 * dy * i + steps) // (2 * steps))
        for i in range(steps + 1)
    )
    return list(dict.fromkeys(points))


_Element = TypeVar("_Element", bound=np.generic)


class Transform(Hashable, Protocol):
    """Any rotation or reflection, of a square or a hexagonal grid."""

    def apply_to_points(self, points: Iterable[Point]) -> list[Point]: ...


class Orientation(NamedTuple):
    """One of the eight rotations and reflections of a square grid.

    It swaps x and y if `transposed`, and then multiplies them by `x_sign` and `y_sign`, each 1 or -1.
    """

    transposed: bool
    x_sign: int
    y_sign: int

    def apply_to_bitmap(self, bitmap: NDArray[_Element]) -> NDArray[_Element]:
        return (bitmap.T if self.transposed else bitmap)[:: self.y_sign, :: self.x_sign]

    def apply_to_points(self, points: Iterable[Point]) -> list[Point]:
        swapped, x_sign, y_sign = self
        return [(x_sign * y, y_sign * x) if swapped else (x_sign * x, y_sign * y) for x, y in points]


ORIENTATIONS = tuple(Orientation(*each) for each in product((False, True), (1, -1), (1, -1)))
UPRIGHT, MIRRORED, TRANSPOSED = Orientation(False, 1, 1), Orientation(False, -1, 1), Orientation(True, 1, 1)
