"""Converts a B0 world between its live cells and the cells that differ from its background."""

from dataclasses import replace

from ...base.errors import LifeglowError
from ...base.geometry import Box
from ...base.grid import Edge
from ..cells.cell_set import CellSet
from ..rules.background import background_at, hides_background
from ..rules.literal import literal
from .snapshot import Snapshot

_ROWS_AT_ONCE = 256


def from_live_cells(world: Snapshot) -> Snapshot:
    """Take a world that holds its live cells whatever its rule, and return one that has the same future.

    On a torus it follows Golly's convention. Walls and marks would act differently, so they keep it literal.
    """
    if not hides_background(world.rule) or not (box := world.grid.box):
        return world
    if world.grid.edge is not Edge.WRAPS or len(world.rule.states) > 2:
        return replace(world, rule=literal(world.rule))
    is_lit = background_at(world.rule, world.generation)
    return replace(world, cells=_complement(world.cells, box)) if is_lit else world


def to_live_cells(world: Snapshot) -> Snapshot:
    """Return the live cells of a two-state world, under its rule's literal form."""
    if background_at(world.rule, world.generation):
        if (box := world.grid.box) is None:
            raise LifeglowError(
                "The background is lit, so the live squares never end. Choose a bounded grid."
            )
        world = replace(world, cells=_complement(world.cells, box))
    return replace(world, rule=literal(world.rule))


def _complement(cells: CellSet, box: Box) -> CellSet:
    tops = range(box.y, box.bottom, _ROWS_AT_ONCE)
    bands = (Box(box.x, y, box.width, min(_ROWS_AT_ONCE, box.bottom - y)) for y in tops)
    return CellSet.joined([CellSet.from_states(1 - cells.read(band), band.x, band.y) for band in bands])
