"""The ending's replay: the best answer is laid one square at a time, and then grows into the picture."""

from ...base.counts import pluralise
from ...base.geometry import Bitmap
from ..sides import Side
from .board import FIELD, sides_of, single_cells

_SECONDS_PER_SQUARE, _SECONDS_ON_ANSWER, _SECONDS_ON_PICTURE = 0.3, 0.7, 2.2


class Replay:
    def __init__(self, answer: int) -> None:
        self._answer, self._seconds = answer, 0.0
        self._grows_at = answer.bit_count() * _SECONDS_PER_SQUARE + _SECONDS_ON_ANSWER

    @property
    def sides(self) -> Bitmap:
        if self._has_grown:
            return sides_of(FIELD.step(self._answer), Side.PRIZE)
        return sides_of(sum(single_cells(self._answer)[: self._squares_laid]), Side.FRIEND)

    @property
    def caption(self) -> str:
        return "One step later" if self._has_grown else "Your answer"

    @property
    def count(self) -> str:
        return f"{'from ' * self._has_grown}{pluralise(self._squares_laid, 'square')}"

    def advance(self, seconds: float, is_still: bool) -> bool:
        """Let time pass, or with `is_still` stay on the picture. Return True if the board has changed."""
        before, length = self.count, self._grows_at + _SECONDS_ON_PICTURE
        self._seconds = self._grows_at if is_still else (self._seconds + seconds) % length
        return self.count != before

    @property
    def _has_grown(self) -> bool:
        return self._seconds >= self._grows_at

    @property
    def _squares_laid(self) -> int:
        return min(self._answer.bit_count(), 1 + int(self._seconds / _SECONDS_PER_SQUARE))
