"""Long work on a thread, so that the window goes on answering."""

from collections.abc import Callable
from threading import Thread
from typing import Generic, TypeVar

from game.base.progress import Progress

Result = TypeVar("Result")

_INSTANT = 0.02  # seconds; work that is over by then never shows its progress


class _CancelledError(Exception):
    pass


class Job(Generic[Result]):
    def __init__(
        self,
        label: str,
        work: Callable[[Progress], Result],
        then: Callable[[Result], None],
        must_finish: bool = False,
        wait: float = _INSTANT,
    ) -> None:
        """`work` sees only values that never change. Its Progress raises once the job is cancelled.

        `then` runs on the main thread. A job that `must_finish` cannot be cancelled; quitting waits.
        """
        self.label, self.must_finish = label, must_finish
        self.fraction: float | None = None
        self.cancelled = False
        self._then = then
        self._results: list[Result] = []
        self._error: Exception | None = None
        self._thread = Thread(target=self._run, args=(work,), name=label, daemon=not must_finish)
        self._thread.start()
        self.wait(wait)

    @property
    def is_over(self) -> bool:
        return self.cancelled or not self._thread.is_alive()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def cancel(self) -> None:
        self.cancelled = not self.must_finish

    def deliver(self) -> None:
        """Hand over the result of a job that is over, or raise what it raised."""
        if self.cancelled:
            return
        if self._error:
            raise self._error
        self._then(self._results[0])

    def _run(self, work: Callable[[Progress], Result]) -> None:
        try:
            self._results.append(work(self._report))
        except Exception as error:
            self._error = error

    def _report(self, fraction: float) -> None:
        if self.cancelled:
            raise _CancelledError
        self.fraction = fraction
