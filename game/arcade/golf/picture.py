"""A moment of Golf as sides, and as a world."""

import numpy as np

from ...base.geometry import Bitmap, Box
from ...world.analysis.bit_field import BitField
from ...world.analysis.gliders import heading_of
from ...world.cells.cell_set import CellSet
from ...world.patterns.snapshot import Snapshot
from ..sides import Side
from .board import GREEN, VIEW


def sides_of(field: BitField, cells: int, at_rest: int, view: Box = VIEW) -> Bitmap:
    """Objects at rest, a lone glider and a reaction each have their own look."""
    moving = cells & ~at_rest
    side = Side.FRIEND if heading_of(field, moving) else Side.PRIZE
    sides: Bitmap = field.bitmap(cells & at_rest, view) * np.uint8(Side.NEUTRAL)
    sides += field.bitmap(moving, view) * np.uint8(side)
    if side is Side.PRIZE:
        sides[field.bitmap(moving & ~field.mask_of(GREEN), view) != 0] = Side.FOE
    return sides


def world_of(field: BitField, cells: int) -> Snapshot:
    x, y = VIEW.centre
    return Snapshot(CellSet.from_points(field.points(cells)).moved(-x, -y), field.rule)
