"""Harvest's card in the hall."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np

from ...base.geometry import Bitmap, Box
from ...world.rules.life import LIFE
from ..daily import levels as calendar
from ..games import GameCard
from ..saves import Saved
from ..sides import Side
from . import progress
from .field import BITS, VIEW, Field, placed
from .levels import catalogue
from .screen import HarvestScreen

_DEMO_VIEW = Box.centred(40, 32).moved(*VIEW.centre)
_DEMO_SEEDS = (("Water meadow", 150), ("Apiary", 110), ("Sunflower", 60))  # Each plays for so many steps.


def _status(saved: Saved) -> str:
    if (waiting := progress.saved_run(saved, is_daily=False)) and waiting.run.season > 1:
        return f"Season {waiting.run.season} · {waiting.run.score:,}"
    best = progress.best_score(saved, progress.last_setup(saved, 0))
    return f"Best {best:,}" if best else "Start here"


def _badge(saved: Saved) -> str:
    is_new = not progress.daily_result(saved, calendar.today().isoformat())
    return "New daily run" if is_new and progress.furthest_season(saved) else ""


def _demo() -> Iterator[Bitmap]:
    for name, steps in cycle(_DEMO_SEEDS):
        field = Field(LIFE)
        field.add(placed(catalogue()[name].seed.cells, VIEW.centre))
        for step in range(steps):
            field.step()
            if (
                step >= 20 or name != _DEMO_SEEDS[0][0]
            ):  # The first picture, which may be the only one, is a blaze.
                fire, ripe = (BITS.bitmap(cells, _DEMO_VIEW) for cells in (field.fire, field.ripe))
                yield fire * np.uint8(Side.FOE) + ripe * np.uint8(Side.PRIZE)


CARD = GameCard(
    "harvest",
    "Harvest",
    "Sow Life, dodge it and reap it.",
    _status,
    progress.stars,
    _demo,
    0.07,
    HarvestScreen,
    _badge,
    calendar.today,
)
