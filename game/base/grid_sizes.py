"""The grid sizes that Grid − and + step through."""

from dataclasses import replace
from functools import lru_cache

from .geometry import Box
from .grid import LARGEST_SIDE, PLANE, Edge, Grid

WIDTHS = (16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104, 112, 120)
LARGE_SIDES = (256, 1024, 4096)
_BREATHING_ROOM = 4


def grid_across(width: int, edge: Edge = Edge.WRAPS) -> Grid:
    """A grid in the shape of a wide screen."""
    return Grid(width, -(-width * 9 // 16), edge)


DEFAULT_GRID = grid_across(64)


def resized(grid: Grid, width: int, height: int) -> Grid:
    """The same kind of grid, no smaller than that. What is endless stays so."""
    if grid.edge is Edge.SPHERE:
        width = height = max(width, height)
    elif grid.edge is Edge.KLEIN and grid.shift:
        width, height = (width, height + height % 2) if grid.at_sides else (width + width % 2, height)
    longest_shift = (height if grid.at_sides else width) - 1
    shift = grid.shift and max(-longest_shift, min(longest_shift, grid.shift))
    return replace(grid, width=grid.width and width, height=grid.height and height, shift=shift)


def next_grid(grid: Grid, direction: int) -> Grid | None:
    """One size up (1) or down (-1), or None at the end. A grid beyond the largest size halves."""
    if grid == PLANE:
        return None
    if direction < 0 and _size(grid) > 2 * WIDTHS[-1]:
        return resized(grid, grid.width // 2, max(grid.height // 2, min(grid.height, WIDTHS[0])))
    return next(
        (g for g in _usual_sizes(grid)[::direction] if (_size(g) - _size(grid)) * direction > 0), None
    )


def grid_with_room(grid: Grid, box: Box, across: int = 0) -> Grid:
    """The grid, grown if need be to hold something of the box's size and to be `across` wide."""
    width = grid.width and min(LARGEST_SIDE, max(across, box.width + _BREATHING_ROOM))
    height = grid.height and min(LARGEST_SIDE, box.height + _BREATHING_ROOM)
    if grid.width >= width and grid.height >= height:
        return grid
    width, height = max(width, grid.width), max(height, grid.height)
    usual = (each for each in _usual_sizes(grid) if each.width >= width and each.height >= height)
    return next(usual, resized(grid, width, height))


@lru_cache(maxsize=8)  # the bottom bar asks in every frame
def _usual_sizes(grid: Grid) -> tuple[Grid, ...]:
    return tuple(resized(grid, size.width, size.height) for size in map(grid_across, WIDTHS))


def _size(grid: Grid) -> int:
    return grid.width or grid.height
