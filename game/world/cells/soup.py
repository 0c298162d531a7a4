"""Random cells."""

from collections.abc import Sequence

import numpy as np

from ...base.geometry import Box
from .cell_set import CellSet

DEFAULT_DENSITY = 0.25
_ROWS_AT_ONCE = 256  # a float a cell would need gigabytes on the largest grid


def soup(
    box: Box, density: float = DEFAULT_DENSITY, seed: int | None = None, states: Sequence[int] = (1,)
) -> CellSet:
    """Fill the box, each cell alive by chance, in any of the states.

    A seed gives the same cells on every machine, and in the same places whatever the states.
    """
    # numpy promises a fixed stream for a bit generator, but not for the methods of a Generator.
    source = np.random.PCG64(seed)
    paint = source.jumped() if tuple(states) != (1,) else None
    threshold = round(density * 2**32)
    parts = []
    for y in range(box.y, box.bottom, _ROWS_AT_ONCE):
        shape = min(_ROWS_AT_ONCE, box.bottom - y), box.width
        rows = (source.random_raw(shape) >> np.uint64(32) < threshold).view(np.uint8)
        if paint:
            rows = rows * np.array(states, np.uint8)[paint.random_raw(shape) % np.uint64(len(states))]
        parts.append(CellSet.from_states(rows, box.x, y))
    return CellSet.joined(parts)
