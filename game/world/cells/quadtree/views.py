"""Pictures of part of a quadtree. Each distinct node is drawn once, and then copied to where it occurs.

A layout is a grid of node numbers. A zoomed-out picture is made of thumbnails, one for each node. The phase
is how many cells the root's corner lies into a pixel. Unless it is (0, 0), each node spills into one more row
and column of pixels, which it shares with its neighbours.
"""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Bitmap, Box, Point
from ..density import Shades, cells_under, pixels_over, shades
from .node_table import NodeNumbers
from .nodes import LEAF_LEVEL, LEAF_SIDE, Nodes, leaf_bitmaps, with_empty

_THUMBNAIL_LEVELS = 4  # A thumbnail is 16 pixels a side, not counting its spill.


def read(nodes: Nodes, box: Box) -> Bitmap:
    """Return the cells in a box that is measured from the root's top left."""
    tiles = pixels_over(box, LEAF_LEVEL)
    used, layout = _distinct_nodes(nodes, _layout_of(nodes, tiles, LEAF_LEVEL), LEAF_LEVEL)
    picture = _lay_out(leaf_bitmaps(nodes.tables[0][used]), layout)
    return picture[box.slices_in(cells_under(tiles, LEAF_LEVEL))]


def read_zoomed_out(nodes: Nodes, corner: Point, box: Box, level: int) -> Shades:
    """Return the shade of each pixel in the box, for a root whose top left is the cell `corner`."""
    phase = corner[0] % (1 << level), corner[1] % (1 << level)
    box = box.moved(-(corner[0] >> level), -(corner[1] >> level))
    tiles, tile_level = pixels_over(box.grown(1), _THUMBNAIL_LEVELS), level + _THUMBNAIL_LEVELS
    nodes = nodes.widened(tile_level)
    used, layout = _distinct_nodes(nodes, _layout_of(nodes, tiles, tile_level), tile_level)
    picture = _lay_out_with_spill(_thumbnails(nodes, used, level, phase), layout, phase)
    result: Shades = picture[box.slices_in(cells_under(tiles, _THUMBNAIL_LEVELS))]
    return result


def _lay_out(tiles: NDArray[np.uint8], layout: NodeNumbers) -> NDArray[np.uint8]:
    """Join tiles into a picture for each layout. A tile's row is copied as one item, which is quicker."""
    *pictures, height, width = layout.shape
    side = tiles.shape[1]
    rows = np.ascontiguousarray(tiles).view(f"V{side}")[..., 0]
    picture = np.ascontiguousarray(rows[layout].swapaxes(-2, -1))
    return picture.view(np.uint8).reshape(*pictures, height * side, width * side)


def _lay_out_with_spill(tiles: Shades, layout: NodeNumbers, phase: Point) -> Shades:
    """Join tiles whose last row and column are spill, and add that to the tiles below and to the right.

    The spill of the layout's own last row and column is dropped.
    """
    picture = _lay_out(tiles[:, :-1, :-1], layout)
    if phase == (0, 0):
        return picture
    *pictures, height, width = layout.shape
    side = tiles.shape[1] - 1
    tiled = picture.reshape(*pictures, height, side, width, side)
    for lines, spill in (
        (tiled[..., 1:, 0], tiles[:, :-1, -1].take(layout[..., :-1], 0).swapaxes(-2, -1)),
        (tiled[..., 1:, 0, :, :], tiles[:, -1, :-1].take(layout[..., :-1, :], 0)),
        (tiled[..., 1:, 0, 1:, 0], tiles[:, -1, -1].take(layout[..., :-1, :-1])),
    ):
        lines += np.minimum(spill, 255 - lines)
    return picture


def _subdivide(nodes: Nodes, layout: NodeNumbers, level: int) -> NodeNumbers:
    """Return the layout one level down, with each node replaced by its four quarters."""
    *others, height, width = layout.shape
    pairs = nodes.table(level).view(np.uint64).take(layout, 0).swapaxes(-2, -1)
    return np.ascontiguousarray(pairs).view(np.int32).reshape(*others, 2 * height, 2 * width)


