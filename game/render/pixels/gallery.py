"""Every one-dimensional rule at once."""

import numpy as np

from ...base.geometry import Bitmap
from .palette import NEWBORN, OLDEST


def gallery_shades(width: int, rows: int) -> Bitmap:
    """For each rule, its history from one square on a ring: indexed [rule, y, x]."""
    numbers = np.arange(256, dtype=np.uint8)[:, None]
    history = np.zeros((256, rows, width), np.uint8)
    history[:, 0, width // 2] = 1
    for y in range(1, rows):
        row = history[:, y - 1]
        history[:, y] = numbers >> (4 * np.roll(row, 1, axis=1) + 2 * row + np.roll(row, -1, axis=1)) & 1
    return history * np.linspace(OLDEST, NEWBORN, rows).astype(np.uint8)[:, None]
