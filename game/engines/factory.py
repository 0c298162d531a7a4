"""Between a snapshot, which is a value, and a world, which steps."""

from game.base.errors import LifeglowError
from game.base.grid import Edge
from game.engines.array import ArrayWorld
from game.engines.bounded.world import BoundedWorld
from game.engines.row.world import RowWorld
from game.engines.world import World
from game.patterns.snapshot import Snapshot


def make_world(start: Snapshot) -> World:
    """The engine that suits the snapshot's rule and grid, holding its cells."""
    cells, rule, grid = start.cells, start.rule, start.grid
    if len(rule.states) > 2:
        raise LifeglowError(f"{rule} has {len(rule.states)} states, and Lifeglow's worlds hold two.")
    if grid.edge is Edge.ENDLESS:
        from game.engines.plane.world import PlaneWorld  # most starts need neither of its engines

        return PlaneWorld(rule, cells, start.generation)
    engine = RowWorld if rule.is_one_dimensional else BoundedWorld if rule.circuit else ArrayWorld
    return engine(rule, grid, cells, start.generation)


def snapshot(world: World) -> Snapshot:
    return Snapshot(world.cells(), world.rule, world.grid, world.generation)