def _layout_of(nodes: Nodes, tiles: Box, level: int) -> NodeNumbers:
    """Return the layout of a level's nodes in a box that is measured in such nodes."""
    levels_up = max(tiles.width, tiles.height).bit_length()
    nodes, covered = nodes.widened(level + levels_up), pixels_over(tiles, levels_up)
    columns, rows = range(covered.x, covered.right), range(covered.y, covered.bottom)
    layout = np.array([[nodes.number_at(x, y, level + levels_up) for x in columns] for y in rows], np.int32)
    for remaining in reversed(range(levels_up)):
        wanted = pixels_over(tiles, remaining)
        layout = _subdivide(nodes, layout, level + remaining + 1)[wanted.slices_in(cells_under(covered, 1))]
        covered = wanted
    return layout


def _distinct_nodes(nodes: Nodes, layout: NodeNumbers, level: int) -> tuple[NodeNumbers, NodeNumbers]:
    """Return the distinct nodes of a layout, and the layout as indices into them."""
    scratch = np.empty(len(nodes.table(level)), np.int32)
    return with_empty(layout.ravel(), scratch), scratch.take(layout)


def _thumbnails(nodes: Nodes, numbers: NodeNumbers, level: int, phase: Point) -> Shades:
    layout, lowest = numbers.reshape(-1, 1, 1), max(level, LEAF_LEVEL)
    for above in range(level + _THUMBNAIL_LEVELS, lowest, -1):
        layout = _subdivide(nodes, layout, above)
    used, layout = _distinct_nodes(nodes, layout, lowest)
    if level <= LEAF_LEVEL:
        tiles = shades(_leaf_pixel_counts(leaf_bitmaps(nodes.tables[0][used]), level, phase), level)
    else:
        tiles = shades(_node_pixel_counts(nodes, used, level, phase), level).reshape(-1, 2, 2)
    # A row and a column of empty tiles catch the thumbnail's own spill.
    padded = np.zeros((len(layout), layout.shape[1] + 1, layout.shape[2] + 1), np.int32)
    padded[:, :-1, :-1] = layout
    return _lay_out_with_spill(tiles, padded, phase)[:, : LEAF_SIDE + 1, : LEAF_SIDE + 1]


def _leaf_pixel_counts(bitmaps: Bitmap, level: int, phase: Point) -> NDArray[np.uint16]:
    """Return how many live cells of each leaf lie in each pixel, for pixels no larger than a leaf."""
    side = 1 << level
    padded = np.zeros((len(bitmaps), LEAF_SIDE + side, LEAF_SIDE + side), np.uint8)
    padded[:, phase[1] : phase[1] + LEAF_SIDE, phase[0] : phase[0] + LEAF_SIDE] = bitmaps
    rows = reduce(np.add, (padded[:, y::side] for y in range(side))).astype(np.uint16)
    counts: NDArray[np.uint16] = reduce(np.add, (rows[..., x::side] for x in range(side)))
    return counts


def _node_pixel_counts(nodes: Nodes, numbers: NodeNumbers, level: int, phase: Point) -> NDArray[np.float64]:
    """Return how many live cells of each pixel-sized node lie in each of the 2×2 pixels that it overlaps."""
    # Cells up to this column and row of such a node lie in the first pixel.
    last_x, last_y = ((1 << level) - 1 - each for each in phase)
    tables = [nodes.table(level).take(numbers, 0)]
    for below in range(level - 1, LEAF_LEVEL - 1, -1):
        numbers, tables[-1] = _distinct_nodes(nodes, tables[-1], below)
        tables.append(nodes.table(below).take(numbers, 0))
    leaves = tables.pop()
    west = leaves & (2 << last_x % LEAF_SIDE) - 1
    is_north = np.arange(LEAF_SIDE) <= last_y % LEAF_SIDE
    halves = np.array([is_north, ~is_north], np.float32).T
    sides = [np.bitwise_count(part).astype(np.float32) @ halves for part in (west, leaves ^ west)]
    counts: NDArray[np.float64] = np.stack(sides, -1).reshape(-1, 4).astype(float)
    for below, table in enumerate(reversed(tables), LEAF_LEVEL):
        # A half that the line between pixels does not cut lies all on its own side.
        across, down = (_PIXEL_OF_PART[last >> below & 1] for last in (last_x, last_y))
        shares = np.einsum("ayb,cxd->acyxbd", down, across).reshape(16, 4)
        counts = counts.take(table, 0).reshape(-1, 16) @ shares
    return counts


# Along one axis, the line between two pixels cuts one half of a node. This is 1 where a part of a half
# lies in a pixel. It is indexed [which half is cut, the half, the part of that half, the pixel].
_PIXEL_OF_PART = np.array([[np.eye(2), [[0, 1], [0, 1]]], [[[1, 0], [1, 0]], np.eye(2)]])
