"""Notices by Brent's method that a finite world repeats, so that whole periods can be skipped."""

from collections.abc import Callable

# Generations between looks. What is found is a multiple of the true period, which serves as well.
STRIDE = 32
_NOTHING = object()


class CycleFinder:
    """`history` is how many earlier generations the world shows. They too must repeat before any skip."""

    def __init__(self, history: int = 0) -> None:
        self._history = history
        self.forget()

    def forget(self) -> None:
        self._state: object = _NOTHING
        self._sign: object = _NOTHING
        self._seen_at = self._period = self._patience = 0

    def skippable(
        self, state: Callable[[], object], generation: int, goal: int, sign: Callable[[], object] = tuple
    ) -> int:
        """How many of the generations up to the goal would leave the world just as it is.

        A `sign` is something cheap that repeats when the world does. The state is fetched only if it has.
        """
        if generation % STRIDE or goal - generation < STRIDE:
            return 0
        if not self._period:
            shown, elapsed = sign(), generation - self._seen_at
            if shown == self._sign and state() == self._state:
                self._period = elapsed
            elif elapsed >= self._patience:
                self._state, self._sign, self._seen_at = state(), shown, generation
                self._patience = 2 * self._patience or STRIDE
        if not self._period or generation - self._seen_at < self._history:
            return 0
        return (goal - generation) // self._period * self._period
