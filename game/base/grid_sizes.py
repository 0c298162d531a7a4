"""The grid sizes that Grid − and + step through."""

from .geometry import Box
from .grid import LARGEST_SIDE, Edge, Grid

WIDTHS = (16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104, 112, 120)
LARGE_SIDES = (256, 1024, 4096)
_BREATHING_ROOM = 4


def grid_across(width: int, edge: Edge = Edge.WRAPS) -> Grid:
    """A grid in the shape of a wide screen."""
    return Grid(width, -(-width * 9 // 16), edge)


DEFAULT_GRID = grid_across(64)


def next_grid(grid: Grid, direction: int) -> Grid | None:
    """One size up (1) or down (-1), or None at the end. A grid beyond the largest size halves."""
    if grid.box is None:
        return None
    if direction < 0 and grid.width > 2 * WIDTHS[-1]:
        return Grid(grid.width // 2, max(grid.height // 2, min(grid.height, WIDTHS[0])), grid.edge)
    beyond = [width for width in WIDTHS[::direction] if (width - grid.width) * direction > 0]
    return grid_across(beyond[0], grid.edge) if beyond else None


def grid_with_room(grid: Grid, box: Box, across: int = 0) -> Grid:
    """The grid, grown if need be to hold something of the box's size and to be `across` wide."""
    if grid.box is None:
        return grid
    width = min(LARGEST_SIDE, max(across, box.width + _BREATHING_ROOM))
    height = min(LARGEST_SIDE, box.height + _BREATHING_ROOM)
    if grid.width >= width and grid.height >= height:
        return grid
    width, height = max(width, grid.width), max(height, grid.height)
    usual = (grid_across(size, grid.edge) for size in WIDTHS)
    return next((g for g in usual if g.width >= width and g.height >= height), Grid(width, height, grid.edge))
