"""Proves that bodies with different velocities never share a neighbour. A near miss is not proved clear.

Bodies that have the same velocity are called a fleet.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from math import gcd, lcm
from operator import add, mul
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Box, Coordinates, Point
from ....base.grid import Grid
from ....base.work import Heartbeat
from .orbits import Body, Orbit

_AXES = ((1, 0), (0, 1), (1, 1), (1, -1))
_HALO = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3)]


class _Track(NamedTuple):
    """An octagon that moves with a body. Each axis has its two ends and its speed, all times `scale`."""

    scale: int
    spans: list[tuple[int, int, int]]


def clear_on_plane(bodies: list[Body], heartbeat: Heartbeat, reach: int = 1) -> bool:
    """Return whether bodies of different velocities are sure never to meet. `reach` is the rule's range."""
    ships = [body for body in bodies if body.orbit.moves]
    staying = [body for body in bodies if not body.orbit.moves]
    if ships and staying:
        occupied = _box_around(staying).grown(2 * (reach - 1))
        near = [_track(ship, reach) for ship in ships if may_reach(ship, occupied)]
        if near and _any_may_meet(near, [_track(body, reach) for body in staying], heartbeat):
            return False
    fleets: dict[tuple[int, int, int], list[_Track]] = {}
    for ship in ships:
        fleets.setdefault(ship.orbit.velocity, []).append(_track(ship, reach))
    return not any(_any_may_meet(*pair, heartbeat) for pair in combinations(fleets.values(), 2))


