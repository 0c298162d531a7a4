"""Arrays that show part of a tree. Python visits each distinct node once, and numpy lays out the copies."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from ...base.geometry import Bitmap, Box, Coordinates, Point
from ..density import Shades, cells_under, pixels_over, shade, shades
from .measures import corner_population
from .nodes import (
    EMPTY,
    LEAF_LEVEL,
    LEAF_SIDE,
    Node,
    NodeTable,
    leaf_bitmaps,
    square_at,
)

# A thumbnail is 16 pixels a side, and one more for what spills over when pixels and nodes are out of step.
_THUMBNAIL_LEVELS = 4
_THUMBNAIL_SIDE = (1 << _THUMBNAIL_LEVELS) + 1


def read(root: Node, box: Box) -> Bitmap:
    """The box is measured from the root's top left."""
    tiles = pixels_over(box, LEAF_LEVEL)
    leaves, layout = _tiling(root, tiles, LEAF_LEVEL)
    frame = cells_under(tiles, LEAF_LEVEL)
    return _laid_out(leaf_bitmaps(leaves), layout)[box.within(frame)]


def coarse(root: Node, corner: Point, box: Box, level: int) -> Shades:
    """For a root whose top left is the cell `corner`."""
    phase = corner[0] % (1 << level), corner[1] % (1 << level)
    box = box.moved(-(corner[0] >> level), -(corner[1] >> level))
    tiles = pixels_over(box.grown(1), _THUMBNAIL_LEVELS)
    nodes, layout = _tiling(root, tiles, level + _THUMBNAIL_LEVELS)
    thumbnails = _thumbnails(nodes, level, phase)
    if phase == (0, 0):  # nothing spills over
        picture = _laid_out(thumbnails[:, :-1, :-1], layout)
    else:
        picture = _overlapped(thumbnails[layout][None])[0]
    result: Shades = picture[box.within(cells_under(tiles, _THUMBNAIL_LEVELS))]
    return result


def _laid_out(tiles: NDArray[np.uint8], layout: Coordinates) -> NDArray[np.uint8]:
    """One picture from square tiles. Each row of a tile is copied as a single item, which is quicker."""
    side = tiles.shape[1]
    rows = np.ascontiguousarray(tiles).view(f"V{side}")[..., 0]
    picture = np.ascontiguousarray(rows[layout].swapaxes(1, 2))
    return picture.view(np.uint8).reshape(len(layout) * side, -1)


def quartered(nodes: list[Node]) -> tuple[list[Node], Coordinates]:
    """The distinct quarters of the nodes, and each node's 2×2 indices among them."""
    numbers: dict[Node, int] = {}
    indices = [numbers.setdefault(part, len(numbers)) for n in nodes for part in (n.nw, n.ne, n.sw, n.se)]
    return list(numbers), np.array(indices, np.int64).reshape(-1, 2, 2)


def _finer(nodes: list[Node], layout: Coordinates) -> tuple[list[Node], Coordinates]:
    """The same tiling, one level down."""
    parts, indices = quartered(nodes)
    *others, height, width = layout.shape
    return parts, indices[layout].swapaxes(-3, -2).reshape(*others, 2 * height, 2 * width)


def _tiling(root: Node, tiles: Box, level: int) -> tuple[list[Node], Coordinates]:
    """The nodes of a level in a box that is measured in such nodes, and which lies where."""
    climb, table = max(tiles.width, tiles.height).bit_length(), NodeTable()
    held = pixels_over(tiles, climb)
    places = [(x, y) for y in range(held.y, held.bottom) for x in range(held.x, held.right)]
    nodes = [square_at(root, x, y, level + climb, table) for x, y in places]
    layout = np.arange(len(nodes)).reshape(held.height, held.width)
    for remaining in reversed(range(climb)):
        nodes, layout = _finer(nodes, layout)
        wanted = pixels_over(tiles, remaining)
        used, layout = np.unique(layout[wanted.within(cells_under(held, 1))], return_inverse=True)
        nodes, layout, held = [nodes[i] for i in used.tolist()], layout.reshape(wanted.height, -1), wanted
    return nodes, layout


def _thumbnails(nodes: list[Node], level: int, phase: Point) -> Shades:
    """Each node keeps its own, so the next frame and the next generation draw only what is new."""
    kept = [(phase, bytes(_THUMBNAIL_SIDE**2)) if node is EMPTY else node.thumbnail for node in nodes]
    pictures = [entry[1] if entry and entry[0] == phase else b"" for entry in kept]
    if missing := [index for index, picture in enumerate(pictures) if not picture]:
        for index, drawn in zip(missing, _drawn([nodes[i] for i in missing], level, phase), strict=True):
            pictures[index] = drawn.tobytes()
            nodes[index].thumbnail = phase, pictures[index]
    return np.frombuffer(b"".join(pictures), np.uint8).reshape(-1, _THUMBNAIL_SIDE, _THUMBNAIL_SIDE)


def _drawn(nodes: list[Node], level: int, phase: Point) -> Shades:
    layout = np.arange(len(nodes)).reshape(-1, 1, 1)
    for _ in range(max(level, LEAF_LEVEL), level + _THUMBNAIL_LEVELS):
        nodes, layout = _finer(nodes, layout)
    draw = _pooled_leaves if level <= LEAF_LEVEL else _shared_out
    return _overlapped(draw(nodes, level, phase)[layout])


def _pooled_leaves(leaves: list[Node], level: int, phase: Point) -> Shades:
    side = 1 << level
    padded = np.zeros((len(leaves), LEAF_SIDE + side, LEAF_SIDE + side), np.uint8)
    padded[:, phase[1] : phase[1] + LEAF_SIDE, phase[0] : phase[0] + LEAF_SIDE] = leaf_bitmaps(leaves)
    rows = reduce(np.add, (padded[:, y::side] for y in range(side))).astype(np.uint16)
    return shades(reduce(np.add, (rows[..., x::side] for x in range(side))), level)


def _shared_out(nodes: list[Node], level: int, phase: Point) -> Shades:
    """Each node is a pixel's size, and lies across up to four."""
    side, values = 1 << level, []
    done: dict[tuple[Node, int, int], int] = {}
    for node in nodes:
        nw = corner_population(node, side - phase[0], side - phase[1], done)
        ne = corner_population(node, side, side - phase[1], done) - nw
        sw = corner_population(node, side - phase[0], side, done) - nw
        values += [shade(count, level) for count in (nw, ne, sw, node.population - nw - ne - sw)]
    return np.array(values, np.uint8).reshape(-1, 2, 2)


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
