"""Arrays that show part of a tree. Each distinct square is drawn once, and its copies are laid out."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Bitmap, Box, Point
from ..density import Shades, cells_under, pixels_over, shades
from .node_table import NodeNumbers
from .nodes import LEAF_LEVEL, LEAF_SIDE, Nodes, leaf_bitmaps, with_empty

# A thumbnail is 16 pixels a side, and one more for what spills over when pixels and squares are out of step.
_THUMBNAIL_LEVELS = 4


def read(nodes: Nodes, box: Box) -> Bitmap:
    """The box is measured from the root's top left."""
    tiles = pixels_over(box, LEAF_LEVEL)
    used, layout = _in_use(nodes, _tiling(nodes, tiles, LEAF_LEVEL), LEAF_LEVEL)
    return _laid_out(leaf_bitmaps(nodes.tables[0][used]), layout)[
        box.slices_in(cells_under(tiles, LEAF_LEVEL))
    ]


def coarse(nodes: Nodes, corner: Point, box: Box, level: int) -> Shades:
    """For a root whose top left is the cell `corner`."""
    phase = corner[0] % (1 << level), corner[1] % (1 << level)
    box = box.moved(-(corner[0] >> level), -(corner[1] >> level))
    tiles, tile_level = pixels_over(box.grown(1), _THUMBNAIL_LEVELS), level + _THUMBNAIL_LEVELS
    nodes = nodes.widened(tile_level)
    used, layout = _in_use(nodes, _tiling(nodes, tiles, tile_level), tile_level)
    thumbnails = _thumbnails(nodes, used, level, phase)
    picture = _laid_out(thumbnails[:, :-1, :-1], layout)
    if phase != (0, 0):
        _add_spills(picture, thumbnails, layout)
    result: Shades = picture[box.slices_in(cells_under(tiles, _THUMBNAIL_LEVELS))]
    return result


def _laid_out(tiles: NDArray[np.uint8], layout: NodeNumbers) -> NDArray[np.uint8]:
    """One picture from square tiles. Each row of a tile is copied as a single item, which is quicker."""
    side = tiles.shape[1]
    rows = np.ascontiguousarray(tiles).view(f"V{side}")[..., 0]
    picture = np.ascontiguousarray(rows[layout].swapaxes(1, 2))
    return picture.view(np.uint8).reshape(len(layout) * side, -1)


def _add_spills(picture: Shades, thumbnails: Shades, layout: NodeNumbers) -> None:
    """Each thumbnail's last column, row and corner add to the first of its neighbours."""
    tiled = picture.reshape(len(layout), LEAF_SIDE, -1, LEAF_SIDE)
    for lines, spill in (
        (tiled[:, :, 1:, 0], thumbnails[:, :-1, -1][layout[:, :-1]].swapaxes(1, 2)),
        (tiled[1:, 0], thumbnails[:, -1, :-1][layout[:-1]]),
        (tiled[1:, 0, 1:, 0], thumbnails[:, -1, -1][layout[:-1, :-1]]),
    ):
        lines += np.minimum(spill, 255 - lines)


def _finer(nodes: Nodes, layout: NodeNumbers, level: int) -> NodeNumbers:
    """The same tiling, one level down."""
    *others, height, width = layout.shape
    pairs = nodes.table(level).view(np.uint64).take(layout, 0).swapaxes(-2, -1)
    return np.ascontiguousarray(pairs).view(np.int32).reshape(*others, 2 * height, 2 * width)


def _tiling(nodes: Nodes, tiles: Box, level: int) -> NodeNumbers:
    """The squares of a level in a box that is measured in such squares."""
    climb = max(tiles.width, tiles.height).bit_length()
    nodes, held = nodes.widened(level + climb), pixels_over(tiles, climb)
    columns, rows = range(held.x, held.right), range(held.y, held.bottom)
    layout = np.array([[nodes.number_at(x, y, level + climb) for x in columns] for y in rows], np.int32)
    for remaining in reversed(range(climb)):
        wanted = pixels_over(tiles, remaining)
        layout = _finer(nodes, layout, level + remaining + 1)[wanted.slices_in(cells_under(held, 1))]
        held = wanted
    return layout


def _in_use(nodes: Nodes, layout: NodeNumbers, level: int) -> tuple[NodeNumbers, NodeNumbers]:
    """The distinct squares of a layout, and the layout as places among them."""
    marks = np.empty(len(nodes.table(level)), np.int32)
    return with_empty(layout.ravel(), marks), marks.take(layout)


