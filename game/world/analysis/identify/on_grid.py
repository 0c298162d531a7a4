"""Finds out what a pattern is on a grid, where the walls or the wrap may make it something else."""

from dataclasses import replace

from ....base.grid import PLANE, Edge, Grid
from ....base.work import Progress, ignore_progress
from ...cells.cell_set import CellSet
from ...engines.background import as_run
from ...engines.factory import make_world, snapshot
from ...engines.world import run_to
from ...patterns.placing import wrap_onto_grid
from ...patterns.snapshot import Snapshot, live_cells, live_rule
from ...rules.abilities import raise_if_refused, why_not_census, why_not_identify
from ..grid_edges import in_one_piece, quiet_shift, runs_alike, shifted
from ..objects.bodies import lone_ships
from ..objects.orbits import body_of
from ..objects.tally import MAX_CENSUS_CELLS, is_within_census_range
from ..objects.walled import are_always_spared, is_spared
from ..patch import Patch
from ..settling import Settled, SettlingRun
from ..walls import Walls
from .effort import USUAL_EFFORT, budget_multiplier
from .identify import LONG_RUN_BUDGET, MAX_BOX_AREA, MAX_RUN_GENERATIONS, identify, observe, with_name
from .identity import PERIODIC_KINDS, Identity
from .observation import OBSERVATION_BUDGET, Observation

# This is for the run on the plane. It is enough to recognise the library's guns.
_PLANE_BUDGET = OBSERVATION_BUDGET // 10
_MAX_WORK = 10**10  # This is the grid's area, summed over the generations.
_STRIP_AREA = 2_000_000  # A strip takes about as long to run as a grid of this area.
_MIN_RUN_GENERATIONS = 64
_GUN_MARGIN = 64  # Further than this from where a gun started, there are only its ships.


def identify_on_grid(
    world: Snapshot, progress: Progress = ignore_progress, effort: int = USUAL_EFFORT
) -> Identity:
    """Return what the whole world does. Generations count from now."""
    if found := _between_walls(world, progress, effort):
        return found
    if world.grid == PLANE:
        plain = as_run(world.unmarked())
        return _check_if_dead(identify(plain.cells, plain.rule, progress, effort), world, progress)
    raise_if_refused(why_not_identify(world.rule))
    world = as_run(world.unmarked())
    if world.cells.population <= MAX_CENSUS_CELLS:
        world = replace(world, cells=in_one_piece(world, lambda: progress(0)))
    return _check_if_dead(_identify(world, progress, effort, follows_ships=True), world, progress)


def identify_part(
    cells: CellSet, world: Snapshot, progress: Progress = ignore_progress, effort: int = USUAL_EFFORT
) -> Identity:
    """Return what the cells would do alone on the world's grid. They may run on past a wrapping edge.

    A ship counts as a ship even if it will reach a wall or a twist, just as if it would reach another object.
    """
    part = replace(world, cells=cells)
    if world.grid == PLANE:
        return identify_on_grid(part, progress, effort)
    raise_if_refused(why_not_identify(world.rule))
    return _between_walls(part, progress, effort) or _check_if_dead(
        _identify(as_run(part.unmarked()), progress, effort, follows_ships=False), part, progress
    )


def _between_walls(start: Snapshot, progress: Progress, effort: int) -> Identity | None:
    """Identify the live cells of a History pattern with walls, if they settle or are a gun.

    They get a name and an apgcode only if the walls never touch them.
    """
    if not start.has_walls or why_not_census(live_rule(start.rule), start.grid):
        return None
    grid = start.grid
    if start.cells.population > MAX_CENSUS_CELLS or not is_within_census_range(start.cells):
        return None
    start = Snapshot(wrap_onto_grid(grid, start.cells), start.rule, grid)
    settling, settled = _settle(start, progress, effort)
    if settled and not settled.generation and settled.fate != "died":
        live, walls = start.live(), Walls.of(start)
        dx, dy = quiet_shift(live, lambda: progress(1))
        body = body_of(shifted(live, dx, dy).cells.points(), live.rule)
        is_proved = settling.bodies is not None
        if body and is_spared(body.moved(-dx, -dy), walls, grid, 0 if is_proved else settled.period):
            return identify_on_grid(live, progress, effort)
    if settled:
        return _identity_on_grid(settling, settled, grid)
    return _spared_gun(start, settling.latest, progress, effort) if grid == PLANE else None


