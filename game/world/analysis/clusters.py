"""Groups cells that lie near each other into clusters."""

from collections.abc import Collection, Iterable, Iterator, Set
from functools import cache
from itertools import chain

from ...base.geometry import Box, Point
from ...base.grid import PLANE, Edge, Grid
from ...base.work import Heartbeat

# This is a distance in every direction, or else a list of the allowed steps.
Reach = int | Collection[Point]


def pop_connected(
    seeds: Iterable[Point],
    live: set[Point],
    reach: Reach,
    grid: Grid = PLANE,
    heartbeat: Heartbeat = lambda: None,
) -> set[Point]:
    """Return the seeds and all cells chained to them by steps within `reach`. Remove those from `live`.

    A chain that crosses the wrap keeps counting past the edge, so the result is in one piece.
    """
    offsets = offsets_within(reach) if isinstance(reach, int) else reach
    wrap, wraps, inner = grid.wrapped, grid.edge is Edge.WRAPS, grid.box
    if wraps and inner:  # No cell inside this box has a neighbour past an edge.
        inner = inner.grown(-reach if isinstance(reach, int) else -max(map(abs, chain(*reach))))
    left, top, width, height = inner or Box(0, 0, 0, 0)
    found = list(seeds)
    live.difference_update(found)
    for count, (x, y) in enumerate(found):
        if not count % 256:
            heartbeat()
        may_wrap = wraps and not (0 <= x - left < width and 0 <= y - top < height)
        for dx, dy in offsets:
            near = x + dx, y + dy
            if (position := wrap(near) if may_wrap else near) in live:
                live.remove(position)
                found.append(near)
    return set(found)


def clusters(points: Set[Point], reach: Reach, grid: Grid, heartbeat: Heartbeat) -> Iterator[set[Point]]:
    remaining = set(points)
    for start in sorted(points):
        if start in remaining:
            yield pop_connected([start], remaining, reach, grid, heartbeat)


@cache
def offsets_within(reach: int) -> list[Point]:
    span = range(-reach, reach + 1)
    return [(dx, dy) for dx in span for dy in span if dx or dy]
