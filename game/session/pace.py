"""Helpers for going faster than one generation a tick: long steps, Turbo and Go to."""

from typing import NamedTuple

from ..base.counts import MAX_DIGITS

MAX_GENERATION: int = 10**MAX_DIGITS - 1
_RATE_WINDOW_SECONDS = 0.5
_BACKLOG_WINDOW_SECONDS = 1.0


class Seek(NamedTuple):
    """A move to a `target` generation, which is done a slice each frame."""

    start: int
    target: int
    retracing: bool = False  # It recomputes a moment of history, and adds nothing to it.
    by_steps: bool = False  # It is a press of Step that takes more than a frame.

    def fraction(self, generation: int) -> float:
        return (generation - self.start) / max(1, self.target - self.start)


def turbo_stride(generation: int) -> int:
    """Return Turbo's most generations for a frame.

    It is a share of the run so far, so growth can be watched.
    """
    return min(1 << max(12, (generation >> 5).bit_length()), MAX_GENERATION - generation)


class Speedometer:
    def __init__(self) -> None:
        self.rate = 0  # It is in generations a second.
        self._window_start: tuple[float, int] | None = None

    def reset(self) -> None:
        self.rate, self._window_start = 0, None

    def measure(self, now: float, generation: int) -> None:
        start_time, start_generation = self._window_start = self._window_start or (now, generation)
        if now - start_time >= _RATE_WINDOW_SECONDS:
            self.rate = max(0, generation - start_generation) * 1000 // round((now - start_time) * 1000)
            self._window_start = now, generation


class StepBacklog:
    """Counts the long steps that Play has yet to take, and measures their real speed when it falls behind."""

    def __init__(self) -> None:
        self.due_steps = 0
        self.slowed_to: float | None = None  # It is in steps a second, and None while Play keeps up.
        self._has_dropped = False
        self._window_start: tuple[float, int] | None = None

    def add(self, steps: int) -> None:
        """Add steps that are due. At most two carry over from earlier frames: one under way, and the next."""
        self._has_dropped |= self.due_steps > 2
        self.due_steps = min(self.due_steps, 2) + steps

    def measure(self, now: float, generation: int, step_size: int, speed: int) -> None:
        start_time, start_generation = self._window_start = self._window_start or (now, generation)
        if now - start_time >= max(_BACKLOG_WINDOW_SECONDS, 2 / speed):
            rate = (generation - start_generation) / step_size / (now - start_time)
            self.slowed_to = rate if self._has_dropped and rate < 0.95 * speed else None
            self._window_start, self._has_dropped = (now, generation), False
