"""Helpers for going faster than one generation a tick: Turbo, Go to, and a step size above 1."""

from typing import NamedTuple

from ..base.counts import MAX_DIGITS

MAX_GENERATION: int = 10**MAX_DIGITS - 1
_RATE_WINDOW_SECONDS = 0.5
_BACKLOG_WINDOW_SECONDS = 1.0


class Seek(NamedTuple):
    """A move to a `target` generation, which is done a slice each frame."""

    start: int
    target: int
    retracing: bool = False  # It recomputes generations that were run before, to go back in time.
    is_step_press: bool = False  # It is a press of Step that takes more than a frame.

    def fraction(self, generation: int) -> float:
        return (generation - self.start) / max(1, self.target - self.start)


def turbo_stride(generation: int) -> int:
    """Return how far Turbo may go in one frame: a share of the run so far, so that growth can be watched."""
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
    """Counts the steps that Play owes at a large step size, and measures its speed when it falls behind."""

    def __init__(self) -> None:
        self.due_steps = 0
        self.slowed_to: float | None = None  # It is in steps a second, and None while Play keeps up.
        self._has_dropped_steps = False
        self._window_start: tuple[float, int] | None = None

    def add(self, steps: int) -> None:
        """Add steps that are due. At most two carry over from earlier frames: one under way, and the next."""
        self._has_dropped_steps |= self.due_steps > 2
        self.due_steps = min(self.due_steps, 2) + steps

    def measure(self, now: float, generation: int, step_size: int, speed: int) -> None:
        start_time, start_generation = self._window_start = self._window_start or (now, generation)
        if now - start_time >= max(_BACKLOG_WINDOW_SECONDS, 2 / speed):
            rate = (generation - start_generation) / step_size / (now - start_time)
            self.slowed_to = rate if self._has_dropped_steps and rate < 0.95 * speed else None
            self._window_start, self._has_dropped_steps = (now, generation), False
