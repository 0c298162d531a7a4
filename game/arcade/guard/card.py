"""Guard's card in the hall."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from ...base.geometry import Bitmap, Box
from ..saves import Saved
from ..sides import Side
from ..stage import GameCard
from .board import BLOCK, FIELD, GLIDER_TYPES, HIVE, placed
from .progress import Pace, last_pace, stars, table
from .screen import GuardScreen

_VIEW = Box(0, 0, 24, 19)
_ROUND = 40  # generations


def _status(saved: Saved) -> str:
    best = table(saved, last_pace(saved))
    return f"Best {best[0].score:,} · wave {best[0].wave}" if best else "Start here"


def _demo() -> Iterator[Bitmap]:
    """Gliders from either side by turns, each met by a block."""
    hives = placed(HIVE, 3, 15) | placed(HIVE, 17, 15)
    attacks = (
        (placed(GLIDER_TYPES[0].phases[0], 1, -1), placed(BLOCK, 11, 9)),
        (placed(GLIDER_TYPES[2].phases[0], 20, -1), placed(BLOCK, 11, 9)),
    )
    cells = blocks = 0
    for generation in count():
        glider, block = attacks[generation // _ROUND % 2]
        cells, blocks = FIELD.step(cells), blocks & cells
        if generation % _ROUND == 0:
            cells |= glider
        elif generation % _ROUND == 16:
            cells, blocks = cells | block, blocks | block
        sides = FIELD.bitmap(cells, _VIEW) * np.uint8(Side.FOE) + FIELD.bitmap(hives, _VIEW) * np.uint8(
            Side.PRIZE
        )
        sides[FIELD.bitmap(cells & blocks, _VIEW) != 0] = Side.FRIEND
        yield sides


CARD = GameCard(
    "guard",
    "Guard",
    "Gliders are coming. Save the hives.",
    _status,
    lambda saved: sum(stars(saved, pace) for pace in Pace),
    _demo,
    0.07,
    GuardScreen,
)
