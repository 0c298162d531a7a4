"""Forecasts what will come of putting something down, by running the world with it and without it.

A result is named only once the world is proved to have settled.
"""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import cached_property

from ....base.counts import pluralise
from ....base.geometry import Point
from ....base.grid import Edge
from ...cells.cell_set import CellSet
from ...patterns.snapshot import Snapshot
from ..clusters import clusters
from ..objects.bodies import repeating_bodies, wrapped_points
from ..objects.cluster_table import INTERACTION_RANGE
from ..objects.orbits import Body, Shape
from ..objects.tally import Tally, apgcode_of, spared_bodies, tallies
from ..objects.walled import among_ships, borne_out, is_spared
from ..walls import NO_WALLS, Walls
from .cached_run import CachedRun, Ending, OutgrownError, find_ending, settling_time
from .ships import Leg, as_ship, find_legs
from .surroundings import FAR_DISTANCE, Surroundings
from .wording import capitalised, describe_heading, describe_objects, object_noun, plural

MAX_FORECAST_STEPS = 6000
MAX_HELD_CELLS, MAX_BOARD_CELLS = 2000, 20_000
_CYCLE_SAMPLES = 8  # A long cycle is sampled this many times, to catch a ship in the open.


class CollisionKind(IntEnum):
    """The kinds of result, in the order in which they are listed."""

    LOOPS = auto()  # A ship goes round for ever.
    TURNS = auto()  # A ship is reflected, and nothing is harmed.
    EATEN = auto()
    LEAVES = auto()  # The collision leaves new objects, or nothing.
    MISSES = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class Forecast:
    """The result of putting something down. Generations count from that moment."""

    kind: CollisionKind
    summary: str
    detail: str = ""
    contact_generation: int | None = None  # This is the first generation that the collision changes.
    settled_generation: int | None = None
    # These are the new cells in the world, as they are at `shown_generation`.
    cells: Shape = frozenset()
    shown_generation: int = 0
    objects: tuple[tuple[str, int], ...] = ()  # Each new apgcode comes with its count.
    heading: str = ""  # A reflected ship flies this way.
    legs: tuple[Leg, ...] = ()


_FAR_AWAY = Forecast(CollisionKind.UNKNOWN, "No answer", "Something far away may come into it.")


def forecast_collision(
    board: Surroundings,
    held: Set[Point],
    limit: int = MAX_FORECAST_STEPS,
    not_before: int = 0,
    with_legs: bool = False,
    held_walls: Walls = NO_WALLS,
) -> Forecast:
    """Forecast the result of putting `held` down. It may hang over a wrapping edge.

    With `with_legs`, also find the ships' paths.
    """
    try:
        collision = _Collision(board, held, held_walls)
    except OutgrownError:
        return Forecast(CollisionKind.UNKNOWN, "No answer", "The world is spread too wide to look ahead.")
    try:
        forecast = collision.forecast(limit, not_before)
    except OutgrownError:
        forecast = collision.unknown(min(limit, collision.run.length))
    return replace(forecast, legs=collision.legs(forecast)) if with_legs else forecast


