"""Long work on a thread, so that the window goes on answering."""

from collections.abc import Callable
from threading import Thread
from typing import Any, Generic, TypeVar

from ..base.progress import Progress

Result = TypeVar("Result")

_INSTANT = 0.02  # seconds; work that is over by then never shows its progress


class _CancelledError(Exception):
    pass


class Job(Generic[Result]):
    """Made by `JobList.start`, which also hands over its result."""

    def __init__(
        self,
        label: str | None,
        work: Callable[[Progress], Result],
        then: Callable[[Result], None],
        must_finish: bool,
    ) -> None:
        self.label, self.must_finish = label, must_finish
        self.fraction: float | None = None
        self.is_pending = True  # until it is cancelled or has handed over
        self._then = then
        self._results: list[Result] = []
        self._error: Exception | None = None
        self._thread = Thread(target=self._run, args=(work,), name=label, daemon=not must_finish)
        self._thread.start()

    @property
    def is_working(self) -> bool:
        return self._thread.is_alive()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def cancel(self) -> None:
        self.is_pending &= self.must_finish

    def deliver(self) -> None:
        """Hand over the result, or raise what the work raised."""
        if self.is_pending:
            self.is_pending = False
            if self._error:
                raise self._error
            self._then(self._results[0])

    def _run(self, work: Callable[[Progress], Result]) -> None:
        try:
            self._results.append(work(self._report))
        except Exception as error:
            self._error = error

    def _report(self, fraction: float) -> None:
        if not self.is_pending:
            raise _CancelledError
        self.fraction = fraction


class JobList:
    """Every job that is under way. Nothing else looks at whether one is over."""

    def __init__(self) -> None:
        self.jobs: list[Job[Any]] = []
        self.beat = 0  # moves the bar of a job that cannot tell how far it has come

    @property
    def shown(self) -> list[Job[Any]]:
        return [job for job in self.jobs if job.label and job.is_pending]

    def start(
        self,
        label: str | None,
        work: Callable[[Progress], Result],
        then: Callable[[Result], None],
        *,
        must_finish: bool = False,
        wait: float = _INSTANT,
    ) -> Job[Result]:
        """`work` sees only values that never change. Its Progress raises once the job is cancelled.

        `then` runs on the main thread, at once if the work is over within `wait`. A job with no label shows
        no progress. One that `must_finish` cannot be cancelled, and quitting waits for it.
        """
        job = Job(label, work, then, must_finish)
        job.wait(wait)
        if job.is_working:
            self.jobs.append(job)
        else:
            job.deliver()
        return job

    def update(self, now: float) -> bool:
        """Hand over what is done. True if the picture may have changed."""
        before, self.beat = self.beat, int(now * 15)
        done = [job for job in self.jobs if not job.is_working]
        for job in done:
            self.jobs.remove(job)
            job.deliver()
        return bool(done or (self.shown and self.beat != before))

    def cancel_newest(self) -> bool:
        """Of those that show. False if there is none."""
        if shown := self.shown:
            shown[-1].cancel()
        return bool(shown)

    def stop(self) -> None:
        """Cancel everything, and give what may be writing a moment to take its half-written files away."""
        for job in self.jobs:
            job.cancel()
            job.wait(1 if job.label else 0)
