"""Golf's card in the hall."""

from collections.abc import Iterator
from itertools import cycle

from ...base.geometry import Bitmap, Box
from ...world.analysis.gliders import SE
from ...world.rules.life import LIFE
from ..games import GameCard
from ..saves import Saved
from . import progress
from .board import Shot, field_for, fire, objects
from .drawing import sides_of
from .messages import format_over_par
from .screen import GolfScreen

_DEMO_VIEW = Box(4, 4, 24, 19)
_BOAT = ((20, 14), (21, 14), (20, 13), (22, 13), (21, 12))
_BLOCK = ((23, 7), (24, 7), (23, 8), (24, 8))
_HIVE = ((7, 18), (8, 17), (9, 17), (10, 18), (8, 19), (9, 19))


def _status(saved: Saved) -> str:
    round_, best = progress.last_round(saved), progress.best_over_par(saved)
    if round_.is_in_progress:
        return f"Hole {round_.hole_number} · {format_over_par(round_.over_par)}"
    return "Eighteen holes to play" if best is None else f"Best {format_over_par(best)}"


def _demo() -> Iterator[Bitmap]:
    """Show a bounce off a boat, and then a clean hit."""
    field, pictures = field_for(LIFE), []
    board = field.pack(_BOAT + _BLOCK + _HIVE)
    for shot in (Shot(SE, 3), Shot(SE, -10)):
        flight = fire(field, board, shot)
        for cells in flight.frames:
            unstruck = sum(each for each in objects(field, board) if each & cells == each)
            pictures.append(sides_of(field, cells, unstruck, _DEMO_VIEW))
            yield pictures[-1]
        board = flight.final_cells
    yield from cycle(pictures)


CARD = GameCard(
    name=GolfScreen.name,
    title="Golf",
    tagline="Clear the board in the fewest gliders.",
    status=_status,
    stars=lambda saved: sum(progress.hole_stars(saved)),
    demo=_demo,
    demo_frame_seconds=0.06,
    make_screen=GolfScreen,
)
