"""Records a run's best moment, and loops it for the ending."""

from collections import deque
from copy import copy

from ...base.geometry import Box
from .board import FIELD, VIEW
from .game import Guard

_MOMENT_GENERATIONS = 100
_GENERATIONS_PER_SECOND = 24
_REST_SECONDS, _COUNTING_GENERATIONS = 1.6, 16
_VIEW_COLUMNS = 42


class BestMoment:
    """The stretch of a wave in which pieces did most second jobs, and of those the one that scored most."""

    def __init__(self) -> None:
        self._recent: deque[Guard] = deque(maxlen=_MOMENT_GENERATIONS)
        self._best: tuple[Guard, ...] = ()
        self._best_worth = 0, 0
        self._seconds = 0.0
        self.view = VIEW  # It is the part of the board where the moment happened.

    def record(self, game: Guard) -> None:
        if self._recent and self._recent[-1].schedule.number != game.schedule.number:
            self._recent.clear()
        self._recent.append(copy(game))
        if any(event.points and event.cells for event in game.events):
            free_stops = sum(event.free_stops for each in self._recent for event in each.events)
            if (worth := (free_stops, game.score - self._recent[0].score)) > self._best_worth:
                self._best, self._best_worth = tuple(self._recent), worth
                x, _ = FIELD.middle(next(each.cells for each in game.events if each.points and each.cells))
                left = max(0, min(VIEW.width - _VIEW_COLUMNS, round(x) - _VIEW_COLUMNS // 2))
                has_gun = any(each.gun for each in self._best)  # A narrow view would cut it in two.
                self.view = VIEW if has_gun else Box(left, 0, _VIEW_COLUMNS, VIEW.height)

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
        if is_still:
            return frames[-1], frames[-1].score - frames[0].score
        now, last = int(self._seconds * _GENERATIONS_PER_SECOND), len(frames) - 1
        # A moving average makes the count rise, where the score itself jumps.
        scores = [frames[max(0, min(last, now - back))].score for back in range(_COUNTING_GENERATIONS)]
        return frames[min(last, now)], sum(scores) // len(scores) - frames[0].score
