"""Making the world ready for a pattern."""

from dataclasses import replace

from ..base.counts import brief
from ..base.errors import LifeglowError
from ..base.geometry import Box
from ..base.grid import LARGEST_SIDE, PLANE, Edge, Grid
from ..base.grid_sizes import DEFAULT_GRID, WIDTHS, grid_with_room
from ..engines.factory import make_world
from ..patterns.converting import converted, under_rule
from ..patterns.pattern import Pattern
from ..patterns.placing import with_room_for
from ..patterns.snapshot import Snapshot
from ..rules.abilities import fits_plane
from ..rules.life import LIFE
from ..rules.rule import Rule
from .session import Session

_LONG_ENOUGH = 60  # generations in which a difference between two rules shows
_SMALL_ENOUGH = 300  # squares a side


def grid_for(pattern: Pattern, usual: Grid = DEFAULT_GRID, across: int = 0) -> Grid:
    """The pattern's own grid, or else the usual one, grown; past the sizes of Grid +, the plane."""
    bounds, can_be_endless = pattern.cells.bounds, fits_plane(pattern.rule or LIFE)
    if pattern.grid and (pattern.grid.box or can_be_endless):
        return pattern.grid
    usual = usual if usual.box or can_be_endless else DEFAULT_GRID
    grown = grid_with_room(usual, bounds, across) if bounds else usual
    return PLANE if grown != usual and grown.width > WIDTHS[-1] and can_be_endless else grown


def make_room(session: Session, pattern: Pattern, across: int = 0) -> None:
    """Grow the grid if need be. An empty board takes the pattern's own grid."""
    world, bounds = session.world, pattern.cells.bounds
    own = pattern.grid if pattern.grid == world.grid or world.bounds() is None else None
    grid = grid_for(replace(pattern, rule=world.rule, grid=own), world.grid, across)
    if bounds and grid.box and (bounds.width > grid.width or bounds.height > grid.height):
        raise _too_large(bounds)
    session.set_grid(grid)


def set_edge(session: Session, edge: Edge) -> None:
    """Change the edge and keep every cell: a grid that takes the plane's place is made large enough."""
    world, bounds = session.world, session.world.bounds()
    if edge is Edge.ENDLESS:
        session.set_grid(PLANE)
    elif world.grid.box:
        session.set_grid(replace(world.grid, edge=edge))
    elif bounds and max(bounds.width, bounds.height) > LARGEST_SIDE:
        raise _too_large(bounds)
    else:
        usual = replace(DEFAULT_GRID, edge=edge)
        fits = bounds is None or (bounds.width <= usual.width and bounds.height <= usual.height)
        session.set_grid(usual if fits or bounds is None else grid_with_room(usual, bounds))


def _too_large(bounds: Box) -> LifeglowError:
    size = f"{brief(bounds.width)} by {brief(bounds.height)}"
    return LifeglowError(
        f"The pattern is {size} squares, and a grid with edges can have {LARGEST_SIDE:,} a side."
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
    start = with_room_for(Snapshot(pattern.cells, pattern.rule), _LONG_ENOUGH)
    there = under_rule(start, rule)
    if under_rule(there, pattern.rule) != start:
        return False
    own, other = make_world(start), make_world(there)
    own.step(_LONG_ENOUGH)
    other.step(_LONG_ENOUGH)
    return own.cells() == converted(other.cells(), rule, pattern.rule)
