"""Making the world ready for a pattern."""

from dataclasses import replace

from ..base.counts import format_short
from ..base.errors import LifeglowError
from ..base.geometry import Box
from ..base.grid import DEFAULT_GRID, MAX_SIDE, PLANE, WIDTHS, Edge, Grid, grid_with_room, resized
from ..world.engines.factory import make_world
from ..world.patterns.converting import convert_states, convert_to_rule
from ..world.patterns.pattern import Pattern
from ..world.patterns.placing import with_distant_walls
from ..world.patterns.snapshot import Snapshot
from ..world.rules.abilities import fits_plane
from ..world.rules.life import LIFE
from ..world.rules.rule import Rule
from .session import Session

_LONG_ENOUGH = 60  # generations in which a difference between two rules shows
_SMALL_ENOUGH = 300  # squares a side
_LOOKS, _BETWEEN_LOOKS = 20, 16  # time for a glider to cross the largest size of Grid +


def grid_for(pattern: Pattern, usual: Grid = DEFAULT_GRID, across: int = 0) -> Grid:
    """The pattern's own grid, or else the usual one, grown; past the sizes of Grid +, the plane."""
    bounds, can_be_endless = pattern.cells.bounds, fits_plane(pattern.rule or LIFE)
    if pattern.grid and (pattern.grid != PLANE or can_be_endless):
        return pattern.grid
    usual = usual if usual != PLANE or can_be_endless else DEFAULT_GRID
    if bounds and pattern.empty_rows_below:
        bounds = bounds._replace(height=bounds.height + pattern.empty_rows_below)
    grown = grid_with_room(usual, bounds, across) if bounds else usual
    is_too_large = grown != usual and grown.width > WIDTHS[-1] and grown.is_usual
    return PLANE if is_too_large and can_be_endless else grown


def make_room(session: Session, pattern: Pattern, across: int = 0) -> None:
    """Grow the grid if need be. The edges change only for a pattern that does not fit.

    Within those limits an empty board takes the pattern's own grid.
    """
    world, bounds, own = session.world, pattern.cells.bounds, pattern.grid
    now = world.grid
    fits = bounds is None or _fits(bounds, now)
    takes_own = own and world.bounds() is None and (own.edge is now.edge or not fits)
    grid = grid_for(
        replace(pattern, rule=world.rule, grid=own if takes_own or own == now else None), now, across
    )
    if bounds and not _fits(bounds, grid):
        raise _too_large(bounds)
    if grid.edge is now.edge or not fits:
        session.set_grid(grid)


def outgrows(pattern: Pattern, rule: Rule, grid: Grid) -> bool:
    """Whether the pattern, alone on the plane, is soon seen to need more room than a small grid has."""
    if not grid.box or max(grid.width, grid.height) > _SMALL_ENOUGH:
        return False
    world = make_world(Snapshot(convert_states(pattern.cells, pattern.rule or rule, rule), rule, PLANE))
    for _ in range(_LOOKS):
        world.step(_BETWEEN_LOOKS)
        if (bounds := world.bounds()) and not grid.has_room_for(bounds):
            return True
    return False


def set_edge(session: Session, edge: Edge) -> None:
    set_shape(session, PLANE if edge is Edge.ENDLESS else replace(DEFAULT_GRID, edge=edge))


def set_shape(session: Session, shape: Grid) -> None:
    """Change to a grid of that kind, and keep every cell: a side that was endless is made long enough."""
    now, bounds = session.world.grid, session.world.bounds()
    width, height = now.width or DEFAULT_GRID.width, now.height or DEFAULT_GRID.height
    if shape.edge is Edge.SPHERE and (bounds is None or max(bounds[2:]) <= min(width, height)):
        width = height = min(width, height)
    grid = resized(shape, width, height)
    if bounds and not _fits(bounds, grid):
        grid = grid_with_room(grid, bounds)
        if not _fits(bounds, grid):
            raise _too_large(bounds)
    session.set_grid(grid)


def _fits(bounds: Box, grid: Grid) -> bool:
    room = grid.area_around(bounds)
    return bounds.width <= room.width and bounds.height <= room.height


def _too_large(bounds: Box) -> LifeglowError:
    size = f"{format_short(bounds.width)} by {format_short(bounds.height)}"
    return LifeglowError(
        f"The pattern is {size} squares, and a grid with edges can have {MAX_SIDE:,} a side."
    )


def works_under(pattern: Pattern, rule: Rule) -> bool:
    """Whether the pattern is seen to start out under that rule just as it does under its own."""
    bounds = pattern.cells.bounds
    if rule == pattern.rule or bounds is None:
        return True
    if rule.is_one_dimensional or pattern.rule is None or pattern.rule.is_one_dimensional:
        return False
    if max(bounds.width, bounds.height) > _SMALL_ENOUGH:
        return False
    start = with_distant_walls(Snapshot(pattern.cells, pattern.rule), _LONG_ENOUGH)
    there = convert_to_rule(start, rule)
    if convert_to_rule(there, pattern.rule) != start:
        return False
    own, other = make_world(start), make_world(there)
    own.step(_LONG_ENOUGH)
    other.step(_LONG_ENOUGH)
    return own.cells() == convert_states(other.cells(), rule, pattern.rule)
