"""A pattern as a value: cells, and what a file says about them."""

from __future__ import annotations

from dataclasses import dataclass, replace

from game.base.errors import LifeglowError
from game.base.geometry import Box
from game.base.grid import Grid
from game.cells.cell_set import CellSet
from game.rules.life import LIFE
from game.rules.rule import Rule


@dataclass(frozen=True)
class Pattern:
    cells: CellSet
    rule: Rule | None = None  # None where the source names none; so too the grid
    grid: Grid | None = None
    generation: int = 0
    name: str = ""
    comments: tuple[str, ...] = ()
    # Set where the source gives no position: the box that a bounded grid centres, as Golly does.
    loose_box: Box | None = None
    # What the player should be told about how the source was read.
    warnings: tuple[str, ...] = ()
    # Set where the source has a bottom row of its own: how far that lies below the last live square.
    empty_rows_below: int | None = None

    @property
    def newest_row(self) -> int:
        """The y of the row that a one-dimensional rule steps: the source's bottom row, or its grid's."""
        if self.loose_box is None and self.empty_rows_below is None and self.grid and self.grid.box:
            return self.grid.box.bottom - 1
        bounds = self.cells.bounds
        return bounds.bottom - 1 + (self.empty_rows_below or 0) if bounds else 0

    @property
    def population(self) -> int:
        """The live squares. A one-dimensional rule's history does not count."""
        if (self.rule or LIFE).is_one_dimensional and (bounds := self.cells.bounds):
            return self.cells.inside(Box(bounds.x, self.newest_row, bounds.width, 1)).population
        return self.cells.population

    def placed_on(self, grid: Grid) -> Pattern:
        """The pattern where Golly would put it on the grid, or centred if cells would fall off there.

        Under a one-dimensional rule its newest row goes to the grid's bottom row.
        """
        cells, room = self.cells, grid.box
        if (self.rule or LIFE).is_one_dimensional:
            return self._history_on(grid)
        if room is not None and self.loose_box is not None:
            cells = cells.moved(-self.loose_box.centre[0], -self.loose_box.centre[1])
        if room is not None and (bounds := cells.bounds) is not None and not room.covers(bounds):
            if bounds.width > room.width or bounds.height > room.height:
                raise LifeglowError(
                    f"The pattern is {bounds.width}x{bounds.height} squares and does not fit "
                    f"on a grid of {room.width}x{room.height}."
                )
            cells = cells.centred_on()
        return replace(self, cells=cells, grid=grid, loose_box=None, empty_rows_below=None)

    def _history_on(self, grid: Grid) -> Pattern:
        """Rows too old for the grid are dropped, as a step would drop them."""
        room, bounds = grid.box, self.cells.bounds
        if room is None or bounds is None:
            below = self.newest_row + 1 - bounds.bottom if bounds else None
            return replace(self, grid=grid, loose_box=None, empty_rows_below=below)
        dx = -self.loose_box.centre[0] if self.loose_box else 0
        cells = self.cells.moved(dx, room.bottom - 1 - self.newest_row)
        cells = cells.inside(Box(bounds.x + dx, room.y, bounds.width, room.height))
        if (bounds := cells.bounds) is not None and not room.covers(bounds):
            if bounds.width > room.width:
                raise LifeglowError(
                    f"The pattern is {bounds.width} squares wide and does not fit in a row of {room.width}."
                )
            cells = cells.moved(-bounds.centre[0], 0)
        return replace(self, cells=cells, grid=grid, loose_box=None, empty_rows_below=None)
