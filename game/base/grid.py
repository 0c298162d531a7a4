"""The shape of a world: its size, what happens at its edge, and the usual sizes to choose from."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from enum import Enum
from functools import lru_cache
from typing import TypeVar

from .errors import LifeglowError, quoted
from .geometry import Box, Coordinates, Point

MIN_SIDE = 3
MAX_SIDE = 16_384

_Coordinate = TypeVar("_Coordinate", int, Coordinates)


class Edge(Enum):
    WRAPS = "wraps"  # This is only the plain torus, with no twist or shift.
    WALLS = "walls"
    ENDLESS = "endless"
    SHIFTED = "shift"
    KLEIN = "klein"
    CROSS = "cross"
    SPHERE = "sphere"
    TUBE = "tube"  # It is endless one way, and wraps the other way.
    CORRIDOR = "corridor"  # It is endless one way, and has walls the other way.


PLAIN_EDGES = (Edge.WRAPS, Edge.WALLS, Edge.ENDLESS)
STRIPS = (Edge.TUBE, Edge.CORRIDOR)  # A strip is a grid that is endless one way only.
_NAMES = {
    Edge.WRAPS: "wrapping grid",
    Edge.WALLS: "walled grid",
    Edge.ENDLESS: "plane",
    Edge.SHIFTED: "shifted torus",
    Edge.KLEIN: "Klein bottle",
    Edge.CROSS: "cross-surface",
    Edge.SPHERE: "sphere",
    Edge.TUBE: "tube",
    Edge.CORRIDOR: "corridor",
}


@dataclass(frozen=True)
class Grid:
    """A world's size and kind of edge.

    A side of 0 is endless. A twist or a shift is on the top and bottom edges, unless `at_sides` is set.
    """

    width: int
    height: int
    edge: Edge = Edge.WRAPS
    shift: int = 0
    at_sides: bool = False

    def __post_init__(self) -> None:
        if self.edge is not Edge.ENDLESS and (fault := self._fault()):
            size = f"{self.width}x{self.height}"
            size = re.sub(r"\b0|(?<=x)0", "inf", size, count=1) if self.is_strip else size
            raise LifeglowError(f"A grid of {size} is not possible: {fault}.")

    def _fault(self) -> str | None:
        """Return the reason that this grid is impossible, if it is."""
        sides = [self.width, self.height]
        if self.is_strip and sides.count(0) != 1:
            return f"a {self.name} is endless one way only"
        if not all(MIN_SIDE <= n <= MAX_SIDE for n in ([sum(sides)] if self.is_strip else sides)):
            return f"each side must be from {MIN_SIDE} to {MAX_SIDE:,} squares"
        if self.edge is Edge.SPHERE and self.width != self.height:
            return "a sphere is as high as it is wide"
        if self.edge is Edge.SHIFTED:
            is_possible = 0 < abs(self.shift) < self.seam_length
            return None if is_possible else f"the shift must be from 1 to {self.seam_length - 1}"
        if self.edge is Edge.KLEIN:
            is_possible = self.shift in ((0,) if self.seam_length % 2 else (0, 1))
            return None if is_possible else "a Klein bottle shifts only by +1, along an edge of even length"
        return f"a {self.name} has no shift" if self.shift or self.at_sides else None

    @property
    def name(self) -> str:
        """The name of its shape, to follow "a" in a sentence."""
        return _NAMES[self.edge]

    @property
    def has_plain_edges(self) -> bool:
        """Whether it is a plain torus, a walled grid or the plane."""
        return self.edge in PLAIN_EDGES

    @property
    def is_strip(self) -> bool:
        return self.edge in STRIPS

    @property
    def is_joined(self) -> bool:
        """Whether what leaves by an edge comes back in."""
        return self.edge not in (Edge.WALLS, Edge.ENDLESS, Edge.CORRIDOR)

    @property
    def seam_length(self) -> int:
        """The length of the edges that have the twist or the shift."""
        return self.height if self.at_sides else self.width

    @property
    def box(self) -> Box | None:
        """The cells that exist, or None where they never end: on the plane, and on a strip."""
        return Box.centred(self.width, self.height) if self.width and self.height else None

    def area_around(self, box: Box) -> Box:
        """Return the whole grid. In a direction where it is endless, reach only as far as the box does."""
        x, width = (-(self.width // 2), self.width) if self.width else (box.x, box.width)
        y, height = (-(self.height // 2), self.height) if self.height else (box.y, box.height)
        return Box(x, y, width, height)

    def extent(self, bounds: Box | None) -> Box | None:
        """Return the area worth showing, for a world whose cells have those bounds."""
        return self.area_around(bounds) if bounds else self.box

    def clip(self, box: Box) -> Box | None:
        """Return the part of the box that is on the grid."""
        return box.overlap(self.area_around(box))

    def has_room_for(self, box: Box) -> bool:
        """Return whether a box of that size would fit, wherever this one lies."""
        return not (0 < self.width < box.width or 0 < self.height < box.height)

    def contains(self, point: Point) -> bool:
        return self.area_around(Box(*point, 1, 1)).contains(*point)

    def wrapped(self, point: Point) -> Point:
        """Return where a cell past a joined edge comes back in. On other grids it stays where it is."""
        return self.wrap_coordinates(*point)

    def wrap_coordinates(self, x: _Coordinate, y: _Coordinate) -> tuple[_Coordinate, _Coordinate]:
        """Do what `wrapped` does, for numbers or for arrays.

        This alone defines how edges join: the engines, pasting and drawing all follow it. It treats the plane
        as tiled with copies of the grid, some of them flipped.
        """
        width, height, edge = self.width, self.height, self.edge
        left, top = -(width // 2), -(height // 2)
        if edge is Edge.WRAPS or edge is Edge.TUBE:
            return (x - left) % width + left if width else x, (y - top) % height + top if height else y
        if not self.is_joined:
            return x, y
        (x_laps, x), (y_laps, y) = divmod(x - left, width), divmod(y - top, height)
        if edge is Edge.CROSS:
            x, y = _reversed_if(y_laps, x, width), _reversed_if(x_laps, y, height)
        elif edge is Edge.SPHERE:
            swap = (x_laps + y_laps) % 2 * (y - x)
            x, y = _reversed_if(y_laps, x + swap, width), _reversed_if(x_laps, y - swap, height)
        elif self.at_sides:
            y = self._along_seam(x_laps, y)
        else:
            x = self._along_seam(y_laps, x)
        return x + left, y + top

    def _along_seam(self, laps: _Coordinate, position: _Coordinate) -> _Coordinate:
        if self.edge is Edge.SHIFTED:
            return (position + laps * self.shift) % self.seam_length
        return _reversed_if(laps, position, self.seam_length - self.shift) % self.seam_length

    def __str__(self) -> str:
        if self.edge is Edge.ENDLESS:
            return "plane"
        size = f"{self.width or 'inf'}x{self.height or 'inf'}"
        if self.edge in (Edge.WRAPS, Edge.TUBE):
            return size
        word = "walls" if self.edge is Edge.CORRIDOR else self.edge.value
        return f"{size}:{word}" + "-sides" * self.at_sides + (f"{self.shift:+}" if self.shift else "")


def _reversed_if(laps: _Coordinate, position: _Coordinate, length: int) -> _Coordinate:
    """Return the position counted from the other end if `laps` is odd, or else unchanged."""
    return position + laps % 2 * (length - 1 - 2 * position)


PLANE = Grid(0, 0, Edge.ENDLESS)

_NOTATION = re.compile(
    r"([0-9]{1,18}|inf)[x×]([0-9]{1,18}|inf)"
    r"(?::(walls|wraps|shift|klein|cross|sphere)(-sides)?([-+][0-9]{1,18})?)?"
)


def parse_grid(text: str) -> Grid:
    """Read a grid in the command line's notation, which is also what `str` gives."""
    cleaned = "".join(text.lower().split())
    if cleaned == "plane":
        return PLANE
    if (match := _NOTATION.fullmatch(cleaned)) is None:
        raise LifeglowError(
            f"{quoted(text)} is not a grid. Write 64x36, 64x36:walls or plane. "
            "Others are 64x36:klein, 64x36:cross, 36x36:sphere, 64x36:shift+5 and infx36."
        )
    sides, edge = (match[1], match[2]), Edge(match[3] or "wraps")
    if "inf" in sides:
        if edge not in PLAIN_EDGES:
            raise LifeglowError(f"{quoted(text)} is not possible: a {_NAMES[edge]} cannot be endless.")
        edge = Edge.TUBE if edge is Edge.WRAPS else Edge.CORRIDOR
    width, height = (0 if side == "inf" else int(side) for side in sides)
    return Grid(width, height, edge, int(match[5] or 0), bool(match[4]))


