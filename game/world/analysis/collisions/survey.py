"""Tries every lane and timing, and keeps one placing for each distinct result."""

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

_QUICK = 256  # generations after the meeting; what takes longer waits until all the quick ones are listed
_BENCH_MARGIN = 16  # squares round a reflector that is tried alone
_FARTHEST_SLIDE = 150  # squares along a lane


class SurveyOption(NamedTuple):
    cells: Shape  # where to put what is held
    forecast: Forecast
    is_turned: bool

    @property
    def name(self) -> str:
        """Results with the same name count as one. The words alone may leave objects out."""
        forecast = self.forecast
        return " ".join((forecast.words, forecast.heading, *(f"{n}{code}" for code, n in forecast.objects)))

    @property
    def duration(self) -> int:
        """From the first touch until it has settled."""
        return (self.forecast.settled or 0) - (self.forecast.touch or 0)

    @property
    def rank(self) -> tuple[int, int, int, int]:
        forecast = self.forecast
        return forecast.kind, sum(n for _, n in forecast.objects), len(forecast.cells), self.duration


class SurveyState(NamedTuple):
    options: tuple[SurveyOption, ...] = ()  # simplest first
    share: float = 0
    tried: int = 0
    unanswered: int = 0
    crowded: int = 0  # of those tried, how many had no room
    target: str = ""  # such as "the glider"


def survey(board: Surroundings, points: Set[Point]) -> Iterator[SurveyState]:
    """The state after each try, the last with a share of 1. A reflector is tried without its own glider."""
    held = body_of(without_ships(points, board.rule, board.pulse) or points, board.rule) if points else None
    if held is None:
        raise LifeglowError("Lanes can be tried for a spaceship, a still life or an oscillator.")
    try:
        meeting = plan_meeting(board, held)
    except OutgrownError:
        raise LifeglowError("The world is spread too wide to look ahead.") from None
    every = all_placements(board, held, meeting)
    best: dict[str, SurveyOption] = {}
    state, slow = SurveyState(target=_called(board, meeting.target)), list[Placement]()

    def tried(placing: Placement, limit: int, worst: CollisionKind = CollisionKind.LEAVES) -> CollisionKind:
        nonlocal state
        cells = frozenset(placing.body.at())
        if not has_room_for(board, cells):
            return CollisionKind.MISSES
        forecast = forecast_collision(board, cells, limit, placing.level_at)
        if forecast.kind <= worst:
            option = SurveyOption(cells, forecast, placing.is_turned)
            key = option.name
            if key not in best or _cost(option) < _cost(best[key]):
                best[key] = option
                state = state._replace(options=tuple(sorted(best.values(), key=lambda each: each.rank)))
        return forecast.kind

    slides: list[Placement] = []
    for count, placing in enumerate(every if not held.orbit.moves else ()):
        if leaving := _reflected(board, meeting.target, placing):
            lanes = {lane_of(leg.ship) for leg in meeting.legs}
            tried(placing, MAX_FORECAST_STEPS)
            yield state._replace(share=0.1 * count / len(every))
            for slid, (dx, dy) in _slides(board, meeting, placing):
                if lane_of(leaving._replace(x=leaving.x + dx, y=leaving.y + dy)) in lanes:
                    tried(slid, MAX_FORECAST_STEPS, CollisionKind.LOOPS)
                else:
                    slides.append(slid)
        yield state._replace(share=0.1 * count / len(every))
    for count, placing in enumerate(slides if board.scenery.at(0) else ()):
        if state.options and state.options[0].forecast.kind is CollisionKind.LOOPS:
            break
        tried(
            placing, MAX_FORECAST_STEPS // 2, CollisionKind.LOOPS
        )  # into a lane that no ship is on just now
        yield state._replace(share=0.1 + 0.1 * count / len(slides))
    for count, placing in enumerate(every, 1):
        if not has_room_for(board, placing.body.at()):
            state = state._replace(crowded=state.crowded + 1)
        elif tried(placing, placing.level_at + _QUICK) is CollisionKind.UNKNOWN:
            slow.append(placing)
        state = state._replace(share=0.2 + 0.3 * count / len(every), tried=count - len(slow))
        yield state
    for count, placing in enumerate(slow):
        is_unknown = tried(placing, MAX_FORECAST_STEPS) is CollisionKind.UNKNOWN
        share = 0.5 + 0.5 * count / len(slow)
        state = state._replace(share=share, tried=state.tried + 1, unanswered=state.unanswered + is_unknown)
        yield state
    yield state._replace(share=1)


def _called(board: Surroundings, target: Body) -> str:
    body = body_of(target.at(), board.rule)
    code = apgcode_of(body.orbit, board.rule) if body else None
    if code and (target.orbit.moves or entry_for_code(code, board.rule)):
        return f"the {object_noun(code, board.rule)}"
    return "what is nearest its lane"


def _cost(option: SurveyOption) -> tuple[bool, bool, int]:
    """One that meets on the first pass is best, and then one that needs no turning."""
    return (option.forecast.touch or 0) > _QUICK, option.is_turned, option.duration


def _reflected(board: Surroundings, ship: Body, placing: Placement) -> Body | None:
    """The ship that comes out, if with nothing else about this placing would turn it unharmed."""
    standing, orbit = placing.body, ship.orbit
    ground = box_of(standing.orbit.envelope).moved(standing.x, standing.y)
    size = max(box_of(orbit.envelope)[2:])
    field = BitField(ground.grown(2 * size + _BENCH_MARGIN), board.rule)
    rim, near = field.everything ^ field.area(field.box.grown(-1)), ground.grown(2)
    start = placing.level_at
    while any(near.contains(*cell) for cell in ship.at(start) | ship.at(start + orbit.period)):
        start -= orbit.period
    phases = [field.of(standing.at(start + time)) for time in range(standing.orbit.period)]
    sizes = set(map(len, orbit.phases))
    frames = field.frames(phases[0] | field.of(ship.at(start)))
    for time, cells in enumerate(islice(frames, placing.level_at - start + _QUICK)):
        unharmed = phases[time % len(phases)]
        if cells & rim or cells == unharmed:
            break
        if time % 8 == 7 and cells & unharmed == unharmed and (cells ^ unharmed).bit_count() in sizes:
            leaving = as_ship(set(field.points(cells ^ unharmed)), board.rule)
            if leaving and lane_of(leaving) != lane_of(ship):
                return leaving
    return None


def _slides(
    board: Surroundings, meeting: MeetingPlan, placing: Placement
) -> Iterator[tuple[Placement, Point]]:
    """The same meeting at other places along the lane, with how far each is moved."""
    orbit = meeting.target.orbit
    most = _FARTHEST_SLIDE // max(abs(orbit.dx), abs(orbit.dy))
    for laps in sorted(range(-most, most + 1), key=abs)[1:]:
        later, dx, dy = laps * orbit.period, laps * orbit.dx, laps * orbit.dy
        body = body_of({(x + dx, y + dy) for x, y in placing.body.at(-later)}, board.rule)
        if body and placing.level_at + later >= meeting.earliest - _QUICK // 8:
            yield Placement(body, placing.level_at + later, placing.is_turned), (dx, dy)
