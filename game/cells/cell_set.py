"""A set of live cells as a value."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from game.base.geometry import Bitmap, Box, Point
from game.cells.density import Shades

if TYPE_CHECKING:
    from game.cells.blocks import BlockCells


class CellSet(ABC):
    """Live cells anywhere on the plane. It never changes: each operation gives a new set."""

    @property
    @abstractmethod
    def population(self) -> int: ...

    @property
    @abstractmethod
    def bounds(self) -> Box | None:
        """The smallest box round the live cells; None when there are none."""

    @property
    @abstractmethod
    def nbytes(self) -> int:
        """About how much memory it holds."""

    @abstractmethod
    def read(self, box: Box) -> Bitmap: ...

    @abstractmethod
    def coarse(self, box: Box, level: int) -> Shades:
        """A value for each square of 2^level cells, the unit of the box: 0 just where it is empty."""

    @abstractmethod
    def as_blocks(self) -> BlockCells:
        """The same cells, every one written out."""

    @abstractmethod
    def moved(self, dx: int, dy: int) -> CellSet: ...

    @abstractmethod
    def inside(self, box: Box) -> CellSet: ...

    @abstractmethod
    def without(self, box: Box) -> CellSet: ...

    @abstractmethod
    def transposed(self) -> CellSet:
        """(x, y) becomes (y, x)."""

    @abstractmethod
    def mirrored(self) -> CellSet:
        """(x, y) becomes (-1 - x, y)."""

    @abstractmethod
    def __or__(self, other: CellSet) -> CellSet: ...

    def centred_on(self, centre: Point = (0, 0)) -> CellSet:
        if self.bounds is None:
            return self
        return self.moved(centre[0] - self.bounds.centre[0], centre[1] - self.bounds.centre[1])
