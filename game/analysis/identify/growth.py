"""The evidence for patterns that never come back because they grow: replicators, guns and puffers."""

from collections.abc import Sequence
from itertools import islice
from math import lcm
from typing import NamedTuple

import numpy as np

from ...base.geometry import Box
from ..clusters import flood
from ..patch import Patch
from .observation import Observation

_REPEATS = 3  # periods that must be seen in the second half of an observation
_LONGEST_WATCH = 1200  # generations of a puffer's ends
_GUN_MARGIN = 12  # squares round its first box in which a gun may work
_SHIP_PERIODS = range(4, 33)  # multiples of that with which a gun's ships change their population
_MOST_FLIGHTS = 3  # trials of whether they fly on by themselves
_MOST_SQUARES = 20_000  # that are searched one by one


class Growth(NamedTuple):
    kind: str
    period: int | None = None
    dx: int | None = None
    dy: int | None = None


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


def replicator(observation: Observation) -> Growth | None:
    """It is nothing but copies of itself after 1, 2, 4 and 8 periods, and more of them in between."""
    size = observation.populations[0]
    for period in range(1, observation.generation // 8 + 1):
        counts = observation.populations[period : 8 * period + 1 : period]
        if counts[0] <= size or any(counts[k - 1] % size for k in (1, 2, 4, 8)):
            continue
        if all(copies(observation.patch(k * period), observation.start) > 1 for k in (1, 2, 4, 8)) and any(
            counts[k - 1] > counts[0] and copies(observation.patch(k * period), observation.start)
            for k in (2, 3, 5, 6, 7)
        ):
            return Growth("replicator", period)
    return None


def gun(observation: Observation) -> Growth | None:
    """Its home repeats, the population climbs evenly, and what has left home flies on by itself."""
    home, now = observation.start.box.grown(_GUN_MARGIN), observation.generation
    if not _climbs(observation) or observation.rule.neighbourhood.reach > 1:
        return None
    views = (observation.patch(generation).inside(home) for generation in range(now // 2, now + 1))
    period = _period([(view.box, view.fingerprint) for view in views])
    if period is None or period == 1 or observation.latest.population > _MOST_SQUARES:
        return None
    shots = _clear_of(observation.latest, home)
    strides = dict.fromkeys(lcm(period, each) for each in _SHIP_PERIODS)
    even = (stride for stride in strides if stride * 3 <= now and _gains_evenly(observation, stride))
    for stride in islice(even, _MOST_FLIGHTS):
        later = observation.after(shots, stride)
        if shots.population and later.population == shots.population and later.box != shots.box:
            return Growth("gun", period, 0, 0)
    return None


def _gains_evenly(observation: Observation, stride: int) -> bool:
    first, second, third = observation.populations[-1 - 2 * stride :: stride]
    return third - second == second - first > 0


def puffer(observation: Observation) -> Growth | None:
    """One end repeats as it travels, and that end, run alone, goes on travelling and leaving squares."""
    now = observation.generation
    if not _climbs(observation) or observation.populations[now] > 2.6 * observation.populations[now // 2]:
        return None
    size = max(observation.start.bitmap.shape)
    ends: dict[tuple[int, int], list[Patch]] = {
        (side, depth): [] for depth in (size, size + 12, 2 * size + 40) for side in range(4)
    }
    for generation in range(max(now // 2, now - _LONGEST_WATCH), now + 1):
        patch = observation.patch(generation)
        for (side, depth), seen in ends.items():
            end = _end(patch, side, depth)
            seen.append(end._replace(bitmap=end.bitmap.copy()))  # a view would keep the whole patch
    for (side, depth), seen in ends.items():
        if (period := _period([end.fingerprint for end in seen])) is None:
            continue
        end = seen[-1]
        dx, dy = end.x - seen[-1 - period].x, end.y - seen[-1 - period].y
        if (dx or dy) and _puffs_alone(observation, end, side, depth, period):
            return Growth("puffer", period, dx, dy)
    return None


def grows_exactly(observation: Observation) -> Growth | None:
    """Through the whole second half, the population follows one rising line or parabola, phase by phase."""
    if not _climbs(observation):
        return None
    counts = np.array(observation.populations[observation.generation // 2 :])
    for stride in range(1, len(counts) // 6 + 1):
        gains = counts[stride:] - counts[:-stride]
        bends = gains[stride:] - gains[:-stride]
        if gains.min() > 0 and bends.min() >= 0 and np.array_equal(bends[stride:], bends[:-stride]):
            return Growth("grows")
    return None


def _climbs(observation: Observation) -> bool:
    quarters = [part.mean() for part in np.array_split(np.array(observation.populations), 4)]
    return bool(np.all(np.diff(quarters) > 0))


def _period(views: Sequence[object]) -> int | None:
    periods = range(1, len(views) // _REPEATS + 1)
    return next((p for p in periods if views[-1] == views[-1 - p] and views[p:] == views[:-p]), None)


def _clear_of(patch: Patch, home: Box) -> Patch:
    """Without the squares in the box, nor any that are joined to them by shared neighbours."""
    live, bitmap = patch.points(), patch.bitmap.copy()
    for x, y in flood([point for point in live if home.holds(*point)], live, 2):
        bitmap[y - patch.y, x - patch.x] = 0
    return patch._replace(bitmap=bitmap).trimmed()


def _end(patch: Patch, side: int, depth: int) -> Patch:
    box = patch.box
    strips = (
        box._replace(width=depth),
        box._replace(height=depth),
        box._replace(x=box.right - depth),
        box._replace(y=box.bottom - depth),
    )
    return patch.inside(strips[side])


def _puffs_alone(observation: Observation, end: Patch, side: int, depth: int, period: int) -> bool:
    stride = period * -(-100 // period)
    patch = end
    for _ in range(4):
        before, patch = patch.population, observation.after(patch, stride)
        if patch.population <= before:
            return False
    return _end(patch, side, depth).fingerprint == end.fingerprint
