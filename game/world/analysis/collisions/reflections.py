"""Finds where a held reflector would turn a ship unharmed, or close a loop."""

from __future__ import annotations

from collections.abc import Iterator, Set
from itertools import islice
from typing import NamedTuple

from ....base.errors import LifeglowError
from ....base.geometry import Point
from ..bit_field import BitField
from ..objects.orbits import Body, Shape, body_of, box_of
from .cached_run import OutgrownError
from .forecast import MAX_FORECAST_STEPS, CollisionKind, Forecast, forecast_collision
from .reflector_placings import MeetingPlan, Placement, all_placements, has_room_for, plan_meeting
from .ships import as_ship, lane_of, without_ships
from .surroundings import Surroundings

_QUICK_GENERATIONS = 256  # A reflector that is tried alone gets this long to send the ship on.
_REFLECTOR_MARGIN = 16  # This many cells surround a reflector that is tried alone.
_MAX_SLIDE_CELLS = 150


class Reflection(NamedTuple):
    cells: Shape  # This is where to put what is held.
    forecast: Forecast
    is_turned: bool

    @property
    def name(self) -> str:
        """Results with the same name count as one. The summary alone may leave objects out."""
        forecast = self.forecast
        return " ".join((forecast.summary, forecast.heading, *(f"{n}{code}" for code, n in forecast.objects)))

    @property
    def duration(self) -> int:
        """The generations from the first contact until the world has settled."""
        return (self.forecast.settled_generation or 0) - (self.forecast.contact_generation or 0)

    @property
    def rank(self) -> tuple[int, int, int, int]:
        forecast = self.forecast
        return forecast.kind, sum(n for _, n in forecast.objects), len(forecast.cells), self.duration


def find_reflections(board: Surroundings, points: Set[Point]) -> Iterator[tuple[Reflection, ...]]:
    """Yield those found so far, simplest first. A reflector is tried without its glider."""
    held = (
        body_of(without_ships(points, board.rule, board.heartbeat) or points, board.rule) if points else None
    )
    if held is None or held.orbit.moves:
        raise LifeglowError("A reflector is a still life or an oscillator.")
    try:
        meeting = plan_meeting(board, held)
    except OutgrownError:
        raise LifeglowError("The world is spread too wide to look ahead.") from None
    best: dict[str, Reflection] = {}

    def attempt(placement: Placement, limit: int, worst: CollisionKind) -> Iterator[tuple[Reflection, ...]]:
        cells = frozenset(placement.body.at())
        if has_room_for(board, cells):
            forecast = forecast_collision(board, cells, limit, placement.meeting_generation)
            option = Reflection(cells, forecast, placement.is_turned)
            if forecast.kind <= worst and (
                option.name not in best or _cost(option) < _cost(best[option.name])
            ):
                best[option.name] = option
                yield tuple(sorted(best.values(), key=lambda each: each.rank))

    # Each placement that reflects the ship is also slid along the lane, in search of a loop.
    slides: list[Placement] = []
    lanes = {lane_of(leg.ship) for leg in meeting.legs}
    for placement in all_placements(board, held, meeting):
        board.heartbeat()
        if leaving := _reflected(board, meeting.target, placement):
            yield from attempt(placement, MAX_FORECAST_STEPS, CollisionKind.TURNS)
            for slid, (dx, dy) in _slides(board, meeting, placement):
                if lane_of(leaving._replace(x=leaving.x + dx, y=leaving.y + dy)) in lanes:
                    yield from attempt(slid, MAX_FORECAST_STEPS, CollisionKind.LOOPS)
                else:
                    slides.append(slid)
    for placement in slides if board.scenery.at(0) else ():
        if any(each.forecast.kind is CollisionKind.LOOPS for each in best.values()):
            break
        board.heartbeat()
        # It may reflect into a lane that no ship is on just now.
        yield from attempt(placement, MAX_FORECAST_STEPS // 2, CollisionKind.LOOPS)


def _cost(option: Reflection) -> tuple[bool, bool, int]:
    """Rank a placement. Best is one that meets on the first pass, and then one that needs no turning."""
    return (option.forecast.contact_generation or 0) > _QUICK_GENERATIONS, option.is_turned, option.duration


def _reflected(board: Surroundings, ship: Body, placement: Placement) -> Body | None:
    """Return the ship that comes out, if this placement alone would reflect the ship and be unharmed."""
    reflector, orbit = placement.body, ship.orbit
    area = box_of(reflector.orbit.envelope).moved(reflector.x, reflector.y)
    size = max(box_of(orbit.envelope)[2:])
    field = BitField(area.grown(2 * size + _REFLECTOR_MARGIN), board.rule)
    rim, near = field.all_cells ^ field.mask_of(field.box.grown(-1)), area.grown(2)
    start = placement.meeting_generation
    while any(near.contains(*cell) for cell in ship.at(start) | ship.at(start + orbit.period)):
        start -= orbit.period
    phases = [field.pack(reflector.at(start + time)) for time in range(reflector.orbit.period)]
    sizes = set(map(len, orbit.phases))
    frames = field.frames(phases[0] | field.pack(ship.at(start)))
    for time, cells in enumerate(islice(frames, placement.meeting_generation - start + _QUICK_GENERATIONS)):
        unharmed = phases[time % len(phases)]
        if cells & rim or cells == unharmed:
            break
        if time % 8 == 7 and cells & unharmed == unharmed and (cells ^ unharmed).bit_count() in sizes:
            leaving = as_ship(set(field.points(cells ^ unharmed)), board.rule)
            if leaving and lane_of(leaving) != lane_of(ship):
                return leaving
    return None


def _slides(
    board: Surroundings, meeting: MeetingPlan, placement: Placement
) -> Iterator[tuple[Placement, Point]]:
    """Yield the same collision at other points along the lane, with how far each is moved."""
    orbit = meeting.target.orbit
    max_periods = _MAX_SLIDE_CELLS // max(abs(orbit.dx), abs(orbit.dy))
    for periods in sorted(range(-max_periods, max_periods + 1), key=abs)[1:]:
        later, dx, dy = periods * orbit.period, periods * orbit.dx, periods * orbit.dy
        body = body_of({(x + dx, y + dy) for x, y in placement.body.at(-later)}, board.rule)
        if body and placement.meeting_generation + later >= meeting.earliest - _QUICK_GENERATIONS // 8:
            yield Placement(body, placement.meeting_generation + later, placement.is_turned), (dx, dy)
