"""Which cells hang together."""

from collections.abc import Collection, Iterable, Iterator, Set
from functools import cache
from itertools import chain

from ...base.geometry import Box, Point
from ...base.grid import PLANE, Edge, Grid
from ...base.work import Heartbeat

Reach = int | Collection[Point]  # so many squares each way, or else just these steps


def flood(
    seeds: Iterable[Point],
    live: set[Point],
    reach: Reach,
    grid: Grid = PLANE,
    pulse: Heartbeat = lambda: None,
) -> set[Point]:
    """The seeds and all that chains of cells at most `reach` apart lead to, which are taken out of `live`.

    A chain that crosses the wrap runs on past the edge.
    """
    offsets = offsets_within(reach) if isinstance(reach, int) else reach
    wrap, wraps, inner = grid.wrapped, grid.edge is Edge.WRAPS, grid.box
    if wraps and inner:  # from here no neighbour is past an edge
        inner = inner.grown(-reach if isinstance(reach, int) else -max(map(abs, chain(*reach))))
    left, top, width, height = inner or Box(0, 0, 0, 0)
    found = list(seeds)
    live.difference_update(found)
    for count, (x, y) in enumerate(found):
        if not count % 256:
            pulse()
        may_wrap = wraps and not (0 <= x - left < width and 0 <= y - top < height)
        for dx, dy in offsets:
            near = x + dx, y + dy
            if (place := wrap(near) if may_wrap else near) in live:
                live.remove(place)
                found.append(near)
    return set(found)


def clusters(points: Set[Point], reach: Reach, grid: Grid, pulse: Heartbeat) -> Iterator[set[Point]]:
    left = set(points)
    for start in sorted(points):
        if start in left:
            yield flood([start], left, reach, grid, pulse)


@cache
def offsets_within(reach: int) -> list[Point]:
    span = range(-reach, reach + 1)
    return [(dx, dy) for dx in span for dy in span if dx or dy]
