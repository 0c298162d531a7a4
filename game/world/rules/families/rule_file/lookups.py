"""Running a tree: as many levels as fit in the processor's cache are merged into each lookup."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .....base.geometry import Bitmap, Point
from .tree import DecisionTree

_MOST_ENTRIES = 1 << 16
_BAND = 1 << 16  # squares at a time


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
        last = self._lookups.pop()
        self._lookups.append(last._replace(entries=last.entries.astype(np.uint8)))
        self._in_a_byte = max(n for n in range(1, 9) if count**n <= 256)

    def next(self, padded: Bitmap) -> Bitmap:
        """Rows are laid end to end, so that each neighbour is a plain slice."""
        height, width = padded.shape
        flat, after = padded.ravel(), np.empty((height - 2) * width, np.uint8)
        for start in range(0, after.size - 2, _BAND):
            size = min(_BAND, after.size - 2 - start)
            found: NDArray[Any] | None = None
            for squares, entries in self._lookups:
                near = [flat[start + (dy + 1) * width + dx + 1 :][:size] for dx, dy in squares]
                found = entries.take(self._index(found, near), mode="clip")
            after[start : start + size] = found
        return after.reshape(height - 2, width)[:, :-2]

    def _index(self, nodes: NDArray[Any] | None, near: list[Bitmap]) -> NDArray[Any]:
        """The squares as digits after the node's number. Bytes add fastest, so digits gather in those."""
        for first in range(0, len(near), self._in_a_byte):
            digits, *others = near[first : first + self._in_a_byte]
            for other in others:
                digits = digits * np.uint8(self.state_count)
                digits += other
            if nodes is None:
                nodes = digits.astype(self._type)
            else:
                nodes *= self.state_count ** (1 + len(others))
                nodes += digits
        assert nodes is not None
        return nodes

    def is_fated(self, own: int) -> bool:
        """Whether a square in that state has one future, whatever its neighbours are."""
        fates = np.zeros(1, np.int32)
        for square, level in zip(self.squares, self._levels, strict=True):
            fates = np.unique(level[fates, own] if square == (0, 0) else level[fates])
        return len(fates) == 1
