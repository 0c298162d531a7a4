"""Tells replicators, and whether a population is still growing. `machines.py` tells guns and puffers."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ....base.geometry import Box
from ..patch import Patch
from .observation import Observation

_MOST_SQUARES = 20_000  # Larger patches are not searched for copies.
_EXPLODED = 5000  # live squares


def copies(patch: Patch, original: Patch) -> int:
    """How many shifted copies of the original make up the patch, with nothing else; otherwise 0."""
    count, spare = divmod(patch.population, original.population)
    if spare or patch.lit or patch.population > _MOST_SQUARES:
        return 0
    left, shape = patch.points(), sorted(original.points())
    for x, y in sorted(left):
        if (x, y) in left:  # the first square that remains must be the first of a copy
            copy = {(x + u - shape[0][0], y + v - shape[0][1]) for u, v in shape}
            if not copy <= left or any(
                patch.state_at(x + u - shape[0][0], y + v - shape[0][1]) != original.state_at(u, v)
                for u, v in shape
            ):
                return 0
            left -= copy
    return count


def replicator_period(observation: Observation) -> int | None:
    """A replicator is nothing but copies of itself after 1, 2, 4 and 8 periods, and more in between."""
    size = observation.populations[0]
    for period in range(1, observation.generation // 8 + 1):
        counts = observation.populations[period : 8 * period + 1 : period]
        if counts[0] <= size or any(counts[k - 1] % size for k in (1, 2, 4, 8)):
            continue
        if all(copies(observation.patch(k * period), observation.start) > 1 for k in (1, 2, 4, 8)) and any(
            counts[k - 1] > counts[0] and copies(observation.patch(k * period), observation.start)
            for k in (2, 3, 5, 6, 7)
        ):
            return period
    return None


def is_rising(populations: Sequence[float], parts: int) -> bool:
    """Cuts the populations into equal parts, and tells whether each has a higher mean than the last."""
    if len(populations) < parts:
        return False
    return all(a.mean() < b.mean() for a, b in pairwise(np.array_split(np.array(populations), parts)))


def grows_exactly(populations: Sequence[int]) -> bool:
    """Through the whole second half, the population follows one rising line or parabola, phase by phase."""
    counts = np.array(populations[len(populations) // 2 :])
    for stride in range(1, len(counts) // 6 + 1):
        gains = counts[stride:] - counts[:-stride]
        bends = gains[stride:] - gains[:-stride]
        if gains.min() > 0 and bends.min() >= 0 and np.array_equal(bends[stride:], bends[:-stride]):
            return True
    return False


def grows_steadily(populations: Sequence[float]) -> bool:
    """The population rises through each eighth of the run's second half."""
    return is_rising(populations[len(populations) // 2 :], 8)


def spreads(boxes: Sequence[Box | None]) -> bool:
    """The bounding box widens through each eighth of the run's second half."""
    areas = [box.area if box else 0 for box in boxes[(len(boxes) - 1) // 2 :]]
    return len(areas) > 1 and is_rising(areas, min(8, len(areas)))


def explodes(populations: Sequence[float]) -> bool:
    """The population is large, has risen faster than a straight line, and has not levelled off."""
    quarters = [populations[(len(populations) - 1) * k // 4] for k in range(5)]
    is_fast = is_rising(quarters, 5) and quarters[4] >= max(_EXPLODED, 2.2 * quarters[2])
    return is_fast and is_rising(populations[-max(2, len(populations) // 8) :], 2)
