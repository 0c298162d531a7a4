"""Cells of many states as a single quadtree, whose leaves hold a byte for each cell.

A `CellSet` keeps a separate tree for each bit plane. HashLife and macrocell files need them merged.
"""

from collections.abc import Sequence

import numpy as np

from ....base.geometry import Bitmap
from ..cell_set import CellSet, state_bit_planes
from .node_table import Rows, distinct_rows
from .nodes import Nodes, leaf_bitmaps, leaves_of
from .operations import zipped
from .tree import Tree


def to_state_tree(cells: CellSet, x: int, y: int, level: int) -> tuple[Bitmap, list[Rows]]:
    """Return the 16×16 states of each leaf, and the branches, of the node whose top left is (x, y)."""
    trees = [each.as_tree().window(x, y, level) for each in (cells, *cells.planes)]
    (occupied, *planes), branches = zipped(trees)
    states = leaf_bitmaps(occupied)
    for bit, plane in enumerate(planes):
        states += leaf_bitmaps(plane) << np.uint8(bit)
    return states, branches


def from_state_tree(states: Bitmap, branches: Sequence[Rows], x: int, y: int) -> CellSet:
    """Do the reverse of `to_state_tree`."""
    occupied, *planes = (
        CellSet(Tree(Nodes.merged([leaves_of(bits), *branches]), x, y))
        for bits in (states, *state_bit_planes(states))
    )
    return occupied.with_planes(planes)


def split_into_quarters(states: Bitmap) -> tuple[Bitmap, Rows]:
    """Return the distinct quarters of the leaves, and each leaf as the numbers of its four quarters."""
    half = states.shape[1] // 2
    parts = states.reshape(-1, 2, half, 2, half).swapaxes(2, 3).reshape(-1, half * half)
    padded = np.zeros((len(parts), max(8, half * half)), np.uint8)
    padded[:, : half * half] = parts
    kept, numbers = distinct_rows(padded)
    return kept[:, : half * half].reshape(-1, half, half), numbers.reshape(-1, 4)


def join_quarters(quarters: Bitmap) -> Bitmap:
    """Return leaves that are put together from an array indexed [leaf, quarter, y, x]."""
    half = quarters.shape[-1]
    return quarters.reshape(-1, 2, 2, half, half).swapaxes(2, 3).reshape(-1, 2 * half, 2 * half)
