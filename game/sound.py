"""Synthesises each event's sound, and composes music from a world's changes. `ui/speaker.py` plays them."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .base.geometry import Bitmap

Samples = NDArray[np.float32]  # There is one channel, from -1 to 1.

SAMPLE_RATE = 22_050
_MIDDLE_C_HERTZ = 261.63
_PENTATONIC = (0, 2, 4, 7, 9)  # No two of these notes clash, in whatever order they are played.
_ATTACK_SECONDS = 0.006  # A quicker attack would click.


def pitch(step: int) -> float:
    """Return the frequency, in hertz, of the note `step` steps up the scale from middle C."""
    octave, note = divmod(step, len(_PENTATONIC))
    return float(_MIDDLE_C_HERTZ * 2 ** (octave + _PENTATONIC[note] / 12))


def tone(
    hertz: float, seconds: float, loudness: float, brightness: float = 0.25, slide: float = 1
) -> Samples:
    """Return a struck note, whose overtones fade first. It ends at `slide` times its pitch."""
    fraction = _ramp(seconds)
    phase = (2 * np.pi * hertz / SAMPLE_RATE * np.cumsum(slide**fraction, dtype=np.float64)).astype(
        np.float32
    )
    wave = np.sin(phase) + brightness * (1 - fraction) ** 3 * (np.sin(2 * phase) + 0.5 * np.sin(3 * phase))
    return _with_envelope(wave * loudness / (1 + brightness), seconds)


def rumble(seconds: float, loudness: float, dullness: int) -> Samples:
    """Return noise, averaged over `dullness` samples."""
    count = len(_ramp(seconds))
    sums = np.cumsum(np.random.default_rng(0).uniform(-1, 1, count + dullness))
    wave = sums[dullness:] - sums[:count]
    return _with_envelope(wave * loudness / np.abs(wave).max(), seconds)


def mixed(parts: Iterable[tuple[float, Samples]]) -> Samples:
    """Add sounds together. Each comes with its starting time in seconds."""
    placed = [(round(start * SAMPLE_RATE), samples) for start, samples in parts]
    whole = np.zeros(max(start + len(samples) for start, samples in placed), np.float32)
    for start, samples in placed:
        whole[start : start + len(samples)] += samples
    return whole


def _ramp(seconds: float) -> Samples:
    return np.linspace(0, 1, round(seconds * SAMPLE_RATE), dtype=np.float32)


def _with_envelope(wave: NDArray[np.floating], seconds: float) -> Samples:
    """Give a wave a quick attack and a slow decay."""
    fraction = _ramp(seconds)
    envelope = (
        np.minimum(1, fraction * (seconds / _ATTACK_SECONDS)) * np.exp(-3.5 * fraction) * (1 - fraction)
    )
    shaped: Samples = (wave * envelope).astype(np.float32)
    return shaped


MAX_SCALE_STEP = 12


class Cue(Enum):
    DRAW = auto()
    ERASE = auto()
    PLACE = auto()
    REFUSE = auto()
    WARN = auto()
    FIRE = auto()
    HIT = auto()
    THUD = auto()
    BLAST = auto()
    LOSS = auto()
    TICK = auto()
    STAR = auto()
    FANFARE = auto()
    DEFEAT = auto()
    MELODY = auto()
    BASS = auto()


def samples_of(cue: Cue, step: int = 0) -> Samples:
    """Return a cue's sound. A higher `step`, up to MAX_SCALE_STEP, is a higher note of the scale."""
    match cue:
        case Cue.DRAW:
            return tone(pitch(step), 0.3, 0.16, 0.15)
        case Cue.ERASE:
            return tone(pitch(step - 4), 0.14, 0.14, 0, 0.8)
        case Cue.PLACE:
            return tone(pitch(step - 2), 0.13, 0.4, 0.5, 1.2)
        case Cue.REFUSE:
            return mixed((0.09 * beat, tone(150, 0.08, 0.3, 0.9)) for beat in range(2))
        case Cue.WARN:
            return tone(pitch(step - 3), 0.22, 0.16, 0.7, 0.9)
        case Cue.FIRE:
            return mixed([(0, tone(300, 0.22, 0.3, 0.4, 2.6)), (0, rumble(0.12, 0.12, 4))])
        case Cue.HIT:
            return mixed([(0, tone(pitch(step + 2), 0.45, 0.36)), (0.05, tone(pitch(step + 5), 0.4, 0.14))])
        case Cue.THUD:
            return mixed([(0, tone(140, 0.25, 0.4, 0.6, 0.6)), (0, rumble(0.12, 0.2, 20))])
        case Cue.BLAST:
            return mixed([(0, rumble(0.7, 0.45, 30)), (0, tone(110, 0.5, 0.3, 0.7, 0.45))])
        case Cue.LOSS:
            return mixed([(0, rumble(0.6, 0.35, 50)), (0, tone(330, 0.8, 0.4, 0.8, 0.3))])
        case Cue.TICK:
            return tone(pitch(step + 4), 0.05, 0.13, 0)
        case Cue.STAR:
            return _tune((7 + 2 * step, 10 + 2 * step), 0.06, 0.9)
        case Cue.FANFARE:
            return _tune((step, step + 2, step + 3, step + 5), 0.1, 0.6)
        case Cue.DEFEAT:
            return _tune((4, 2, 1, -1), 0.2, 0.7)
        case Cue.MELODY:
            return tone(pitch(step), 1.0, 0.17, 0.2)
        case Cue.BASS:
            return tone(pitch(step - 7), 1.9, 0.22, 0.5)


def _tune(steps: tuple[int, ...], beat_seconds: float, note_seconds: float) -> Samples:
    return mixed(
        (index * beat_seconds, tone(pitch(step), note_seconds, 0.27, 0.3)) for index, step in enumerate(steps)
    )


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
