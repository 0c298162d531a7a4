"""What a pattern is on a grid, where the walls or the wrap may make it something else."""

from dataclasses import replace

from ....base.grid import PLANE, Edge, Grid
from ....base.work import Progress, ignore_progress
from ...cells.cell_set import CellSet
from ...engines.factory import make_world, snapshot
from ...engines.world import run_to
from ...patterns.placing import wrap_onto_grid
from ...patterns.snapshot import Snapshot, history_base_rule, live_cells
from ...rules.abilities import raise_if_refused, why_not_identify
from ..grid_edges import in_one_piece, runs_alike
from ..objects.tally import MAX_CENSUS_CELLS
from ..patch import Patch
from ..settling import SettlingRun
from .effort import USUAL_EFFORT, budget_multiplier
from .identify import LARGEST_BOX, LONG_RUN_BUDGET, LONGEST_RUN, identify, named, observed
from .identity import PERIODIC_KINDS, Identity
from .observation import BUDGET, Observation

_GLANCE = BUDGET // 10  # for the run on the plane, which is enough to know the library's guns
_MOST_SWEPT = 10**10  # squares of the grid, live or not, summed over the generations
_AS_IF_STRIP = 2_000_000  # squares of a grid that takes as long to follow
_SHORTEST_RUN = 64  # generations


def identify_on_grid(
    world: Snapshot, progress: Progress = ignore_progress, effort: int = USUAL_EFFORT
) -> Identity:
    """What the whole world does. Generations count from now."""
    if world.grid == PLANE:
        return _seen_to_die(identify(world.cells, world.rule, progress, effort), world, progress)
    raise_if_refused(why_not_identify(world.rule))
    world = world.unmarked()
    if world.cells.population <= MAX_CENSUS_CELLS:
        world = replace(world, cells=in_one_piece(world, lambda: progress(0)))
    return _seen_to_die(_identify(world, progress, effort, follows_ships=True), world, progress)


def identify_part(
    cells: CellSet, world: Snapshot, progress: Progress = ignore_progress, effort: int = USUAL_EFFORT
) -> Identity:
    """What the cells do with the world's grid to themselves. They may carry on past a wrapping edge.

    A ship is a ship until it reaches a wall or a twist, as it is until it reaches any other object.
    """
    part = replace(world, cells=cells)
    if world.grid == PLANE:
        return identify_on_grid(part, progress, effort)
    raise_if_refused(why_not_identify(world.rule))
    return _seen_to_die(_identify(part.unmarked(), progress, effort, follows_ships=False), part, progress)


def _seen_to_die(found: Identity, start: Snapshot, progress: Progress) -> Identity:
    """A History pattern with walls runs with all its states. It has died if only marks and walls are left."""
    if (
        found.period != 1
        or not history_base_rule(start.rule)
        or start.rule.unmarked(start.cells.highest_state)
    ):
        return found
    world = make_world(Snapshot(wrap_onto_grid(start.grid, start.cells), start.rule, start.grid))
    run_to(world, found.generation or 0, lambda: progress(1))
    if live_cells(snapshot(world).cells, start.rule).population:
        return found
    return Identity("dies", generation=world.generation, looked=found.looked, grid=found.grid)


def _identify(start: Snapshot, progress: Progress, effort: int, follows_ships: bool) -> Identity:
    rule, grid, box = start.rule, start.grid, start.cells.bounds
    if box is None and not rule.fills_empty_space:
        return Identity("dies", generation=0, grid=str(grid))
    if box is None or box.area > LARGEST_BOX or start.cells.population > MAX_CENSUS_CELLS:
        return _run(start, progress, effort)
    seen = Observation(Patch.of(start.cells), rule, lambda share: progress(share / 4), _GLANCE)
    on_plane = named(observed(seen) or Identity("unknown"), seen.start, rule)

    def holds_for(generations: int) -> bool:
        return runs_alike(map(seen.patch, range(generations + 1)), rule, grid, seen.check_in)

    is_exact = on_plane.kind in (*PERIODIC_KINDS, "dies", "settles")
    is_confirmed = is_exact and holds_for(seen.generation)
    meets_edge = _meets_edge(on_plane, grid)
    if is_confirmed and not (meets_edge and (follows_ships or on_plane.kind != "spaceship")):
        return on_plane._replace(grid=str(grid))
    found = _run(start, lambda share: progress((1 + 3 * share) / 4), effort)
    keeps_name = (
        is_confirmed if on_plane.kind in PERIODIC_KINDS else found.kind not in PERIODIC_KINDS and holds_for(1)
    )
    return found._replace(name=on_plane.name, credit=on_plane.credit) if keeps_name else found


def _meets_edge(ship: Identity, grid: Grid) -> bool:
    """Whether it comes to a place that is unlike the rest: a wall, or an edge that turns it."""
    if grid.edge in (Edge.WRAPS, Edge.SHIFTED, Edge.TUBE):
        return False
    return bool((ship.dx and grid.width) or (ship.dy and grid.height))


def _run(start: Snapshot, progress: Progress, effort: int) -> Identity:
    grid = start.grid
    settling = SettlingRun(Snapshot(wrap_onto_grid(grid, start.cells), start.rule, grid))
    longest = min(
        LONGEST_RUN, max(_SHORTEST_RUN, _MOST_SWEPT // (grid.box.area if grid.box else _AS_IF_STRIP))
    )
    work = max(LONG_RUN_BUDGET, _SHORTEST_RUN * start.cells.population)
    settled = settling.run_within(
        longest * budget_multiplier(effort), work * budget_multiplier(effort), progress
    )
    found = Identity("unknown", looked=settling.latest.generation, grid=str(grid))
    if settled is None:
        return found
    if settled.fate == "died":
        return found._replace(kind="dies", generation=settled.generation)
    found = found._replace(period=settled.period, dx=0, dy=0)
    if settled.generation:
        return found._replace(kind="settles", generation=settled.generation)
    return found._replace(kind="still life" if settled.period == 1 else "oscillator")
