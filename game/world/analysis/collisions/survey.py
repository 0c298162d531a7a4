"""Tries every lane and timing for what is held, and keeps one placement for each distinct result."""

from __future__ import annotations

from collections.abc import Iterator, Set
from itertools import islice
from typing import NamedTuple

from ....base.errors import LifeglowError
from ....base.geometry import Point
from ..bit_field import BitField
from ..objects.names import entry_for_code
from ..objects.orbits import Body, Shape, body_of, box_of
from ..objects.tally import apgcode_of
from .cached_run import OutgrownError
from .forecast import MAX_FORECAST_STEPS, CollisionKind, Forecast, Surroundings, forecast_collision
from .placements import MeetingPlan, Placement, all_placements, has_room_for, plan_meeting
from .ships import as_ship, lane_of, without_ships
from .wording import object_noun

_QUICK_GENERATIONS = 256  # Collisions that take longer than this wait until all the quick ones are listed.
_REFLECTOR_MARGIN = 16  # This many cells surround a reflector that is tried alone.
_MAX_SLIDE_CELLS = 150


class SurveyOption(NamedTuple):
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


class SurveyState(NamedTuple):
    options: tuple[SurveyOption, ...] = ()  # The simplest comes first.
    share: float = 0
    tried: int = 0
    unanswered: int = 0
    without_room: int = 0  # This many of those tried had no room on the board.
    target: str = ""  # It is a phrase such as "the glider".


def survey(board: Surroundings, points: Set[Point]) -> Iterator[SurveyState]:
    """Yield the state after each try, ending with a share of 1. A reflector is tried without its glider."""
    held = (
        body_of(without_ships(points, board.rule, board.heartbeat) or points, board.rule) if points else None
    )
    if held is None:
        raise LifeglowError("Lanes can be tried for a spaceship, a still life or an oscillator.")
    try:
        meeting = plan_meeting(board, held)
    except OutgrownError:
        raise LifeglowError("The world is spread too wide to look ahead.") from None
    every = all_placements(board, held, meeting)
    best: dict[str, SurveyOption] = {}
    state, slow = SurveyState(target=_describe_target(board, meeting.target)), list[Placement]()

    def try_placement(
        placement: Placement, limit: int, worst: CollisionKind = CollisionKind.LEAVES
    ) -> CollisionKind:
        nonlocal state
        cells = frozenset(placement.body.at())
        if not has_room_for(board, cells):
            return CollisionKind.MISSES
        forecast = forecast_collision(board, cells, limit, placement.meeting_generation)
        if forecast.kind <= worst:
            option = SurveyOption(cells, forecast, placement.is_turned)
            key = option.name
            if key not in best or _cost(option) < _cost(best[key]):
                best[key] = option
                state = state._replace(options=tuple(sorted(best.values(), key=lambda each: each.rank)))
        return forecast.kind

    # First try the placements that reflect the ship, and slide each along the lane in search of a loop.
    slides: list[Placement] = []
    for count, placement in enumerate(every if not held.orbit.moves else ()):
        if leaving := _reflected(board, meeting.target, placement):
            lanes = {lane_of(leg.ship) for leg in meeting.legs}
            try_placement(placement, MAX_FORECAST_STEPS)
            yield state._replace(share=0.1 * count / len(every))
            for slid, (dx, dy) in _slides(board, meeting, placement):
                if lane_of(leaving._replace(x=leaving.x + dx, y=leaving.y + dy)) in lanes:
                    try_placement(slid, MAX_FORECAST_STEPS, CollisionKind.LOOPS)
                else:
                    slides.append(slid)
        yield state._replace(share=0.1 * count / len(every))
    for count, placement in enumerate(slides if board.scenery.at(0) else ()):
        if state.options and state.options[0].forecast.kind is CollisionKind.LOOPS:
            break
        # It may reflect into a lane that no ship is on just now.
        try_placement(placement, MAX_FORECAST_STEPS // 2, CollisionKind.LOOPS)
        yield state._replace(share=0.1 + 0.1 * count / len(slides))
    # Then give every placement a short run, and last give the undecided ones a long run.
    for count, placement in enumerate(every, 1):
        limit = placement.meeting_generation + _QUICK_GENERATIONS
        if not has_room_for(board, placement.body.at()):
            state = state._replace(without_room=state.without_room + 1)
        elif try_placement(placement, limit) is CollisionKind.UNKNOWN:
            slow.append(placement)
        state = state._replace(share=0.2 + 0.3 * count / len(every), tried=count - len(slow))
        yield state
    for count, placement in enumerate(slow):
        is_unknown = try_placement(placement, MAX_FORECAST_STEPS) is CollisionKind.UNKNOWN
        share = 0.5 + 0.5 * count / len(slow)
        state = state._replace(share=share, tried=state.tried + 1, unanswered=state.unanswered + is_unknown)
        yield state
    yield state._replace(share=1)


def _describe_target(board: Surroundings, target: Body) -> str:
    body = body_of(target.at(), board.rule)
    code = apgcode_of(body.orbit, board.rule) if body else None
    if code and (target.orbit.moves or entry_for_code(code, board.rule)):
        return f"the {object_noun(code, board.rule)}"
    return "what is nearest its lane"


def _cost(option: SurveyOption) -> tuple[bool, bool, int]:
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
