"""Proves that worlds have settled, and counts their objects, many worlds at a time.

The worlds lie in a row on one plane, as a soup search's do. World n is moved n * SOUP_SPACING to the right.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

import numpy as np

from ....base.geometry import Coordinates
from ....base.grid import PLANE, Edge
from ....base.work import Heartbeat
from ...cells.blocks import Blocks
from ...cells.cell_set import CellSet
from ...rules.rule import Rule
from ..clusters import clusters
from ..objects.bodies import lasting_bodies, wrapped_points
from ..objects.clearance import clear_on_plane, clear_on_torus
from ..objects.cluster_table import INTERACTION_RANGE, label_clusters, parse_key, serialise_clusters
from ..objects.orbits import Body, Orbit, body_of
from ..objects.tally import apgcode_of, split_body
from ..search.lone_ships import SOUP_SPACING, soup_of_blocks
from ..walls import Walls
from .results import Objects, Source

_NOW, _NEXT = 1, 2  # These mark the cells of two generations.
_MAX_QUICK_SHIP_PERIOD = 4


class Endings:
    """Judges worlds that have a source's rule, grid and walls."""

    def __init__(self, source: Source, heartbeat: Heartbeat) -> None:
        self._rule, self._grid, self._heartbeat = source.rule, source.grid, heartbeat
        beside = ((x - i, y - j) for x, y in source.walls for i, j in source.rule.neighbourhood.offsets)
        self._walls = Walls(source.walls, frozenset(wrapped_points(beside, source.grid)))
        parts = clusters(source.walls, 1, PLANE, heartbeat)
        self._wall_bodies = [Body(Orbit((frozenset(part),), 0, 0), 0, 0) for part in parts]
        self._codes: dict[Orbit, list[str]] = {}

    def bodies_of(self, cells: CellSet, thorough: bool = False) -> list[Body] | None:
        """Return one world as bodies that never meet each other or a wall, or None unless that is proved."""
        bodies = lasting_bodies(cells, self._rule, self._grid, self._heartbeat, thorough)
        return bodies if bodies is not None and self._miss_walls(bodies) else None

    def bodies_in(self, now: Blocks, following: Blocks, worlds: Coordinates) -> Iterator[list[Body] | None]:
        """Yield the bodies of each of these worlds, or None if it may go on. It takes two generations."""
        quick, owners = self._simple_bodies(now, following), soup_of_blocks(now)
        for world in worlds.tolist():
            self._heartbeat()
            bodies = quick.get(world, [])
            if bodies is None or not self._are_spaced(bodies):
                cells = CellSet(now.chosen(owners == world)).moved(-world * SOUP_SPACING, 0)
                yield self.bodies_of(cells)
            else:
                is_clear = clear_on_plane(bodies, self._heartbeat) and self._miss_walls(bodies)
                yield bodies if is_clear else None

    def objects_of(self, bodies: list[Body]) -> Objects:
        codes: list[str] = []
        for orbit, _, _ in bodies:
            if orbit not in self._codes:
                parts = split_body(Body(orbit, 0, 0), self._rule, self._heartbeat)
                self._codes[orbit] = [apgcode_of(part.orbit, self._rule) for part in parts]
            codes += self._codes[orbit]
        return tuple(sorted(Counter(codes).items(), key=lambda each: (-each[1], each[0])))

    def _simple_bodies(self, now: Blocks, following: Blocks) -> dict[int, list[Body] | None]:
        """Cut every world into clusters at once. A world gets None unless each of its clusters is simple."""
        both = now.combined(following, np.bitwise_or)
        if not len(both.bits):
            return {}
        xs, ys = both.coordinates()
        marks = (both.membership_in(now) * _NOW + both.membership_in(following) * _NEXT).astype(np.int64)
        order, firsts = label_clusters(xs, ys)
        bodies, failed = defaultdict(list), set()
        for key, (x, y) in zip(*serialise_clusters(xs[order], ys[order], firsts, marks[order]), strict=True):
            world = (x + SOUP_SPACING // 2) // SOUP_SPACING
            if world not in failed and (body := _simple_body(key, self._rule)):
                bodies[world].append(body.moved(x - world * SOUP_SPACING, y))
            else:
                failed.add(world)
        return {**bodies, **dict.fromkeys(failed)}

    def _are_spaced(self, bodies: list[Body]) -> bool:
        """Return whether simple bodies are clear of a grid's edge, and ships of those that fly with them."""
        ships = [body for body in bodies if body.orbit.moves]
        if grid_box := self._grid.box:
            inner = grid_box.grown(-1)
            return not ships and all(inner.covers(orbit.box.moved(x, y)) for orbit, x, y in bodies)
        return all(
            one.period == other.period
            and not one.box.moved(x, y).grown(INTERACTION_RANGE).overlap(other.box.moved(u, v))
            for (one, x, y), (other, u, v) in combinations(ships, 2)
            if one.velocity == other.velocity
        )

    def _miss_walls(self, bodies: list[Body]) -> bool:
        if not self._walls:
            return True
        for body in bodies:
            if not body.orbit.moves:
                phases = [wrapped_points(body.at(time), self._grid) for time in range(body.orbit.period + 1)]
                if any(map(self._walls.change_step, phases, phases[1:])):
                    return False
        others = [*(body for body in bodies if body.orbit.moves), *self._wall_bodies]
        if self._grid.edge is Edge.WRAPS:
            return clear_on_torus(others, self._grid, self._heartbeat)
        return clear_on_plane(others, self._heartbeat)


@lru_cache(maxsize=16_384)
def _simple_body(key: bytes, rule: Rule) -> Body | None:
    """Return a cluster of two generations as a small ship, or as a body that has no cell outside it."""
    cells = parse_key(key)
    now, following = ({(x, y) for x, y, mark in cells if mark & wanted} for wanted in (_NOW, _NEXT))
    body = body_of(now, rule, _MAX_QUICK_SHIP_PERIOD) if now else None
    return body if body and (body.orbit.moves or body.orbit.period <= 2) and body.at(1) == following else None
