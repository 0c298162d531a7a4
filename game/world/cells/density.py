"""Helpers for zoomed-out views, in which one pixel stands for 2^level by 2^level cells."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...base.geometry import Box

Shades = NDArray[np.uint8]  # It is indexed [y, x]. 0 is empty, and 1 to 255 rise with density.


def cells_under(box: Box, level: int) -> Box:
    """Return the box of cells that a box of pixels covers."""
    return Box(*(number << level for number in box))


def pixels_over(box: Box, level: int) -> Box:
    """Return the box of pixels that a box of cells touches."""
    return Box.spanning((box.x >> level, box.y >> level), (box.right - 1 >> level, box.bottom - 1 >> level))


def shades(counts: ArrayLike, level: int) -> Shades:
    """Return the shade of each pixel, given how many live cells it has."""
    live = np.asarray(counts)
    result: Shades = (live * (254 * 0.25**level)).astype(np.uint8) + (live > 0)
    return result
