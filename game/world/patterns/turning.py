"""Turning and flipping cells about the square (0, 0), as they are drawn: on squares or on hexagons."""

from collections.abc import Callable
from typing import Any

from ...base.errors import LifeglowError
from ..cells.cell_set import CellSet

_MOST_HEXAGONS_TURNED = 10_000_000


def turned(cells: CellSet, is_hexagonal: bool) -> CellSet:
    """A quarter turn clockwise, or among hexagons a sixth."""
    return _mapped(cells, lambda x, y: (x - y, x)) if is_hexagonal else mirrored(cells.transposed(), False)


def mirrored(cells: CellSet, is_hexagonal: bool) -> CellSet:
    """Left for right."""
    return _mapped(cells, lambda x, y: (y - x, y)) if is_hexagonal else cells.mirrored().moved(1, 0)


def hexagons_upside_down(cells: CellSet) -> CellSet:
    """Top for bottom."""
    return _mapped(cells, lambda x, y: (x - y, -y))


def _mapped(cells: CellSet, place: Callable[[Any, Any], tuple[Any, Any]]) -> CellSet:
    if cells.population > _MOST_HEXAGONS_TURNED:
        raise LifeglowError(f"Up to {_MOST_HEXAGONS_TURNED:,} hexagons can be turned or flipped at once.")
    centre = cells.bounds.centre if cells.bounds else (0, 0)  # it may lie too far off for an array
    xs, ys, states = cells.centred_on().coordinates()
    return CellSet.from_coordinates(*place(xs, ys), states).moved(*place(*centre))
