"""A clock that turns passing time into generations, on a fixed timestep."""

MAX_AGE = 40  # A cell looks no older after this many generations, so no more are replayed to colour it.
MIN_SPEED, DEFAULT_SPEED, MAX_SPEED = 1, 12, 60  # These are generations per second.
_MIN_STALL_SECONDS = 0.25  # A shorter frame is always caught up.
_MAX_FRAME_SECONDS = 1.5  # A longer frame is never caught up.


class Clock:
    def __init__(self) -> None:
        self._last_time: float | None = None
        self._last_frame_seconds = 0.0
        self._generations_owed = 0.0

    def pause(self) -> None:
        """Stop counting time until the next call of `generations_due`."""
        self._last_time = None

    def generations_due(self, now: float, speed: int) -> int:
        """Return how many generations to step now, at `speed` generations per second."""
        elapsed = 0.0 if self._last_time is None else now - self._last_time
        # A frame far longer than the one before is a stall, and its time is dropped.
        # Frames that stay long are only a low frame rate, and the speed holds.
        stalled = elapsed > min(_MAX_FRAME_SECONDS, max(_MIN_STALL_SECONDS, 2 * self._last_frame_seconds))
        self._last_time, self._last_frame_seconds = now, elapsed
        if not stalled:
            self._generations_owed += elapsed * speed
        generations = int(self._generations_owed)
        self._generations_owed -= generations
        return generations
