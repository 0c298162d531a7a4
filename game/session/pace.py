"""Going faster than a generation a tick: long steps, Turbo, and journeys to a generation."""

from typing import NamedTuple

from ..base.counts import MAX_DIGITS

MAX_GENERATION: int = 10**MAX_DIGITS - 1
_RATE_WINDOW = 0.5  # seconds
_BACKLOG_WINDOW = 1.0


class Seek(NamedTuple):
    start: int
    target: int
    retracing: bool = False  # it recomputes a moment of history, and adds nothing to it
    by_steps: bool = False  # it is Step, taking more than a frame

    def fraction(self, generation: int) -> float:
        return (generation - self.start) / max(1, self.target - self.start)


def turbo_stride(generation: int) -> int:
    """The most that Turbo takes in one frame: a share of the way so far, so that growth can be watched."""
    return min(1 << max(12, (generation >> 5).bit_length()), MAX_GENERATION - generation)


class Speedometer:
    def __init__(self) -> None:
        self.rate = 0  # generations a second
        self._since: tuple[float, int] | None = None

    def reset(self) -> None:
        self.rate, self._since = 0, None

    def note(self, now: float, generation: int) -> None:
        then, before = self._since = self._since or (now, generation)
        if now - then >= _RATE_WINDOW:
            self.rate = max(0, generation - before) * 1000 // round((now - then) * 1000)
            self._since = now, generation


class StepBacklog:
    """The long steps that Play owes, and how fast they really go when it cannot keep up."""

    def __init__(self) -> None:
        self.owed = 0
        self.slowed_to: float | None = None  # steps a second
        self._has_dropped = False
        self._since: tuple[float, int] | None = None

    def add(self, steps: int) -> None:
        """Two are carried over from earlier frames: one under way, and one to go straight on to."""
        self._has_dropped |= self.owed > 2
        self.owed = min(self.owed, 2) + steps

    def note(self, now: float, generation: int, step_size: int, speed: int) -> None:
        then, before = self._since = self._since or (now, generation)
        if now - then >= max(_BACKLOG_WINDOW, 2 / speed):
            rate = (generation - before) / step_size / (now - then)
            self.slowed_to = rate if self._has_dropped and rate < 0.95 * speed else None
            self._since, self._has_dropped = (now, generation), False
