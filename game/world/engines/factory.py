"""Between a snapshot, which is a value, and a world, which steps."""

from ...base.errors import LifeglowError
from ...base.grid import Edge
from ..patterns.snapshot import Snapshot
from ..rules.abilities import raise_if_refused, why_not_on_grid
from .array import ArrayWorld
from .bounded.world import BoundedWorld
from .budget import engine_budget, stepper_share
from .row import RowWorld
from .world import World


def make_world(start: Snapshot) -> World:
    """The engine that suits the snapshot's rule and grid, holding its cells."""
    cells, rule, grid = start.cells, start.rule, start.grid
    if cells.planes and cells.highest_state >= len(rule.states):
        raise LifeglowError(
            f"The pattern has squares in state {cells.highest_state}, "
            f"and the states of {rule} end at {len(rule.states) - 1}."
        )
    raise_if_refused(why_not_on_grid(rule, grid))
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
    engine = RowWorld if rule.is_one_dimensional else BoundedWorld if rule.truth_table else ArrayWorld
    return engine(rule, grid, cells, start.generation)


def make_small_world(start: Snapshot) -> World:
    """For a few squares stepped slowly, as in a preview, where no search for a circuit would repay itself."""
    rule, grid = start.rule, start.grid
    if rule.prebuilt_circuit or rule.is_one_dimensional or not grid.is_usual or why_not_on_grid(rule, grid):
        return make_world(start)
    if grid.box:
        return ArrayWorld(rule, grid, start.cells, start.generation)
    from .patchwork.world import PatchworkWorld

    return PatchworkWorld(rule, start.cells, start.generation)


def snapshot(world: World) -> Snapshot:
    return Snapshot(world.cells(), world.rule, world.grid, world.generation)
