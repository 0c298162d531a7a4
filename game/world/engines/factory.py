"""Turns a snapshot, which is a value, into a world, which steps, and back again."""

from ...base.grid import Edge
from ..patterns.snapshot import Snapshot, check_states
from ..rules.abilities import raise_if_refused, why_not_on_grid
from ..rules.background import hides_background
from .bounded.world import BoundedWorld
from .budget import engine_budget, stepper_share
from .world import World


def make_world(start: Snapshot) -> World:
    """Return the engine that suits the snapshot's rule and grid, holding its cells."""
    cells, rule, grid = start.cells, start.rule, start.grid
    check_states(cells, rule)
    raise_if_refused(why_not_on_grid(rule, grid))
    if hides_background(rule):
        from .background import BackgroundWorld

        return BackgroundWorld(start, make_world)
    if grid.is_strip:
        from .strip import StripWorld

        return StripWorld(start, make_world)
    if grid.edge is Edge.ENDLESS and rule.neighbourhood.reach > 1:
        from .patchwork.world import PatchworkWorld

        return PatchworkWorld(rule, cells, start.generation, stepper_share(engine_budget()))
    if grid.edge is Edge.ENDLESS:
        from .plane import PlaneWorld

        return PlaneWorld(rule, cells, start.generation)
    if rule.layering:
        from .bounded.layered import LayeredWorld

        return LayeredWorld(rule, grid, cells, start.generation)
    if rule.truth_table and not rule.is_one_dimensional:
        return BoundedWorld(rule, grid, cells, start.generation)
    from .array import ArrayWorld
    from .row import RowWorld

    engine = RowWorld if rule.is_one_dimensional else ArrayWorld
    return engine(rule, grid, cells, start.generation)


def make_small_world(start: Snapshot) -> World:
    """Return an engine that starts at once, for a few cells that step slowly, as in a preview.

    It never searches for a circuit, which would take longer than it saves.
    """
    rule, grid = start.rule, start.grid
    if hides_background(rule):
        from .background import BackgroundWorld

        return BackgroundWorld(start, make_small_world)
    needs_own_engine = rule.is_one_dimensional or not grid.has_plain_edges
    if rule.prebuilt_circuit or needs_own_engine or why_not_on_grid(rule, grid):
        return make_world(start)
    if grid.box:
        from .array import ArrayWorld

        return ArrayWorld(rule, grid, start.cells, start.generation)
    from .patchwork.world import PatchworkWorld

    return PatchworkWorld(rule, start.cells, start.generation)


def snapshot(world: World) -> Snapshot:
    return Snapshot(world.cells(), world.rule, world.grid, world.generation)
