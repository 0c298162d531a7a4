"""Finds every flight of a spaceship that first touches a world at a given generation.

A flight is one orientation of the ship, in one phase and at one position at generation 0.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Set
from functools import lru_cache, partial
from itertools import product
from math import lcm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Box, Coordinates, Point
from ....base.grid import PLANE
from ....base.work import Heartbeat
from ...cells.cell_set import CellSet
from ...rules.rule import Rule
from ...rules.transforms import all_symmetries
from ...rules.truth_table import entry_of
from ..objects.bodies import repeating_bodies
from ..objects.orbits import Body, Orbit, Shape, at_origin, body_of
from .placing_batch import Flags
from .results import Source

_AROUND = list(product((-1, 0, 1), (-1, 0, 1)))
_BY_WALL = 512  # A cell's neighbourhood is an entry of the truth table, or this if the cell is a wall.
_FIELD_BITS = 22  # A key holds a number, an x and a y.
_HALF = 1 << _FIELD_BITS - 1
MAX_PAIRS = 500_000  # This many pairs of cells are compared between heartbeats.


class Halo(NamedTuple):
    """The cells that have a live neighbour, each with its neighbourhood."""

    xs: Coordinates
    ys: Coordinates
    entries: Coordinates


class Flights:
    """The flights of one ship at one source. Each is known by an integer key."""

    def __init__(self, source: Source, ship: Orbit, heartbeat: Heartbeat) -> None:
        self._source, self._heartbeat, self._period = source, heartbeat, ship.period
        self._orbits = list(orientations(ship, source.rule, heartbeat))
        halos: list[Halo] = []
        for orbit in self._orbits:
            heartbeat()
            halos += map(halo_of, orbit.phases)
        self._ship = Halo(*map(np.concatenate, zip(*halos, strict=True)))
        # A form is one phase of one orientation.
        self._forms = np.arange(len(halos)).repeat([len(halo.xs) for halo in halos])
        self._shifts = np.array([(orbit.dx, orbit.dy) for orbit in self._orbits])
        self._seen: set[int] = set()
        self.work = 0  # This counts the pairs of cells that have been compared.
        self._blocked = [self._blocked_by(*group) for group in _past(source, heartbeat)]

    def first_touching(self, cells: Set[Point], generation: int) -> Coordinates:
        """Return the flights that come from far away, and first touch the source when it has these cells.

        Call it for each generation in turn, from 0.
        """
        new = set(self._touching(cells, generation).tolist()) - self._seen
        self._seen |= new
        keys = np.array(sorted(new) if generation else [], np.int64)
        for is_blocked in self._blocked:
            keys = keys[~is_blocked(keys)]
        return keys

    def cells(self, key: int, generation: int = 0) -> Shape:
        form, x, y = (int(each[0]) for each in unpack_keys(np.array([key])))
        return frozenset(Body(self._orbits[form // self._period], x, y).at(form % self._period + generation))

    def positions(self, keys: Coordinates, generation: int) -> tuple[Coordinates, Coordinates, Coordinates]:
        """Return each flight's form at a generation, and the x and y of that form."""
        forms, xs, ys = unpack_keys(keys)
        orbits, first_phases = np.divmod(forms, self._period)
        laps, phases = np.divmod(first_phases + generation, self._period)
        dxs, dys = self._shifts[orbits].T
        return orbits * self._period + phases, xs + laps * dxs, ys + laps * dys

    def coordinates(self, keys: Coordinates, generation: int) -> tuple[Coordinates, Coordinates, Coordinates]:
        """Return every cell of these flights at a generation, as an index into `keys`, an x and a y."""
        forms, xs, ys = unpack_keys(keys)
        parts = [np.zeros((3, 0), np.int64)]
        for form in np.unique(forms).tolist():
            shape = Body(self._orbits[form // self._period], 0, 0).at(form % self._period + generation)
            index, (dxs, dys) = np.flatnonzero(forms == form)[:, None], np.array(list(shape)).T
            parts.append(
                np.array(np.broadcast_arrays(index, xs[index] + dxs, ys[index] + dys)).reshape(3, -1)
            )
        index, xs, ys = np.concatenate(parts, axis=1)
        return index, xs, ys

    def stay_inside(self, keys: Coordinates, generation: int, box: Box) -> Flags:
        """Flag the flights that lie in the box from generation 0 until this one."""
        inside = np.ones(len(keys), bool)
        # The path is straight, so it is enough to look at its first and last periods.
        for time in range(generation + 1):
            if time < self._period or time > generation - self._period:
                index, xs, ys = self.coordinates(keys, time)
                inside[index[(xs < box.x) | (xs >= box.right) | (ys < box.y) | (ys >= box.bottom)]] = False
        return inside

    def _touching(self, cells: Set[Point], generation: int, with_walls: bool = True) -> Coordinates:
        """Return the flights that would change the cells' next generation, or be changed by them."""
        world = halo_of(cells, self._source.walls if with_walls else frozenset())
        ship, table, found = self._ship, _touch_table(self._source.rule), [np.zeros(0, np.int64)]
        rows = max(1, MAX_PAIRS // len(ship.xs))
        self.work += len(world.xs) * len(ship.xs)
        for start in range(0, len(world.xs), rows):
            self._heartbeat()
            theirs, ours = table[world.entries[start : start + rows]][:, ship.entries].nonzero()
            xs, ys = world.xs[theirs + start] - ship.xs[ours], world.ys[theirs + start] - ship.ys[ours]
            found.append(_distinct(pack_keys(self._forms[ours], xs, ys)))
        forms, xs, ys = unpack_keys(_distinct(np.concatenate(found)))
        orbits, phases = np.divmod(forms, self._period)
        laps, first_phases = np.divmod(phases - generation, self._period)
        dxs, dys = self._shifts[orbits].T
        return pack_keys(orbits * self._period + first_phases, xs + laps * dxs, ys + laps * dys)

    def _blocked_by(self, bodies: list[Body], with_walls: bool) -> Callable[[Coordinates], Flags]:
        """Return a test of which flights met these bodies, all of one period and velocity, before the start.

        Each common period further back, the flights that meet them are the same ones moved by one stride.
        """
        orbit = bodies[0].orbit
        span = lcm(orbit.period, self._period)
        strides = self._shifts * (span // self._period) - np.array([orbit.dx, orbit.dy]) * (
            span // orbit.period
        )
        frames = ((set[Point]().union(*(body.at(-back) for body in bodies)), -back) for back in range(span))
        met = np.concatenate([self._touching(*frame, with_walls) for frame in frames])
        on_rays = partial(self._on_rays, strides)
        rays, places = on_rays(met)
        order = np.lexsort((places, rays))
        rays, firsts = np.unique(rays[order], return_index=True)
        starts = places[order][firsts]

        def is_blocked(keys: Coordinates) -> Flags:
            own, places = on_rays(keys)
            index = rays.searchsorted(own).clip(max=len(rays) - 1)
            blocked: Flags = (rays[index] == own) & (places >= starts[index])
            return blocked

        return is_blocked

    def _on_rays(self, strides: Coordinates, keys: Coordinates) -> tuple[Coordinates, Coordinates]:
        """Return a key that flights share if whole strides link them, and each one's count of strides."""
        forms, xs, ys = unpack_keys(keys)
        dxs, dys = strides[forms // self._period].T
        places = (xs * dxs + ys * dys) // np.maximum(dxs * dxs + dys * dys, 1)
        return pack_keys(forms, xs - places * dxs, ys - places * dys), places


def orientations(ship: Orbit, rule: Rule, heartbeat: Heartbeat) -> Iterator[Orbit]:
    """Yield the orientations that are not merely another phase of an earlier one."""
    seen: set[Shape] = set()
    for turn in all_symmetries(rule):
        heartbeat()
        shape = at_origin(set(turn.apply_to_points(ship.phases[0])))
        if shape not in seen and (body := body_of(shape, rule)):
            seen.update(map(at_origin, body.orbit.phases))
            yield body.orbit


def _distinct(keys: Coordinates) -> Coordinates:
    """Sorting is several times quicker here than the hash table that `np.unique` may use."""
    keys = np.sort(keys)
    distinct: Coordinates = keys[np.diff(keys, prepend=-1) != 0]
    return distinct


def _past(source: Source, heartbeat: Heartbeat) -> Iterator[tuple[list[Body], bool]]:
    """Yield groups of bodies that stand for the source before generation 0, and whether walls go with each.

    What repeats is run backwards. Anything else has no known past, and is taken to have stood still.
    """
    groups = defaultdict(list)
    bodies = repeating_bodies(CellSet.from_points(source.points), source.rule, PLANE, heartbeat)
    for body in bodies:
        groups[body.orbit.period, body.orbit.dx, body.orbit.dy].append(body)
    yield from ((group, False) for group in groups.values())
    rest = source.points.difference(*(body.at() for body in bodies))
    if rest or source.walls:
        yield [Body(Orbit((rest,), 0, 0), 0, 0)], True


def halo_of(cells: Set[Point], walls: Set[Point] = frozenset()) -> Halo:
    xs, ys = np.array(list(cells), np.int64).reshape(-1, 2).T
    none = np.zeros_like(xs)
    keys = np.concatenate([pack_keys(none, xs - dx, ys - dy) for dx, dy in _AROUND])
    bits = np.array([entry_of([offset]) for offset in _AROUND]).repeat(len(xs))
    keys, index = np.unique(keys, return_inverse=True)
    wall_xs, wall_ys = np.array(list(walls), np.int64).reshape(-1, 2).T
    entries = np.append(np.bincount(index, bits), np.full(len(walls), _BY_WALL)).astype(np.int64)
    _, xs, ys = unpack_keys(keys)
    return Halo(np.append(xs, wall_xs), np.append(ys, wall_ys), entries)


@lru_cache(maxsize=4)
def _touch_table(rule: Rule) -> NDArray[np.bool_]:
    """Say for two neighbourhoods of one cell whether they overlap, or do together what neither does alone."""
    assert rule.truth_table is not None
    entries = np.arange(_BY_WALL)
    lives = np.array([rule.truth_table[entry] for entry in range(_BY_WALL)], bool)
    differs = lives[entries[:, None] | entries] != (lives[:, None] | lives)
    by_wall = entries & entry_of([(0, 0), *rule.neighbourhood.offsets]) != 0
    return np.vstack([differs | (entries[:, None] & entries != 0), by_wall])


def pack_keys(numbers: Coordinates, xs: Coordinates, ys: Coordinates) -> Coordinates:
    return (numbers << 2 * _FIELD_BITS) + (xs + _HALF << _FIELD_BITS) + ys + _HALF


def unpack_keys(keys: Coordinates) -> tuple[Coordinates, Coordinates, Coordinates]:
    mask = 2 * _HALF - 1
    return keys >> 2 * _FIELD_BITS, (keys >> _FIELD_BITS & mask) - _HALF, (keys & mask) - _HALF
