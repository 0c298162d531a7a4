"""Guesses at a machine's period and travel. They only say what to try: `output.py` decides."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Point
from ...cells.cell_set import CellSet
from ..clusters import offsets_within

WINDOW = 256  # the latest generations, which are sought among the earlier ones
_MOST_MISFIT = 0.3  # of their energy; a ship's own period disturbs the count a little
_MOST_PERIODS = 4
_LANDMARKS, _MOST_ALIKE = 400, 40
_MOST_SHIFTS = 3
_ROW = 1 << 32


def likely_periods(populations: Sequence[float]) -> list[int]:
    """The lags at which the population's latest rises and falls were best seen before, shortest first."""
    changes = np.diff(np.array(populations))
    counted = np.isfinite(changes).astype(float)
    changes = np.nan_to_num(changes)
    latest = changes[-WINDOW:]
    energies = np.correlate(counted, latest**2)
    misfits = energies + np.correlate(changes**2, np.ones(WINDOW)) - 2 * np.correlate(changes, latest)
    by_lag = (misfits / (energies + 1))[::-1][1:]
    best = [int(at) + 1 for at in np.argsort(by_lag, kind="stable")[:_MOST_PERIODS]]
    lags = {lag for lag in best if by_lag[lag - 1] <= _MOST_MISFIT}
    # A blinker's population never changes, so the count can repeat in half the time that the squares do.
    return sorted(lags | {2 * lag for lag in best[:1] if lag in lags and lag % 2})


def likely_shifts(before: CellSet, after: CellSet, farthest: int) -> list[Point]:
    """Where the squares with the rarest surroundings have most often gone."""
    (places, looks), (later_places, later_looks) = _surroundings(before), _surroundings(after)
    order = np.argsort(later_looks)
    later_places, later_looks = later_places[order], later_looks[order]
    firsts, lasts = np.searchsorted(later_looks, looks), np.searchsorted(later_looks, looks, "right")
    alike = lasts - firsts
    found = np.flatnonzero(alike)
    votes: Counter[int] = Counter()
    for at in found[np.argsort(alike[found], kind="stable")[:_LANDMARKS]]:
        if alike[at] <= _MOST_ALIKE:
            votes.update((later_places[firsts[at] : lasts[at]] - places[at]).tolist())
    pairs = (divmod(step + _ROW // 2, _ROW) for step, _ in votes.most_common(_MOST_SHIFTS))
    shifts = [(x - _ROW // 2, y) for y, x in pairs]
    return [shift for shift in dict.fromkeys([*shifts, (0, 0)]) if max(map(abs, shift)) <= farthest]


def _surroundings(cells: CellSet) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Each square's place as one number, and the 7 by 7 squares round it as another."""
    xs, ys, _ = cells.coordinates()
    places = np.sort(ys.astype(np.int64) * _ROW + xs)
    looks = np.zeros_like(places)
    for dx, dy in offsets_within(3):
        sought = places + (dy * _ROW + dx)
        looks = looks * 2 + (places.take(np.searchsorted(places, sought), mode="clip") == sought)
    return places, looks
