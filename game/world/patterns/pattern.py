"""A pattern as its file gives it: cells, and whatever the file says about them."""

from __future__ import annotations

from dataclasses import dataclass, field

from ...base.errors import LifeglowError
from ...base.geometry import Box
from ...base.grid import PLANE, Grid
from ..cells.cell_set import CellSet
from ..rules.abilities import raise_if_refused, why_not_on_grid
from ..rules.life import LIFE
from ..rules.rule import Rule
from .snapshot import Snapshot, check_states


@dataclass(frozen=True)
class Pattern:
    cells: CellSet
    rule: Rule | None = None  # None where the source names none; so too the grid
    grid: Grid | None = None
    generation: int = 0
    name: str = ""
    comments: tuple[str, ...] = ()
    # Set where the source gives no position: the box that a bounded grid centres, as Golly does.
    box_to_centre: Box | None = None
    # What the player should be told about how the source was read.
    warnings: tuple[str, ...] = ()
    # Set where the source has a bottom row of its own: how far that lies below the last live square.
    empty_rows_below: int | None = None
    # What the source holds that writing this pattern back would destroy, each as a noun.
    left_out: tuple[str, ...] = ()
    # The rectangle that the source gives for its cells, margins and all. A paste keeps it.
    stated_box: Box | None = field(default=None, compare=False)
    # Of the bytes that it was read from, to tell later whether a file is still the same.
    digest: str = field(default="", compare=False)
    # The comments with the source's blank lines and indentation.
    layout: tuple[str, ...] = field(default=(), compare=False)

    @classmethod
    def of(cls, snapshot: Snapshot, name: str = "", comments: tuple[str, ...] = ()) -> Pattern:
        below = None if snapshot.grid.box else snapshot.empty_rows_below
        return cls(
            snapshot.cells,
            snapshot.rule,
            snapshot.grid,
            snapshot.generation,
            name,
            comments,
            empty_rows_below=below,
        )

    def snapshot(self, rule: Rule | None = None, grid: Grid | None = None) -> Snapshot:
        """The pattern as a world: under the rule and on the grid given, else its own, else Life on the plane.

        It lies where Golly would put it, or is centred if cells would fall off there. Under a
        one-dimensional rule its newest row goes to the grid's bottom row.
        """
        rule, grid = rule or self.rule or LIFE, grid or self.grid or PLANE
        advice = f"It is made for {self.rule}." if self.rule else "It does not say which rule it is for."
        check_states(self.cells, rule, advice if self.rule != rule else "")
        room, bounds = grid.box, self.cells.bounds
        if not grid.is_usual:
            raise_if_refused(why_not_on_grid(rule, grid))
        if bounds and grid.is_strip:
            return Snapshot(self._placed_along(grid, bounds), rule, grid, self.generation)
        if bounds is None or room is None:
            below = self._newest_row(bounds) + 1 - bounds.bottom if bounds and rule.is_one_dimensional else 0
            return Snapshot(self.cells, rule, grid, self.generation, below)
        cells = self._history_in(room, bounds) if rule.is_one_dimensional else self._placed_in(room, bounds)
        return Snapshot(cells, rule, grid, self.generation)

    def _newest_row(self, bounds: Box) -> int:
        """The y of the source's bottom row, or of its grid's."""
        if self.box_to_centre is None and self.empty_rows_below is None and self.grid and self.grid.box:
            return self.grid.box.bottom - 1
        return bounds.bottom - 1 + (self.empty_rows_below or 0)

    def _placed_in(self, room: Box, bounds: Box) -> CellSet:
        if bounds.width > room.width or bounds.height > room.height:
            raise LifeglowError(
                f"The pattern is {bounds.width}x{bounds.height} squares and does not fit "
                f"on a grid of {room.width}x{room.height}."
            )
        x, y = self.box_to_centre.centre if self.box_to_centre else (0, 0)
        if not room.covers(bounds.moved(-x, -y)):
            x, y = bounds.centre
        return self.cells.moved(-x, -y)

    def _placed_along(self, strip: Grid, bounds: Box) -> CellSet:
        if 0 < strip.width < bounds.width or 0 < strip.height < bounds.height:
            raise LifeglowError(
                f"The pattern is {bounds.width}x{bounds.height} squares and does not fit "
                f"in a {strip.name} {strip.width or strip.height} across."
            )
        x, y = self.box_to_centre.centre if self.box_to_centre else (0, 0)
        if strip.clip(placed := bounds.moved(-x, -y)) != placed:
            x, y = (bounds.centre[0], y) if strip.width else (x, bounds.centre[1])
        return self.cells.moved(-x, -y)

    def _history_in(self, room: Box, whole: Box) -> CellSet:
        newest = self._newest_row(whole)
        if (rows := newest + 1 - whole.y) > room.height:
            raise LifeglowError(
                f"The pattern's history has {rows:,} rows and does not fit on a grid of "
                f"{room.width}x{room.height}."
            )
        dx = -self.box_to_centre.centre[0] if self.box_to_centre else 0
        cells = self.cells.moved(dx, room.bottom - 1 - newest)
        if (bounds := cells.bounds) is None or room.covers(bounds):
            return cells
        if bounds.width > room.width:
            raise LifeglowError(
                f"The pattern is {bounds.width} squares wide and does not fit in a row of {room.width}."
            )
        return cells.moved(-bounds.centre[0], 0)
