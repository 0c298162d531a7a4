"""Running a tree: as many levels as fit in the processor's cache are merged into each lookup."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Bitmap, Point
from .tree import DecisionTree

_MOST_ENTRIES = 1 << 16
_BAND = 1 << 15  # squares at a time


class _Lookup(NamedTuple):
    squares: tuple[Point, ...]
    entries: NDArray[Any]  # by node and then by each square's state


class Lookups:
    def __init__(self, tree: DecisionTree) -> None:
        self.neighbourhood, self.squares, self._levels = tree
        self.state_count = count = tree.state_count
        self._type = np.uint16 if max(level.size for level in tree.levels) <= _MOST_ENTRIES else np.uint32
        self._lookups: list[_Lookup] = []
        for square, level in zip(tree.squares, tree.levels, strict=True):
            if self._lookups and self._lookups[-1].entries.size * count <= _MOST_ENTRIES:
                squares, entries = self._lookups.pop()
                self._lookups.append(_Lookup((*squares, square), level[entries].ravel().astype(self._type)))
            else:
                self._lookups.append(_Lookup((square,), level.ravel().astype(self._type)))

    def next(self, padded: Bitmap) -> Bitmap:
        """Rows are laid end to end, so that each neighbour is a plain slice."""
        height, width = padded.shape
        flat, count = padded.ravel(), self._type(self.state_count)
        after = np.empty((height - 2) * width, np.uint8)
        for start in range(0, after.size - 2, _BAND):
            size = min(_BAND, after.size - 2 - start)
            band = flat[start : start + size + 2 * width + 2].astype(self._type)
            found: NDArray[Any] = np.zeros(size, self._type)
            for squares, entries in self._lookups:
                for dx, dy in squares:
                    found *= count
                    found += band[(dy + 1) * width + dx + 1 :][:size]
                found = entries.take(found, mode="clip")
            after[start : start + size] = found
        return after.reshape(height - 2, width)[:, :-2]

    def is_fated(self, own: int) -> bool:
        """Whether a square in that state has one future, whatever its neighbours are."""
        fates = np.zeros(1, np.int32)
        for square, level in zip(self.squares, self._levels, strict=True):
            fates = np.unique(level[fates, own] if square == (0, 0) else level[fates])
        return len(fates) == 1
