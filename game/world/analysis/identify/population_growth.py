"""Recognises replicators, and tests whether a population is still growing."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ....base.geometry import Box
from ..patch import Patch
from .observation import Observation

_MAX_CELLS = 20_000  # Larger patches are not searched for copies.
_MIN_EXPLODED_CELLS = 5000


def count_copies(patch: Patch, original: Patch) -> int:
    """Return how many shifted copies of the original make up the whole patch, or 0 if they do not."""
    count, spare = divmod(patch.population, original.population)
    if spare or patch.background or patch.population > _MAX_CELLS:
        return 0
    remaining, shape = patch.points(), sorted(original.points())
    for x, y in sorted(remaining):
        if (x, y) in remaining:  # The first cell that remains must be the first of a copy.
            copy = {(x + u - shape[0][0], y + v - shape[0][1]): (u, v) for u, v in shape}
            if not copy.keys() <= remaining:
                return 0
            if any(patch.state_at(*cell) != original.state_at(*source) for cell, source in copy.items()):
                return 0
            remaining.difference_update(copy)
    return count


def replicator_period(observation: Observation) -> int | None:
    """Return the period of a replicator, or None if the pattern is not one.

    A replicator is nothing but copies of itself after 1, 2, 4 and 8 periods, and has more copies in between.
    """
    size = observation.populations[0]
    for period in range(1, observation.generation // 8 + 1):
        counts = observation.populations[period : 8 * period + 1 : period]
        if counts[0] <= size or any(counts[k - 1] % size for k in (1, 2, 4, 8)):
            continue
        doubled = (count_copies(observation.patch(k * period), observation.start) for k in (1, 2, 4, 8))
        between = (observation.patch(k * period) for k in (2, 3, 5, 6, 7) if counts[k - 1] > counts[0])
        has_more_between = (count_copies(each, observation.start) for each in between)
        if all(copies > 1 for copies in doubled) and any(has_more_between):
            return period
    return None


def is_rising(populations: Sequence[float], parts: int) -> bool:
    """Cut the populations into equal parts, and return whether each has a higher mean than the last."""
    if len(populations) < parts:
        return False
    return all(a.mean() < b.mean() for a, b in pairwise(np.array_split(np.array(populations), parts)))


def grows_polynomially(populations: Sequence[int]) -> bool:
    """Return whether each phase of the run's second half follows a rising line or parabola exactly."""
    counts = np.array(populations[len(populations) // 2 :])
    for stride in range(1, len(counts) // 6 + 1):
        gains = counts[stride:] - counts[:-stride]
        accelerations = gains[stride:] - gains[:-stride]
        is_gaining = gains.min() > 0 and accelerations.min() >= 0
        if is_gaining and np.array_equal(accelerations[stride:], accelerations[:-stride]):
            return True
    return False


def grows_steadily(populations: Sequence[float]) -> bool:
    """Return whether the population rises through each eighth of the run's second half."""
    return is_rising(populations[len(populations) // 2 :], 8)


def box_keeps_growing(boxes: Sequence[Box | None]) -> bool:
    """Return whether the bounding box grows through each eighth of the run's second half."""
    areas = [box.area if box else 0 for box in boxes[(len(boxes) - 1) // 2 :]]
    return len(areas) > 1 and is_rising(areas, min(8, len(areas)))


def explodes(populations: Sequence[float]) -> bool:
    """Return whether the population is large, has outgrown a straight line, and has not levelled off."""
    quarters = [populations[(len(populations) - 1) * k // 4] for k in range(5)]
    is_fast = is_rising(quarters, 5) and quarters[4] >= max(_MIN_EXPLODED_CELLS, 2.2 * quarters[2])
    return is_fast and is_rising(populations[-max(2, len(populations) // 8) :], 2)
