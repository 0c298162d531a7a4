"""Guard's card in the hall."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from ...base.geometry import Bitmap, Box
from ..games import GameCard
from ..saves import Saved
from ..sides import Side
from .board import BLOCK, FIELD, GLIDER_TYPES, HIVE, placed
from .progress import Pace, best_results, best_under_old_rules, last_pace, stars
from .screen import GuardScreen

_DEMO_VIEW = Box(0, 0, 24, 19)
_DEMO_ATTACK_GENERATIONS = 40


def _status(saved: Saved) -> str:
    best = best_results(saved, last_pace(saved))
    if best:
        return f"Best {best[0].score:,} · wave {best[0].wave}"
    old_best = best_under_old_rules(saved, last_pace(saved))
    return f"New rules · old best {old_best:,}" if old_best else "Wave 4 earns a star"


def _demo() -> Iterator[Bitmap]:
    """Show gliders from the left and the right by turns, each stopped by a block."""
    hives = FIELD.bitmap(placed(HIVE, 3, 15) | placed(HIVE, 17, 15), _DEMO_VIEW) * np.uint8(Side.PRIZE)
    gliders = placed(GLIDER_TYPES[0].phases[0], 1, -1), placed(GLIDER_TYPES[2].phases[0], 20, -1)
    cells = block = 0
    for generation in count():
        attack, age = divmod(generation, _DEMO_ATTACK_GENERATIONS)
        cells, block = FIELD.step(cells), block & cells
        if age == 0:
            cells |= gliders[attack % 2]
        elif age == 16:
            block = placed(BLOCK, 11, 9)
            cells |= block
        sides = FIELD.bitmap(cells, _DEMO_VIEW) * np.uint8(Side.FOE) + hives
        sides[FIELD.bitmap(cells & block, _DEMO_VIEW) != 0] = Side.FRIEND
        yield sides


CARD = GameCard(
    name=GuardScreen.name,
    title="Guard",
    tagline="Gliders are coming. Save the hives.",
    status=_status,
    stars=lambda saved: sum(stars(saved, pace) for pace in Pace),
    demo=_demo,
    demo_frame_seconds=0.07,
    make_screen=GuardScreen,
)