def _thumbnails(nodes: Nodes, numbers: NodeNumbers, level: int, phase: Point) -> Shades:
    layout, lowest = numbers.reshape(-1, 1, 1), max(level, LEAF_LEVEL)
    for above in range(level + _THUMBNAIL_LEVELS, lowest, -1):
        layout = _finer(nodes, layout, above)
    used, layout = _in_use(nodes, layout, lowest)
    if level <= LEAF_LEVEL:
        counts = _pooled(leaf_bitmaps(nodes.tables[0][used]), level, phase)
        return _overlapped(shades(counts, level)[layout])
    parts = shades(_shared_out(nodes, used, level, phase), level).T
    pictures = np.zeros((len(layout), LEAF_SIDE + 1, LEAF_SIDE + 1), np.uint16)
    for (y, x), part in zip(np.ndindex(2, 2), parts, strict=True):
        if part.any():
            pictures[:, y : y + LEAF_SIDE, x : x + LEAF_SIDE] += part.take(layout)
    thumbnails: Shades = np.minimum(pictures, 255).astype(np.uint8)
    return thumbnails


def _pooled(bitmaps: Bitmap, level: int, phase: Point) -> NDArray[np.uint16]:
    side = 1 << level
    padded = np.zeros((len(bitmaps), LEAF_SIDE + side, LEAF_SIDE + side), np.uint8)
    padded[:, phase[1] : phase[1] + LEAF_SIDE, phase[0] : phase[0] + LEAF_SIDE] = bitmaps
    rows = reduce(np.add, (padded[:, y::side] for y in range(side))).astype(np.uint16)
    counts: NDArray[np.uint16] = reduce(np.add, (rows[..., x::side] for x in range(side)))
    return counts


def _shared_out(nodes: Nodes, numbers: NodeNumbers, level: int, phase: Point) -> NDArray[np.float64]:
    """Each square is a pixel's size, and lies across up to four: its live cells in each of those."""
    # Cells up to this column and row of such a square lie in the first pixel.
    last_x, last_y = ((1 << level) - 1 - each for each in phase)
    tables = [nodes.table(level).take(numbers, 0)]
    for below in range(level - 1, LEAF_LEVEL - 1, -1):
        numbers, tables[-1] = _in_use(nodes, tables[-1], below)
        tables.append(nodes.table(below).take(numbers, 0))
    leaves = tables.pop()
    west = leaves & (2 << last_x % LEAF_SIDE) - 1
    is_north = np.arange(LEAF_SIDE) <= last_y % LEAF_SIDE
    halves = np.array([is_north, ~is_north], np.float32).T
    sides = [np.bitwise_count(part).astype(np.float32) @ halves for part in (west, leaves ^ west)]
    counts: NDArray[np.float64] = np.stack(sides, -1).reshape(-1, 4).astype(float)
    for below, table in enumerate(reversed(tables), LEAF_LEVEL):
        # A half that the line between pixels does not cut lies all on its own side.
        across, down = (_SIDES[last >> below & 1] for last in (last_x, last_y))
        shares = np.einsum("ayb,cxd->acyxbd", down, across).reshape(16, 4)
        counts = counts.take(table, 0).reshape(-1, 16) @ shares
    return counts


# Indexed [the half that is cut, a half, a side of that half's own cut, a side of the whole's].
_SIDES = np.array([[np.eye(2), [[0, 1], [0, 1]]], [[[1, 0], [1, 0]], np.eye(2)]])


def _overlapped(tiles: NDArray[np.uint8]) -> Shades:
    """Pictures from tiles [picture, row, column, y, x], whose last lines add to their neighbours' first."""
    count, rows, columns, step = *tiles.shape[:3], tiles.shape[3] - 1
    total = np.zeros((count, rows + 1, step, columns + 1, step), np.uint16)
    tiles = tiles.swapaxes(2, 3)
    total[:, :-1, :, :-1, :] = tiles[:, :, :-1, :, :-1]
    total[:, 1:, 0, :-1, :] += tiles[:, :, -1, :, :-1]
    total[:, :-1, :, 1:, 0] += tiles[:, :, :-1, :, -1]
    total[:, 1:, 0, 1:, 0] += tiles[:, :, -1, :, -1]
    pictures = total.reshape(count, (rows + 1) * step, -1)[:, : rows * step + 1, : columns * step + 1]
    result: Shades = np.minimum(pictures, 255).astype(np.uint8)
    return result
