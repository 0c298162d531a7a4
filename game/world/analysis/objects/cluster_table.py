"""Cuts many cells into clusters at once, and spells each so that a shape need be studied only once."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Box, Coordinates, Point
from ....base.grid import Edge, Grid
from ....base.work import Heartbeat
from ..clusters import clusters

INTERACTION_RANGE = 2  # cells further apart than this share no neighbour
CELL_BYTES = 12  # in a spelling: x and y from the part's first cell, and the cell's mark

_WIDEST_UNSQUEEZED = 1 << 30


class ClusterTable:
    """The clusters of cells at most INFLUENCE apart, in the order of their first cells by x and then y.

    The cells must lie on the grid, and may repeat. A part that crosses the wrap runs on past the edge.
    """

    def __init__(
        self, xs: Coordinates, ys: Coordinates, grid: Grid, pulse: Heartbeat, marks: Coordinates | None = None
    ) -> None:
        self._grid = grid
        order, firsts = labelled(xs, ys)
        self._xs, self._ys = xs, ys = xs[order], ys[order]
        if grid.edge is Edge.WRAPS:
            xs, ys = _joined_round_wrap(xs, ys, firsts, grid, pulse)
        self._firsts, self._unwrapped = firsts, (xs, ys)
        self._starts = (firsts == np.arange(len(xs))).nonzero()[0]
        self.spellings, self.places = spell(xs, ys, firsts, 1 if marks is None else marks[order])

    def size(self, index: int) -> int:
        return len(self.spellings[index]) // CELL_BYTES

    def points(self, index: int, dx: int = 0, dy: int = 0) -> set[Point]:
        left, top = self.places[index]
        return {(left + dx + x, top + dy + y) for x, y, _ in spelt(self.spellings[index])}

    def touching(self, box: Box) -> Iterator[tuple[int, int, int]]:
        """For each cell in the box, by x and then y: its part, and the move round the wrap that is needed."""
        grid, count = self._grid, len(self._xs)
        wraps = grid.edge is Edge.WRAPS
        left = grid.wrapped((box.x, box.y))[0] if wraps else box.x
        ends = [left, left + box.width, left + min(box.width, grid.width) - grid.width]
        start, end, again = self._xs.searchsorted(ends).tolist()
        near = np.arange(start, end + again if wraps else end) % count
        across, down = self._xs[near] - box.x, self._ys[near] - box.y
        if wraps:
            across, down = across % grid.width, down % grid.height
        inside = ((down >= 0) & (down < box.height)).nonzero()[0]
        inside = inside[np.lexsort((down[inside], across[inside]))]
        near, (xs, ys) = near[inside], self._unwrapped
        return zip(
            self._starts.searchsorted(self._firsts[near]).tolist(),
            (across[inside] + box.x - xs[near]).tolist(),
            (down[inside] + box.y - ys[near]).tolist(),
            strict=True,
        )


def spell(
    xs: Coordinates, ys: Coordinates, firsts: NDArray[np.intp], marks: Coordinates | int = 1
) -> tuple[list[bytes], list[Point]]:
    """Each group's spelling and the place of its first cell, given that cell's index for every cell."""
    cells = np.empty((len(xs), 3), np.int32)
    cells[:, 0], cells[:, 1], cells[:, 2] = xs - xs[firsts], ys - ys[firsts], marks
    text, sizes = cells.take(firsts.argsort(kind="stable"), axis=0).tobytes(), np.bincount(firsts)
    starts = sizes.nonzero()[0]
    ends = (sizes[starts].cumsum() * CELL_BYTES).tolist()
    places = list(zip(xs[starts].tolist(), ys[starts].tolist(), strict=True))
    return [text[start:end] for start, end in pairwise([0, *ends])], places


def spelt(spelling: bytes) -> list[list[int]]:
    """The x, y and mark of each cell."""
    cells: list[list[int]] = np.frombuffer(spelling, np.int32).reshape(-1, 3).tolist()
    return cells


def labelled(xs: Coordinates, ys: Coordinates) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The order by x and then y, and in that order the first cell of each cell's cluster on the plane."""
    if not len(xs):
        return np.zeros(0, np.intp), np.zeros(0, np.intp)
    keys = (_squeezed(xs) << 32) + _squeezed(ys)
    order = keys.argsort()
    keys = keys[order]
    # Near cells in one column form a run. In another column, a cell is near two runs at most.
    is_start = np.ones(len(keys), bool)
    np.greater(keys[1:] - keys[:-1], INTERACTION_RANGE, out=is_start[1:])
    starts, runs = is_start.nonzero()[0], is_start.cumsum() - 1
    beside = (keys + (np.arange(1, INTERACTION_RANGE + 1) << 32)[:, None]).ravel()
    low, high = (
        keys.searchsorted(beside - INTERACTION_RANGE),
        keys.searchsorted(beside + (INTERACTION_RANGE + 1)),
    )
    linked = (low < high).nonzero()[0]
    ours = runs.take(linked, mode="wrap")
    ours, theirs = np.concatenate([ours, ours]), runs[np.concatenate([low[linked], high[linked] - 1])]
    roots = np.arange(len(starts))
    while len(ours):
        np.minimum.at(roots, np.maximum(ours, theirs), np.minimum(ours, theirs))
        while (roots != (above := roots[roots])).any():
            roots = above[above]
        ours, theirs = roots[ours], roots[theirs]
        apart = ours != theirs
        ours, theirs = ours[apart], theirs[apart]
    return order, starts[roots[runs]]


def _squeezed(places: Coordinates) -> Coordinates:
    """Small numbers in the same order, which are near each other just where these are."""
    near: Coordinates = places - places.min()
    if near.max() < _WIDEST_UNSQUEEZED:
        return near
    lines, line_of = np.unique(near, return_inverse=True)
    squeezed: Coordinates = np.minimum(np.diff(lines, prepend=0), INTERACTION_RANGE + 1).cumsum()[line_of]
    return squeezed


def _joined_round_wrap(
    xs: Coordinates, ys: Coordinates, firsts: NDArray[np.intp], grid: Grid, pulse: Heartbeat
) -> tuple[Coordinates, Coordinates]:
    """Corrects `firsts` for the clusters at a torus's edge. Gives where each cell lies in its cluster."""
    assert grid.box
    left, top, width, height = grid.box.grown(-INTERACTION_RANGE)
    at_edge = (xs < left) | (xs >= left + width) | (ys < top) | (ys >= top + height)
    chosen = np.isin(firsts, firsts[at_edge]).nonzero()[0]
    points = list(zip(xs[chosen].tolist(), ys[chosen].tolist(), strict=True))
    index_of = dict(zip(reversed(points), chosen[::-1].tolist(), strict=True))
    found: dict[Point, tuple[int, int, int]] = {}
    for cluster in clusters(index_of.keys(), INTERACTION_RANGE, grid, pulse):
        homes = {grid.wrapped(point): point for point in cluster}
        first = index_of[min(homes)]
        found.update((home, (*point, first)) for home, point in homes.items())
    xs, ys = xs.copy(), ys.copy()
    xs[chosen], ys[chosen], firsts[chosen] = np.array([found[p] for p in points], np.int64).reshape(-1, 3).T
    return xs, ys
