"""Cells seen from afar: one value for each square of 2^level cells a side."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...base.geometry import Box

Shades = NDArray[np.uint8]  # indexed [y, x]; 0 is empty, and 1 to 255 rise with density


def cells_under(box: Box, level: int) -> Box:
    return Box(*(number << level for number in box))


def pixels_over(box: Box, level: int) -> Box:
    """The squares of 2^level cells that the box of cells touches."""
    return Box.spanning((box.x >> level, box.y >> level), (box.right - 1 >> level, box.bottom - 1 >> level))


def shades(counts: ArrayLike, level: int) -> Shades:
    """For squares with so many live cells each."""
    live = np.asarray(counts)
    result: Shades = (live * (254 * 0.25**level)).astype(np.uint8) + (live > 0)
    return result
