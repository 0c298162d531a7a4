"""Soups (random fills of cells), and the symmetries that they can have, under Catagolue's names."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...base.errors import LifeglowError, quoted
from ...base.geometry import MIRRORED, TRANSPOSED, Box, Coordinates, Orientation
from .cell_set import CellSet

DEFAULT_DENSITY = 0.25
_ROWS_AT_ONCE = 256  # Eight random bytes for every cell would need gigabytes on the largest grid.


def soup(
    box: Box, density: float = DEFAULT_DENSITY, seed: int | None = None, states: Sequence[int] = (1,)
) -> CellSet:
    """Fill the box at random, giving each live cell one of the states.

    A seed gives the same cells on every machine, and in the same positions whatever the states.
    """
    # numpy promises a fixed stream for a bit generator, but not for the methods of a Generator.
    source = np.random.PCG64(seed)
    state_source = source.jumped() if tuple(states) != (1,) else None
    threshold = round(density * 2**32)
    parts = []
    for y in range(box.y, box.bottom, _ROWS_AT_ONCE):
        shape = min(_ROWS_AT_ONCE, box.bottom - y), box.width
        rows = (source.random_raw(shape) >> np.uint64(32) < threshold).view(np.uint8)
        if state_source:
            rows = rows * np.array(states, np.uint8)[state_source.random_raw(shape) % np.uint64(len(states))]
        parts.append(CellSet.from_states(rows, box.x, y))
    return CellSet.joined(parts)


_UPSIDE_DOWN, _HALF_TURN = Orientation(False, 1, -1), Orientation(False, -1, -1)
_QUARTER_TURN, _OTHER_DIAGONAL = Orientation(True, -1, 1), Orientation(True, -1, -1)


class Symmetry(NamedTuple):
    """A soup's symmetry and size. An odd side puts the centre on a cell, and an even side between two."""

    name: str
    width: int
    height: int
    generators: tuple[Orientation, ...]  # Combining these gives all its other transforms.
    description: str

    @property
    def box(self) -> Box:
        return Box.centred(self.width, self.height)

    def apply_to(self, cells: CellSet) -> CellSet:
        """Make the box symmetric: each cell takes the state of the first cell that it can be mapped to."""
        if not self.generators:
            return cells
        first: Coordinates = np.arange(self.box.area).reshape(self.height, self.width)
        for orientation in self.generators * 3:
            first = np.minimum(first, orientation.apply_to_bitmap(first))
        return CellSet.from_states(cells.read(self.box).ravel()[first], self.box.x, self.box.y)


ASYMMETRIC = Symmetry("C1", 16, 16, (), "No symmetry")
SYMMETRIES = (
    ASYMMETRIC,
    Symmetry("C2_1", 17, 31, (_HALF_TURN,), "Half turn, on a square"),
    Symmetry("C2_2", 16, 31, (_HALF_TURN,), "Half turn, on an edge"),
    Symmetry("C2_4", 16, 32, (_HALF_TURN,), "Half turn, on a corner"),
    Symmetry("C4_1", 31, 31, (_QUARTER_TURN,), "Quarter turn, on a square"),
    Symmetry("C4_4", 32, 32, (_QUARTER_TURN,), "Quarter turn, on a corner"),
    Symmetry("D2_+1", 16, 31, (_UPSIDE_DOWN,), "Mirror, along a row"),
    Symmetry("D2_+2", 16, 32, (_UPSIDE_DOWN,), "Mirror, between rows"),
    Symmetry("D2_x", 16, 16, (TRANSPOSED,), "Diagonal mirror"),
    Symmetry("D4_+1", 31, 31, (MIRRORED, _UPSIDE_DOWN), "Two mirrors, on a square"),
    Symmetry("D4_+2", 31, 32, (MIRRORED, _UPSIDE_DOWN), "Two mirrors, on an edge"),
    Symmetry("D4_+4", 32, 32, (MIRRORED, _UPSIDE_DOWN), "Two mirrors, on a corner"),
    Symmetry("D4_x1", 31, 31, (TRANSPOSED, _OTHER_DIAGONAL), "Two diagonals, on a square"),
    Symmetry("D4_x4", 32, 32, (TRANSPOSED, _OTHER_DIAGONAL), "Two diagonals, on a corner"),
    Symmetry("D8_1", 31, 31, (MIRRORED, TRANSPOSED), "Four mirrors, on a square"),
    Symmetry("D8_4", 32, 32, (MIRRORED, TRANSPOSED), "Four mirrors, on a corner"),
)


def parse_symmetry(text: str) -> Symmetry:
    for symmetry in SYMMETRIES:
        if symmetry.name.lower() == text.strip().lower():
            return symmetry
    names = ", ".join(symmetry.name for symmetry in SYMMETRIES)
    raise LifeglowError(f"There is no symmetry called {quoted(text)}. Choose from {names}.")
