"""Steps back one generation, for cells that repeat: an oscillator, a spaceship, or several of them."""

from collections import defaultdict
from functools import lru_cache
from itertools import islice

import numpy as np

from ...base.errors import LifeglowError
from ...base.geometry import Point
from ...base.grid import PLANE
from ..cells.cell_set import CellSet
from ..engines.factory import make_small_world
from ..patterns.marks import empty_marks, overlaid
from ..patterns.snapshot import Snapshot
from ..rules.rule import Rule
from .clusters import clusters
from .patch import Fingerprint, Patch, evolution
from .walls import one_step_on

MAX_STEP_BACK_PERIOD = 4096
_MAX_CELLS = 100_000
_MAX_SIDE = 1 << 60
_MAX_PATCH_AREA = 1 << 20
_MAX_WORK = 1 << 27  # This is the area times the generations, for one part.
_MAX_GROWTH = 48  # A part that grows by more cells than this is not coming back.
# These are the ways to cut cells into parts, coarsest first. Each gives the side of a bucket, and the
# distance at which buckets still join.
_CUTS = ((24, 1), (8, 1), (3, 1), (1, 2), (1, 1))

_States = dict[Point, int]


def past_of(cells: CellSet, rule: Rule) -> CellSet | None:
    """Return the cells one generation earlier, on the plane.

    Return None unless every part repeats, and the parts' pasts together do step to these cells.
    """
    box = cells.bounds
    if box is None:
        return cells
    if cells.population > _MAX_CELLS or max(box.width, box.height) > _MAX_SIDE:
        raise LifeglowError(f"That is too large to step back: the most is {_MAX_CELLS:,} live squares.")
    past = _past(_states_of(cells.moved(-box.x, -box.y)), rule, _CUTS)
    if past is not None:
        return _cells_of(past).moved(box.x, box.y)
    plain = Snapshot(cells, rule).live()
    if plain.rule == rule or (live := past_of(plain.cells, plain.rule)) is None:
        return None
    # A trail never repeats and affects nothing, so it stays.
    marked = overlaid((cells - plain.cells) | empty_marks(cells, rule), live, rule)
    return marked if one_step_on(Snapshot(marked, rule)).live().cells == plain.cells else None


def _past(states: _States, rule: Rule, cuts: tuple[tuple[int, int], ...]) -> _States | None:
    """Try the whole before its parts, since a piece of an oscillator may look like something else."""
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
    """Return the previous generation if the cells repeat as a whole, or else None."""
    cells = _cells_of(states)
    if cells.bounds is None or cells.bounds.area > _MAX_PATCH_AREA:
        return None
    now = Patch.of(cells)
    last = _last_phase(now.fingerprint, rule)
    return last and {(now.x + x, now.y + y): last.state_at(x, y) for x, y in last.points()}


@lru_cache(maxsize=256)
def _last_phase(shape: Fingerprint, rule: Rule) -> Patch | None:
    """Return the phase before the shape comes back, placed so that it steps to the shape at (0, 0)."""
    start = before = Patch.from_fingerprint(0, 0, shape)
    limit = start.box.grown(_MAX_GROWTH // 2 * rule.neighbourhood.reach)
    seen: set[int] = set()
    for later in islice(evolution(start, rule), 1, min(MAX_STEP_BACK_PERIOD, _MAX_WORK // limit.area) + 1):
        if (fingerprint := later.fingerprint) == shape:
            return before._replace(x=before.x - later.x, y=before.y - later.y)
        if hash(fingerprint) in seen or later.box.width > limit.width or later.box.height > limit.height:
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
