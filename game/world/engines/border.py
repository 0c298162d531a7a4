"""Fills in the cells just beyond a grid's joined edges, for arrays that hold a byte for each cell."""

from collections.abc import Callable

import numpy as np

from ...base.geometry import Bitmap, Box, Coordinates
from ...base.grid import Edge, Grid


class Border:
    """Fills the margin of a padded grid with the cells across its edges, even if it wraps more than once."""

    def __init__(self, grid: Grid, reach: int) -> None:
        self._reach, self._is_torus = reach, grid.edge is Edge.WRAPS
        if self._is_torus:  # Copying whole lines is quicker, and needs no long list of indices.
            self._rows, self._columns = _wrapped_lines(grid.height, reach), _wrapped_lines(grid.width, reach)
        else:
            self._halo, self._sources = halo_indices(grid, reach)

    def fill(self, padded: Bitmap) -> None:
        if self._is_torus:
            reach, (left, right), (top, bottom) = self._reach, self._columns, self._rows
            padded[:, :reach], padded[:, -reach:] = padded[:, left], padded[:, right]
            padded[:reach], padded[-reach:] = padded[top], padded[bottom]
        elif len(self._halo):
            flat = padded.ravel()
            flat[self._halo] = flat[self._sources]


def _wrapped_lines(side: int, reach: int) -> tuple[slice | Coordinates, slice | Coordinates]:
    """Return the rows or columns that the leading margin copies, and those that the trailing one does."""
    if reach <= side:
        return slice(side, side + reach), slice(reach, 2 * reach)
    return np.arange(-reach, 0) % side + reach, np.arange(reach) % side + reach


def halo_indices(grid: Grid, reach: int) -> tuple[Coordinates, Coordinates]:
    """Return the flat indices of a padded grid's margin, and those of the cells that they copy."""
    if not grid.is_joined:
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    grid_box = Box.centred(grid.width, grid.height)
    frame = grid_box.grown(reach)
    columns, rows = np.arange(frame.x, frame.right), np.arange(frame.y, frame.bottom)
    ends = np.meshgrid(columns, np.r_[rows[:reach], rows[-reach:]])
    sides = np.meshgrid(np.r_[columns[:reach], columns[-reach:]], rows[reach:-reach])
    xs, ys = (np.concatenate([a.ravel(), b.ravel()]) for a, b in zip(ends, sides, strict=True))
    from_xs, from_ys = grid.wrap_coordinates(xs, ys)
    return (ys - frame.y) * frame.width + xs - frame.x, (from_ys - frame.y) * frame.width + from_xs - frame.x


def read_across_edges(read: Callable[[Box], Bitmap], grid: Grid, box: Box) -> Bitmap:
    """Return the states in a box. A cell beyond a joined edge has the state of the cell that it joins."""
    grid_box = grid.area_around(box)
    if not grid.is_joined or grid_box.covers(box):
        return read(box)
    states = read(box).copy()
    # Moving to the origin keeps the numbers small, however far along a strip the box lies.
    dx, dy = (0 if grid.width else box.x), (0 if grid.height else box.y)
    box, grid_box = box.moved(-dx, -dy), grid_box.moved(-dx, -dy)
    relative, (width, height) = box.moved(-grid_box.x, -grid_box.y), grid_box.size
    for down in range(relative.y // height, (relative.bottom - 1) // height + 1):
        for across in range(relative.x // width, (relative.right - 1) // width + 1):
            part = box.overlap(grid_box.moved(across * width, down * height))
            if part and (across or down):
                columns, rows = np.arange(part.x, part.right), np.arange(part.y, part.bottom)
                xs, ys = grid.wrap_coordinates(*np.meshgrid(columns, rows))
                source = Box.spanning((int(xs.min()), int(ys.min())), (int(xs.max()), int(ys.max())))
                states[part.slices_in(box)] = read(source.moved(dx, dy))[ys - source.y, xs - source.x]
    return states
