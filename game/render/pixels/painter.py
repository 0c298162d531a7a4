"""Paints glowing, rounded squares.

Glow reaches one cell, so a cell's pixels depend only on its *face* and on which of its eight neighbours
glow. Each such tile is computed once, and a frame is a single numpy gather from those tiles.

A face is usually just the cell's shade. With more than two states, glow has the colour of its source, so
empty cells have one more face for each shade that can light them.
"""

from collections.abc import Iterable
from functools import lru_cache, reduce
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...base.geometry import Bitmap, Point
from ...world.rules.neighbourhood import MOORE
from ...world.rules.rule import ARROWS
from .palette import DEAD, Palette

Pixels = NDArray[np.uint32]  # Each is 0xFFRRGGBB.
_Keys = NDArray[np.unsignedinteger]

MIN_TILE_PIXELS = 3  # A smaller cell is a plain dot.
_NEIGHBOUR_OFFSETS = [(dy, dx) for dy in range(3) for dx in range(3) if (dy, dx) != (1, 1)]
COVERAGES, GLOWS = 16, 96
_GLOW_SHARE = 0.6  # A state's glow has this share of its colour.
_MAX_CACHE_BYTES = 5 << 20
_MAX_PREVIEW_PIXELS = 300_000


def pack_colours(colours: NDArray[np.float64]) -> Pixels:
    """Return pixels from an array with red, green and blue along its last axis."""
    rgb = colours.round().astype(np.uint32)
    return (np.uint32(0xFF000000) | rgb[..., 0] << 16 | rgb[..., 1] << 8 | rgb[..., 2]).astype(np.uint32)


def paint(shades: Bitmap, size: int, palette: Palette, out: Pixels | None = None) -> Pixels:
    """Return a picture of the cells, each `size` pixels wide."""
    height, width = shades.shape
    if out is None:
        out = np.empty((height * size, width * size), np.uint32)
    if size < MIN_TILE_PIXELS:
        out[:] = pack_colours(palette.shades).take(shades).repeat(size, axis=0).repeat(size, axis=1)
        return out
    alive = np.zeros((height + 2, width + 2), np.uint16)
    keys, alive[1:-1, 1:-1] = lit_faces(shades, palette, MOORE.offsets)
    keys <<= 8
    for bit, (dy, dx) in enumerate(_NEIGHBOUR_OFFSETS):
        keys |= alive[dy : dy + height, dx : dx + width] << bit
    tiles = (_board_tiles if out.size > _MAX_PREVIEW_PIXELS else _preview_tiles)(size, palette)
    with tiles.lock:  # An export paints on a thread of its own.
        tile_rows = (tiles.slots_for(keys) * size)[:, None, :] + np.arange(size)[:, None]
        out_rows = out.reshape(height, size, width, size)
        tiles.pixels.reshape(-1, size).take(tile_rows, axis=0, out=out_rows, mode="clip")
    return out


def lit_faces(shades: Bitmap, palette: Palette, offsets: Iterable[Point]) -> tuple[_Keys, NDArray[np.bool_]]:
    """Return each cell's face, and whether it glows."""
    if not palette.states:
        return shades.astype(np.uint16), shades != DEAD
    glowing, (height, width) = face_kinds(palette).glows.take(shades), shades.shape
    # Unlit cells wrap round to 255, so that the minimum skips them.
    lights = np.pad(shades * glowing, 1) - np.uint8(1)
    lowest = reduce(np.minimum, (lights[1 + dy :, 1 + dx :][:height, :width] for dx, dy in offsets))
    return shades + (shades == DEAD) * (lowest + np.uint8(1) + np.uint32(len(palette.styles))), glowing


class FaceKinds(NamedTuple):
    """How to paint each face. The arrays are indexed by face."""

    glows: NDArray[np.bool_]
    is_hollow: NDArray[np.intp]
    cut_outs: NDArray[np.intp]  # It is 0 for no cut-out, 1 for a hole, and 2 or more for an arrow.


@lru_cache(maxsize=16)
def face_kinds(palette: Palette) -> FaceKinds:
    styles = palette.styles + palette.styles[:1] * (len(palette.styles) if palette.states else 0)
    glows, is_hollow = [style.glows for style in styles], [style.is_hollow for style in styles]
    cut_outs = [2 + ARROWS.index(style.arrow) if style.arrow else style.is_hollow for style in styles]
    return FaceKinds(np.array(glows), np.array(is_hollow, np.intp), np.array(cut_outs, np.intp))


