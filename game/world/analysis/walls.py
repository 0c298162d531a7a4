"""The walls (state F) of a History or Super world, for analyses that run only its live cells.

Nothing is born on a wall. A cell beside one can be born, but never survives.
"""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass, replace

from ...base.errors import LifeglowError
from ...base.geometry import Point
from ..engines.factory import make_world, snapshot
from ..patterns.snapshot import Snapshot, live_cells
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

    def __or__(self, other: Walls) -> Walls:
        return Walls(self.cells | other.cells, self.beside | other.beside) if other else self

    def change_step(self, before: Set[Point], after: Set[Point]) -> bool:
        """Return whether they would change a step that the base rule makes from `before` to `after`."""
        return not (self.cells.isdisjoint(after) and self.beside.isdisjoint(before & after))


NO_WALLS = Walls()


def live_cells_and_walls(world: Snapshot) -> Snapshot:
    """Return a History or Super world without its other marks."""
    walls = world.cells.recoded([WALL * (state == WALL) for state in range(len(world.rule.states))])
    return replace(world, cells=live_cells(world.cells, world.rule) | walls)


def label_stops_a_birth(world: Snapshot) -> bool:
    """Return whether the next step is not as `Walls` says.

    A wall rubs out a Super rule's gates and labels beside it, and nothing is born on them in that step.
    """
    if world.cells.highest_state <= WALL or not world.has_walls:
        return False
    return one_step_on(world).live() != one_step_on(live_cells_and_walls(world)).live()


def one_step_on(start: Snapshot) -> Snapshot:
    world = make_world(start)
    world.step()
    return snapshot(world)
