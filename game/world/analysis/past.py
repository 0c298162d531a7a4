"""One generation earlier, for cells that repeat: an oscillator, a spaceship, or several of them."""

from collections import defaultdict
from functools import lru_cache
from itertools import islice

import numpy as np

from ...base.errors import LifeglowError
from ...base.geometry import Point
from ...base.grid import PLANE
from ..cells.cell_set import CellSet
from ..engines.factory import make_small_world
from ..patterns.snapshot import Snapshot
from ..rules.rule import Rule
from .clusters import clusters
from .patch import Fingerprint, Patch, evolution

MAX_STEP_BACK_PERIOD = 4096
_MOST_CELLS = 100_000
_FARTHEST = 1 << 60
_LARGEST_PATCH = 1 << 20  # squares
_MOST_WORK = 1 << 27  # squares times generations, for one part
_SWELLING = 48  # a part that spreads further than this is not coming back
# Ways to cut cells into parts, coarsest first: the side of a bucket, and how far apart buckets still join.
_CUTS = ((24, 1), (8, 1), (3, 1), (1, 2), (1, 1))

_States = dict[Point, int]


def past_of(cells: CellSet, rule: Rule) -> CellSet | None:
    """On the plane. None unless every part repeats, and their pasts together do step to these cells."""
    box = cells.bounds
    if box is None:
        return cells
    if cells.population > _MOST_CELLS or max(box.width, box.height) > _FARTHEST:
        raise LifeglowError(f"That is too large to step back: the most is {_MOST_CELLS:,} live squares.")
    past = _past(_states_of(cells.moved(-box.x, -box.y)), rule, _CUTS)
    if past is not None:
        return _cells_of(past).moved(box.x, box.y)
    plain = Snapshot(cells, rule).unmarked()
    if plain.rule == rule or (live := past_of(plain.cells, plain.rule)) is None:
        return None
    return (cells - plain.cells) | live  # a trail never repeats, and changes nothing, so it stays


def _past(states: _States, rule: Rule, cuts: tuple[tuple[int, int], ...]) -> _States | None:
    """The whole comes first: a piece of an oscillator may look like something with another past."""
    if (whole := _by_period(states, rule)) is not None:
        return whole
    for index, (side, reach) in enumerate(cuts):
        if len(parts := _parts(states, side * rule.neighbourhood.reach, reach)) > 1:
            together: _States = {}
            for part in parts:
                if (past := _past(part, rule, cuts[index + 1 :])) is None:
                    return None
                together |= past
            world = make_small_world(Snapshot(_cells_of(together), rule))
            world.step()
            return together if world.cells() == _cells_of(states) else None
    return None


def _parts(states: _States, side: int, reach: int) -> list[_States]:
    buckets: defaultdict[Point, _States] = defaultdict(dict)
    for (x, y), state in states.items():
        buckets[x // side, y // side][x, y] = state
    return [
        {point: state for bucket in cluster for point, state in buckets[bucket].items()}
        for cluster in clusters(buckets.keys(), reach, PLANE, lambda: None)
    ]


def _by_period(states: _States, rule: Rule) -> _States | None:
    cells = _cells_of(states)
    if cells.bounds is None or cells.bounds.area > _LARGEST_PATCH:
        return None
    now = Patch.of(cells)
    last = _last_phase(now.fingerprint, rule)
    return last and {(now.x + x, now.y + y): last.state_at(x, y) for x, y in last.points()}


@lru_cache(maxsize=256)
def _last_phase(shape: Fingerprint, rule: Rule) -> Patch | None:
    """The phase before the shape comes back, placed so that it steps to the shape at (0, 0)."""
    start = before = Patch.from_fingerprint(0, 0, shape)
    room = start.box.grown(_SWELLING // 2 * rule.neighbourhood.reach)
    seen: set[int] = set()
    for later in islice(evolution(start, rule), 1, min(MAX_STEP_BACK_PERIOD, _MOST_WORK // room.area) + 1):
        if (fingerprint := later.fingerprint) == shape:
            return before._replace(x=before.x - later.x, y=before.y - later.y)
        if hash(fingerprint) in seen or later.box.width > room.width or later.box.height > room.height:
            break
        seen.add(hash(fingerprint))
        before = later
    return None


def _states_of(cells: CellSet) -> _States:
    xs, ys, states = (each.tolist() for each in cells.coordinates())
    return dict(zip(zip(xs, ys, strict=True), states, strict=True))


def _cells_of(states: _States) -> CellSet:
    xs, ys = np.array(list(states), np.int64).T
    return CellSet.from_coordinates(xs, ys, np.array(list(states.values()), np.uint8))
