"""Composes music from the cells that change in a world."""

from typing import NamedTuple

import numpy as np

from ..base.geometry import Bitmap
from .cues import MAX_SCALE_STEP, Cue

BEAT_SECONDS = 0.24
_BEATS_PER_BAR = 8
_BASS_STEPS = (2, 1, 0, 1)  # The bass plays these steps of the scale, one in each bar.
_LOUDEST_CHANGES = 40  # This many changed cells in one strip play at full volume.


class Note(NamedTuple):
    cue: Cue
    step: int
    loudness: float = 1
    pan: float = 0  # It runs from -1 on the left to 1 on the right.


class Composer:
    """Sweeps the world from left to right in each bar. Changes higher up play higher notes."""

    def __init__(self) -> None:
        self._beat = 0
        self._before: Bitmap | None = None

    def notes(self, cells: Bitmap) -> list[Note]:
        """Return the notes for the next beat. A world that has not changed is silent."""
        before, self._before = self._before, cells.copy()
        if before is None or before.shape != cells.shape or not (changed := cells != before).any():
            return []
        (bar, beat), self._beat = divmod(self._beat, _BEATS_PER_BAR), self._beat + 1
        notes = [] if beat else [Note(Cue.BASS, _BASS_STEPS[bar % len(_BASS_STEPS)])]
        rows = np.array_split(changed, _BEATS_PER_BAR, axis=1)[beat].sum(axis=1)
        if total := int(rows.sum()):
            height = 1 - (int(rows.argmax()) + 0.5) / len(rows)
            loudness, pan = (
                0.45 + 0.55 * min(1, total / _LOUDEST_CHANGES),
                1.2 * (beat / (_BEATS_PER_BAR - 1) - 0.5),
            )
            notes.append(Note(Cue.MELODY, round(height * (MAX_SCALE_STEP - 2)), loudness, pan))
        return notes
