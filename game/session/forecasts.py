"""Forecasts, in a background job, what the held clip would do if it were put down."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ..base.work import Progress
from ..world.patterns.snapshot import Snapshot, live_rule
from ..world.rules.abilities import why_not_census
from .jobs import Job
from .session import Session

if TYPE_CHECKING:
    from .clip import Clip
    from .clip_forecast import ClipForecast

_WAIT_SECONDS = 0.006  # A frame waits this long for the job, so that a quick answer does not flicker.
_PRELIMINARY_GENERATIONS = 256  # The lanes of this short forecast are shown while the long one runs.


_ForecastWork = Callable[[Progress], "ClipForecast | None"]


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
        if clip is None:
            return self.reset()
        from ..world.analysis.collisions.forecast import MAX_FORECAST_STEPS
        from .clip_forecast import forecast_clip, forecast_while_running, is_too_large

        if why_not_census(live_rule(session.world.rule)) or is_too_large(clip):
            return self.reset()
        if self._is_requested(clip):
            return False
        world, rule = self._paused_world(), session.world.rule
        self._request, self._answer = (world, clip), None

        def work(limit: int, progress: Progress) -> ClipForecast | None:
            if world is None:
                return forecast_while_running(clip, rule)
            return forecast_clip(world, clip, limit, lambda: progress(0))

        self._long_work = partial(work, MAX_FORECAST_STEPS)
        self._start(partial(work, _PRELIMINARY_GENERATIONS))
        return True

    def reset(self) -> bool:
        """Drop the forecast, and return whether there was one."""
        if self._job:
            self._job.cancel()
        self._request = self._answer = self._job = self._long_work = None
        had_forecast, self.has_forecast = self.has_forecast, False
        return had_forecast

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
