"""What will come of putting something down. The whole world is run, with it and without it."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import cached_property

from ....base.counts import pluralise
from ....base.geometry import Point
from ....base.grid import PLANE, Edge, Grid
from ....base.work import Heartbeat
from ...cells.cell_set import CellSet
from ...rules.rule import Rule
from ..clusters import clusters
from ..objects.bodies import lasting_bodies, repeating_bodies, wrapped_points
from ..objects.clearance import clear_on_plane, may_reach
from ..objects.cluster_table import INTERACTION_RANGE
from ..objects.orbits import Body, Shape, body_of, box_of
from ..objects.tally import Tally, apgcode_of, tallies
from .cached_run import CachedRun, Ending, OutgrownError, ending_of, settling_time
from .ships import Leg, as_ship, find_legs, ships_in
from .wording import capitalised, describe_heading, describe_objects, object_noun, plural

MAX_FORECAST_STEPS = 6000
MAX_HELD_CELLS, MAX_BOARD_CELLS = 2000, 20_000  # live squares
_FAR = 500  # squares from what is held, beyond which things that keep to themselves are not run
_FIRST_SHOTS = 128  # generations for which a board with no ships is given time to fire one
_MOMENTS = 8  # of a long cycle, at which a ship is sought in the open


class CollisionKind(IntEnum):
    """In the order in which results are listed."""

    LOOPS = auto()
    TURNS = auto()
    EATEN = auto()
    LEAVES = auto()
    MISSES = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class Forecast:
    """Generations count from the moment of putting down."""

    kind: CollisionKind
    words: str
    detail: str = ""
    touch: int | None = None  # the first generation that the meeting changes
    settled: int | None = None
    cells: Shape = frozenset()  # what is new in the world, as it is at generation `shown`
    shown: int = 0
    objects: tuple[tuple[str, int], ...] = ()  # their apgcodes, with how many there are of each
    heading: str = ""  # of a ship that is turned
    find_legs: tuple[Leg, ...] = ()


_FAR_AWAY = Forecast(CollisionKind.UNKNOWN, "No answer", "Something far away may come into it.")


class Surroundings:
    """The board without what is held. What is learnt of it serves every placing."""

    def __init__(self, points: Set[Point], rule: Rule, grid: Grid, near: Point, pulse: Heartbeat) -> None:
        self.rule, self.grid, self.pulse = rule, grid, pulse
        far = {p for p in points if max(abs(p[0] - near[0]), abs(p[1] - near[1])) > _FAR}
        bodies = None
        if far and grid == PLANE:
            bodies = lasting_bodies(CellSet.from_points(far), rule, grid, pulse, thorough=False)
        if bodies:  # a ship that is on its way here is no bystander
            here = box_of({near}).grown(_FAR)
            bodies = [body for body in bodies if not may_reach(body, here)]
        self.bystanders = bodies or []
        self.points = frozenset(points).difference(*(body.at() for body in self.bystanders))

    @cached_property
    def ships(self) -> list[Body]:
        return ships_in(self.points, self.rule, self.grid, self.pulse)

    @cached_property
    def has_traffic(self) -> bool:
        """A gun counts before its first shot."""
        try:
            return bool(self.ships or ships_in(self.alone.at(_FIRST_SHOTS), self.rule, self.grid, self.pulse))
        except OutgrownError:
            return False

    @cached_property
    def alone(self) -> CachedRun:
        return self.reel(self.points)

    @cached_property
    def scenery(self) -> CachedRun:
        """All but its ships."""
        return self.reel(
            self.points.difference(*(wrapped_points(ship.at(), self.grid) for ship in self.ships))
        )

    def reel(self, points: Set[Point]) -> CachedRun:
        return CachedRun(points, self.rule, self.grid, self.pulse)

    def parts(self, points: Set[Point]) -> set[Shape]:
        found = clusters(points, INTERACTION_RANGE, self.grid, self.pulse)
        return {frozenset(wrapped_points(part, self.grid)) for part in found}

    def may_disturb(self, reel: CachedRun) -> bool:
        """Tells whether anything that was left out of the run may enter the area that the run has used."""
        return any(may_reach(body, reel.ground) for body in self.bystanders)

    def stand_by(self, reel: CachedRun, ending: Ending) -> bool:
        """Whether what was left out of the run has had no part in it, and never will."""
        if self.may_disturb(reel):
            return False
        ships = [body for body in ending.bodies or () if body.orbit.moves]
        later = (body_of(body.at(ending.generation), self.rule) for body in self.bystanders if ships)
        return clear_on_plane([*ships, *filter(None, later)], self.pulse)


def forecast_collision(
    board: Surroundings,
    held: Set[Point],
    limit: int = MAX_FORECAST_STEPS,
    not_before: int = 0,
    traced: bool = False,
) -> Forecast:
    """`held` may hang over a wrapping edge. With `traced`, the ships' legs are found too."""
    try:
        meeting = _Meeting(board, held)
    except OutgrownError:
        return Forecast(CollisionKind.UNKNOWN, "No answer", "The world is spread too wide to look ahead.")
    try:
        forecast = meeting.forecast(limit, not_before)
    except OutgrownError:
        forecast = meeting.unknown(min(limit, meeting.reel.length))
    return replace(forecast, passages=meeting.passages(forecast)) if traced else forecast


