"""Which squares have a say in a square's next state."""

from dataclasses import dataclass
from functools import cached_property

from ..base.geometry import Point


@dataclass(frozen=True)
class Neighbourhood:
    offsets: tuple[Point, ...]  # without the square itself

    @cached_property
    def reach(self) -> int:
        return max(abs(distance) for offset in self.offsets for distance in offset)

    @cached_property
    def is_row(self) -> bool:
        return not any(dy for _, dy in self.offsets)


MOORE = Neighbourhood(tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy))
ROW = Neighbourhood(((-1, 0), (1, 0)))
