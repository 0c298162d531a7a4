"""Which squares have a say in a square's next state."""

from dataclasses import dataclass
from functools import cached_property

from ..base.geometry import Point
from ..base.orientation import ORIENTATIONS, Orientation


@dataclass(frozen=True)
class Neighbourhood:
    offsets: tuple[Point, ...]  # without the square itself
    is_hexagonal: bool = False  # each row is drawn half a square to the left of the one above

    @cached_property
    def reach(self) -> int:
        return max(abs(distance) for offset in self.offsets for distance in offset)

    @cached_property
    def symmetries(self) -> tuple[Orientation, ...]:
        return tuple(way for way in ORIENTATIONS if set(way.of_points(self.offsets)) == set(self.offsets))

    @cached_property
    def is_row(self) -> bool:
        return not any(dy for _, dy in self.offsets)


MOORE = Neighbourhood(tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy))
VON_NEUMANN = Neighbourhood(tuple((dx, dy) for dx, dy in MOORE.offsets if not (dx and dy)))
HEXAGONAL = Neighbourhood(tuple((dx, dy) for dx, dy in MOORE.offsets if dx != -dy), is_hexagonal=True)
ROW = Neighbourhood(((-1, 0), (1, 0)))
