"""Music that follows a world: what changes in it is what plays."""

from typing import NamedTuple

import numpy as np

from ..base.geometry import Bitmap
from .cues import MAX_SCALE_STEP, Cue

BEAT_SECONDS = 0.24  # seconds
_BAR = 8
_ROOTS = (2, 1, 0, 1)  # steps of the bass, bar by bar
_BUSY = 40  # changed squares in one strip


class Note(NamedTuple):
    cue: Cue
    step: int
    loudness: float = 1
    pan: float = 0  # from -1, the left, to 1


class Composer:
    """Each bar sweeps the world from left to right. Higher up is a higher note. A still world is silent."""

    def __init__(self) -> None:
        self._beat = 0
        self._before: Bitmap | None = None

    def notes(self, cells: Bitmap) -> list[Note]:
        before, self._before = self._before, cells.copy()
        if before is None or before.shape != cells.shape or not (changed := cells != before).any():
            return []
        (bar, beat), self._beat = divmod(self._beat, _BAR), self._beat + 1
        notes = [] if beat else [Note(Cue.BASS, _ROOTS[bar % len(_ROOTS)])]
        rows = np.array_split(changed, _BAR, axis=1)[beat].sum(axis=1)
        if total := int(rows.sum()):
            height = 1 - (int(rows.argmax()) + 0.5) / len(rows)
            loudness, pan = 0.45 + 0.55 * min(1, total / _BUSY), 1.2 * (beat / (_BAR - 1) - 0.5)
            notes.append(Note(Cue.MELODY, round(height * (MAX_SCALE_STEP - 2)), loudness, pan))
        return notes
