"""Tries a spaceship against a world."""

from collections.abc import Iterator

from ....base.work import Heartbeat
from ..objects.orbits import Body
from .forecast import Surroundings
from .results import Coverage, Result, Source, Update
from .survey import survey


def search_with_ship(source: Source, ship: Body, heartbeat: Heartbeat) -> Iterator[Update]:
    board = Surroundings(source.points, source.rule, source.grid, min(source.points), heartbeat)
    seen: set[str] = set()
    gaps = ("Only the nearest object was aimed at, and only new objects are listed.",)
    for state in survey(board, ship.at()):
        new = [option for option in state.options if option.name not in seen]
        seen.update(option.name for option in new)
        found = tuple(
            Result(cells, end.objects, False, end.contact_generation or 0, end.settled_generation or 0)
            for cells, end, _ in new
        )
        yield Update(found, min(state.share, 0.99), coverage := Coverage("", state.tried, gaps))
    yield Update((), 1, coverage)
