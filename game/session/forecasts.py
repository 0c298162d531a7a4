"""The forecast for what the player holds, worked out in the background."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ..base.errors import LifeglowError
from ..base.geometry import Point
from ..base.work import Heartbeat, Progress
from ..world.analysis.collisions.forecast import (
    MAX_BOARD_CELLS,
    MAX_FORECAST_STEPS,
    MAX_HELD_CELLS,
    CollisionKind,
    Forecast,
    Surroundings,
    forecast_collision,
)
from ..world.analysis.collisions.ships import LaneSegment, as_ship, lane_segments, without_ships
from ..world.analysis.objects.bodies import wrapped_points
from ..world.analysis.objects.tally import is_within_census_range
from ..world.cells.cell_set import CellSet
from ..world.patterns.placing import PasteMode
from ..world.patterns.snapshot import Snapshot
from ..world.rules.abilities import raise_if_refused, why_not_census
from .clip import Clip
from .jobs import Job
from .session import Session

LOOKING_AHEAD = "Looking ahead…"
_AT_ONCE = 0.006  # seconds of a frame that may go on waiting, so that a quick answer does not flicker
_GLANCE = 256  # generations of a first look, whose lanes show while a longer one goes on


class ClipForecast(NamedTuple):
    forecast: Forecast
    lanes: tuple[LaneSegment, ...] = ()
    without_ships: CellSet | None = None  # what is held without the ship that it came with, where it is
    is_preliminary: bool = False  # a longer look is to follow


_Look = Callable[[Progress], ClipForecast | None]


class Forecaster:
    """An answer is given only for the very world and clip that it was worked out for."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._asked: tuple[Snapshot | None, Clip] | None = None
        self._answer: ClipForecast | None = None
        self._job: Job[ClipForecast | None] | None = None
        self._longer_look: _Look | None = None
        self.has_forecast = False  # as far as the last answer showed, since the clip was picked up

    def prospect(self, clip: Clip | None) -> ClipForecast | None:
        return self._answer if clip and self._is_asked(clip) else None

    def update(self, clip: Clip | None) -> bool:
        """True if the picture has changed."""
        session = self._session
        if clip is None or clip.cells.population > MAX_HELD_CELLS or why_not_census(session.world.rule):
            had_a_say = self.has_forecast
            self.reset()
            return had_a_say
        if self._is_asked(clip):
            return False
        world, rule = self._world(), session.world.rule
        self._asked, self._answer = (world, clip), None

        def work(limit: int, progress: Progress) -> ClipForecast | None:
            if world is None:
                is_ship = as_ship(clip.placed(rule).points(), rule) is not None
                return _no_answer("Pause to see what it will do.") if is_ship else None
            return forecast_clip(world, clip, limit, lambda: progress(0))

        self._longer_look = partial(work, MAX_FORECAST_STEPS)
        self._start(partial(work, _GLANCE))
        return True

    def reset(self) -> None:
        if self._job:
            self._job.cancel()
        self._asked = self._answer = self._job = self._longer_look = None
        self.has_forecast = False

    def _start(self, work: _Look) -> None:
        job = self._session.jobs.start(None, work, self._take, subject=self, wait=_AT_ONCE)
        if job.is_pending:  # or it has been taken already, and may have started the next
            self._job = job

    def _take(self, answer: ClipForecast | None) -> None:
        self._answer, self.has_forecast = answer, answer is not None
        if answer and answer.is_preliminary and self._longer_look:
            self._start(self._longer_look)

    def _world(self) -> Snapshot | None:
        """None while it is on the move."""
        session = self._session
        return None if session.running or session.seek else session.snapshot()

    def _is_asked(self, clip: Clip) -> bool:
        return self._asked is not None and self._asked[0] is self._world() and self._asked[1] == clip


def checked_surroundings(world: Snapshot, cells: CellSet, near: Point, pulse: Heartbeat) -> Surroundings:
    """Of those cells, under the world's rule and on its grid."""
    raise_if_refused(why_not_census(world.rule, world.grid))
    if cells.population > MAX_BOARD_CELLS:
        raise LifeglowError(f"Forecasts are for worlds of up to {MAX_BOARD_CELLS:,} live squares.")
    if not is_within_census_range(cells) or not is_within_census_range(
        CellSet.from_points([(0, 0)]).moved(*near)
    ):
        raise LifeglowError("Forecasts are for worlds that lie within 10^18 squares of the centre.")
    return Surroundings(cells.points(), world.rule, world.grid, near, pulse)


def forecast_clip(world: Snapshot, clip: Clip, limit: int, pulse: Heartbeat) -> ClipForecast | None:
    """None if there is no ship, either held or on the board."""
    rule, grid = world.rule, world.grid
    held = clip.placed(rule).points()
    standing = without_ships(held, rule, pulse)
    is_ship = as_ship(held, rule) is not None
    try:
        board = checked_surroundings(world, clip.remaining_cells(world), clip.centre, pulse)
    except LifeglowError as error:
        pulse()
        return _no_answer(str(error)) if is_ship else None
    if not held or not (is_ship or board.has_traffic):
        return None
    on_grid = set(filter(grid.contains, wrapped_points(held, grid)))
    if (
        clip.mode is not PasteMode.OR
        and clip.pasted_into(world).points() != clip.remaining_cells(world).points() | on_grid
    ):
        return _no_answer(f"Pasting as {clip.mode.label} here would take squares away.")
    forecast = forecast_collision(board, held, limit, traced=True)
    if is_preliminary := forecast.kind is CollisionKind.UNKNOWN and limit < MAX_FORECAST_STEPS:
        forecast = replace(forecast, words=LOOKING_AHEAD, detail=forecast.detail if forecast.touch else "")
    lanes = tuple(each for leg in forecast.passages for each in lane_segments(leg, forecast.touch, grid))
    return ClipForecast(forecast, lanes, CellSet.from_points(standing) if standing else None, is_preliminary)


def _no_answer(why: str) -> ClipForecast:
    return ClipForecast(Forecast(CollisionKind.UNKNOWN, "No forecast", why))
