"""Cells in many states as one tree, whose leaves hold a byte for each cell."""

from collections.abc import Sequence

import numpy as np

from ....base.geometry import Bitmap
from ..cell_set import CellSet, state_bit_planes
from .node_table import Rows, distinct_rows
from .nodes import Nodes, leaf_bitmaps, leaves_of
from .operations import zipped
from .tree import Tree


def to_state_tree(cells: CellSet, x: int, y: int, level: int) -> tuple[Bitmap, list[Rows]]:
    """The 16×16 states of each leaf, and the branches, of the square whose top left is (x, y)."""
    (places, *planes), branches = zipped(
        [each.as_tree().window(x, y, level) for each in (cells, *cells.planes)]
    )
    states = leaf_bitmaps(places)
    for bit, plane in enumerate(planes):
        states += leaf_bitmaps(plane) << np.uint8(bit)
    return states, branches


def from_state_tree(states: Bitmap, branches: Sequence[Rows], x: int, y: int) -> CellSet:
    places, *planes = (
        CellSet(Tree(Nodes.merged([leaves_of(bits), *branches]), x, y))
        for bits in (states, *state_bit_planes(states))
    )
    return places.with_planes(planes)


def split_into_quarters(states: Bitmap) -> tuple[Bitmap, Rows]:
    """The distinct quarters of squares of states, and the squares as branches of those."""
    half = states.shape[1] // 2
    parts = states.reshape(-1, 2, half, 2, half).swapaxes(2, 3).reshape(-1, half * half)
    padded = np.zeros((len(parts), max(8, half * half)), np.uint8)
    padded[:, : half * half] = parts
    kept, numbers = distinct_rows(padded)
    return kept[:, : half * half].reshape(-1, half, half), numbers.reshape(-1, 4)


def join_quarters(fours: Bitmap) -> Bitmap:
    """Squares of states, from their quarters [square, quarter, y, x]."""
    half = fours.shape[-1]
    return fours.reshape(-1, 2, 2, half, half).swapaxes(2, 3).reshape(-1, 2 * half, 2 * half)