class _Collision:
    """The board with what is held put down on it, compared with runs of each alone."""

    def __init__(self, board: Surroundings, held: Set[Point], held_walls: Walls) -> None:
        self.board, self.rule, self.grid, self.heartbeat = board, board.rule, board.grid, board.heartbeat
        self.ship = None if held_walls else as_ship(held, self.rule)
        self.held = frozenset(filter(self.grid.contains, wrapped_points(held, self.grid)))
        self.held_walls, walls = held_walls, board.walls | held_walls
        self.run = board.run_of((self.held | board.points) - walls.cells, walls)
        self._watched_generations = 0

    @cached_property
    def _alone(self) -> CachedRun:
        return self.board.run_of(self.held, self.held_walls)

    @cached_property
    def _own_ships(self) -> list[Body]:
        return [self.ship] if self.ship else self.board.ships_among(self.held)

    @cached_property
    def _own_scenery(self) -> CachedRun:
        return self.board.run_of(self.held, self.held_walls, without=self._own_ships)

    def forecast(self, limit: int, not_before: int) -> Forecast:
        ending = find_ending(self.run, limit, not_before)
        if ending is None:
            return self.unknown(limit)
        if not self.board.is_undisturbed(self.run, ending):
            return _FAR_AWAY
        self._watched_generations = ending.generation + ending.period
        if contact := self._first_contact(self._watched_generations):
            return self._result(ending, *contact)
        if self.ship and self.grid.edge is Edge.WALLS:
            left = self._alone.at(ending.generation)
            summary = (
                describe_objects(*self._objects_in(left, ending, ending.generation), self.rule)
                if left
                else "nothing"
            )
            detail = f"What is left of it at the wall: {summary}."
            return Forecast(
                CollisionKind.MISSES, "Misses", detail, cells=left, shown_generation=ending.generation
            )
        return Forecast(CollisionKind.MISSES, "Misses", "It never touches anything.")

    def unknown(self, steps: int) -> Forecast:
        contact = self._first_contact(steps)
        # Nothing far away can have had an effect yet.
        is_early = contact is not None and contact[0] < FAR_DISTANCE // 2
        if not is_early and self.board.may_disturb(self.run):
            return _FAR_AWAY
        detail = f"{self._meeting(contact[0])}." if contact else "It touches nothing in that time."
        summary = f"No answer within {pluralise(steps, 'step')}"
        return Forecast(CollisionKind.UNKNOWN, summary, detail, contact[0] if contact else None)

    def legs(self, forecast: Forecast) -> tuple[Leg, ...]:
        """Return the ships' legs. For a collision with no known end, return only those that lead to it."""
        watched = self._watched_generations or forecast.contact_generation or MAX_FORECAST_STEPS // 6
        found = find_legs(self.run, min(watched, self.run.length), [*self._own_ships, *self.board.ships])
        has_no_known_end = forecast.kind is CollisionKind.UNKNOWN and forecast.contact_generation
        if has_no_known_end or forecast.kind is CollisionKind.LOOPS:
            return tuple(each._replace(is_open=False) for each in found)
        return tuple(found)

    def _first_contact(self, until: int) -> tuple[int, Shape] | None:
        board, walls = self.board, self.held_walls
        if shared := self.held & board.points | self.held & board.walls.cells | board.points & walls.cells:
            return 0, shared
        return self.run.first_contact(self.held, until, walls, board.walls)

    def _meeting(self, contact: int) -> str:
        """Return a phrase such as "They meet at step 20"."""
        walls = self.board.walls
        if walls and walls.change_step(
            self._alone.at(contact - 1) if contact else set(), self._alone.at(contact)
        ):
            return f"It meets a wall at step {contact:,}"
        return f"They meet at step {contact:,}"

    def _changes(self, generation: int) -> tuple[Shape, bool]:
        """Return the new cells, and whether the scenery is as it would have been with no ships about."""
        parts = self.board.parts
        now = parts(self.run.at(generation))
        apart = parts(self.board.alone.at(generation)) | parts(self._alone.at(generation))
        scenery = parts(self.board.scenery.at(generation) | self._own_scenery.at(generation))
        return frozenset().union(*(now - apart - scenery)), scenery <= now

    def _objects_in(self, cells: Shape, ending: Ending, generation: int) -> tuple[list[Tally], int]:
        """Return the objects among the cells, and the number of cells in none of them."""
        live = Snapshot(CellSet.from_points(cells), self.rule, self.grid)
        bodies = spared_bodies(live, self.run.walls, self.heartbeat)
        if self.run.walls:
            cycle = map(self.run.at, range(generation, generation + ending.period + 1))
            is_proved = among_ships(ending.bodies, generation - ending.generation, self.grid)
            bodies = borne_out(bodies, cycle, self.grid, is_proved)
        objects = tallies(bodies, self.rule, self.grid, self.heartbeat)
        return objects, len(cells) - sum(tally.cells.population for tally in objects)

    def _result(self, ending: Ending, contact: int, contact_cells: Shape) -> Forecast:
        settled = settling_time(self.run, ending, contact)
        first = max(ending.generation, contact)
        moments = range(first, first + ending.period, max(_CYCLE_SAMPLES, ending.period // _CYCLE_SAMPLES))
        harmed = self._harmed_by_walls(range(first + 1, first + 1 + ending.period))
        samples = [(*self._changes(moment), moment) for moment in ([harmed] if harmed else moments)]
        new, is_unharmed, shown = min(samples, key=lambda sample: (not sample[1], len(sample[0])))
        objects, others = self._objects_in(new, ending, shown)
        summary = capitalised(describe_objects(objects, others, self.rule)) if new else "Nothing is left"
        detail = f"{self._meeting(contact)}, and it has settled by step {settled:,}."
        codes = tuple((tally.apgcode, tally.count) for tally in objects)
        forecast = Forecast(CollisionKind.LEAVES, summary, detail, contact, settled, new, shown, codes)
        ship = self._lone_ship(new)
        is_free = ship is not None and any(
            body.orbit.moves
            and not new.isdisjoint(wrapped_points(body.at(shown - ending.generation), self.grid))
            for body in ending.bodies or ()
        )
        if ship and self.run.walls and not is_spared(ship, self.run.walls, self.grid):
            ship = None  # It only looks like one.
        if ship and not is_free and is_unharmed:
            name = object_noun(apgcode_of(ship.orbit, self.rule), self.rule)
            summary = f"The {name} goes round for ever, period {self._loop_period(ending, new, shown):,}"
            return replace(forecast, kind=CollisionKind.LOOPS, summary=summary, detail="Nothing is harmed.")
        if contact and not new and (shots := self._shots_eaten(shown + 2 * ending.period)):
            summary, detail = f"Eats the {shots}, and is unharmed", f"They meet at step {contact:,}."
            return replace(forecast, kind=CollisionKind.EATEN, summary=summary, detail=detail)
        forecast = self._as_it_settles(forecast)
        cycle = range(first, first + ending.period)
        may_be_harmless = contact and is_unharmed and (ship or not new)
        if may_be_harmless and self._touches_scenery(contact, contact_cells, cycle):
            forecast = self._harmless(forecast, ship)
        if forecast.kind is CollisionKind.LEAVES and (self.run.at(shown) != new or self.board.distant_bodies):
            summary = summary if new else "Nothing new is left"
            return replace(forecast, summary=summary, detail=f"{detail} The rest of the board is not listed.")
        return forecast

    def _harmed_by_walls(self, cycle: range) -> int | None:
        """Return a generation in which one side's walls change the other's scenery. It may grow back."""
        for run, walls in (self._own_scenery, self.board.walls), (self.board.scenery, self.held_walls):
            for moment in cycle if walls and run.at(cycle.start) else ():
                self.heartbeat()
                if walls.change_step(run.at(moment - 1), run.at(moment)):
                    return moment
        return None

    def _shots_eaten(self, generation: int) -> str:
        """Return a name such as "gliders", if the only change is that some ships of one kind are gone."""
        now = self.board.parts(self.run.at(generation))
        own, others = (self.board.parts(run.at(generation)) for run in (self._alone, self.board.alone))
        if self._own_ships or not own or not own <= now <= own | others:
            return ""
        lost = [as_ship(part, self.rule) for part in others - now]
        codes = {apgcode_of(ship.orbit, self.rule) for ship in lost if ship}
        if len(codes) != 1 or not all(lost):
            return ""
        name = object_noun(codes.pop(), self.rule)
        return plural(name) if len(lost) > 1 else name

    def _lone_ship(self, cells: Shape) -> Body | None:
        parts = list(clusters(cells, INTERACTION_RANGE, self.grid, self.heartbeat))
        return as_ship(parts[0], self.rule) if len(parts) == 1 else None

    def _loop_period(self, ending: Ending, ship: Shape, shown: int) -> int:
        """Return the period of the looping ship alone, whatever else is on the board."""
        whole = ending.period
        for body in ending.bodies or ():
            if not ship.isdisjoint(wrapped_points(body.at(shown - ending.generation), self.grid)):
                whole = body.orbit.period
        divisors = (length for length in range(1, whole + 1) if not whole % length)
        return next(length for length in divisors if ship <= self.run.at(shown + length))

    def _as_it_settles(self, forecast: Forecast) -> Forecast:
        """Take the forecast's cells back to the generation at which it settled, when the ships are near."""
        assert forecast.settled_generation is not None
        bodies = repeating_bodies(CellSet.from_points(forecast.cells), self.rule, self.grid, self.heartbeat)
        earlier = (body.at(forecast.settled_generation - forecast.shown_generation) for body in bodies)
        cells = frozenset(wrapped_points(set().union(*earlier), self.grid))
        is_whole = sum(len(body.at()) for body in bodies) == len(forecast.cells)
        if is_whole and cells <= self.run.at(forecast.settled_generation):
            return replace(forecast, cells=cells, shown_generation=forecast.settled_generation)
        return forecast

    def _touches_scenery(self, contact: int, contact_cells: Shape, cycle: range) -> bool:
        """Return whether the contact is with scenery that is still there in the last cycle."""

        def scenery(generation: int) -> Shape:
            return self.board.scenery.at(generation) | self._own_scenery.at(generation)

        near = ((x + i, y + j) for x, y in contact_cells for i in (-1, 0, 1) for j in (-1, 0, 1))
        touched = wrapped_points(near, self.grid) & scenery(contact - 1)
        return bool(touched) and any(not touched.isdisjoint(scenery(moment)) for moment in cycle)

    def _harmless(self, forecast: Forecast, leaving: Body | None) -> Forecast:
        """Describe the case in which one ship has met scenery, and left it unharmed."""
        ships = [*self._own_ships, *self.board.ships]
        shown = forecast.shown_generation
        end = self.run.at(shown)
        stopped = [each for each in ships if not wrapped_points(each.at(shown), self.grid) <= end]
        if len(stopped) != 1:
            return forecast
        code = apgcode_of(stopped[0].orbit, self.rule)
        name = object_noun(code, self.rule)
        if leaving is None:
            summary = f"The {name} is eaten" if self.ship else f"Eats the {name}, and is unharmed"
            return replace(forecast, kind=CollisionKind.EATEN, summary=summary)
        if apgcode_of(leaving.orbit, self.rule) != code:
            return forecast
        heading = describe_heading(leaving.orbit, self.rule)
        summary = (
            f"The {name} is turned, and harms nothing" if self.ship else f"Turns the {name}, and is unharmed"
        )
        detail = f"They meet at step {forecast.contact_generation:,}, and it flies on to the {heading}."
        return replace(forecast, kind=CollisionKind.TURNS, summary=summary, detail=detail, heading=heading)
