"""How many squares are alive within a range of each square."""

from enum import Enum
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Bitmap

Sums = NDArray[np.unsignedinteger[Any]]


class Outline(Enum):
    SQUARE = "M"
    DIAMOND = "N"
    CIRCLE = "C"

    def half_width(self, reach: int, dy: int) -> int:
        """Of the row that lies `dy` from the middle."""
        if self is Outline.CIRCLE:
            return isqrt(reach * reach + reach - dy * dy)
        return reach - abs(dy) * (self is Outline.DIAMOND)

    def area(self, reach: int) -> int:
        return sum(2 * self.half_width(reach, dy) + 1 for dy in range(-reach, reach + 1))


def sums_within(padded: Bitmap, reach: int, outline: Outline) -> Sums:
    """With the square itself, less a border as deep as the reach."""
    alive: Sums = padded if outline.area(reach) < 256 else padded.astype(np.uint16)
    if outline is Outline.SQUARE:
        return _windows(_windows(alive, 2 * reach + 1).T, 2 * reach + 1).T
    height, width = (side - 2 * reach for side in padded.shape)
    rows, half = alive[:, reach : reach + width].copy(), 0
    total = np.zeros((height, width), alive.dtype)
    for dy in range(reach, -1, -1):  # the rows widen towards the middle
        while half < outline.half_width(reach, dy):
            half += 1
            rows += alive[:, reach - half :][:, :width]
            rows += alive[:, reach + half :][:, :width]
        for y in {reach - dy, reach + dy}:
            total += rows[y : y + height]
    return total


def _windows(values: Sums, length: int) -> Sums:
    """The sum of each `length` rows together, by doubling."""
    total, covered = values, 1
    for digit in f"{length:b}"[1:]:
        total, covered = total[:-covered] + total[covered:], 2 * covered
        if digit == "1":
            total, covered = total[:-1] + values[covered:], covered + 1
    return total
