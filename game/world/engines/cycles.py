"""Notices by Brent's method that a finite world repeats, so that whole periods can be skipped."""

from collections.abc import Callable

# The world is compared after this many generations. That finds a multiple of the true period, which serves.
CYCLE_CHECK_INTERVAL = 32
MAX_COMPARED_CELLS = 1 << 25  # A larger world would take too long to compare.
_NOTHING = object()


class CycleFinder:
    """Compares a world with one saved state, which it replaces at doubling intervals.

    `history` is how many earlier generations the world shows. They too must repeat before any skip.
    """

    def __init__(self, history: int = 0) -> None:
        self._history = history
        self.reset()

    def reset(self) -> None:
        self._state: object = _NOTHING
        self._fingerprint: object = _NOTHING
        self._seen_at = self._period = self._window = 0

    def skippable_generations(
        self,
        state: Callable[[], object],
        generation: int,
        goal: int,
        fingerprint: Callable[[], object] = tuple,
    ) -> int:
        """Return how many of the generations up to the goal would leave the world just as it is.

        `fingerprint` returns something cheap that repeats when the world does. The full `state` is compared
        only if the fingerprint matches.
        """
        if generation % CYCLE_CHECK_INTERVAL or goal - generation < CYCLE_CHECK_INTERVAL:
            return 0
        if not self._period:
            current, elapsed = fingerprint(), generation - self._seen_at
            if current == self._fingerprint and state() == self._state:
                self._period = elapsed
            elif elapsed >= self._window:
                self._state, self._fingerprint, self._seen_at = state(), current, generation
                self._window = 2 * self._window or CYCLE_CHECK_INTERVAL
        if not self._period or generation - self._seen_at < self._history:
            return 0
        return (goal - generation) // self._period * self._period
