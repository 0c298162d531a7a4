"""Chooses a grid that suits a pattern, and checks whether a pattern suits a grid or a rule."""

from dataclasses import replace

from ..base.counts import format_short
from ..base.errors import LifeglowError
from ..base.geometry import Box
from ..base.grid import DEFAULT_GRID, MAX_SIDE, PLANE, PRESET_WIDTHS, Edge, Grid, grid_with_room, resized
from ..world.engines.factory import make_world
from ..world.patterns.converting import convert_states, convert_to_rule
from ..world.patterns.pattern import Pattern
from ..world.patterns.placing import with_distant_walls
from ..world.patterns.snapshot import Snapshot
from ..world.rules.abilities import runs_on_plane
from ..world.rules.life import LIFE
from ..world.rules.rule import Rule
from .session import Session

_COMPARED_GENERATIONS = 60  # This is long enough for a difference between two rules to show.
_MAX_TESTED_SIDE = 300
# Together these give a glider time to cross the largest preset grid.
_SIZE_CHECKS, _GENERATIONS_PER_CHECK = 20, 16


def grid_for(pattern: Pattern, default: Grid = DEFAULT_GRID, min_width: int = 0) -> Grid:
    """Return the pattern's own grid, or else `default`, grown to fit it and to at least `min_width`.

    A pattern that needs more than the largest preset grid gets the plane.
    """
    bounds, can_be_endless = pattern.cells.bounds, runs_on_plane(pattern.rule or LIFE)
    if pattern.grid and (pattern.grid != PLANE or can_be_endless):
        return pattern.grid
    default = default if default != PLANE or can_be_endless else DEFAULT_GRID
    if bounds and pattern.empty_rows_below:
        bounds = bounds._replace(height=bounds.height + pattern.empty_rows_below)
    grown = grid_with_room(default, bounds, min_width) if bounds else default
    is_too_large = grown != default and grown.width > PRESET_WIDTHS[-1] and grown.has_plain_edges
    return PLANE if is_too_large and can_be_endless else grown


def make_room(session: Session, pattern: Pattern, min_width: int = 0) -> None:
    """Grow the grid if the pattern needs it. The edges change only for a pattern that does not fit.

    An empty board takes the pattern's own grid, if that has the same edges or the pattern does not fit.
    """
    world, bounds, own = session.world, pattern.cells.bounds, pattern.grid
    current = world.grid
    fits = bounds is None or current.has_room_for(bounds)
    takes_own = own and world.bounds() is None and (own.edge is current.edge or not fits)
    placed = replace(pattern, rule=world.rule, grid=own if takes_own or own == current else None)
    grid = grid_for(placed, current, min_width)
    if bounds and not grid.has_room_for(bounds):
        raise _too_large_error(bounds)
    if grid.edge is current.edge or not fits:
        session.set_grid(grid)


def outgrows(pattern: Pattern, rule: Rule, grid: Grid) -> bool:
    """Return whether the pattern, run alone on the plane, soon needs more room than a small grid has."""
    if not grid.box or max(grid.width, grid.height) > _MAX_TESTED_SIDE:
        return False
    world = make_world(
        Snapshot(convert_states(pattern.cells, pattern.rule or rule, rule), rule, PLANE, pattern.generation)
    )
    for _ in range(_SIZE_CHECKS):
        world.step(_GENERATIONS_PER_CHECK)
        if (bounds := world.bounds()) and not grid.has_room_for(bounds):
            return True
    return False


def set_edge(session: Session, edge: Edge) -> None:
    set_topology(session, PLANE if edge is Edge.ENDLESS else replace(DEFAULT_GRID, edge=edge))


def set_topology(session: Session, shape: Grid) -> None:
    """Change to a grid of that kind, keeping every cell. A side that was endless is made long enough."""
    current, bounds = session.world.grid, session.world.bounds()
    width, height = current.width or DEFAULT_GRID.width, current.height or DEFAULT_GRID.height
    if shape.edge is Edge.SPHERE and (bounds is None or max(bounds.size) <= min(width, height)):
        width = height = min(width, height)
    grid = resized(shape, width, height)
    if bounds and not grid.has_room_for(bounds):
        grid = grid_with_room(grid, bounds)
        if not grid.has_room_for(bounds):
            raise _too_large_error(bounds)
    session.set_grid(grid)


def _too_large_error(bounds: Box) -> LifeglowError:
    size = f"{format_short(bounds.width)} by {format_short(bounds.height)}"
    return LifeglowError(
        f"The pattern is {size} squares, and a grid with edges can have {MAX_SIDE:,} a side."
    )


def works_under(pattern: Pattern, rule: Rule) -> bool:
    """Return whether the pattern's first generations are the same under that rule as under its own."""
    bounds = pattern.cells.bounds
    if rule == pattern.rule or bounds is None:
        return True
    if rule.is_one_dimensional or pattern.rule is None or pattern.rule.is_one_dimensional:
        return False
    if max(bounds.width, bounds.height) > _MAX_TESTED_SIDE:
        return False
    start = with_distant_walls(Snapshot(pattern.cells, pattern.rule), _COMPARED_GENERATIONS)
    converted_start = convert_to_rule(start, rule)
    if convert_to_rule(converted_start, pattern.rule) != start:
        return False
    own, other = make_world(start), make_world(converted_start)
    own.step(_COMPARED_GENERATIONS)
    other.step(_COMPARED_GENERATIONS)
    return own.cells() == convert_states(other.cells(), rule, pattern.rule)
