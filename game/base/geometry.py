"""Rectangles of cells, in Golly's coordinates: x to the right, y down."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from itertools import product
from typing import NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

Point = tuple[int, int]
Bitmap = NDArray[np.uint8]  # indexed [y, x]; 1 is alive
Words = NDArray[np.uint64]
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
        """The smallest box that holds both cells."""
        return cls(min(a[0], b[0]), min(a[1], b[1]), abs(a[0] - b[0]) + 1, abs(a[1] - b[1]) + 1)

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
        """Where this box lies in an array that shows `outer`."""
        return slice(self.y - outer.y, self.bottom - outer.y), slice(self.x - outer.x, self.right - outer.x)


def cells_on_line(start: Point, end: Point) -> list[Point]:
    """The cells from start to end, each touching the one before."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    points = (
        (start[0] + (2 * dx * i + steps) // (2 * steps), start[1] + (2 * dy * i + steps) // (2 * steps))
        for i in range(steps + 1)
    )
    return list(dict.fromkeys(points))


_Element = TypeVar("_Element", bound=np.generic)


class Transform(Hashable, Protocol):
    """Any rotation or reflection, on squares or on hexagons."""

    def apply_to_points(self, points: Iterable[Point]) -> list[Point]: ...


class Orientation(NamedTuple):
    """Swap x and y if `transposed`, and then multiply them by `across` and `down`, each 1 or -1."""

    transposed: bool
    across: int
    down: int

    def apply_to_bitmap(self, bitmap: NDArray[_Element]) -> NDArray[_Element]:
        return (bitmap.T if self.transposed else bitmap)[:: self.down, :: self.across]

    def apply_to_points(self, points: Iterable[Point]) -> list[Point]:
        swapped, across, down = self
        return [(across * y, down * x) if swapped else (across * x, down * y) for x, y in points]


ORIENTATIONS = tuple(Orientation(*each) for each in product((False, True), (1, -1), (1, -1)))
UPRIGHT, MIRRORED, TRANSPOSED = Orientation(False, 1, 1), Orientation(False, -1, 1), Orientation(True, 1, 1)
