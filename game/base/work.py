"""Long work as a generator, which pauses now and then so that its caller can draw a frame or drop it."""

from collections.abc import Callable, Generator
from math import inf
from time import perf_counter
from typing import Generic, TypeVar

Result = TypeVar("Result")
Work = Generator[None, None, Result]


class ResumableTask(Generic[Result]):
    """Work in hand. It should not refer to its owner, or that and its arrays will outlive their use."""

    result: Result

    def __init__(self, work: Work[Result]) -> None:
        self._work, self.seconds = work, 0.0

    def run_until(self, deadline: float = inf) -> bool:
        """To the first pause after the deadline. True once there is a result."""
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
    (errand := ResumableTask(work)).run_until()
    return errand.result


def timed(work: Work[Result]) -> Work[tuple[Result, float]]:
    """With the seconds that it took, not counting its pauses."""
    errand = ResumableTask(work)
    while not errand.run_until(0):
        yield
    return errand.result, errand.seconds


Progress = Callable[[float], None]  # given the share that is done, from 0 to 1
Heartbeat = Callable[[], None]  # called often by work that cannot tell how far it has come


def ignore_progress(share: float) -> None:
    """The progress of work that nobody is watching."""