def _spared_gun(start: Snapshot, later: Snapshot, progress: Progress, effort: int) -> Identity | None:
    """Identify the live cells if they are a gun that runs as if there were no walls, and fires past them.

    Each ship follows an earlier one, so it is enough that those fired by `later` miss the walls.
    """

    def heartbeat() -> None:
        progress(1)

    live = start.live()
    found = identify(live.cells, live.rule, lambda _: heartbeat(), effort)
    if found.kind != "gun" or not (box := live.cells.bounds) or later.generation < found.looked:
        return None
    world = make_world(live)
    run_to(world, later.generation, heartbeat)
    if world.cells() != later.live().cells:
        return None
    fired = world.cells().without(box.grown(_GUN_MARGIN)).points()
    ships = lone_ships(world.cells().points(), live.rule, PLANE, heartbeat)
    ships = [ship for ship in ships if not fired.isdisjoint(ship.at())]
    is_all_ships = bool(fired) and not fired.difference(*(ship.at() for ship in ships))
    return found if is_all_ships and are_always_spared(ships, Walls.of(start), PLANE, heartbeat) else None


def _check_if_dead(found: Identity, start: Snapshot, progress: Progress) -> Identity:
    """Answer "dies" if only marks and walls are left. A History pattern with walls runs in all its states."""
    if not found.period or not start.has_walls:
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
    if box is None or box.area > MAX_BOX_AREA or start.cells.population > MAX_CENSUS_CELLS:
        return _run_on_grid(start, progress, effort)
    observation = Observation(Patch.of(start.cells), rule, lambda share: progress(share / 4), _PLANE_BUDGET)
    on_plane = with_name(observe(observation) or Identity("unknown"), observation.start, rule)

    def holds_for(generations: int) -> bool:
        return runs_alike(map(observation.patch, range(generations + 1)), rule, grid, observation.heartbeat)

    is_exact = on_plane.kind in (*PERIODIC_KINDS, "dies", "settles")
    is_confirmed = is_exact and holds_for(observation.generation)
    meets_edge = _meets_edge(on_plane, grid)
    if is_confirmed and not (meets_edge and (follows_ships or on_plane.kind != "spaceship")):
        return on_plane._replace(grid=str(grid))
    found = _run_on_grid(start, lambda share: progress((1 + 3 * share) / 4), effort)
    keeps_name = (
        is_confirmed if on_plane.kind in PERIODIC_KINDS else found.kind not in PERIODIC_KINDS and holds_for(1)
    )
    return found._replace(name=on_plane.name, credit=on_plane.credit) if keeps_name else found


def _meets_edge(ship: Identity, grid: Grid) -> bool:
    """Return whether the ship comes to a wall, or to an edge that turns it."""
    if grid.edge in (Edge.WRAPS, Edge.SHIFTED, Edge.TUBE):
        return False
    return bool((ship.dx and grid.width) or (ship.dy and grid.height))


def _run_on_grid(start: Snapshot, progress: Progress, effort: int) -> Identity:
    """Identify the pattern by running it on its grid until it settles."""
    grid = start.grid
    on_grid = Snapshot(wrap_onto_grid(grid, start.cells), start.rule, grid)
    return _identity_on_grid(*_settle(on_grid, progress, effort), grid)


def _settle(start: Snapshot, progress: Progress, effort: int) -> tuple[SettlingRun, Settled | None]:
    settling, box = SettlingRun(start), start.grid.box
    affordable = max(_MIN_RUN_GENERATIONS, _MAX_WORK // (box.area if box else _STRIP_AREA))
    work = max(LONG_RUN_BUDGET, _MIN_RUN_GENERATIONS * start.cells.population)
    scale = budget_multiplier(effort)
    return settling, settling.run_within(min(MAX_RUN_GENERATIONS, affordable) * scale, work * scale, progress)


def _identity_on_grid(settling: SettlingRun, settled: Settled | None, grid: Grid) -> Identity:
    found = Identity("unknown", looked=settling.latest.generation, grid=str(grid))
    if settled is None:
        return found
    if settled.fate == "died":
        return found._replace(kind="dies", generation=settled.generation)
    if settled.escaping:
        return found._replace(kind="settles", period=settled.period, generation=settled.generation)
    found = found._replace(period=settled.period, dx=0, dy=0)
    if settled.generation:
        return found._replace(kind="settles", generation=settled.generation)
    return found._replace(kind="still life" if settled.period == 1 else "oscillator")
