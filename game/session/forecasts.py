"""Forecasts, in a background job, what the held clip would do if it were put down."""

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
_WAIT_SECONDS = 0.006  # A frame waits this long for the job, so that a quick answer does not flicker.
_PRELIMINARY_GENERATIONS = 256  # The lanes of this short forecast are shown while the long one runs.


class ClipForecast(NamedTuple):
    forecast: Forecast
    lanes: tuple[LaneSegment, ...] = ()
    without_ships: CellSet | None = None  # These are the held cells, in place, without their ships.
    is_preliminary: bool = False  # A longer forecast will follow.


_ForecastWork = Callable[[Progress], ClipForecast | None]


class Forecaster:
    """Keeps the forecast for the held clip: first a short one, and then a long one if that is needed."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._request: tuple[Snapshot | None, Clip] | None = None
        self._answer: ClipForecast | None = None
        self._job: Job[ClipForecast | None] | None = None
        self._long_work: _ForecastWork | None = None
        self.has_forecast = False  # This is whether the latest job for this clip had anything to say.

    def forecast_for(self, clip: Clip | None) -> ClipForecast | None:
        """Return the forecast, but only if it was made for exactly this clip and the present world."""
        return self._answer if clip and self._is_requested(clip) else None

    def update(self, clip: Clip | None) -> bool:
        """Start a new forecast if the clip or the world has changed. Return whether to redraw."""
        session = self._session
        if clip is None or clip.cells.population > MAX_HELD_CELLS or why_not_census(session.world.rule):
            had_forecast = self.has_forecast
            self.reset()
            return had_forecast
        if self._is_requested(clip):
            return False
        world, rule = self._paused_world(), session.world.rule
        self._request, self._answer = (world, clip), None

        def work(limit: int, progress: Progress) -> ClipForecast | None:
            if world is None:
                is_ship = as_ship(clip.placed(rule).points(), rule) is not None
                return _no_forecast("Pause to see what it will do.") if is_ship else None
            return forecast_clip(world, clip, limit, lambda: progress(0))

        self._long_work = partial(work, MAX_FORECAST_STEPS)
        self._start(partial(work, _PRELIMINARY_GENERATIONS))
        return True

    def reset(self) -> None:
        if self._job:
            self._job.cancel()
        self._request = self._answer = self._job = self._long_work = None
        self.has_forecast = False

    def _start(self, work: _ForecastWork) -> None:
        job = self._session.jobs.start(None, work, self._on_answer, subject=self, wait=_WAIT_SECONDS)
        if job.is_pending:  # Otherwise it is over, and may have started the next job.
            self._job = job

    def _on_answer(self, answer: ClipForecast | None) -> None:
        self._answer, self.has_forecast = answer, answer is not None
        if answer and answer.is_preliminary and self._long_work:
            self._start(self._long_work)

    def _paused_world(self) -> Snapshot | None:
        """Return the world, or None while it is running."""
        session = self._session
        return None if session.running or session.seek else session.snapshot()

    def _is_requested(self, clip: Clip) -> bool:
        request = self._request
        return request is not None and request[0] is self._paused_world() and request[1] == clip


def checked_surroundings(world: Snapshot, cells: CellSet, near: Point, heartbeat: Heartbeat) -> Surroundings:
    """Return `cells` as the surroundings of a forecast. Raise if the world is beyond forecasting."""
    raise_if_refused(why_not_census(world.rule, world.grid))
    if cells.population > MAX_BOARD_CELLS:
        raise LifeglowError(f"Forecasts are for worlds of up to {MAX_BOARD_CELLS:,} live squares.")
    if not all(map(is_within_census_range, (cells, CellSet.from_points([(0, 0)]).moved(*near)))):
        raise LifeglowError("Forecasts are for worlds that lie within 10^18 squares of the centre.")
    return Surroundings(cells.points(), world.rule, world.grid, near, heartbeat)


def forecast_clip(world: Snapshot, clip: Clip, limit: int, heartbeat: Heartbeat) -> ClipForecast | None:
    """Forecast up to `limit` generations. Return None if no ship is held and none is on the board."""
    rule, grid = world.rule, world.grid
    held = clip.placed(rule).points()
    stationary = without_ships(held, rule, heartbeat)
    is_ship = as_ship(held, rule) is not None
    try:
        board = checked_surroundings(world, clip.remaining_cells(world), clip.centre, heartbeat)
    except LifeglowError as error:
        heartbeat()
        return _no_forecast(str(error)) if is_ship else None
    if not held or not (is_ship or board.has_traffic):
        return None
    on_grid = set(filter(grid.contains, wrapped_points(held, grid)))
    if (
        clip.mode is not PasteMode.OR
        and clip.pasted_into(world).points() != clip.remaining_cells(world).points() | on_grid
    ):
        return _no_forecast(f"Pasting as {clip.mode.label} here would take squares away.")
    forecast = forecast_collision(board, held, limit, with_legs=True)
    if is_preliminary := forecast.kind is CollisionKind.UNKNOWN and limit < MAX_FORECAST_STEPS:
        detail = forecast.detail if forecast.contact_generation else ""
        forecast = replace(forecast, summary=LOOKING_AHEAD, detail=detail)
    contact = forecast.contact_generation
    lanes = tuple(each for leg in forecast.legs for each in lane_segments(leg, contact, grid))
    stationary_cells = CellSet.from_points(stationary) if stationary else None
    return ClipForecast(forecast, lanes, stationary_cells, is_preliminary)


def _no_forecast(reason: str) -> ClipForecast:
    return ClipForecast(Forecast(CollisionKind.UNKNOWN, "No forecast", reason))
