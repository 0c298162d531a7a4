"""Steps many copies of one box of cells as one array. Each bit of a word belongs to a different placing."""

from collections.abc import Iterable, Set

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Box, Coordinates, Point, Words
from ...engines.kernel import Call, Kernel, aligned_zeros, run_calls
from ...rules.abilities import plane_circuit
from ...rules.rule import Rule

Flags = NDArray[np.bool_]
ALL_PLACINGS = ~np.uint64(0)


class PlacingBatch:
    """Nothing lives outside the box, so on the plane a placing is right only until it reaches the rim.

    The rule has two states. `walls` are a History rule's: they never live, and kill their live neighbours.
    """

    def __init__(
        self, box: Box, rule: Rule, count: int, walls: Set[Point] = frozenset(), wraps: bool = False
    ) -> None:
        self.box, self.count, self._wraps = box, count, wraps
        words = -(-count // 64)
        shape, row = (box.height + 2, box.width + 2, words), (box.width + 2) * words
        size = box.height * row
        flat = [aligned_zeros(size + 2 * row + 2 * words) for _ in range(2)]
        self._pages = [each[words:-words].reshape(shape) for each in flat]
        kernel = Kernel(plane_circuit(rule), size, words)
        self._plans: list[list[Call]] = []
        for old, new in flat, flat[::-1]:
            above, here, below = (old[n * row :][: size + 2 * words] for n in range(3))
            self._plans.append(kernel.plan(above, here, below, new[row + words :][:size], words))
        beside = {(x - dx, y - dy) for x, y in walls for dx, dy in rule.neighbourhood.offsets}
        if wraps:
            beside = {(box.x + (x - box.x) % box.width, box.y + (y - box.y) % box.height) for x, y in beside}
        self._walls, self._beside_walls = self.index_of(walls), self.index_of(beside)

    @property
    def cells(self) -> Words:
        """A view of this generation as [y, x, word]. Placing n is bit n % 64 of word n // 64."""
        return self._pages[0][1:-1, 1:-1]

    def index_of(self, points: Iterable[Point]) -> tuple[Coordinates, Coordinates]:
        """Return an index into `cells` for those of the points that lie in the box."""
        inside = [point for point in points if self.box.contains(*point)]
        xs, ys = np.array(inside, np.int64).reshape(-1, 2).T
        return ys - self.box.y, xs - self.box.x

    def add_to_all(self, points: Iterable[Point]) -> None:
        self.cells[self.index_of(points)] = ALL_PLACINGS

    def add(self, placings: Coordinates, xs: Coordinates, ys: Coordinates) -> None:
        """Bring cell (xs[i], ys[i]) to life in placing placings[i]. The cells must lie in the box."""
        bits = np.uint64(1) << (placings & 63).astype(np.uint64)
        np.bitwise_or.at(self.cells, (ys - self.box.y, xs - self.box.x, placings >> 6), bits)

    def step(self, generations: int = 1) -> None:
        for _ in range(generations):
            old, new = self._pages
            if self._wraps:
                old[0], old[-1] = old[-2], old[1]
                old[:, 0], old[:, -1] = old[:, -2], old[:, 1]
            else:
                old[:, 0] = old[:, -1] = 0
            run_calls(self._plans[0])
            if len(self._beside_walls[0]) or len(self._walls[0]):
                new[1:-1, 1:-1][self._beside_walls] &= ~self.cells[self._beside_walls]
                new[1:-1, 1:-1][self._walls] = 0
            self._pages.reverse()
            self._plans.reverse()

    def any_of(self, words: Words) -> Flags:
        """Given any part of `cells`, or an array like it, flag each placing that has a bit set there."""
        merged = np.bitwise_or.reduce(words, axis=tuple(range(words.ndim - 1)))
        return np.unpackbits(merged.view(np.uint8), count=self.count, bitorder="little").view(np.bool_)

    def at_rim(self) -> Flags:
        """Flag each placing that has a live cell on the box's outermost ring."""
        cells = self.cells
        return self.any_of(np.concatenate([cells[0], cells[-1], cells[:, 0], cells[:, -1]]))

    def coordinates(self, chosen: Flags) -> tuple[Coordinates, Coordinates, Coordinates]:
        """Return the placing, the x and the y of every live cell of the chosen placings, as `add` takes."""
        mask = np.zeros(self.cells.shape[2] * 64, np.bool_)
        mask[: self.count] = chosen
        kept = self.cells & np.packbits(mask, bitorder="little").view(np.uint64)
        ys, xs, words = kept.nonzero()
        found = (
            np.unpackbits(kept[ys, xs, words].view(np.uint8), bitorder="little").view(np.bool_).nonzero()[0]
        )
        at = found >> 6
        return words[at] * 64 + (found & 63), xs[at] + self.box.x, ys[at] + self.box.y

    def points(self, placing: int) -> set[Point]:
        ys, xs = (self.cells[:, :, placing >> 6] & np.uint64(1 << (placing & 63))).nonzero()
        return set(zip((xs + self.box.x).tolist(), (ys + self.box.y).tolist(), strict=True))
