"""Between a pattern, which is a value, and a world, which steps."""

from game.base.errors import LifeglowError
from game.base.grid import PLANE, Edge
from game.engines.bounded.world import BoundedWorld
from game.engines.row.world import RowWorld
from game.engines.world import World
from game.patterns.pattern import Pattern
from game.rules.rule import LIFE, ElementaryRule, Rule


def why_not_on_plane(rule: Rule) -> str | None:
    """The sentence that refuses a rule on the endless plane; None if it runs there."""
    if isinstance(rule, ElementaryRule):
        return f"{rule} is one-dimensional, and needs a bounded grid for its history, such as 64x36."
    if not rule.lives(False, 0):
        return None
    return (
        f"Under {rule} a square with no neighbours is born (B0), so the whole endless plane would "
        "come alive at once. Choose a bounded grid, such as 64x36."
    )


def make_world(pattern: Pattern) -> World:
    """The engine that suits the pattern's rule and grid, holding its cells."""
    grid = pattern.grid or PLANE
    rule, cells = pattern.rule or LIFE, pattern.placed_on(grid).cells
    if grid.edge is Edge.ENDLESS:
        if isinstance(rule, ElementaryRule) or why_not_on_plane(rule):
            raise LifeglowError(why_not_on_plane(rule))
        from game.engines.plane.world import PlaneWorld  # most starts need neither of its engines

        return PlaneWorld(rule, cells, pattern.generation)
    if isinstance(rule, ElementaryRule):
        return RowWorld(rule, grid, cells, pattern.generation)
    return BoundedWorld(rule, grid, cells, pattern.generation)


def snapshot(world: World) -> Pattern:
    return Pattern(world.cells(), world.rule, world.grid, world.generation)
