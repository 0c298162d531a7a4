"""Flood fill: finds the patch of cells in one state that are joined to a cell side by side."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...base.errors import LifeglowError
from ...base.geometry import Box, Coordinates, Point
from ...base.grid import Grid
from .cell_set import CellSet

MAX_SIDE = 4096
_FIRST_REACH = 32
_OPEN = "That space is open to the endless world, so it cannot be filled. Draw round it first."
_TOO_LARGE = f"That is too much to fill. A fill can cover up to {MAX_SIDE:,} by {MAX_SIDE:,} squares."
_Mask = NDArray[np.bool_]


def flood(
    cells: CellSet, grid: Grid, start: Point, is_hexagonal: bool = False, within: Box | None = None
) -> CellSet:
    """Return the patch that holds `start`, in state 1. It crosses joined edges, and stays `within` a box.

    The search begins in a small window, which grows for as long as the patch leads out of it.
    """
    state = int(cells.read(Box(*start, 1, 1))[0, 0])
    if state == 0 and _has_clear_way_out(cells, grid, start):
        raise LifeglowError(_OPEN)
    # Along an endless direction, measuring from the start keeps the numbers small.
    left, top = 0 if grid.width else start[0], 0 if grid.height else start[1]
    seed = Box(start[0] - left, start[1] - top, 1, 1)
    limits = within.moved(-left, -top) if within else grid.area_around(seed.grown(MAX_SIDE**2))
    occupied = (cells.bounds or Box(*start, 1, 1)).moved(-left, -top)
    steps = [(1, 0), (0, 1), (1, 1)] if is_hexagonal else [(1, 0), (0, 1)]
    window = seed.grown(_FIRST_REACH).overlap(limits) or seed
    while True:
        matches = cells.read(window.moved(left, top)) == state
        patch, exits = _patch_in_window(matches, window, seed.top_left, steps, grid, limits)
        found = CellSet.from_bitmap(patch.view(np.uint8), window.x, window.y)
        if exits is None and found.population <= MAX_SIDE**2:
            return found.moved(left, top)
        if exits and state == 0 and not grid.area_around(occupied.grown(1)).covers(exits):
            raise LifeglowError(_OPEN)
        if exits is None or exits.union(found.bounds or seed).area > MAX_SIDE**2:
            raise LifeglowError(_TOO_LARGE)
        window = _grown_towards(window, exits).overlap(limits) or window


def _has_clear_way_out(cells: CellSet, grid: Grid, start: Point) -> bool:
    """Return whether a straight line from the cell goes on for ever without meeting anything."""
    (x, y), box = start, (cells.bounds or Box(*start, 1, 1)).union(Box(*start, 1, 1))
    ends = [] if grid.width else [(box.x, y), (box.right, y)]
    ends += [] if grid.height else [(x, box.y), (x, box.bottom)]
    return any(not cells.inside(Box.spanning(start, end)).population for end in ends)


def _grown_towards(window: Box, exits: Box) -> Box:
    """Return a window that covers the exits, and reaches a quarter further on each side that has one."""
    box, across, down = window.union(exits), window.width // 4, window.height // 4
    first = box.x - across * (box.x < window.x), box.y - down * (box.y < window.y)
    right, bottom = box.right + across * (box.right > window.right), box.bottom
    return Box.spanning(first, (right - 1, bottom + down * (bottom > window.bottom) - 1))


def _patch_in_window(
    matches: _Mask, window: Box, seed: Point, steps: Sequence[Point], grid: Grid, limits: Box
) -> tuple[_Mask, Box | None]:
    """Return the seed's patch in the window, and the box round its neighbours that lie outside the window."""
    begins_run = matches & np.diff(matches, axis=1, prepend=False)
    # The matching cells of each unbroken run along a row share a number. All other cells have 0.
    runs = np.cumsum(begins_run, dtype=np.int32).reshape(matches.shape) * matches
    links = []
    for dx, _ in steps[1:]:
        above, below = np.s_[:-1, : window.width - dx], np.s_[1:, dx:]
        meets = matches[above] & matches[below] & (begins_run[above] | begins_run[below])
        links.append(np.stack([runs[above][meets], runs[below][meets]]))
    rim = np.ones_like(matches)
    rim[1:-1, 1:-1] = False
    ys, xs = np.nonzero(rim & matches)
    both_ways = np.array([*steps, *((-dx, -dy) for dx, dy in steps)], np.int64)
    to_x, to_y = grid.wrap_coordinates(xs + window.x + both_ways[:, :1], ys + window.y + both_ways[:, 1:])
    sources = np.broadcast_to(runs[ys, xs], to_x.shape)
    stays = _are_inside(window, to_x, to_y)
    across_edges = np.stack([sources[stays], runs[to_y[stays] - window.y, to_x[stays] - window.x]])
    links.append(across_edges[:, across_edges[1] > 0])
    labels = _component_labels(int(runs.max()) + 1, np.concatenate(links, axis=1))
    is_in_patch = labels == labels[runs[seed[1] - window.y, seed[0] - window.x]]
    leaves = is_in_patch[sources] & ~stays & _are_inside(limits, to_x, to_y)
    if not leaves.any():
        return is_in_patch[runs], None
    to_x, to_y = to_x[leaves], to_y[leaves]
    exits = Box.spanning((int(to_x.min()), int(to_y.min())), (int(to_x.max()), int(to_y.max())))
    return is_in_patch[runs], exits


def _are_inside(box: Box, xs: Coordinates, ys: Coordinates) -> _Mask:
    return (box.x <= xs) & (xs < box.right) & (box.y <= ys) & (ys < box.bottom)


def _component_labels(count: int, links: NDArray[np.int32]) -> NDArray[np.int32]:
    """Label each node with the lowest node that is linked to it, by union-find on whole arrays."""
    labels = np.arange(count, dtype=np.int32)
    while links.size:
        np.minimum.at(labels, links.max(axis=0), links.min(axis=0))
        while not np.array_equal(roots := labels[labels], labels):
            labels = roots
        links = labels[links]
        links = links[:, links[0] != links[1]]
    return labels
