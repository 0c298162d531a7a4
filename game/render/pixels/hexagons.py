"""Paints glowing hexagons. Each row lies half a hexagon to the left of the one above, as in Golly.

A hexagon's pixels depend only on its shade and on which of its six neighbours are lit, so each such tile is
computed once. Rows overlap: a tile's pointed top replaces only those pixels of the row above that it owns.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...base.geometry import Bitmap, Point
from ...world.rules.neighbourhood import HEXAGONAL
from .painter import COVERAGES, GLOWS, Pixels, face_kinds, lit_faces, mixed_colours, pack_colours
from .palette import Palette

ROW_PITCH = 3**0.5 / 2  # Rows are this many hexagon widths apart.

_GLOW_REACH = 1.15  # This is in hexagon widths. Any further, and glow would reach past the neighbours.


def row_pitch(width: int) -> int:
    return round(width * ROW_PITCH)


def hexagon_picture(shades: Bitmap, width: int, palette: Palette) -> Pixels:
    """Return a picture of the whole slanted box, with hexagons at most `width` pixels wide."""
    (rows, columns), width = shades.shape, width & ~1
    if width < 2:
        return slanted(pack_colours(palette.shades).take(shades), palette)
    pitch, slant = row_pitch(width), (rows - 1) * width // 2
    out = np.full((rows * pitch + 2 * _tip_height(pitch), columns * width + slant), _background(palette))
    paint_hexagons(shades, width, palette, out, (slant, _tip_height(pitch)))
    return out


def slanted(dots: Pixels, palette: Palette) -> Pixels:
    """Shift each row of a picture into place, for hexagons that are too small to have a shape."""
    (rows, columns), background = dots.shape, _background(palette)
    out = np.full((int((rows - 1) * ROW_PITCH) + 1, columns + rows // 2), background)
    for y, row in enumerate(dots):
        place = out[int(y * ROW_PITCH), (rows - y) // 2 :][:columns]
        np.copyto(place, row, where=row != background)
    return out


def paint_hexagons(shades: Bitmap, width: int, palette: Palette, out: Pixels, corner: Point) -> None:
    """Paint the hexagons that fall inside `out`, over its background. `width` must be even.

    The first hexagon's middle is half a width and half a pitch from `corner`.
    """
    rows, columns = shades.shape
    faces, glowing = lit_faces(shades, palette, HEXAGONAL.offsets)
    keys, lit = faces.astype(np.intp) << 6, np.pad(glowing, 1).astype(np.intp)
    for bit, (dx, dy) in enumerate(HEXAGONAL.offsets):
        keys |= lit[1 + dy :, 1 + dx :][:rows, :columns] << bit
    tiles = _tiles(width, palette)
    slots, (height, out_width) = tiles.slots_for(keys), out.shape
    for y in range(rows):
        left, top = corner[0] - y * width // 2, corner[1] + y * row_pitch(width) - tiles.tip_height
        first, last = max(0, -left // width), min(columns, -((left - out_width) // width))
        if first >= last or not -len(tiles.owned) < top < height:
            continue
        left += first * width
        strip = tiles.pixels.take(slots[y, first:last], axis=1).reshape(len(tiles.owned), -1)
        part = slice(max(0, -top), height - top), slice(max(0, -left), out_width - left)
        strip, owned = strip[part], np.tile(tiles.owned[: 2 * tiles.tip_height], last - first)[part]
        place = out[max(0, top) :, max(0, left) :][: len(strip), : strip.shape[1]]
        np.copyto(place[: len(owned)], strip[: len(owned)], where=owned)
        place[len(owned) :] = strip[len(owned) :]


def _tip_height(pitch: int) -> int:
    """Return the pixels by which a hexagon's point sticks out of its row."""
    return -(-pitch // 6)


def _background(palette: Palette) -> np.uint32:
    return np.uint32(pack_colours(np.array(palette.background, np.float64)))


class _HexagonTiles:
    """A cache of tiles, indexed [pixel row, slot, pixel column]. A key is face·64 + the neighbours' bits."""

    def __init__(self, width: int, palette: Palette) -> None:
        pitch = row_pitch(width)
        self.tip_height = _tip_height(pitch)
        self._faces = face_kinds(palette)
        self._colours, self._slots = mixed_colours(palette), np.full(len(self._faces.glows) << 6, -1, np.intp)
        self.pixels: Pixels = np.empty((pitch + 2 * self.tip_height, 0, width), np.uint32)
        x = ((np.arange(width) + 0.5) / width - 0.5)[None, :]
        y = ((np.arange(-self.tip_height, pitch + self.tip_height) + 0.5) / pitch - 0.5)[:, None] * ROW_PITCH
        centres = [(dx - dy / 2, dy * ROW_PITCH) for dx, dy in HEXAGONAL.offsets]
        depth = 0.5 - np.max([x * u + y * v for u, v in centres], axis=0)
        self.owned = depth >= 0
        gap = max(1, width * 0.07) if width > 4 else -width
        face = np.clip(depth * width - gap / 2 + 0.5, 0, 1) * self.owned
        hollow = face * np.clip((np.hypot(x, y) - 0.17) * width + 0.5, width < 4, 1)
        self._edges = (np.array([face, hollow]) * (COVERAGES - 1)).round().astype(np.intp) * GLOWS
        lights = [np.clip(1 - np.hypot(x - u, y - v) / _GLOW_REACH, 0, 1) ** 2 for u, v in [*centres, (0, 0)]]
        self._glows = np.array(lights) * (self.owned | (y < 0))

    def slots_for(self, keys: NDArray[np.intp]) -> NDArray[np.intp]:
        if len(missing := np.unique(keys[self._slots.take(keys) < 0])):
            shades = missing >> 6
            lit = np.column_stack([missing[:, None] >> np.arange(6) & 1, self._faces.glows[shades]])
            glow = (np.tensordot(lit, self._glows, 1).clip(0, 1) * (GLOWS - 1)).astype(np.intp)
            edges = self._edges[self._faces.is_hollow[shades]]
            mix = glow + edges + shades[:, None, None] * (COVERAGES * GLOWS)
            self._slots[missing] = self.pixels.shape[1] + np.arange(len(missing))
            self.pixels = np.concatenate([self.pixels, self._colours.take(mix).transpose(1, 0, 2)], axis=1)
        return self._slots.take(keys)


_tiles = lru_cache(maxsize=6)(_HexagonTiles)
