"""Runs long work on threads, so that the window keeps responding.

Snapshots never change, so a job takes one to its thread with no locks. Every result is handed back on the
main thread.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from functools import partial
from threading import Event, Lock, Thread
from time import perf_counter
from typing import Any, Generic, TypeVar

from ..base.atomic import before_replace
from ..base.errors import StoppedError
from ..base.work import Progress

Result = TypeVar("Result")

_QUICK_JOB_SECONDS = 0.02  # Work that is over within this time never shows its progress.
_POLL_SECONDS = 0.01


class Job(Generic[Result]):
    """One piece of work on its own thread. `JobList` makes it, and delivers its result."""

    def __init__(
        self,
        label: str | None,
        work: Callable[[Progress], Result],
        on_done: Callable[[Result], None],
        must_finish: bool = False,
        subject: Hashable = None,
        after: Job[Any] | None = None,
    ) -> None:
        self.label, self.must_finish, self.subject = label, must_finish, subject
        self.fraction: float | None = None
        self.is_pending = True  # It stays true until the job is cancelled or delivered.
        self._on_done = on_done
        self._results: list[Result] = []
        self._error: Exception | None = None
        self._cancel_lock = Lock()
        run = partial(copy_context().run, self._run, work, after)
        self._thread = Thread(target=run, name=label, daemon=True)
        self._thread.start()

    @property
    def is_working(self) -> bool:
        return self._thread.is_alive()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def cancel(self) -> None:
        """Stop the job before it replaces any file. Once it has begun to replace one, it must finish."""
        with self._cancel_lock:
            self.is_pending &= self.must_finish

    def deliver(self) -> None:
        """Pass the result to `on_done`, or raise what the work raised."""
        if self.is_pending:
            self.is_pending = False
            if self._error:
                raise self._error
            self._on_done(self._results.pop())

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
        """Raise if the job has been cancelled, and otherwise make it impossible to cancel."""
        with self._cancel_lock:
            self._report(self.fraction)
            self.must_finish = True


class JobList:
    """Every job that is under way. Only this class checks whether a job is over."""

    def __init__(self) -> None:
        self.jobs: list[Job[Any]] = []
        self.animation_tick = 0  # This moves the bar of a job that cannot tell how far it has come.
        self.on_wait: Callable[[Job[Any]], None] = lambda _: None  # `wait_for` calls this often.
        self.frame_priority = FramePriority()

    @property
    def shown(self) -> list[Job[Any]]:
        return [job for job in self.jobs if job.label and job.is_pending]

    def start(
        self,
        label: str | None,
        work: Callable[[Progress], Result],
        on_done: Callable[[Result], None],
        *,
        subject: Hashable = None,
        wait: float = _QUICK_JOB_SECONDS,
    ) -> Job[Result]:
        """Run `work` on a thread, and then `on_done` on the main thread.

        `work` must use only values that never change. Its Progress raises once the job is cancelled. If the
        work is over within `wait` seconds, `on_done` runs at once. A job with no label shows no progress. A
        job with a `subject`, such as a file to write, replaces any earlier job on that subject.
        """
        earlier = next((job for job in reversed(self.jobs) if subject and job.subject == subject), None)
        if earlier:
            earlier.cancel()
        job = Job(label, work, on_done, subject=subject, after=earlier)
        job.wait(wait)
        if job.is_working:
            self.jobs.append(job)
        else:
            job.deliver()
        return job

    def wait_for(self, label: str | None, work: Callable[[], Result], *, must_finish: bool = False) -> Result:
        """Run `work` on a thread and wait for its result. Input is held back, so actions keep their order.

        Raise StoppedError if the player stops it. Work that touches a live world needs `must_finish`.
        """
        results: list[Result] = []
        job = Job(label, lambda _: work(), results.append, must_finish)
        job.wait(_POLL_SECONDS)
        while job.is_working:
            self.on_wait(job)
            if not job.is_pending:
                self.jobs.append(job)  # Quitting will then wait for it to tidy up.
                raise StoppedError("Stopped.")
            job.wait(_POLL_SECONDS)
        job.deliver()
        return results.pop()

    def update(self, now: float) -> bool:
        """Deliver the jobs that are over. Return whether to redraw."""
        before, self.animation_tick = self.animation_tick, int(now * 15)
        done = [job for job in self.jobs if not job.is_working]
        for job in done:
            self.jobs.remove(job)
            job.deliver()
        return bool(done or (self.shown and self.animation_tick != before))

    def cancel_newest(self) -> bool:
        """Cancel the newest job that shows its progress. Return False if there is none."""
        if shown := self.shown:
            shown[-1].cancel()
        return bool(shown)

    def stop(self) -> None:
        """Cancel every job, and give those that may be writing a moment to remove their partial files."""
        for job in self.jobs:
            job.cancel()
            job.wait(None if job.must_finish else 1 if job.label else 0)


# After each frame, jobs may run for this share of its time, even if the next frame has begun.
_MIN_JOB_SHARE = 0.25
_MAX_FRAME_SECONDS = 0.05  # A longer frame is a stall, and earns jobs no more time.


class FramePriority:
    """Pauses background work, such as indexing a folder, while a frame is being drawn.

    Threads share the interpreter, and a frame gives it up at every blit and fill. With another thread busy,
    it waits each time to get it back, and so takes two or three times as long.
    """

    def __init__(self) -> None:
        self._between_frames = Event()
        self._between_frames.set()
        self._job_turn_ends = 0.0

    @contextmanager
    def drawing_frame(self) -> Iterator[None]:
        """Wrap the drawing of a frame. The block must not wait for a job that calls `wait_for_frame`."""
        started = perf_counter()
        self._between_frames.clear()
        try:
            yield
        finally:
            ended = perf_counter()
            self._job_turn_ends = ended + _MIN_JOB_SHARE * min(ended - started, _MAX_FRAME_SECONDS)
            self._between_frames.set()

    def wait_for_frame(self) -> None:
        """Wait until the present frame is drawn. A job calls this often, with no lock held."""
        if not self._between_frames.is_set() and perf_counter() > self._job_turn_ends:
            self._between_frames.wait()
