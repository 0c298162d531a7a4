"""Long work that can be paused, cancelled and watched.

A `Work` is a generator that yields now and then, so that its caller can draw a frame or abandon it.
"""

from collections.abc import Callable, Generator
from math import inf
from time import perf_counter
from typing import Generic, TypeVar

Result = TypeVar("Result")
Work = Generator[None, None, Result]


class ResumableTask(Generic[Result]):
    """Runs a `Work` a slice at a time, and adds up the seconds that it takes.

    The work should not refer to the task's owner: the reference cycle would keep large arrays in memory.
    """

    result: Result

    def __init__(self, work: Work[Result]) -> None:
        self._work, self.seconds = work, 0.0

    def run_until(self, deadline: float = inf) -> bool:
        """Run to the first pause after the deadline. Return True once `result` is set."""
        started = perf_counter()
        try:
            next(self._work)
            while perf_counter() <= deadline:
                next(self._work)
        except StopIteration as end:
            self.result = end.value
            return True
        finally:
            self.seconds += perf_counter() - started
        return False


def run_to_end(work: Work[Result]) -> Result:
    (task := ResumableTask(work)).run_until()
    return task.result


def timed(work: Work[Result]) -> Work[tuple[Result, float]]:
    """Run the work, and return its result with the seconds that it took, not counting its pauses."""
    task = ResumableTask(work)
    while not task.run_until(0):
        yield
    return task.result, task.seconds


# Long work reports to whoever is waiting through one of these callbacks. Either may raise, to cancel it.
Progress = Callable[[float], None]  # It is given the fraction that is done, from 0 to 1.
Heartbeat = Callable[[], None]  # Work that cannot tell how far it has come calls this often.


def ignore_progress(fraction: float) -> None:
    """Do nothing. This is the `Progress` of work that nobody is watching."""
