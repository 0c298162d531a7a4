"""Notes and noises."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]  # one channel, from -1 to 1

RATE = 22_050
_MIDDLE_C = 261.63
_PENTATONIC = (0, 2, 4, 7, 9)  # no two of its notes clash, in whatever order the game plays them
_ATTACK = 0.006  # seconds; any quicker is a click


def pitch(degree: int) -> float:
    """In hertz, so many notes of the scale above middle C."""
    octave, note = divmod(degree, len(_PENTATONIC))
    return float(_MIDDLE_C * 2 ** (octave + _PENTATONIC[note] / 12))


def tone(
    hertz: float, seconds: float, loudness: float, brightness: float = 0.25, slide: float = 1
) -> Samples:
    """A struck note, whose overtones fade first. It ends at `slide` times its pitch."""
    share = _ramp(seconds)
    phase = (2 * np.pi * hertz / RATE * np.cumsum(slide**share, dtype=np.float64)).astype(np.float32)
    wave = np.sin(phase) + brightness * (1 - share) ** 3 * (np.sin(2 * phase) + 0.5 * np.sin(3 * phase))
    return _shaped(wave * loudness / (1 + brightness), seconds)


def rumble(seconds: float, loudness: float, dullness: int) -> Samples:
    """Noise, averaged over `dullness` samples."""
    count = len(_ramp(seconds))
    sums = np.cumsum(np.random.default_rng(0).uniform(-1, 1, count + dullness))
    wave = sums[dullness:] - sums[:count]
    return _shaped(wave * loudness / np.abs(wave).max(), seconds)


def mixed(parts: Iterable[tuple[float, Samples]]) -> Samples:
    """Each part from its own second on."""
    placed = [(round(start * RATE), samples) for start, samples in parts]
    whole = np.zeros(max(start + len(samples) for start, samples in placed), np.float32)
    for start, samples in placed:
        whole[start : start + len(samples)] += samples
    return whole


def _ramp(seconds: float) -> Samples:
    return np.linspace(0, 1, round(seconds * RATE), dtype=np.float32)


def _shaped(wave: NDArray[np.floating], seconds: float) -> Samples:
    share = _ramp(seconds)
    envelope = np.minimum(1, share * (seconds / _ATTACK)) * np.exp(-3.5 * share) * (1 - share)
    shaped: Samples = (wave * envelope).astype(np.float32)
    return shaped
