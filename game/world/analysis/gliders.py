"""Life's glider: its four headings, its lanes and its phases. The games and the machines share them."""

from __future__ import annotations

from typing import NamedTuple

from ...base.geometry import Point
from .bit_field import BitField

GLIDER_PERIOD = 4

# A glider that flies south-east has these cells round its middle in phase 0.
_SOUTH_EAST_CELLS = ((0, -1), (1, 0), (-1, 1), (0, 1), (1, 1))


class Heading(NamedTuple):
    """How far a glider moves in one period. As everywhere, y grows downwards."""

    dx: int
    dy: int

    @property
    def name(self) -> str:
        return ("s" if self.dy > 0 else "n") + ("e" if self.dx > 0 else "w")

    @property
    def slope(self) -> int:
        return self.dx * self.dy

    def turned(self, quarter_turns: int = 1) -> Heading:
        """Return the heading after turning clockwise."""
        return _CLOCKWISE[(_CLOCKWISE.index(self) + quarter_turns) % len(_CLOCKWISE)]


_CLOCKWISE = SE, SW, NW, NE = Heading(1, 1), Heading(-1, 1), Heading(-1, -1), Heading(1, -1)
HEADINGS = {heading.name: heading for heading in _CLOCKWISE}


def lane_number(dx: int, dy: int, x: int, y: int) -> int:
    """Return the number that cell (x, y) shares with every cell on its line in the direction (dx, dy)."""
    return x * dy - y * dx


class Glider(NamedTuple):
    """A glider that is in phase 0, with its middle at (x, y), in the generation `time`."""

    heading: Heading
    x: int
    y: int
    time: int = 0

    @property
    def place(self) -> Point:
        return self.x, self.y

    @property
    def cells(self) -> list[Point]:
        dx, dy = self.heading
        return [(self.x + x * dx, self.y + y * dy) for x, y in _SOUTH_EAST_CELLS]

    def advanced(self, periods: int) -> Glider:
        """Return the same glider later in its flight. It flies one cell diagonally in each period."""
        dx, dy = self.heading
        return self.moved(periods * dx, periods * dy, periods * GLIDER_PERIOD)

    def moved(self, dx: int, dy: int, delay: int = 0) -> Glider:
        return Glider(self.heading, self.x + dx, self.y + dy, self.time + delay)

    def lanes_to(self, x: int, y: int) -> int:
        """Return how many lanes to the glider's left a cell lies."""
        return lane_number(*self.heading, x - self.x, y - self.y)

    def periods_to(self, x: int, y: int) -> int:
        """Return how many periods the glider must fly to draw level with a cell."""
        dx, dy = self.heading
        return ((x - self.x) * dx + (y - self.y) * dy) // 2


def heading_of(field: BitField, cells: int) -> Heading | None:
    """Return the heading of the cells if they are exactly one glider, in any phase."""
    if cells.bit_count() != len(_SOUTH_EAST_CELLS):
        return None
    later = field.after(cells, GLIDER_PERIOD)
    return next((heading for heading in _CLOCKWISE if later == field.moved(cells, *heading)), None)


def as_glider(field: BitField, cells: int, time: int = 0) -> Glider | None:
    """Return the glider that has exactly these cells in the generation `time`, if there is one."""
    if heading := heading_of(field, cells):
        for delay in range(GLIDER_PERIOD):
            x, y = field.middle(cells)
            glider = Glider(heading, int(x // 1), int(y // 1), time + delay)
            if field.pack(glider.cells) == cells:
                return glider
            cells = field.step(cells)
    return None
