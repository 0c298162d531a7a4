"""Golf's card in the hall."""

from collections.abc import Iterator
from itertools import cycle

from ...base.geometry import Bitmap, Box
from ...world.analysis.gliders import SE
from ...world.rules.life import LIFE
from ..saves import Saved
from ..stage import GameCard
from . import progress as rounds
from .board import Shot, field_for, objects
from .flight import fire
from .picture import sides_of
from .screen import GolfScreen

_VIEW = Box(4, 4, 24, 19)
_BOAT = ((20, 14), (21, 14), (20, 13), (22, 13), (21, 12))
_BLOCK = ((23, 7), (24, 7), (23, 8), (24, 8))
_HIVE = ((7, 18), (8, 17), (9, 17), (10, 18), (8, 19), (9, 19))
_SHOTS = (Shot(SE, 3), Shot(SE, -10))


def _status(saved: Saved) -> str:
    played, best = rounds.last_round(saved), rounds.best_round(saved)
    if played.is_begun:
        return f"Hole {played.number} · {rounds.against_par(played.over)}"
    return "Eighteen holes to play" if best is None else f"Best {rounds.against_par(best)}"


def _demo() -> Iterator[Bitmap]:
    """A bounce off a boat, and a clean hit."""
    field, pictures = field_for(LIFE), []
    board = field.pack(_BOAT + _BLOCK + _HIVE)
    for shot in _SHOTS:
        flight = fire(field, board, shot)
        for cells in flight.frames:
            at_rest = sum(each for each in objects(field, board) if each & cells == each)
            pictures.append(sides_of(field, cells, at_rest, _VIEW))
            yield pictures[-1]
        board = flight.left
    yield from cycle(pictures)


CARD = GameCard(
    "golf",
    "Golf",
    "Clear the board in the fewest gliders.",
    _status,
    lambda saved: sum(rounds.hole_stars(saved)),
    _demo,
    0.06,
    GolfScreen,
)
