"""Paints glowing, rounded squares.

Glow reaches one square, so a square's pixels depend only on its shade and on which of its eight
neighbours are alive. Each such tile is computed once, and a frame is a single gather from those tiles.
"""

from functools import lru_cache
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from ..base.geometry import Bitmap
from .palette import DEAD, HELD, SHADES, Palette

Pixels = NDArray[np.uint32]  # 0xFFRRGGBB

SMALLEST_TILE = 3  # pixels; below this a square is a plain dot
_AROUND = [(dy, dx) for dy in range(3) for dx in range(3) if (dy, dx) != (1, 1)]
_COVERAGES, _GLOWS = 16, 96  # steps in a rounded edge and in the glow
_TILE_BYTES = 5 << 20
_LARGEST_PREVIEW = 300_000  # pixels


def packed(colours: NDArray[np.float64]) -> Pixels:
    """From red, green and blue along the last axis."""
    rgb = colours.round().astype(np.uint32)
    return (np.uint32(0xFF000000) | rgb[..., 0] << 16 | rgb[..., 1] << 8 | rgb[..., 2]).astype(np.uint32)


def paint(shades: Bitmap, size: int, palette: Palette, out: Pixels | None = None) -> Pixels:
    """The squares at `size` pixels each."""
    height, width = shades.shape
    if out is None:
        out = np.empty((height * size, width * size), np.uint32)
    if size < SMALLEST_TILE:
        out[:] = packed(palette.shades).take(shades).repeat(size, axis=0).repeat(size, axis=1)
        return out
    alive = np.zeros((height + 2, width + 2), np.uint16)
    alive[1:-1, 1:-1] = shades != DEAD
    keys: NDArray[np.uint16] = shades.astype(np.uint16) << np.uint16(8)
    for bit, (dy, dx) in enumerate(_AROUND):
        keys |= alive[dy : dy + height, dx : dx + width] << bit
    tiles = (_board_tiles if out.size > _LARGEST_PREVIEW else _tiles)(size, palette)
    with tiles.lock:  # an export paints on a thread of its own
        tile_rows = (tiles.slots_for(keys) * size)[:, None, :] + np.arange(size)[:, None]
        tiles.pixels.reshape(-1, size).take(
            tile_rows, axis=0, out=out.reshape(height, size, width, size), mode="clip"
        )
    return out


class _Tiles:
    """The tiles of one size that have been needed so far. A key is shade·256 + the neighbours' bits."""

    def __init__(self, size: int, palette: Palette) -> None:
        self.pixels = np.empty((min(SHADES << 8, _TILE_BYTES // (4 * size * size)), size * size), np.uint32)
        self._slots = np.full(SHADES << 8, -1, np.intp)
        self.lock = Lock()
        self._used = 0
        self._colours = _mixed_colours(palette)
        faces = np.array([_coverage(size), _coverage(size) * (1 - _hole(size))])
        self._edges = (faces * (_COVERAGES - 1)).round().astype(np.intp).reshape(2, -1) * _GLOWS
        reach = _glow_profile(size)
        glows = [np.outer(reach[dy], reach[dx]).ravel() for dy, dx in [*_AROUND, (1, 1)]]
        self._glows = np.array(glows, np.float32) * (_GLOWS - 1)

    def slots_for(self, keys: NDArray[np.uint16]) -> NDArray[np.intp]:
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
        lit = np.hstack([keys[:, None] >> np.arange(8) & 1, shades != DEAD]).astype(np.float32)
        edges = self._edges[(shades[:, 0] == HELD).astype(np.intp)]
        mix = (lit @ self._glows).astype(np.intp) + edges + shades * (_COVERAGES * _GLOWS)
        slots = np.arange(self._used, self._used + len(keys))
        self.pixels[slots] = self._colours.take(mix)
        self._slots[keys] = slots
        self._used += len(keys)


# Previews need a few tiles in many sizes; a board fills its store, but uses one size at a time.
_tiles = lru_cache(maxsize=12)(_Tiles)
_board_tiles = lru_cache(maxsize=3)(_Tiles)


@lru_cache(maxsize=4)
def _mixed_colours(palette: Palette) -> Pixels:
    """The pixel for each shade, coverage and glow. Glow lies under a live square and over a dead one."""
    glow = (palette.glow_strength * (1 - np.exp(-2.1 * np.linspace(0, 1, _GLOWS))))[:, None]
    coverage = np.linspace(0, 1, _COVERAGES)[:, None, None]
    gap = np.array(palette.background) * (1 - glow) + np.array(palette.glow) * glow
    faces = np.repeat(palette.shades[:, None, None, :], _GLOWS, axis=2)
    faces[DEAD] = faces[DEAD] * (1 - glow) + np.array(palette.glow) * glow
    return packed(gap * (1 - coverage) + faces * coverage).ravel()


def _coverage(size: int) -> NDArray[np.float64]:
    """How much of each pixel the rounded square covers."""
    gap = max(1, round(size * 0.07))
    side = size - gap
    radius = side * 0.24 if size > 5 else 0.0
    beyond = np.abs(np.arange(size) + 0.5 - gap // 2 - side / 2) - (side / 2 - radius)
    x, y = np.meshgrid(beyond, beyond)
    distance = np.hypot(np.maximum(x, 0), np.maximum(y, 0)) + np.minimum(np.maximum(x, y), 0) - radius
    coverage: NDArray[np.float64] = np.clip(0.5 - distance, 0.0 if size > 4 else 0.7, 1)
    return coverage


def _hole(size: int) -> NDArray[np.float64]:
    """A marked square is hollow, so that its meaning does not rest on its colour."""
    gap = max(1, round(size * 0.07))
    offsets = np.arange(size) + 0.5 - gap // 2 - (size - gap) / 2
    hole: NDArray[np.float64] = np.clip(size * 0.17 + 0.5 - np.hypot(offsets[:, None], offsets), 0, size > 3)
    return hole


def _glow_profile(size: int) -> NDArray[np.float64]:
    """Across one square: the light from the square before, from itself and from the next. They sum to 1."""
    along = (np.arange(size) + 0.5) / size
    before, after = 0.5 * (1 - along) ** 2.2, 0.5 * along**2.2
    return np.array([before, 1 - before - after, after])
