"""Paints a world from so far off that one pixel stands for many squares."""

from functools import lru_cache

import numpy as np

from ...base.geometry import Bitmap
from .painter import Pixels, packed
from .palette import Palette


def paint_density(density: Bitmap, palette: Palette, out: Pixels | None = None) -> Pixels:
    """A pixel for each value: 0 is empty, and 1 to 255 run from a lone square to a solid patch."""
    if out is None:
        out = np.empty(density.shape, np.uint32)
    _colours(palette).take(density, out=out, mode="clip")
    return out


@lru_cache(maxsize=4)
def _colours(palette: Palette) -> Pixels:
    # Ash is about 3% alive and a fresh soup 30%, so most of the ramp is spent below a half.
    stops = [0, 0.03, 0.45, 1]
    old, newborn = np.array(palette.old), np.array(palette.newborn)
    solid = newborn / 2 if palette.is_pale else (newborn + 255) / 2
    colours = np.array([0.8 * old + 0.2 * np.array(palette.background), old, newborn, solid])
    ramp = np.stack([np.interp(np.linspace(0, 1, 255), stops, channel) for channel in colours.T], axis=1)
    return packed(np.vstack([palette.background, ramp]))
