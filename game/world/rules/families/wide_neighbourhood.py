"""Neighbourhoods of any range, which are held as masks."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import isqrt

import numpy as np

from ....base.geometry import ORIENTATIONS, Orientation, Point
from ..neighbourhood import Mask, Neighbourhood


@dataclass(frozen=True)
class MaskedOffsets(Collection[Point]):
    """The offsets that a square mask picks. There can be a million, so each is only a byte of `cells`."""

    cells: bytes

    @cached_property
    def mask(self) -> Mask:
        return np.frombuffer(self.cells, bool).reshape(isqrt(len(self.cells)), -1)

    def __len__(self) -> int:
        return int(np.count_nonzero(self.mask)) - 1

    def __iter__(self) -> Iterator[Point]:
        reach = len(self.mask) // 2
        rows = enumerate(self.mask, -reach)
        return ((dx, dy) for dy, row in rows for dx in (np.flatnonzero(row) - reach).tolist() if dx or dy)

    def __contains__(self, offset: object) -> bool:
        reach = len(self.mask) // 2
        match offset:
            case (int(dx), int(dy)) if 0 < max(abs(dx), abs(dy)) <= reach:
                return bool(self.mask[reach + dy, reach + dx])
        return False


@dataclass(frozen=True)
class WideNeighbourhood(Neighbourhood):
    """A neighbourhood of any range, which answers questions without going through its offsets."""

    offsets: MaskedOffsets
    is_row = False

    @cached_property
    def reach(self) -> int:
        return len(self.mask) // 2

    @cached_property
    def symmetries(self) -> tuple[Orientation, ...]:
        bitmap = self.mask.view(np.uint8)
        return tuple(each for each in ORIENTATIONS if np.array_equal(each.apply_to_bitmap(bitmap), bitmap))

    @property
    def mask(self) -> Mask:
        return self.offsets.mask
