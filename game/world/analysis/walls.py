"""The walls (state F) of a History or Super world, for analyses that run only its live cells.

Nothing is born on a wall. A cell beside one can be born, but never survives.
"""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass

from ...base.errors import LifeglowError
from ...base.geometry import Point
from ..patterns.snapshot import Snapshot
from ..rules.rule import WALL

MAX_WALL_CELLS = 200_000


@dataclass(frozen=True)
class Walls:
    """A step between walls is the base rule's, less `cells`, and less those of `beside` that were alive."""

    cells: frozenset[Point] = frozenset()
    beside: frozenset[Point] = frozenset()  # Each of these has a wall as a neighbour.

    @classmethod
    def of(cls, world: Snapshot) -> Walls:
        if not world.has_walls:
            return NO_WALLS
        walls = world.cells.by_state()[WALL]
        if walls.population > MAX_WALL_CELLS:
            raise LifeglowError(f"That is for worlds with up to {MAX_WALL_CELLS:,} squares of wall.")
        cells, offsets = frozenset(walls.points()), world.rule.neighbourhood.offsets
        beside = ((x - dx, y - dy) for x, y in cells for dx, dy in offsets)
        return cls(cells, frozenset(map(world.grid.wrapped, beside)))

    def __bool__(self) -> bool:
        return bool(self.cells)

    def change_step(self, before: Set[Point], after: Set[Point]) -> bool:
        """Return whether they would change a step that the base rule makes from `before` to `after`."""
        return not (self.cells.isdisjoint(after) and self.beside.isdisjoint(before & after))


NO_WALLS = Walls()
