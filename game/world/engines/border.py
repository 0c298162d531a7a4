"""What lies just beyond a grid's edges, for whatever holds a byte to a cell."""

from collections.abc import Callable

import numpy as np

from ...base.geometry import Bitmap, Box, Coordinates
from ...base.grid import Edge, Grid


class Border:
    """Surrounds a grid's squares with what they see past its edges, however many times round that is."""

    def __init__(self, grid: Grid, reach: int) -> None:
        self._reach, self._is_torus = reach, grid.edge is Edge.WRAPS
        if self._is_torus:  # whole lines are quicker, and a wide range needs no list of places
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
    """Of the rows or columns with their border: those that its start copies, and those that its end does."""
    if reach <= side:
        return slice(side, side + reach), slice(reach, 2 * reach)
    return np.arange(-reach, 0) % side + reach, np.arange(reach) % side + reach


def halo_indices(grid: Grid, reach: int) -> tuple[Coordinates, Coordinates]:
    """In a flat array of the grid with a border `reach` deep: its places, and those that they copy."""
    if not grid.is_joined:
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    room = Box.centred(grid.width, grid.height)
    frame = room.grown(reach)
    columns, rows = np.arange(frame.x, frame.right), np.arange(frame.y, frame.bottom)
    ends = np.meshgrid(columns, np.r_[rows[:reach], rows[-reach:]])
    sides = np.meshgrid(np.r_[columns[:reach], columns[-reach:]], rows[reach:-reach])
    xs, ys = (np.concatenate([a.ravel(), b.ravel()]) for a, b in zip(ends, sides, strict=True))
    from_xs, from_ys = grid.wrap_coordinates(xs, ys)
    return (ys - frame.y) * frame.width + xs - frame.x, (from_ys - frame.y) * frame.width + from_xs - frame.x


def read_across_edges(read: Callable[[Box], Bitmap], grid: Grid, box: Box) -> Bitmap:
    """The states in a box, where those past a joined edge are the ones that it is joined to."""
    room = grid.area_around(box)
    if not grid.is_joined or room.covers(box):
        return read(box)
    states = read(box).copy()
    # Offsets from the room keep the numbers small, however far along a strip the box lies.
    dx, dy = (0 if grid.width else box.x), (0 if grid.height else box.y)
    box, room = box.moved(-dx, -dy), room.moved(-dx, -dy)
    for down in range((box.y - room.y) // room.height, (box.bottom - 1 - room.y) // room.height + 1):
        for across in range((box.x - room.x) // room.width, (box.right - 1 - room.x) // room.width + 1):
            part = box.overlap(room.moved(across * room.width, down * room.height))
            if part and (across or down):
                xs, ys = grid.wrap_coordinates(
                    *np.meshgrid(np.arange(part.x, part.right), np.arange(part.y, part.bottom))
                )
                source = Box.spanning((int(xs.min()), int(ys.min())), (int(xs.max()), int(ys.max())))
                states[part.slices_in(box)] = read(source.moved(dx, dy))[ys - source.y, xs - source.x]
    return states
