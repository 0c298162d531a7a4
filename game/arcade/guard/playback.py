"""Records a run's best moment, and loops it for the ending."""

from collections import deque
from copy import copy

from .collisions import EventKind
from .game import Guard

_MOMENT_GENERATIONS = 100
_GENERATIONS_PER_SECOND = 24
_REST_SECONDS = 1.2


class BestMoment:
    """The stretch of a wave in which pieces did most second jobs, and of those the one that scored most."""

    def __init__(self) -> None:
        self._recent: deque[Guard] = deque(maxlen=_MOMENT_GENERATIONS)
        self._best: tuple[Guard, ...] = ()
        self._best_worth = 0, 0
        self._seconds = 0.0

    def record(self, game: Guard) -> None:
        if self._recent and self._recent[-1].schedule.number != game.schedule.number:
            self._recent.clear()
        self._recent.append(copy(game))
        if any(event.points and event.kind is not EventKind.WAVE_CLEARED for event in game.events):
            free_stops = sum(event.free_stops for each in self._recent for event in each.events)
            if (worth := (free_stops, game.score - self._recent[0].score)) > self._best_worth:
                self._best, self._best_worth = tuple(self._recent), worth

    @property
    def caption(self) -> str:
        if not self._best:
            return "How it ended"
        what = "One piece, two jobs" if self._best_worth[0] else "Your best moment"
        return f"{what} · wave {self._best[0].schedule.number}"

    def replay(self, seconds: float, is_still: bool) -> tuple[Guard, int]:
        """Let time pass, and return the game to show and the points scored in the moment so far."""
        frames = self._best or self._recent
        self._seconds = (self._seconds + seconds) % (len(frames) / _GENERATIONS_PER_SECOND + _REST_SECONDS)
        game = frames[-1 if is_still else min(len(frames) - 1, int(self._seconds * _GENERATIONS_PER_SECOND))]
        return game, game.score - frames[0].score
