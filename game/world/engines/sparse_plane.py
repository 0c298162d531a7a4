"""Views of a plane that is held as square tiles, of which only those in use exist.

The tile engine and the patchwork engine both hold the plane in this way. A tile is known by its column and
its row, which count in tiles from the origin.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ...base.geometry import Bitmap, Box, Coordinates, reframed

# These are the (dx, dy) from a tile to the nine round it, itself included, in reading order. So entry
# 8 - i is opposite entry i.
AROUND = tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))


def bounds(
    columns: Coordinates, rows: Coordinates, overlay: Callable[[NDArray[np.bool_]], Bitmap]
) -> Box | None:
    """Return the smallest box round the cells of some tiles, none of which is empty.

    `overlay` takes a flag for each tile, and returns one bitmap with the cells of all the flagged tiles. So
    only the outermost tiles are ever read.
    """
    if not len(columns):
        return None
    edges = []
    for axis, positions in enumerate((columns, rows)):
        for position, end in ((positions.min(), 0), (positions.max(), -1)):
            tile = overlay(positions == position)
            edges.append(int(position) * len(tile) + int(np.flatnonzero(tile.any(axis=axis))[end]))
    left, right, top, bottom = edges
    return Box.spanning((left, top), (right, bottom))


def mosaic(box: Box, columns: Coordinates, rows: Coordinates, tiles: Bitmap) -> Bitmap:
    """Return a picture of `box`, made from a square picture of each tile that touches it.

    `tiles` is indexed [tile, y, x], and the box is measured in the same pixels.
    """
    if not len(tiles):
        return np.zeros((box.height, box.width), np.uint8)
    side = tiles.shape[1]
    span = Box.spanning((int(columns.min()), int(rows.min())), (int(columns.max()), int(rows.max())))
    sheet = np.zeros((span.height, side, span.width, side), np.uint8)
    sheet[rows - span.y, :, columns - span.x] = tiles
    frame = Box(*(number * side for number in span))
    return reframed(sheet.reshape(frame.height, frame.width), frame, box)
