"""Names the shapes that the player meets, for the Collection."""

from collections.abc import Sequence
from functools import lru_cache

from ...world.patterns.apgcode import apgcode
from .board import FIELD, HIVE
from .collisions import Event, EventKind
from .game import Guard


def shapes_met(event: Event, game: Guard) -> list[str]:
    """Return the apgcodes of the ships that an event stopped, of its ash, and of the hives that it saved."""
    codes = [apgcode_of(intruder.lane.ship.phases, moves=True) for intruder in event.intruders]
    if event.kind is EventKind.WAVE_CLEARED:
        return [apgcode_of((HIVE,))]
    if event.kind is EventKind.ASH:
        for cells in FIELD.groups(game.debris & event.cells, reach=1):
            if game.field.step(later := game.field.step(cells)) == cells:
                codes.append(apgcode_of((cells,) if later == cells else (cells, later)))
    return codes if event.points else []


@lru_cache(maxsize=64)
def apgcode_of(phases: Sequence[int], moves: bool = False) -> str:
    return apgcode([set(FIELD.points(phase)) for phase in phases], moves)
