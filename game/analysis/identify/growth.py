"""The evidence for patterns that never come back because they grow: replicators, guns and puffers."""

from collections.abc import Sequence
from math import lcm
from typing import NamedTuple

import numpy as np

from game.analysis.identify.observation import Trial
from game.analysis.patch import Frame
from game.base.geometry import Box

_REPEATS = 3  # periods that must be seen in the second half of a trial
_LONGEST_WATCH = 1200  # generations of a puffer's ends
_GUN_MARGIN = 12  # squares round its first box in which a gun may work
_SHIP_PERIOD = 4  # the common ships change their population with this period
_MOST_SQUARES = 20_000  # that are searched one by one


class Growth(NamedTuple):
    kind: str
    period: int | None = None
    dx: int | None = None
    dy: int | None = None


def copies(frame: Frame, original: Frame) -> int:
    """How many shifted copies of the original make up the frame, with nothing else; otherwise 0."""
    count, spare = divmod(frame.population, original.population)
    if spare or frame.lit or frame.population > _MOST_SQUARES:
        return 0
    left, shape = frame.points(), sorted(original.points())
    for x, y in sorted(left):
        if (x, y) in left:  # the first square that remains must be the first of a copy
            copy = {(x + u - shape[0][0], y + v - shape[0][1]) for u, v in shape}
            if not copy <= left:
                return 0
            left -= copy
    return count


def replicator(trial: Trial) -> Growth | None:
    """It is nothing but copies of itself after 1, 2, 4 and 8 periods, and more of them in between."""
    size = trial.populations[0]
    for period in range(1, trial.generation // 8 + 1):
        counts = trial.populations[period : 8 * period + 1 : period]
        if counts[0] <= size or any(counts[k - 1] % size for k in (1, 2, 4, 8)):
            continue
        if all(copies(trial.frame(k * period), trial.start) > 1 for k in (1, 2, 4, 8)) and any(
            counts[k - 1] > counts[0] and copies(trial.frame(k * period), trial.start)
            for k in (2, 3, 5, 6, 7)
        ):
            return Growth("replicator", period)
    return None


def gun(trial: Trial) -> Growth | None:
    """Its home repeats, the population climbs evenly, and what has left home flies on by itself."""
    home, now = trial.start.box.grown(_GUN_MARGIN), trial.generation
    if not _climbs(trial):
        return None
    views = (trial.frame(generation).inside(home) for generation in range(now // 2, now + 1))
    period = _period([(view.box, view.shape) for view in views])
    if period is None or period == 1 or (stride := lcm(period, _SHIP_PERIOD)) * 3 > now:
        return None
    gains = set(np.diff(trial.populations[now - 2 * stride :: stride]).tolist())
    if len(gains) > 1 or min(gains) <= 0 or trial.latest.population > _MOST_SQUARES:
        return None
    shots = _clear_of(trial.latest, home)
    later = trial.after(shots, stride)
    flies = shots.population and later.population == shots.population and later.box != shots.box
    return Growth("gun", period, 0, 0) if flies else None


def puffer(trial: Trial) -> Growth | None:
    """One end repeats as it travels, and that end, run alone, goes on travelling and leaving squares."""
    now = trial.generation
    if not _climbs(trial) or trial.populations[now] > 2.6 * trial.populations[now // 2]:
        return None
    size = max(trial.start.bitmap.shape)
    ends: dict[tuple[int, int], list[Frame]] = {
        (side, depth): [] for depth in (size, size + 12, 2 * size + 40) for side in range(4)
    }
    for generation in range(max(now // 2, now - _LONGEST_WATCH), now + 1):
        frame = trial.frame(generation)
        for (side, depth), seen in ends.items():
            end = _end(frame, side, depth)
            seen.append(end._replace(bitmap=end.bitmap.copy()))  # a view would keep the whole frame
    for (side, depth), seen in ends.items():
        if (period := _period([end.shape for end in seen])) is None:
            continue
        end = seen[-1]
        dx, dy = end.x - seen[-1 - period].x, end.y - seen[-1 - period].y
        if (dx or dy) and _puffs_alone(trial, end, side, depth, period):
            return Growth("puffer", period, dx, dy)
    return None


def grows_exactly(trial: Trial) -> Growth | None:
    """Through the whole second half, the population follows one rising line or parabola, phase by phase."""
    if not _climbs(trial):
        return None
    counts = np.array(trial.populations[trial.generation // 2 :])
    for stride in range(1, len(counts) // 6 + 1):
        gains = counts[stride:] - counts[:-stride]
        bends = gains[stride:] - gains[:-stride]
        if gains.min() > 0 and bends.min() >= 0 and np.array_equal(bends[stride:], bends[:-stride]):
            return Growth("grows")
    return None


def _climbs(trial: Trial) -> bool:
    quarters = [part.mean() for part in np.array_split(np.array(trial.populations), 4)]
    return bool(np.all(np.diff(quarters) > 0))


def _period(views: Sequence[object]) -> int | None:
    periods = range(1, len(views) // _REPEATS + 1)
    return next((p for p in periods if views[-1] == views[-1 - p] and views[p:] == views[:-p]), None)


def _clear_of(frame: Frame, home: Box) -> Frame:
    """Without the squares in the box, nor any that are joined to them by shared neighbours."""
    left = frame.points()
    bitmap, joined = frame.bitmap.copy(), [point for point in left if home.holds(*point)]
    left.difference_update(joined)
    while joined:
        x, y = joined.pop()
        bitmap[y - frame.y, x - frame.x] = 0
        near = left & {(x + dx, y + dy) for dx in range(-2, 3) for dy in range(-2, 3)}
        left -= near
        joined += near
    return frame._replace(bitmap=bitmap).trimmed()


def _end(frame: Frame, side: int, depth: int) -> Frame:
    box = frame.box
    strips = (
        box._replace(width=depth),
        box._replace(height=depth),
        box._replace(x=box.right - depth),
        box._replace(y=box.bottom - depth),
    )
    return frame.inside(strips[side])


def _puffs_alone(trial: Trial, end: Frame, side: int, depth: int, period: int) -> bool:
    stride = period * -(-100 // period)
    frame = end
    for _ in range(4):
        before, frame = frame.population, trial.after(frame, stride)
        if frame.population <= before:
            return False
    return _end(frame, side, depth).shape == end.shape