class _Meeting:
    def __init__(self, board: Surroundings, held: Set[Point]) -> None:
        self.board, self.rule, self.grid, self.pulse = board, board.rule, board.grid, board.pulse
        self.ship = as_ship(held, self.rule)
        self.held = frozenset(filter(self.grid.contains, wrapped_points(held, self.grid)))
        self.reel = board.reel(self.held | board.points)
        self._watched = 0

    @cached_property
    def _alone(self) -> CachedRun:
        return self.board.reel(self.held)

    @cached_property
    def _own_ships(self) -> list[Body]:
        return [self.ship] if self.ship else ships_in(self.held, self.rule, self.grid, self.pulse)

    @cached_property
    def _own_scenery(self) -> CachedRun:
        return self.board.reel(
            self.held.difference(*(wrapped_points(s.at(), self.grid) for s in self._own_ships))
        )

    def forecast(self, limit: int, not_before: int) -> Forecast:
        ending = ending_of(self.reel, limit, not_before)
        if ending is None:
            return self.unknown(limit)
        if not self.board.stand_by(self.reel, ending):
            return _FAR_AWAY
        self._watched = ending.generation + ending.period
        if touch := self._touch(self._watched):
            return self._result(ending, *touch)
        if self.ship and self.grid.edge is Edge.WALLS:
            left = self._alone.at(ending.generation)
            words = describe_objects(*self._named(left), self.rule) if left else "nothing"
            detail = f"What is left of it at the wall: {words}."
            return Forecast(CollisionKind.MISSES, "Misses", detail, cells=left, shown=ending.generation)
        return Forecast(CollisionKind.MISSES, "Misses", "It never touches anything.")

    def unknown(self, steps: int) -> Forecast:
        touch = self._touch(steps)
        is_early = touch is not None and touch[0] < _FAR // 2  # Nothing far away can have had an effect yet.
        if not is_early and self.board.may_disturb(self.reel):
            return _FAR_AWAY
        detail = f"They meet at step {touch[0]:,}." if touch else "It touches nothing in that time."
        words = f"No answer within {pluralise(steps, 'step')}"
        return Forecast(CollisionKind.UNKNOWN, words, detail, touch[0] if touch else None)

    def passages(self, forecast: Forecast) -> tuple[Leg, ...]:
        """Of a collision with no known end, only the way to it."""
        until = min(self._watched or forecast.touch or MAX_FORECAST_STEPS // 6, self.reel.length)
        found = find_legs(self.reel, until, [*self._own_ships, *self.board.ships])
        if forecast.kind is CollisionKind.LOOPS or (
            forecast.kind is CollisionKind.UNKNOWN and forecast.touch
        ):
            return tuple(each._replace(is_open=False) for each in found)
        return tuple(found)

    def _touch(self, until: int) -> tuple[int, Shape] | None:
        if shared := self.held & self.board.points:
            return 0, shared
        return self.reel.touch_of(self.held, until)

    def _changes(self, generation: int) -> tuple[Shape, bool]:
        """What is new, and whether all that stood still is as it would have been with no ships about."""
        parts = self.board.parts
        now = parts(self.reel.at(generation))
        apart = parts(self.board.alone.at(generation)) | parts(self._alone.at(generation))
        scenery = parts(self.board.scenery.at(generation) | self._own_scenery.at(generation))
        return frozenset().union(*(now - apart - scenery)), scenery <= now

    def _named(self, cells: Shape) -> tuple[list[Tally], int]:
        bodies = repeating_bodies(CellSet.from_points(cells), self.rule, self.grid, self.pulse)
        objects = tallies(bodies, self.rule, self.grid, self.pulse)
        return objects, len(cells) - sum(tally.cells.population for tally in objects)

    def _result(self, ending: Ending, touch: int, spot: Shape) -> Forecast:
        settled = settling_time(self.reel, ending, touch)
        first = max(ending.generation, touch)
        moments = range(first, first + ending.period, max(_MOMENTS, ending.period // _MOMENTS))
        looks = [(*self._changes(moment), moment) for moment in moments]
        new, is_unharmed, shown = min(looks, key=lambda look: (not look[1], len(look[0])))
        objects, others = self._named(new)
        words = capitalised(describe_objects(objects, others, self.rule)) if new else "Nothing is left"
        detail = f"They meet at step {touch:,}, and it has settled by step {settled:,}."
        codes = tuple((tally.apgcode, tally.count) for tally in objects)
        plain = Forecast(CollisionKind.LEAVES, words, detail, touch, settled, new, shown, codes)
        ship = self._lone_ship(new)
        is_free = ship is not None and any(
            body.orbit.moves
            and not new.isdisjoint(wrapped_points(body.at(shown - ending.generation), self.grid))
            for body in ending.bodies or ()
        )
        if ship and not is_free and is_unharmed:
            name = object_noun(apgcode_of(ship.orbit, self.rule), self.rule)
            words = f"The {name} goes round for ever, period {self._lap(ending, new, shown):,}"
            return replace(plain, kind=CollisionKind.LOOPS, words=words, detail="Nothing is harmed.")
        if touch and not new and (shots := self._shots_eaten(shown + 2 * ending.period)):
            words, detail = f"Eats the {shots}, and is unharmed", f"They meet at step {touch:,}."
            return replace(plain, kind=CollisionKind.EATEN, words=words, detail=detail)
        plain = self._as_it_settles(plain)
        cycle = range(first, first + ending.period)
        if touch and is_unharmed and (ship or not new) and self._is_by_scenery(touch, spot, cycle):
            plain = self._harmless(plain, ship)
        if plain.kind is CollisionKind.LEAVES and (self.reel.at(shown) != new or self.board.bystanders):
            words = words if new else "Nothing new is left"
            return replace(plain, words=words, detail=f"{detail} The rest of the board is not listed.")
        return plain

    def _shots_eaten(self, generation: int) -> str:
        """Such as "gliders", if the only change is that some of the board's ships, of one kind, are gone."""
        now = self.board.parts(self.reel.at(generation))
        own, others = (self.board.parts(reel.at(generation)) for reel in (self._alone, self.board.alone))
        if self._own_ships or not own or not own <= now <= own | others:
            return ""
        lost = [as_ship(part, self.rule) for part in others - now]
        codes = {apgcode_of(ship.orbit, self.rule) for ship in lost if ship}
        if len(codes) != 1 or not all(lost):
            return ""
        name = object_noun(codes.pop(), self.rule)
        return plural(name) if len(lost) > 1 else name

    def _lone_ship(self, cells: Shape) -> Body | None:
        parts = list(clusters(cells, INTERACTION_RANGE, self.grid, self.pulse))
        return as_ship(parts[0], self.rule) if len(parts) == 1 else None

    def _lap(self, ending: Ending, ship: Shape, shown: int) -> int:
        """The ship's own period, which other things on the board have no say in."""
        whole = ending.period
        for body in ending.bodies or ():
            if not ship.isdisjoint(wrapped_points(body.at(shown - ending.generation), self.grid)):
                whole = body.orbit.period
        divisors = (length for length in range(1, whole + 1) if not whole % length)
        return next(length for length in divisors if ship <= self.reel.at(shown + length))

    def _as_it_settles(self, forecast: Forecast) -> Forecast:
        """With its cells taken back to that moment, when the ships are still near."""
        assert forecast.settled is not None
        bodies = repeating_bodies(CellSet.from_points(forecast.cells), self.rule, self.grid, self.pulse)
        earlier = (body.at(forecast.settled - forecast.shown) for body in bodies)
        cells = frozenset(wrapped_points(set().union(*earlier), self.grid))
        is_whole = sum(len(body.at()) for body in bodies) == len(forecast.cells)
        if is_whole and cells <= self.reel.at(forecast.settled):
            return replace(forecast, cells=cells, shown=forecast.settled)
        return forecast

    def _is_by_scenery(self, touch: int, spot: Shape, cycle: range) -> bool:
        """Whether the touch is on something that stands, and that is still there in the last cycle."""

        def scenery(generation: int) -> Shape:
            return self.board.scenery.at(generation) | self._own_scenery.at(generation)

        near = wrapped_points(
            ((x + i, y + j) for x, y in spot for i in (-1, 0, 1) for j in (-1, 0, 1)), self.grid
        )
        touched = near & scenery(touch - 1)
        return bool(touched) and any(not touched.isdisjoint(scenery(moment)) for moment in cycle)

    def _harmless(self, plain: Forecast, leaving: Body | None) -> Forecast:
        """One ship has met something that stands, and that is as it was."""
        ships = [*self._own_ships, *self.board.ships]
        end = self.reel.at(plain.shown)
        stopped = [each for each in ships if not wrapped_points(each.at(plain.shown), self.grid) <= end]
        if len(stopped) != 1:
            return plain
        code = apgcode_of(stopped[0].orbit, self.rule)
        name = object_noun(code, self.rule)
        if leaving is None:
            words = f"The {name} is eaten" if self.ship else f"Eats the {name}, and is unharmed"
            return replace(plain, kind=CollisionKind.EATEN, words=words)
        if apgcode_of(leaving.orbit, self.rule) != code:
            return plain
        heading = describe_heading(leaving.orbit, self.rule)
        words = (
            f"The {name} is turned, and harms nothing" if self.ship else f"Turns the {name}, and is unharmed"
        )
        detail = f"They meet at step {plain.touch:,}, and it flies on to the {heading}."
        return replace(plain, kind=CollisionKind.TURNS, words=words, detail=detail, heading=heading)
