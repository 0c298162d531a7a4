"""Turns and flips cells about (0, 0), as they look when they are drawn as squares or as hexagons."""

from collections.abc import Callable
from typing import Any

from ...base.errors import LifeglowError
from ..cells.cell_set import CellSet

_MAX_HEXAGONS = 10_000_000


def turned(cells: CellSet, is_hexagonal: bool) -> CellSet:
    """Return the cells after a quarter turn clockwise, or a sixth of a turn for hexagons."""
    if is_hexagonal:
        return _transformed(cells, lambda x, y: (x - y, x))
    return mirrored(cells.transposed(), False)


def mirrored(cells: CellSet, is_hexagonal: bool) -> CellSet:
    """Return the cells with left and right swapped."""
    return _transformed(cells, lambda x, y: (y - x, y)) if is_hexagonal else cells.mirrored().moved(1, 0)


def hexagons_upside_down(cells: CellSet) -> CellSet:
    return _transformed(cells, lambda x, y: (x - y, -y))


def _transformed(cells: CellSet, transform: Callable[[Any, Any], tuple[Any, Any]]) -> CellSet:
    if cells.population > _MAX_HEXAGONS:
        raise LifeglowError(f"Up to {_MAX_HEXAGONS:,} hexagons can be turned or flipped at once.")
    centre = cells.bounds.centre if cells.bounds else (0, 0)  # It may be too far out for an array.
    xs, ys, states = cells.centred_on().coordinates()
    return CellSet.from_coordinates(*transform(xs, ys), states).moved(*transform(*centre))
