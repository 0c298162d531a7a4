"""Proves for a whole row of soups at once that they have settled into the usual kind of ash."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from ...cells.blocks import Blocks
from ...rules.rule import Rule
from ..objects.clearance import parting_in_worlds
from ..objects.cluster_table import label_clusters, parse_key, shapes_of
from ..objects.orbits import Body, body_of
from .lone_ships import SOUP_SPACING, soup_at

_NOW, _NEXT = 1, 2  # These mark the cells of two generations.
_MAX_SHIP_PERIOD = 4


def simple_ash(now: Blocks, following: Blocks, rule: Rule) -> dict[int, list[Body]]:
    """Given two generations, return the bodies of those soups that plainly only repeat on the plane.

    Such a soup has bodies of period 1 or 2, and small ships that are leaving. Any other needs a slower proof.
    """
    both = now.combined(following, np.bitwise_or)
    xs, ys = both.coordinates()
    marks = (both.membership_in(now) * _NOW + both.membership_in(following) * _NEXT).astype(np.int64)
    order, firsts = label_clusters(xs, ys)
    keys, kinds, xs, ys = shapes_of(xs[order], ys[order], firsts, marks[order])
    soups, simple = soup_at(xs), [_simple_body(key, rule) for key in keys]
    is_simple = np.array([body is not None for body in simple], bool)
    kept = ~np.isin(soups, soups[~is_simple[kinds]])
    if not kept.any():
        return {}
    orbits, lefts, tops = zip(*filter(None, simple), strict=True)
    soups, kinds = soups[kept], (is_simple.cumsum() - 1)[kinds[kept]]
    xs, ys = xs[kept] - soups * SOUP_SPACING + np.take(lefts, kinds), ys[kept] + np.take(tops, kinds)
    unsure = set(soups[~parting_in_worlds(orbits, kinds, xs, ys, soups)].tolist())
    bodies = list(map(Body, map(orbits.__getitem__, kinds.tolist()), xs.tolist(), ys.tolist()))
    numbers, starts = np.unique(soups, return_index=True)
    spans = zip(numbers.tolist(), pairwise([*starts.tolist(), len(bodies)]), strict=True)
    return {soup: bodies[start:end] for soup, (start, end) in spans if soup not in unsure}


@lru_cache(maxsize=16_384)
def _simple_body(key: bytes, rule: Rule) -> Body | None:
    """Return a cluster of two generations as a small ship, or as a body that has no cell outside it."""
    cells = parse_key(key)
    now, following = ({(x, y) for x, y, mark in cells if mark & wanted} for wanted in (_NOW, _NEXT))
    body = body_of(now, rule, _MAX_SHIP_PERIOD) if now else None
    return body if body and (body.orbit.moves or body.orbit.period <= 2) and body.at(1) == following else None
