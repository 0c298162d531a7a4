"""Cuts many cells into clusters at once in numpy.

Each cluster's shape is serialised as bytes, called its key, so that a shape is run only when it is new.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Box, Coordinates, Point
from ....base.grid import Edge, Grid
from ....base.work import Heartbeat
from ..clusters import clusters

INTERACTION_RANGE = 2  # Cells further apart than this share no neighbour.
CELL_BYTES = 12  # In a key, a cell has its x and y from the cluster's first cell, and its mark.

_MAX_UNCOMPRESSED_SPAN = 1 << 30


class ClusterTable:
    """The clusters of cells at most INTERACTION_RANGE apart, in the order of their first cells by x, then y.

    The cells must lie on the grid, and may repeat. A cluster that crosses the wrap runs on past the edge.
    """

    def __init__(
        self,
        xs: Coordinates,
        ys: Coordinates,
        grid: Grid,
        heartbeat: Heartbeat,
        marks: Coordinates | None = None,
    ) -> None:
        self._grid = grid
        order, firsts = label_clusters(xs, ys)
        self._xs, self._ys = xs, ys = xs[order], ys[order]
        if grid.edge is Edge.WRAPS:
            xs, ys = _join_across_wrap(xs, ys, firsts, grid, heartbeat)
        self._firsts, self._unwrapped = firsts, (xs, ys)
        self._starts = (firsts == np.arange(len(xs))).nonzero()[0]
        sorted_marks = 1 if marks is None else marks[order]
        self.shape_keys, starts = _serialise(xs, ys, firsts, sorted_marks)
        self.positions = list(zip(xs[starts].tolist(), ys[starts].tolist(), strict=True))

    def size(self, index: int) -> int:
        return len(self.shape_keys[index]) // CELL_BYTES

    def points(self, index: int, dx: int = 0, dy: int = 0) -> set[Point]:
        left, top = self.positions[index]
        return {(left + dx + x, top + dy + y) for x, y, _ in parse_key(self.shape_keys[index])}

    def touching(self, box: Box) -> Iterator[tuple[int, int, int]]:
        """For each cell in the box, by x and then y, yield its cluster and the (dx, dy) round the wrap."""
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
        indices = self._starts.searchsorted(self._firsts[near])
        dxs, dys = across[inside] + box.x - xs[near], down[inside] + box.y - ys[near]
        return zip(indices.tolist(), dxs.tolist(), dys.tolist(), strict=True)


class Shapes(NamedTuple):
    """Many clusters that have few shapes between them. The arrays have an item for each cluster."""

    keys: list[bytes]  # Each comes once.
    kinds: NDArray[np.intp]  # This is an index into `keys`.
    xs: Coordinates  # This is the position of the cluster's first cell.
    ys: Coordinates


def shapes_of(
    xs: Coordinates, ys: Coordinates, firsts: NDArray[np.intp], marks: Coordinates | int = 1
) -> Shapes:
    """Sort clusters by their shape. `firsts` gives the first cell of each cell's cluster."""
    keys, starts = _serialise(xs, ys, firsts, marks)
    kind_of = {key: kind for kind, key in enumerate(dict.fromkeys(keys))}
    return Shapes(list(kind_of), np.fromiter(map(kind_of.__getitem__, keys), np.intp), xs[starts], ys[starts])


def _serialise(
    xs: Coordinates, ys: Coordinates, firsts: NDArray[np.intp], marks: Coordinates | int
) -> tuple[list[bytes], NDArray[np.intp]]:
    """Return each cluster's key and the index of its first cell."""
    cells = np.empty((len(xs), 3), np.int32)
    cells[:, 0], cells[:, 1], cells[:, 2] = xs - xs[firsts], ys - ys[firsts], marks
    data, sizes = cells.take(firsts.argsort(kind="stable"), axis=0).tobytes(), np.bincount(firsts)
    starts = sizes.nonzero()[0]
    ends = (sizes[starts].cumsum() * CELL_BYTES).tolist()
    return [data[start:end] for start, end in pairwise([0, *ends])], starts


def parse_key(shape_key: bytes) -> list[list[int]]:
    """Return the x, y and mark of each cell in a key."""
    cells: list[list[int]] = np.frombuffer(shape_key, np.int32).reshape(-1, 3).tolist()
    return cells


def label_clusters(xs: Coordinates, ys: Coordinates) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the order that sorts the cells by x and y, and for each sorted cell its cluster's first cell."""
    if not len(xs):
        return np.zeros(0, np.intp), np.zeros(0, np.intp)
    keys = (_compress(xs) << 32) + _compress(ys)
    order = keys.argsort()
    keys = keys[order]
    # Near cells in one column form a run. In another column, a cell is near two runs at most.
    is_start = np.ones(len(keys), bool)
    np.greater(keys[1:] - keys[:-1], INTERACTION_RANGE, out=is_start[1:])
    starts, runs = is_start.nonzero()[0], is_start.cumsum() - 1
    beside = (keys + (np.arange(1, INTERACTION_RANGE + 1) << 32)[:, None]).ravel()
    low = keys.searchsorted(beside - INTERACTION_RANGE)
    high = keys.searchsorted(beside + (INTERACTION_RANGE + 1))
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


def _compress(positions: Coordinates) -> Coordinates:
    """Return small numbers in the same order, which are near each other exactly where these are."""
    near: Coordinates = positions - positions.min()
    if near.max() < _MAX_UNCOMPRESSED_SPAN:
        return near
    lines, line_of = np.unique(near, return_inverse=True)
    compressed: Coordinates = np.minimum(np.diff(lines, prepend=0), INTERACTION_RANGE + 1).cumsum()[line_of]
    return compressed


def _join_across_wrap(
    xs: Coordinates, ys: Coordinates, firsts: NDArray[np.intp], grid: Grid, heartbeat: Heartbeat
) -> tuple[Coordinates, Coordinates]:
    """Correct `firsts` for the clusters at a torus's edge, and return each cell's unwrapped position."""
    assert grid.box
    left, top, width, height = grid.box.grown(-INTERACTION_RANGE)
    at_edge = (xs < left) | (xs >= left + width) | (ys < top) | (ys >= top + height)
    chosen = np.isin(firsts, firsts[at_edge]).nonzero()[0]
    points = list(zip(xs[chosen].tolist(), ys[chosen].tolist(), strict=True))
    index_of = dict(zip(reversed(points), chosen[::-1].tolist(), strict=True))
    found: dict[Point, tuple[int, int, int]] = {}
    for cluster in clusters(index_of.keys(), INTERACTION_RANGE, grid, heartbeat):
        unwrapped = {grid.wrapped(point): point for point in cluster}
        first = index_of[min(unwrapped)]
        found.update((position, (*point, first)) for position, point in unwrapped.items())
    xs, ys = xs.copy(), ys.copy()
    xs[chosen], ys[chosen], firsts[chosen] = np.array([found[p] for p in points], np.int64).reshape(-1, 3).T
    return xs, ys
