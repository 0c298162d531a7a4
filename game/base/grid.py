"""The shape of a world: its size, and what happens at its edge."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum

from .errors import LifeglowError, quoted
from .geometry import Box, Point

SMALLEST_SIDE = 3
LARGEST_SIDE = 16_384


class Edge(Enum):
    WRAPS = "wraps"
    WALLS = "walls"
    ENDLESS = "endless"


@dataclass(frozen=True)
class Grid:
    width: int
    height: int
    edge: Edge = Edge.WRAPS

    def __post_init__(self) -> None:
        sides = (self.width, self.height)
        if self.edge is not Edge.ENDLESS and not all(SMALLEST_SIDE <= n <= LARGEST_SIDE for n in sides):
            raise LifeglowError(
                f"A grid of {self.width}x{self.height} is not possible: "
                f"each side must be from {SMALLEST_SIDE} to {LARGEST_SIDE:,} squares."
            )

    @property
    def box(self) -> Box | None:
        """The cells that exist, or None where they never end."""
        return None if self.edge is Edge.ENDLESS else Box.centred(self.width, self.height)

    def wrapped(self, point: Point) -> Point:
        """Where a square past a wrapping edge comes in. On any other grid it stays where it is."""
        if self.edge is not Edge.WRAPS:
            return point
        left, top = -(self.width // 2), -(self.height // 2)
        return (point[0] - left) % self.width + left, (point[1] - top) % self.height + top

    def __str__(self) -> str:
        if self.edge is Edge.ENDLESS:
            return "plane"
        return f"{self.width}x{self.height}" + (":walls" if self.edge is Edge.WALLS else "")


PLANE = Grid(0, 0, Edge.ENDLESS)


def parse_grid(text: str) -> Grid:
    """Read the command line's spelling of a grid, which is also what `str` gives."""
    spelling = "".join(text.lower().split())
    if spelling == "plane":
        return PLANE
    match = re.fullmatch(r"([0-9]{1,18})[x×]([0-9]{1,18})(?::(walls|wraps))?", spelling)
    if match is None:
        raise LifeglowError(f"{quoted(text)} is not a grid. Write 64x36, 64x36:walls or plane.")
    return Grid(int(match[1]), int(match[2]), Edge(match[3] or "wraps"))
