"""Finds the squares in a picture of squares: pixel art that was enlarged, or a screenshot of a board."""

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]

_SMALLEST_PITCH = 3.5  # pixels; below it, only an exact enlargement is told from chance
_TINY = 32  # pixels a side: in so few, blocks of two are more likely drawn than enlarged
_AGREEMENT = 0.85  # of the edges with a lattice, where 1 is perfect
_MOST_PITCHES = 3_000


def square_centres(ink: Mask) -> tuple[Indices, Indices] | None:
    """A column of pixels for each column of squares, and likewise the rows."""
    if not ink.any():
        return None
    edges = [np.flatnonzero((side[:, 1:] != side[:, :-1]).any(axis=0)) + 1 for side in (ink, ink.T)]
    pitch = int(np.gcd.reduce(np.concatenate([*edges, ink.shape])))
    if pitch > 1 + (max(ink.shape) <= _TINY):
        return np.arange(pitch // 2, ink.shape[1], pitch), np.arange(pitch // 2, ink.shape[0], pitch)
    return None if max(ink.shape) <= _TINY else _fitted(ink) or _fitted(_thinned(ink))


def _thinned(ink: Mask) -> Mask:
    """Without grid lines of up to two pixels."""
    padded = np.pad(ink, 1)
    across = padded[:, :-2] & padded[:, 1:-1] & padded[:, 2:]
    thinned: Mask = across[:-2] & across[1:-1] & across[2:]
    return thinned


def _fitted(ink: Mask) -> tuple[Indices, Indices] | None:
    """There may be margins, gaps between the squares, and a fraction of a pixel in their size."""
    runs = [_runs(side) for side in (ink, ink.T)]
    lengths = np.concatenate([ends - starts for starts, ends in runs])
    if not len(lengths):
        return None
    inked = np.cumsum(np.bincount(lengths, lengths))
    shortest = int(np.searchsorted(inked, 0.02 * inked[-1]))  # but for specks
    for squares in (1, 2):  # in the shortest run
        if (about := shortest / squares) < _SMALLEST_PITCH:
            break
        count = min(_MOST_PITCHES, int(16 * max(ink.shape) / about) + 50)
        pitches = 1 / np.linspace(1 / (1.5 * about), 1 / (0.85 * about), count)
        (left, right), (top, bottom) = ([_phases(each, pitches) for each in pair] for pair in runs)
        gaps = np.angle([left / right, top / bottom]) / (2 * np.pi)
        agreement = np.abs([left, right, top, bottom]).min(axis=0)
        agreement[(gaps.min(axis=0) < -0.15) | (gaps.max(axis=0) > 0.35)] = 0
        # Of those that agree alike, the one with the smallest gaps.
        best = int(np.argmax(agreement - 0.01 * np.abs(gaps).sum(axis=0)))
        if agreement[best] >= _AGREEMENT:
            pitch = pitches[best]
            xs, ys = (
                np.arange((np.angle(phase) / (2 * np.pi) + (1 - gap) / 2) % 1 * pitch, size, pitch)
                for phase, gap, size in zip((left[best], top[best]), gaps[:, best], ink.T.shape, strict=True)
            )
            return xs.astype(np.intp), ys.astype(np.intp)
    return None


def _runs(ink: Mask) -> tuple[Indices, Indices]:
    """Where each run of ink along a row starts, and where it ends."""
    changes = np.nonzero(np.diff(ink, axis=1, prepend=False, append=False))[1]
    return changes[::2], changes[1::2]


def _phases(edges: Indices, pitches: NDArray[np.float64]) -> NDArray[np.complex128]:
    """For each pitch: an angle for where in a square the edges lie, and a length for how well they agree."""
    counts = np.bincount(edges)
    places = np.flatnonzero(counts)
    turns = np.exp(2j * np.pi * places / pitches[:, None])
    phases: NDArray[np.complex128] = (turns * counts[places]).sum(axis=1) / len(edges) + 1e-12
    return phases