class _Tiles:
    """A cache of the tiles of one size. A key is face·256 + the neighbours' bits."""

    def __init__(self, size: int, palette: Palette) -> None:
        self._faces = face_kinds(palette)
        keys = len(self._faces.glows) << 8
        self.pixels = np.empty((min(keys, _MAX_CACHE_BYTES // (4 * size * size)), size * size), np.uint32)
        self._slots = np.full(keys, -1, np.intp)
        self.lock = Lock()
        self._used = 0
        self._colours = mixed_colours(palette)
        cut_outs = [np.zeros((size, size)), _hole(size), *(_arrow(size, *direction) for direction in ARROWS)]
        faces = _coverage(size) * (1 - np.array(cut_outs))
        self._edges = (faces * (COVERAGES - 1)).round().astype(np.intp).reshape(len(cut_outs), -1) * GLOWS
        reach = _glow_profile(size)
        glows = [np.outer(reach[dy], reach[dx]).ravel() for dy, dx in [*_NEIGHBOUR_OFFSETS, (1, 1)]]
        self._glows = np.array(glows, np.float32) * (GLOWS - 1)

    def slots_for(self, keys: _Keys) -> NDArray[np.intp]:
        slots = self._slots.take(keys)
        if slots.min() >= 0:
            return slots
        missing = np.flatnonzero(np.bincount(keys[slots < 0]))
        if self._used + len(missing) > len(self.pixels):
            missing = np.flatnonzero(np.bincount(keys.ravel()))
            self._slots.fill(-1)
            self._used = 0
            self.pixels = np.empty((max(len(missing), len(self.pixels)), self.pixels.shape[1]), np.uint32)
        batch = max(1, (1 << 16) // self.pixels.shape[1])
        for start in range(0, len(missing), batch):
            self._add(missing[start : start + batch])
        return self._slots.take(keys)

    def _add(self, keys: NDArray[np.intp]) -> None:
        shades = keys[:, None] >> 8
        lit = np.hstack([keys[:, None] >> np.arange(8) & 1, self._faces.glows[shades]]).astype(np.float32)
        edges = self._edges[self._faces.cut_outs[shades[:, 0]]]
        mix = (lit @ self._glows).astype(np.intp) + edges + shades * (COVERAGES * GLOWS)
        slots = np.arange(self._used, self._used + len(keys))
        self.pixels[slots] = self._colours.take(mix)
        self._slots[keys] = slots
        self._used += len(keys)


# Previews need a few tiles in many sizes. A board needs many tiles, in one size at a time.
_preview_tiles = lru_cache(maxsize=24)(_Tiles)
_board_tiles = lru_cache(maxsize=2)(_Tiles)


@lru_cache(maxsize=16)
def mixed_colours(palette: Palette) -> Pixels:
    """Return the pixel for each face, coverage and glow. Glow lies under a live cell and over a dead one."""
    glow = (palette.glow_strength * (1 - np.exp(-2.1 * np.linspace(0, 1, GLOWS))))[:, None]
    coverage = np.linspace(0, 1, COVERAGES)[:, None, None]
    shades = palette.shades[:, None, None, :]
    light = shades * _GLOW_SHARE if palette.states else np.array(palette.glow)[None, None, None]
    gap = np.array(palette.background) * (1 - glow) + light * glow
    empty = pack_colours(gap * (1 - coverage) + (shades[DEAD] * (1 - glow) + light * glow) * coverage)
    faces = pack_colours(gap * (1 - coverage) + shades * coverage)
    faces[DEAD] = empty[DEAD]
    return (np.concatenate([faces, empty]) if palette.states else faces).ravel()


def _coverage(size: int) -> NDArray[np.float64]:
    """Return how much of each pixel the rounded square covers."""
    gap = max(1, round(size * 0.07))
    side = size - gap
    radius = side * 0.24 if size > 5 else 0.0
    beyond = np.abs(np.arange(size) + 0.5 - gap // 2 - side / 2) - (side / 2 - radius)
    x, y = np.meshgrid(beyond, beyond)
    distance = np.hypot(np.maximum(x, 0), np.maximum(y, 0)) + np.minimum(np.maximum(x, y), 0) - radius
    coverage: NDArray[np.float64] = np.clip(0.5 - distance, 0.0 if size > 4 else 0.7, 1)
    return coverage


def _from_middle(size: int) -> NDArray[np.float64]:
    """Return each pixel's distance from the middle of the square, which the gap puts off centre."""
    gap = max(1, round(size * 0.07))
    return np.arange(size) + 0.5 - gap // 2 - (size - gap) / 2


def _hole(size: int) -> NDArray[np.float64]:
    """Return the hole in a marked cell, which is there so that its meaning does not depend on colour."""
    offsets = _from_middle(size)
    hole: NDArray[np.float64] = np.clip(size * 0.17 + 0.5 - np.hypot(offsets[:, None], offsets), 0, size > 3)
    return hole


def _arrow(size: int, dx: int, dy: int) -> NDArray[np.float64]:
    offsets = _from_middle(size)
    ahead, aside = offsets * dx + offsets[:, None] * dy, np.abs(offsets * dy + offsets[:, None] * dx)
    depth = np.minimum(ahead + size * 0.17, (size * 0.28 - ahead) * 0.53 - aside * 0.85)
    arrow: NDArray[np.float64] = np.clip(depth + 0.5, 0, size > 6)
    return arrow


def _glow_profile(size: int) -> NDArray[np.float64]:
    """Return the light across a cell from the one before, from itself and from the next. They sum to 1."""
    along = (np.arange(size) + 0.5) / size
    before, after = 0.5 * (1 - along) ** 2.2, 0.5 * along**2.2
    return np.array([before, 1 - before - after, after])
