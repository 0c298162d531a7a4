"""A moment of Guard as sides, and as a world."""

import numpy as np

from ...base.geometry import Bitmap
from ...world.cells.cell_set import CellSet
from ...world.patterns.snapshot import Snapshot
from ..sides import Side
from .board import FIELD, VIEW
from .game import Guard


def sides_of(game: Guard) -> Bitmap:
    sides: Bitmap = FIELD.bitmap(game.cells, VIEW) * np.uint8(Side.FOE)
    owners = (
        (Side.NEUTRAL, game.debris),
        (Side.FRIEND, sum(game.blocks) | game.eater),
        (Side.PRIZE, game.hive_cells),
    )
    for side, cells in owners:
        sides[FIELD.bitmap(cells & game.cells, VIEW) != 0] = side
    return sides


def world_of(game: Guard) -> Snapshot:
    x, y = VIEW.centre
    return Snapshot(CellSet.from_points(FIELD.points(game.cells)).moved(-x, -y), FIELD.rule)
