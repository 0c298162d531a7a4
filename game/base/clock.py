"""Turns passing time into generations, on a fixed timestep."""

MAX_AGE = 40  # A square looks no older after this many generations, so no more are replayed to watchers.
MIN_SPEED, DEFAULT_SPEED, MAX_SPEED = 1, 12, 60
_HICCUP = 0.25  # seconds; a frame this long is always caught up
_STALL = 1.5  # and one this long never is


class Clock:
    def __init__(self) -> None:
        self._last: float | None = None
        self._frame = 0.0
        self._owed = 0.0

    def pause(self) -> None:
        """Stop counting until the next call of `generations_due`."""
        self._last = None

    def generations_due(self, now: float, speed: int) -> int:
        """How many generations to step now."""
        elapsed = 0.0 if self._last is None else now - self._last
        # A frame far longer than the one before is a stall, and its time is dropped.
        # Frames that stay long are only a low frame rate, and the speed holds.
        stalled = elapsed > min(_STALL, max(_HICCUP, 2 * self._frame))
        self._last, self._frame = now, elapsed
        if not stalled:
            self._owed += elapsed * speed
        generations = int(self._owed)
        self._owed -= generations
        return generations
