"""Long work on a thread, so that the window goes on answering."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from threading import Event, Lock, Thread
from time import perf_counter
from typing import Any, Generic, TypeVar

from ..base.atomic import before_replace
from ..base.errors import StoppedError
from ..base.work import Progress

Result = TypeVar("Result")

_INSTANT = 0.02  # seconds; work that is over by then never shows its progress
_TURN = 0.01


class Job(Generic[Result]):
    """Made by `JobList`, which also hands over its result."""

    def __init__(
        self,
        label: str | None,
        work: Callable[[Progress], Result],
        then: Callable[[Result], None],
        must_finish: bool = False,
        subject: Hashable = None,
        after: Job[Any] | None = None,
    ) -> None:
        self.label, self.must_finish, self.subject = label, must_finish, subject
        self.fraction: float | None = None
        self.is_pending = True  # until it is cancelled or has handed over
        self._then = then
        self._results: list[Result] = []
        self._error: Exception | None = None
        self._deciding = Lock()
        self._thread = Thread(
            target=copy_context().run, args=(self._run, work, after), name=label, daemon=True
        )
        self._thread.start()

    @property
    def is_working(self) -> bool:
        return self._thread.is_alive()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def cancel(self) -> None:
        """It then replaces no file. One that already has is past cancelling."""
        with self._deciding:
            self.is_pending &= self.must_finish

    def deliver(self) -> None:
        """Hand over the result, or raise what the work raised."""
        if self.is_pending:
            self.is_pending = False
            if self._error:
                raise self._error
            self._then(self._results.pop())

    def _run(self, work: Callable[[Progress], Result], after: Job[Any] | None) -> None:
        before_replace.set(self._commit)
        if after:
            after.wait()
        try:
            self._results.append(work(self._report))
        except Exception as error:
            self._error = error

    def _report(self, fraction: float | None) -> None:
        if not self.is_pending:
            raise StoppedError("Stopped.")
        self.fraction = fraction

    def _commit(self) -> None:
        with self._deciding:
            self._report(self.fraction)
            self.must_finish = True


class JobList:
    """Every job that is under way. Nothing else looks at whether one is over."""

    def __init__(self) -> None:
        self.jobs: list[Job[Any]] = []
        self.animation_tick = 0  # moves the bar of a job that cannot tell how far it has come
        self.on_wait: Callable[[Job[Any]], None] = lambda _: None  # called often during `wait_for`
        self.frame_priority = FramePriority()

    @property
    def shown(self) -> list[Job[Any]]:
        return [job for job in self.jobs if job.label and job.is_pending]

    def start(
        self,
        label: str | None,
        work: Callable[[Progress], Result],
        then: Callable[[Result], None],
        *,
        subject: Hashable = None,
        wait: float = _INSTANT,
    ) -> Job[Result]:
        """`work` sees only values that never change. Its Progress raises once the job is cancelled.

        `then` runs on the main thread, at once if the work is over within `wait`. A job with no label shows
        no progress. One with a `subject`, such as a file to write, takes the place of any earlier one on it.
        """
        earlier = next((job for job in reversed(self.jobs) if subject and job.subject == subject), None)
        if earlier:
            earlier.cancel()
        job = Job(label, work, then, subject=subject, after=earlier)
        job.wait(wait)
        if job.is_working:
            self.jobs.append(job)
        else:
            job.deliver()
        return job

    def wait_for(self, label: str | None, work: Callable[[], Result], *, must_finish: bool = False) -> Result:
        """Do one part of an action. Input waits meanwhile, so actions keep their order.

        Raises StoppedError if the player stops it. Work that touches a live world `must_finish`.
        """
        results: list[Result] = []
        job = Job(label, lambda _: work(), results.append, must_finish)
        job.wait(_TURN)
        while job.is_working:
            self.on_wait(job)
            if not job.is_pending:
                self.jobs.append(job)  # so that quitting lets it tidy up
                raise StoppedError("Stopped.")
            job.wait(_TURN)
        job.deliver()
        return results.pop()

    def update(self, now: float) -> bool:
        """Hand over what is done. True if the picture may have changed."""
        before, self.animation_tick = self.animation_tick, int(now * 15)
        done = [job for job in self.jobs if not job.is_working]
        for job in done:
            self.jobs.remove(job)
            job.deliver()
        return bool(done or (self.shown and self.animation_tick != before))

    def cancel_newest(self) -> bool:
        """Of those that show. False if there is none."""
        if shown := self.shown:
            shown[-1].cancel()
        return bool(shown)

    def stop(self) -> None:
        """Cancel everything, and give what may be writing a moment to take its half-written files away."""
        for job in self.jobs:
            job.cancel()
            job.wait(None if job.must_finish else 1 if job.label else 0)


_LEAST_TURN = 0.25  # of a frame's length: the work after it, even where frames leave no time between them
_LONGEST_FRAME = 0.05  # seconds; more is a stall, which earns no longer turn


class FramePriority:
    def __init__(self) -> None:
        self._is_clear = Event()
        self._is_clear.set()
        self._turn_ends = 0.0

    @contextmanager
    def drawing_frame(self) -> Iterator[None]:
        """By the main thread, which must not wait meanwhile for work that gives way."""
        started = perf_counter()
        self._is_clear.clear()
        try:
            yield
        finally:
            ended = perf_counter()
            self._turn_ends = ended + _LEAST_TURN * min(ended - started, _LONGEST_FRAME)
            self._is_clear.set()

    def wait_for_frame(self) -> None:
        """For a job to call often, with no lock held. It waits until the frame in hand is drawn."""
        if not self._is_clear.is_set() and perf_counter() > self._turn_ends:
            self._is_clear.wait()
