"""The daily puzzle's card in the hall."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np

from ...base.counts import star_rating
from ...base.geometry import Bitmap
from ..games import GameCard
from ..saves import Saved
from ..sides import Side
from . import levels, messages, progress
from .board import FIELD, SIZE
from .screen import DailyScreen

_DEMO_FRAMES_BETWEEN_SWEEPS = 24


def _status(saved: Saved) -> str:
    today = levels.today()
    if (streak := progress.streak(saved, today)) > 1:
        return messages.format_streak(streak)
    if streak:
        return "Solved today" if progress.stars_on(saved, today) else "Solved yesterday"
    return "Half drawn" if progress.is_begun(saved, today) else messages.format_date(today)


def _badge(saved: Saved) -> str:
    stars = progress.stars_on(saved, levels.today())
    return star_rating(stars) if stars else "New today"


def _demo() -> Iterator[Bitmap]:
    """Sweep a light over the picture. Nothing steps, because that could give the answer away."""
    picture = FIELD.bitmap(levels.puzzle_of(levels.today()).target, FIELD.box)
    diagonals = np.add.outer(range(SIZE), range(SIZE))
    return cycle(
        picture * np.where(diagonals == lit, Side.FRIEND, Side.PRIZE).astype(np.uint8)
        for lit in range(-_DEMO_FRAMES_BETWEEN_SWEEPS, 2 * SIZE)
    )


CARD = GameCard(
    name=DailyScreen.name,
    title=messages.TITLE,
    tagline="Find what grew into this picture.",
    status=_status,
    stars=progress.total_stars,
    demo=_demo,
    demo_frame_seconds=0.14,
    make_screen=DailyScreen,
    badge=_badge,
    refresh_key=lambda: levels.today(),
)
