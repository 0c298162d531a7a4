"""Between a pattern, which is a value, and a world, which steps."""

from game.base.errors import LifeglowError
from game.base.grid import PLANE, Edge
from game.engines.array import ArrayWorld
from game.engines.bounded.world import BoundedWorld
from game.engines.row.world import RowWorld
from game.engines.world import World
from game.patterns.pattern import Pattern
from game.rules.life import LIFE


def make_world(pattern: Pattern) -> World:
    """The engine that suits the pattern's rule and grid, holding its cells."""
    grid = pattern.grid or PLANE
    rule, cells = pattern.rule or LIFE, pattern.placed_on(grid).cells
    if len(rule.states) > 2:
        raise LifeglowError(f"{rule} has {len(rule.states)} states, and Lifeglow's worlds hold two.")
    if grid.edge is Edge.ENDLESS:
        from game.engines.plane.world import PlaneWorld  # most starts need neither of its engines

        return PlaneWorld(rule, cells, pattern.generation)
    engine = RowWorld if rule.is_one_dimensional else BoundedWorld if rule.circuit else ArrayWorld
    return engine(rule, grid, cells, pattern.generation)


def snapshot(world: World) -> Pattern:
    return Pattern(world.cells(), world.rule, world.grid, world.generation)
