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
    # The rule and the grid are None if the source names none.
    rule: Rule | None = None
    grid: Grid | None = None
    generation: int = 0
    name: str = ""
    comments: tuple[str, ...] = ()
    # If the source gives no position, this box is centred on a bounded grid, as Golly does.
    box_to_centre: Box | None = None
    # These sentences tell the player about doubts in reading the source.
    warnings: tuple[str, ...] = ()
    # If the source has a bottom row of its own, this says how far it lies below the last live cell.
    empty_rows_below: int | None = None
    # Each noun names something in the source that writing this pattern back would destroy.
    left_out: tuple[str, ...] = ()
    # This is the rectangle that the source gives for its cells, with any margins. A paste keeps it.
    stated_box: Box | None = field(default=None, compare=False)
    # A LifeViewer script counts positions from this box's corner, and centres the view on its middle.
    script_box: Box | None = field(default=None, compare=False)
    # The checksum of the source's bytes tells later whether a file is still the same.
    checksum: str = field(default="", compare=False)
    # These are the comments again, with the source's blank lines and indentation.
    comment_layout: tuple[str, ...] = field(default=(), compare=False)

    @classmethod
    def of(cls, snapshot: Snapshot, name: str = "", comments: tuple[str, ...] = ()) -> Pattern:
        below = None if snapshot.grid.box else snapshot.empty_rows_below
        cells, rule, grid = snapshot.cells, snapshot.rule, snapshot.grid
        return cls(cells, rule, grid, snapshot.generation, name, comments, empty_rows_below=below)

    def snapshot(self, rule: Rule | None = None, grid: Grid | None = None) -> Snapshot:
        """Return the pattern as a world, with the rule and grid given, else its own, else Life on the plane.

        It lies where Golly would put it, or is centred if cells would fall off there. Under a one-dimensional
        rule its newest row goes to the grid's bottom row.
        """
        rule, grid = rule or self.rule or LIFE, grid or self.grid or PLANE
        advice = f"It is made for {self.rule}." if self.rule else "It does not say which rule it is for."
        check_states(self.cells, rule, advice if self.rule != rule else "")
        if grid == PLANE and not rule.is_one_dimensional:  # This spares finding the bounds.
            return Snapshot(self.cells, rule, grid, self.generation)
        grid_box, bounds = grid.box, self.cells.bounds
        if not grid.has_plain_edges:
            raise_if_refused(why_not_on_grid(rule, grid))
        if bounds and grid.is_strip:
            return Snapshot(self._placed_on_strip(grid, bounds), rule, grid, self.generation)
        if bounds is None or grid_box is None:
            below = self._newest_row(bounds) + 1 - bounds.bottom if bounds and rule.is_one_dimensional else 0
            return Snapshot(self.cells, rule, grid, self.generation, below)
        place = self._history_on_grid if rule.is_one_dimensional else self._placed_on_grid
        return Snapshot(place(grid_box, bounds), rule, grid, self.generation)

    def _newest_row(self, bounds: Box) -> int:
        """Return the y of the source's bottom row, or of its grid's."""
        if self.box_to_centre is None and self.empty_rows_below is None and self.grid and self.grid.box:
            return self.grid.box.bottom - 1
        return bounds.bottom - 1 + (self.empty_rows_below or 0)

    def _placed_on_grid(self, grid_box: Box, bounds: Box) -> CellSet:
        if bounds.width > grid_box.width or bounds.height > grid_box.height:
            raise LifeglowError(
                f"The pattern is {bounds.width}x{bounds.height} squares and does not fit "
                f"on a grid of {grid_box.width}x{grid_box.height}."
            )
        x, y = self.box_to_centre.centre if self.box_to_centre else (0, 0)
        if not grid_box.covers(bounds.moved(-x, -y)):
            x, y = bounds.centre
        return self.cells.moved(-x, -y)

    def _placed_on_strip(self, strip: Grid, bounds: Box) -> CellSet:
        if 0 < strip.width < bounds.width or 0 < strip.height < bounds.height:
            raise LifeglowError(
                f"The pattern is {bounds.width}x{bounds.height} squares and does not fit "
                f"in a {strip.name} {strip.width or strip.height} across."
            )
        x, y = self.box_to_centre.centre if self.box_to_centre else (0, 0)
        if strip.clip(placed := bounds.moved(-x, -y)) != placed:
            x, y = (bounds.centre[0], y) if strip.width else (x, bounds.centre[1])
        return self.cells.moved(-x, -y)

    def _history_on_grid(self, grid_box: Box, source_bounds: Box) -> CellSet:
        newest = self._newest_row(source_bounds)
        if (rows := newest + 1 - source_bounds.y) > grid_box.height:
            raise LifeglowError(
                f"The pattern's history has {rows:,} rows and does not fit on a grid of "
                f"{grid_box.width}x{grid_box.height}."
            )
        dx = -self.box_to_centre.centre[0] if self.box_to_centre else 0
        cells = self.cells.moved(dx, grid_box.bottom - 1 - newest)
        if (bounds := cells.bounds) is None or grid_box.covers(bounds):
            return cells
        if bounds.width > grid_box.width:
            raise LifeglowError(
                f"The pattern is {bounds.width} squares wide and does not fit in a row of {grid_box.width}."
            )
        return cells.moved(-bounds.centre[0], 0)