def parting_in_worlds(
    orbits: Sequence[Orbit], kinds: NDArray[np.intp], xs: Coordinates, ys: Coordinates, worlds: Coordinates
) -> NDArray[np.bool_]:
    """Flag each body that is apart from every ship in its world on some axis, and is not closing in on it.

    This is a quick test of many worlds at once. Body n has the orbit `orbits[kinds[n]]`. `worlds` is sorted.
    """
    scale = lcm(*(orbit.period for orbit in orbits))
    spans = np.array([_spans(orbit) for orbit in orbits]).T * [scale // orbit.period for orbit in orbits]
    lows, highs, speeds = spans.take(kinds, axis=2)
    axes = np.array(_AXES) * scale
    shifts = axes[:, :1] * xs + axes[:, 1:] * ys
    lows += shifts
    highs += shifts + 2 * abs(axes).sum(axis=1, keepdims=True)
    ships = speeds.any(axis=0).nonzero()[0]
    places, ends = (worlds[ships].searchsorted(worlds, side) for side in ("left", "right"))
    is_parting, bodies = np.ones(len(kinds), bool), np.arange(len(kinds))
    # Each round compares every body with the next ship in its world.
    while len(bodies := bodies[places[bodies] < ends[bodies]]):
        others = ships[places[bodies]]
        gain = speeds.take(bodies, axis=1) - speeds.take(others, axis=1)
        is_ahead = (lows.take(bodies, axis=1) > highs.take(others, axis=1)) & (gain >= 0)
        is_behind = (highs.take(bodies, axis=1) < lows.take(others, axis=1)) & (gain <= 0)
        is_parting[bodies] &= (is_ahead | is_behind).any(axis=0) | (bodies == others)
        places += 1
    return is_parting


def _box_around(bodies: list[Body]) -> Box:
    orbits, xs, ys = zip(*bodies, strict=True)
    lefts, tops, widths, heights = zip(*(orbit.box for orbit in orbits), strict=True)
    xs, ys = tuple(map(add, xs, lefts)), tuple(map(add, ys, tops))
    return Box.spanning((min(xs), min(ys)), (max(map(add, xs, widths)) - 1, max(map(add, ys, heights)) - 1))


def _any_may_meet(ours: list[_Track], fleet: list[_Track], heartbeat: Heartbeat) -> bool:
    hull = _hull(fleet) if len(fleet) > 1 else fleet[0]
    for track in ours:
        heartbeat()
        if _may_meet(track, hull) and any(_may_meet(track, other) for other in fleet):
            return True
    return False


def _hull(fleet: list[_Track]) -> _Track:
    """Return one octagon round a whole fleet."""
    scale = lcm(*(track.scale for track in fleet))
    factors, spans = [scale // track.scale for track in fleet], []
    for on_axis in zip(*(track.spans for track in fleet), strict=True):
        lows, highs, speeds = zip(*on_axis, strict=True)
        spans.append((min(map(mul, lows, factors)), max(map(mul, highs, factors)), speeds[0] * factors[0]))
    return _Track(scale, spans)


def may_reach(ship: Body, box: Box) -> bool:
    """Return whether the ship may ever come near the box."""
    corners = [(x, y) for x in (box.x, box.right - 1) for y in (box.y, box.bottom - 1)]
    along = [[a * x + b * y for x, y in corners] for a, b in _AXES]
    return _may_meet(_track(ship), _Track(1, [(min(positions), max(positions), 0) for positions in along]))


def clear_on_torus(bodies: list[Body], grid: Grid, heartbeat: Heartbeat) -> bool:
    """Return whether the bodies are sure never to meet on a torus.

    Seen from one fleet, another jumps by the same step each common period, so its positions form a lattice.
    """
    fleets: dict[tuple[int, int, int], list[Body]] = {}
    for body in bodies:
        fleets.setdefault(body.orbit.velocity, []).append(body)
    for (u, ours), (v, theirs) in combinations(fleets.items(), 2):
        period = lcm(*(body.orbit.period for body in ours + theirs if body.orbit.moves))
        dx, dy = (u[axis] * period // u[2] - v[axis] * period // v[2] for axis in (0, 1))
        residues = _residues_by(dx, dy, grid)
        few, many = sorted((ours, theirs), key=len)
        for generation in range(period):
            heartbeat()
            near = residues((x + i, y + j) for x, y in _occupied_cells(few, generation) for i, j in _HALO)
            if not near.isdisjoint(residues(_occupied_cells(many, generation))):
                return False
    return True


def _occupied_cells(fleet: list[Body], generation: int) -> Iterable[Point]:
    for body in fleet:
        if body.orbit.moves:
            yield from body.at(generation)
        else:
            yield from ((body.x + x, body.y + y) for x, y in body.orbit.envelope)


def _residues_by(dx: int, dy: int, grid: Grid) -> Callable[[Iterable[Point]], set[Point]]:
    """Return a function that maps two cells to one value exactly if steps of (dx, dy) link them."""
    across = gcd(dx, grid.width)
    round_trip = grid.width // across
    slope, down = dy * pow(dx // across, -1, round_trip), gcd(dy * round_trip, grid.height)
    return lambda points: {(x % across, (y - x // across * slope) % down) for x, y in points}


def _track(body: Body, reach: int = 1) -> _Track:
    scale, spans = body.orbit.period, []
    for (a, b), (low, high, speed) in zip(_AXES, _spans(body.orbit), strict=True):
        shift = (a * body.x + b * body.y) * scale
        margin = (reach - 1) * (abs(a) + abs(b)) * scale
        spans.append((low + shift - margin, high + shift + margin, speed))
    return _Track(scale, spans)


@lru_cache(maxsize=1024)
def _spans(orbit: Orbit) -> list[tuple[int, int, int]]:
    spans = []
    for a, b in _AXES:
        speed = a * orbit.dx + b * orbit.dy
        positions = [
            (a * x + b * y) * orbit.period - speed * time
            for time, phase in enumerate(orbit.phases)
            for x, y in phase
        ]
        spans.append((min(positions), max(positions), speed))
    return spans


def _may_meet(one: _Track, other: _Track) -> bool:
    """Return whether, at some whole generation from now on, the two are near on every axis."""
    first, last = 0, None
    m, n = other.scale, one.scale
    for (a, b), ours, theirs in zip(_AXES, one.spans, other.spans, strict=True):
        near = 2 * (abs(a) + abs(b)) * m * n
        lowest, highest = theirs[0] * n - ours[1] * m - near, theirs[1] * n - ours[0] * m + near
        speed = ours[2] * m - theirs[2] * n
        if speed < 0:
            lowest, highest, speed = -highest, -lowest, -speed
        if speed:
            first = max(first, -(-lowest // speed))
            last = highest // speed if last is None else min(last, highest // speed)
            if first > last:
                return False
        elif not lowest <= 0 <= highest:
            return False
    return True
