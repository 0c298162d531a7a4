"""Harvest's card in the hall."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice

import numpy as np

from ...base.geometry import Bitmap, Box
from ...world.rules.life import LIFE
from ..daily import levels as calendar
from ..games import GameCard, Shortcut
from ..saves import Saved
from ..sides import Side
from . import progress
from .field import BITS, VIEW, Field, placed
from .levels import catalogue
from .rewards import rewards
from .screen import HarvestScreen

_DEMO_VIEW = Box.centred(42, 42).moved(*VIEW.centre)
# Each scene is a number of steps, and the seeds that are sown: a name, the step, and a place from the centre.
_DEMO_SCENES = (
    (170, (("Apiary", 0, (0, 3)), ("Honey farm", 4, (-12, -10)), ("Fireflies", 8, (12, -10)))),
    (190, (("Water meadow", 0, (0, 0)),)),
    (110, (("Sunflower", 0, (0, 0)),)),
)


def _status(saved: Saved) -> str:
    if (waiting := progress.saved_run(saved, is_daily=False)) and waiting.run.season > 1:
        return f"Season {waiting.run.season} · {waiting.run.score:,}"
    best = progress.best_score(saved, progress.last_setup(saved, 0))
    return f"Best {best:,}" if best else "Start here"


def _badge(saved: Saved) -> str:
    is_new = not progress.daily_result(saved, calendar.today().isoformat())
    return "New daily run" if is_new and progress.furthest_season(saved) else ""


def _shortcuts(saved: Saved) -> list[Shortcut]:
    daily, lobby = (
        partial(HarvestScreen, seed=None, opening=opening)
        for opening in (HarvestScreen.play_daily, HarvestScreen.show_lobby)
    )
    shortcuts = [
        Shortcut("Daily run", "today", "The same run for everyone today", daily),
        Shortcut("New run…", "tune", "Choose a bag, a level or the gentle pace", lobby),
    ]
    return [] if progress.is_new_player(saved) else shortcuts


def _demo() -> Iterator[Bitmap]:
    """Yield the scenes for ever. The first picture, which may be the only one, has both fire and crops."""
    return islice(_demo_pictures(), 48, None)


def _demo_pictures() -> Iterator[Bitmap]:
    x, y = VIEW.centre
    for steps, sowings in cycle(_DEMO_SCENES):
        field = Field(LIFE)
        for step in range(steps):
            for name, _, (dx, dy) in (sowing for sowing in sowings if sowing[1] == step):
                field.add(placed(catalogue()[name].seed.cells, (x + dx, y + dy)))
            field.step()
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
    _shortcuts,
    rewards,
)
