"""Neighbourhoods: which cells affect a cell's next state."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...base.geometry import ORIENTATIONS, Coordinates, Orientation, Point

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Neighbourhood:
    offsets: Collection[Point]  # These leave out the cell itself.
    is_hexagonal: bool = False  # If so, each row is drawn half a cell to the left of the one above.

    @cached_property
    def reach(self) -> int:
        return max(abs(distance) for offset in self.offsets for distance in offset)

    @cached_property
    def symmetries(self) -> tuple[Orientation, ...]:
        offsets = set(self.offsets)
        return tuple(each for each in ORIENTATIONS if set(each.apply_to_points(offsets)) == offsets)

    @property
    def mask(self) -> Mask | None:
        """Which cells of the square within its reach a wide neighbourhood has, the middle one included."""
        return None

    @cached_property
    def is_row(self) -> bool:
        return not any(dy for _, dy in self.offsets)


def runs_in(mask: Mask) -> Coordinates:
    """Return the x, y and length of each unbroken run of cells along the mask's rows, in reading order."""
    ys, xs = np.nonzero(np.diff(mask, prepend=False, append=False))
    return np.stack([xs[::2], ys[::2], xs[1::2] - xs[::2]], axis=1)


MOORE = Neighbourhood(tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy))
VON_NEUMANN = Neighbourhood(tuple((dx, dy) for dx, dy in MOORE.offsets if not (dx and dy)))
HEXAGONAL = Neighbourhood(tuple((dx, dy) for dx, dy in MOORE.offsets if dx != -dy), is_hexagonal=True)
ROW = Neighbourhood(((-1, 0), (1, 0)))
