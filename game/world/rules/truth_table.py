"""Truth tables: a two-state rule of range 1 as its outcome for each of the 512 possible 3×3 blocks."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...base.geometry import ORIENTATIONS, Bitmap, Orientation, Point

# An entry is an index into the table. It has a bit for each cell, in reading order from the highest bit.
TruthTable = bytes
BLOCK_OFFSETS = tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
MIDDLE = 1 << 4


def entry_of(alive: Iterable[Point]) -> int:
    return sum(256 >> BLOCK_OFFSETS.index(offset) for offset in alive)


def live_offsets(entry: int) -> frozenset[Point]:
    return frozenset(offset for index, offset in enumerate(BLOCK_OFFSETS) if entry & 256 >> index)


def entry_of_bitmap(around: Bitmap) -> int:
    return int(entry_per_cell(around).item())


def make_truth_table(lives: Callable[[int], bool]) -> TruthTable:
    return bytes(map(lives, range(512)))


def entry_per_cell(padded: Bitmap) -> NDArray[np.uint16]:
    """Return the entry for each cell inside a border of one cell."""
    rows = (padded[:, :-2] * np.uint8(4) + padded[:, 1:-1] * np.uint8(2) + padded[:, 2:]).astype(np.uint16)
    found: NDArray[np.uint16] = rows[:-2] * np.uint16(64) + rows[1:-1] * np.uint16(8) + rows[2:]
    return found


def step_by_table(table: TruthTable, padded: Bitmap) -> Bitmap:
    return np.frombuffer(table, np.uint8).take(entry_per_cell(padded))


def transform_table(table: TruthTable, orientation: Orientation) -> TruthTable:
    """Return the table that gives each block the outcome of its rotated or reflected image."""
    return bytes(table[entry] for entry in _transformed_entries(orientation))


@lru_cache(maxsize=64)
def symmetries_of(table: TruthTable) -> tuple[Orientation, ...]:
    return tuple(orientation for orientation in ORIENTATIONS if transform_table(table, orientation) == table)


@lru_cache(maxsize=8)
def _transformed_entries(orientation: Orientation) -> list[int]:
    return [entry_of(orientation.apply_to_points(live_offsets(entry))) for entry in range(512)]
