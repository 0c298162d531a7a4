"""Neighbourhoods: which cells affect a cell's next state."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from ...base.geometry import ORIENTATIONS, Orientation, Point


@dataclass(frozen=True)
class Neighbourhood:
    offsets: Collection[Point]  # These leave out the cell itself.
    is_hexagonal: bool = False  # If so, each row is drawn half a cell to the left of the one above.

    @cached_property
    def reach(self) -> int:
        return max(abs(distance) for offset in self.offsets for distance in offset)

    @cached_property
    def symmetries(self) -> tuple[Orientation, ...]:
        offsets = set(self.offsets)
        return tuple(each for each in ORIENTATIONS if set(each.apply_to_points(offsets)) == offsets)

    @property
    def half_widths(self) -> tuple[int, ...] | None:
        """How far each row of a wide neighbourhood reaches to either side, from the top."""
        return None

    @cached_property
    def is_row(self) -> bool:
        return not any(dy for _, dy in self.offsets)


@dataclass(frozen=True)
class CentredRows(Collection[Point]):
    """The offsets in rows of the given half widths. There can be a million, so none is stored."""

    half_widths: tuple[int, ...]

    def __len__(self) -> int:
        return 2 * sum(self.half_widths) + len(self.half_widths) - 1

    def __iter__(self) -> Iterator[Point]:
        rows = enumerate(self.half_widths, -(len(self.half_widths) // 2))
        return ((dx, dy) for dy, half in rows for dx in range(-half, half + 1) if dx or dy)

    def __contains__(self, offset: object) -> bool:
        reach = len(self.half_widths) // 2
        match offset:
            case (int(dx), int(dy)) if (dx or dy) and abs(dy) <= reach:
                return abs(dx) <= self.half_widths[reach + dy]
        return False


@dataclass(frozen=True)
class WideNeighbourhood(Neighbourhood):
    """A square, diamond or circle, which answers questions without going through its offsets."""

    offsets: CentredRows
    symmetries = ORIENTATIONS
    is_row = False

    @cached_property
    def reach(self) -> int:
        return len(self.offsets.half_widths) // 2

    @property
    def half_widths(self) -> tuple[int, ...]:
        return self.offsets.half_widths


MOORE = Neighbourhood(tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy))
VON_NEUMANN = Neighbourhood(tuple((dx, dy) for dx, dy in MOORE.offsets if not (dx and dy)))
HEXAGONAL = Neighbourhood(tuple((dx, dy) for dx, dy in MOORE.offsets if dx != -dy), is_hexagonal=True)
ROW = Neighbourhood(((-1, 0), (1, 0)))