# The buttons that shrink and grow the grid step through these widths.
PRESET_WIDTHS = (16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104, 112, 120)
LARGE_SIDES = (256, 1024, 4096)
_SPARE_CELLS = 4


def widescreen_grid(width: int, edge: Edge = Edge.WRAPS) -> Grid:
    """Return a grid of that width in the proportions 16:9."""
    return Grid(width, -(-width * 9 // 16), edge)


DEFAULT_GRID = widescreen_grid(64)


def resized(grid: Grid, width: int, height: int) -> Grid:
    """Return the same kind of grid, at least that large. An endless side stays endless."""
    if grid.edge is Edge.SPHERE:
        width = height = max(width, height)
    elif grid.edge is Edge.KLEIN and grid.shift:
        width, height = (width, height + height % 2) if grid.at_sides else (width + width % 2, height)
    max_shift = (height if grid.at_sides else width) - 1
    shift = grid.shift and max(-max_shift, min(max_shift, grid.shift))
    return replace(grid, width=grid.width and width, height=grid.height and height, shift=shift)


def next_grid_size(grid: Grid, direction: int) -> Grid | None:
    """Return the grid one size up (1) or down (-1), or None if there is none. A very large grid halves."""
    if grid == PLANE:
        return None
    if direction < 0 and _size(grid) > 2 * PRESET_WIDTHS[-1]:
        return resized(grid, grid.width // 2, max(grid.height // 2, min(grid.height, PRESET_WIDTHS[0])))
    presets = _preset_sizes(grid)[::direction]
    return next((each for each in presets if (_size(each) - _size(grid)) * direction > 0), None)


def grid_with_room(grid: Grid, box: Box, min_width: int = 0) -> Grid:
    """Return the grid, grown if necessary to hold the box with a margin and to be `min_width` wide."""
    width = grid.width and min(MAX_SIDE, max(min_width, box.width + _SPARE_CELLS))
    height = grid.height and min(MAX_SIDE, box.height + _SPARE_CELLS)
    if grid.width >= width and grid.height >= height:
        return grid
    width, height = max(width, grid.width), max(height, grid.height)
    presets = (each for each in _preset_sizes(grid) if each.width >= width and each.height >= height)
    return next(presets, resized(grid, width, height))


@lru_cache(maxsize=8)  # The bottom bar asks in every frame.
def _preset_sizes(grid: Grid) -> tuple[Grid, ...]:
    return tuple(resized(grid, size.width, size.height) for size in map(widescreen_grid, PRESET_WIDTHS))


def _size(grid: Grid) -> int:
    return grid.width or grid.height
