"""The card in the hall for today's puzzle."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np

from ...base.counts import star_rating
from ...base.geometry import Bitmap
from ..saves import Saved
from ..sides import Side
from ..stage import GameCard
from . import messages as words
from . import progress as diary
from .board import FIELD, SIZE
from .levels import puzzle_of
from .screen import DailyScreen

_RESTING = 24  # beats between sweeps


def _status(saved: Saved) -> str:
    day = diary.today()
    stars, days = diary.stars_on(saved, day), diary.streak(saved, day)
    if days > 1:
        return words.running(days)
    if days:
        return "Solved today" if stars else "Solved yesterday"
    return "Half drawn" if diary.is_begun(saved, day) else words.short_date(day)


def _badge(saved: Saved) -> str:
    stars = diary.stars_on(saved, diary.today())
    return star_rating(stars) if stars else "New today"


def _demo() -> Iterator[Bitmap]:
    """A light sweeps over the picture. Nothing steps, because that could give the answer away."""
    picture = FIELD.bitmap(puzzle_of(diary.today()).target, FIELD.box)
    diagonal = np.add.outer(range(SIZE), range(SIZE))
    beats = range(-_RESTING, 2 * SIZE)
    return cycle([picture * np.where(diagonal == n, Side.FRIEND, Side.PRIZE).astype(np.uint8) for n in beats])


CARD = GameCard(
    "daily",
    words.TITLE,
    "Find what grew into this picture.",
    _status,
    diary.all_stars,
    _demo,
    0.14,
    DailyScreen,
    _badge,
)
