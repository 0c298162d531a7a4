"""Random cells."""

import numpy as np

from ..base.geometry import Box
from .blocks import Blocks
from .cell_set import CellSet

DEFAULT_DENSITY = 0.25
_ROWS_AT_ONCE = 256  # a float a cell would need gigabytes on the largest grid


def soup(box: Box, density: float = DEFAULT_DENSITY, seed: int | None = None) -> CellSet:
    """Fill the box, each cell alive by chance. A seed gives the same cells on every machine."""
    # numpy promises a fixed stream for a bit generator, but not for the methods of a Generator.
    source = np.random.PCG64(seed)
    threshold = round(density * 2**32)
    parts = []
    for y in range(box.y, box.bottom, _ROWS_AT_ONCE):
        draws = source.random_raw((min(_ROWS_AT_ONCE, box.bottom - y), box.width)) >> np.uint64(32)
        parts.append(Blocks.from_bitmap((draws < threshold).view(np.uint8), box.x, y))
    return CellSet(Blocks.joined(parts))
