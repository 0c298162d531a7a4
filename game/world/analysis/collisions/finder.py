"""The finder: tries a piece in every way against a world, and reports the results as it finds them."""

from collections.abc import Iterator, Set

from ....base.errors import LifeglowError
from ....base.geometry import Point
from ....base.work import Heartbeat
from ...patterns.snapshot import Snapshot, history_base_rule, live_cells
from ...rules.abilities import raise_if_refused, why_not_census
from ...rules.rule import WALL
from ..objects.orbits import body_of
from ..objects.tally import is_within_census_range
from ..walls import label_stops_a_birth
from .catalyst_search import search_with_catalyst
from .forecast import MAX_BOARD_CELLS, MAX_HELD_CELLS
from .results import Source, Update
from .ship_search import search_with_ship
from .ships import without_ships


def find_collisions(
    world: Snapshot, piece: Set[Point], heartbeat: Heartbeat = lambda: None
) -> Iterator[Update]:
    """Yield updates until every placing of the piece is tried. The heartbeat may raise to cancel.

    A spaceship gives one placing for each distinct result. Anything else also gives every place where it
    survives. A reflector is tried without its glider.
    """
    source = source_of(world)
    if len(piece) > MAX_HELD_CELLS:
        raise LifeglowError(f"The finder tries things of up to {MAX_HELD_CELLS:,} live squares.")
    body = body_of(without_ships(piece, source.rule, heartbeat) or piece, source.rule) if piece else None
    if body is None:
        raise LifeglowError("The finder tries a spaceship, a still life or an oscillator.")
    if body.orbit.moves:
        return search_with_ship(source, body, heartbeat)
    return search_with_catalyst(source, body.orbit, heartbeat)


def source_of(world: Snapshot) -> Source:
    """Return the world's live cells and walls. Raise if the world is beyond the finder."""
    rule = history_base_rule(world.rule) or world.rule
    raise_if_refused(why_not_census(rule, world.grid))
    live = live_cells(world.cells, world.rule)
    walls = world.cells.by_state()[WALL] if world.has_walls else live - live
    if not live.population:
        raise LifeglowError("There is nothing to aim at. Put something on the board first.")
    if live.population + walls.population > MAX_BOARD_CELLS:
        raise LifeglowError(f"The finder is for worlds of up to {MAX_BOARD_CELLS:,} live squares.")
    if not is_within_census_range(live | walls):
        raise LifeglowError("The finder is for worlds that lie within 10^18 squares of the centre.")
    if label_stops_a_birth(world):
        raise LifeglowError("A wall is about to rub out a gate or a label. Step once first.")
    return Source(frozenset(live.points()), rule, world.grid, frozenset(walls.points()))
