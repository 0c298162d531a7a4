"""Finds every place where a still life or an oscillator first changes a world at a given generation.

A place is one orientation of the piece, in one phase and at one position at generation 0.
"""

from __future__ import annotations

from collections.abc import Iterable, Set
from math import lcm

import numpy as np

from ....base.geometry import Coordinates, Point
from ....base.grid import Edge
from ....base.work import Heartbeat
from ...rules.truth_table import BLOCK_OFFSETS, MIDDLE
from ..objects.bodies import wrapped_points
from ..objects.orbits import Body, Orbit, Shape
from .approaches import MAX_PAIRS, Halo, halo_of, orientations, pack_keys, unpack_keys
from .results import Source


class Places:
    """The places of one piece in one source. Each is known by an integer key.

    A place lies on the grid, does not touch the source's live cells at the start, and never touches a wall.
    """

    def __init__(self, source: Source, piece: Orbit, heartbeat: Heartbeat) -> None:
        self._source, self._heartbeat, self._period = source, heartbeat, piece.period
        self._orbits = list(orientations(piece, source.rule, heartbeat))
        halos: list[Halo] = []
        for orbit in self._orbits:
            heartbeat()
            halos += map(halo_of, orbit.phases)
        self._piece = Halo(*map(np.concatenate, zip(*halos, strict=True)))
        # A form is one phase of one orientation.
        self._forms = np.arange(len(halos)).repeat([len(halo.xs) for halo in halos])
        assert source.rule.truth_table is not None
        lives = np.frombuffer(source.rule.truth_table, np.bool_)
        entries = np.arange(len(lives))
        # This says whether two neighbourhoods of one cell do together what they do not do apart.
        self._differs = lives[entries[:, None] | entries] != (lives[:, None] | lives)
        self._near_start, self._near_walls = self._around(source.points), self._around(source.walls)
        self._fields: dict[int, list[int]] = {}  # Each place that has been seen has its form, x and y.
        self.work = 0  # This counts the pairs of cells that have been compared.

    def first_changing(self, cells: Set[Point], generation: int) -> list[int]:
        """Return the places that first make a difference in the step from these cells of the source.

        Call it for each generation in turn, from 0.
        """
        world, piece, found = self._halo_on_grid(cells), self._piece, set[int]()
        rows = max(1, MAX_PAIRS // len(piece.xs))
        self.work += len(world.xs) * len(piece.xs)
        for start in range(0, len(world.xs), rows):
            self._heartbeat()
            theirs, ours = self._differs[world.entries[start : start + rows]][:, piece.entries].nonzero()
            xs, ys = world.xs[theirs + start] - piece.xs[ours], world.ys[theirs + start] - piece.ys[ours]
            if self._source.grid.edge is Edge.WRAPS:
                xs, ys = self._source.grid.wrap_coordinates(xs, ys)
            orbits, phases = np.divmod(self._forms[ours], self._period)
            found.update(
                pack_keys(orbits * self._period + (phases - generation) % self._period, xs, ys).tolist()
            )
        new = sorted(found.difference(self._fields))
        self._fields.update(
            zip(new, np.transpose(unpack_keys(np.array(new, np.int64))).tolist(), strict=True)
        )
        return list(filter(self._is_free, new))

    def cells(self, key: int, generation: int = 0) -> Shape:
        body, phase = self._body(key)
        return frozenset(wrapped_points(body.at(phase + generation), self._source.grid))

    def coordinates(self, keys: list[int], generation: int) -> tuple[Coordinates, Coordinates, Coordinates]:
        """Return every cell of these places at a generation, as an index into `keys`, an x and a y."""
        cells = [(index, x, y) for index, key in enumerate(keys) for x, y in self.cells(key, generation)]
        indices, xs, ys = np.array(cells, np.int64).T
        return indices, xs, ys

    def is_whole_among(self, key: int, bodies: Iterable[Body], generation: int) -> bool:
        """Return whether the piece is in place and in step in a world that has settled into these bodies.

        It must go through a whole period with no live neighbour. An eater need not be whole while it eats.
        """
        grid, (piece, _) = self._source.grid, self._body(key)
        area = piece.orbit.box.moved(piece.x, piece.y).grown(1)
        near = [
            body
            for body in bodies
            if not body.orbit.moves
            and (grid.edge is Edge.WRAPS or body.orbit.box.moved(body.x, body.y).overlap(area))
        ]
        if sum(len(body.orbit.envelope) for body in near) < len(piece.orbit.envelope):
            return False
        streak = 0
        for later in range(lcm(self._period, *(body.orbit.period for body in near)) + self._period):
            self._heartbeat()
            own = self.cells(key, generation + later)
            live = wrapped_points(set[Point]().union(*(body.at(later) for body in near)), grid)
            streak = streak + 1 if own <= live and live & self._around(own) == own else 0
            if streak > self._period:
                return True
        return False

    def _body(self, key: int) -> tuple[Body, int]:
        """Return the piece at a place, and its phase at generation 0."""
        form, x, y = self._fields[key]
        return Body(self._orbits[form // self._period], x, y), form % self._period

    def _is_free(self, key: int) -> bool:
        grid, (body, _) = self._source.grid, self._body(key)
        if grid.edge is Edge.WALLS and grid.box and not grid.box.covers(body.orbit.box.moved(body.x, body.y)):
            return False
        used = ((body.x + x, body.y + y) for x, y in body.orbit.envelope)
        if self._near_walls and not self._near_walls.isdisjoint(wrapped_points(used, grid)):
            return False
        return self._near_start.isdisjoint(self.cells(key))

    def _around(self, points: Iterable[Point]) -> set[Point]:
        """Return the points and their neighbours."""
        offsets = [(0, 0), *self._source.rule.neighbourhood.offsets]
        return wrapped_points(((x + dx, y + dy) for x, y in points for dx, dy in offsets), self._source.grid)

    def _halo_on_grid(self, cells: Set[Point]) -> Halo:
        """Return the halo without the cells that are sure to be dead next, whatever is put near them."""
        _, _, grid, walls = self._source
        if grid.box and grid.edge is Edge.WRAPS:
            rim, laps = grid.box.grown(1), [(i * grid.width, j * grid.height) for i, j in BLOCK_OFFSETS]
            cells = {(x + dx, y + dy) for x, y in cells for dx, dy in laps if rim.contains(x + dx, y + dy)}
        halo = halo_of(cells)
        if not grid.box and not walls:
            return halo
        is_open = [
            grid.contains((x, y)) and (x, y) not in (self._near_walls if entry & MIDDLE else walls)
            for x, y, entry in zip(*(each.tolist() for each in halo), strict=True)
        ]
        return Halo(*(each[np.array(is_open, bool)] for each in halo))
