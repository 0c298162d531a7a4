"""One moment of a world."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ...base.errors import LifeglowError
from ...base.geometry import Box
from ...base.grid import PLANE, Grid
from ..cells.cell_set import CellSet
from ..rules.life import LIFE
from ..rules.rule import WALL, Rule


@dataclass(frozen=True)
class Snapshot:
    """Everything that an engine needs to go on from one moment. The cells always lie on the grid."""

    cells: CellSet
    rule: Rule = LIFE
    grid: Grid = PLANE
    generation: int = 0
    # On the plane, this says how far a one-dimensional rule's newest row is below the last live cell.
    empty_rows_below: int = 0

    @property
    def newest_row(self) -> int:
        """Return the y of the row that a one-dimensional rule steps."""
        if grid_box := self.grid.box:
            return grid_box.bottom - 1
        bounds = self.cells.bounds
        return bounds.bottom - 1 + self.empty_rows_below if bounds else 0

    @property
    def population(self) -> int:
        """Return the number of filled cells. A one-dimensional rule's older rows do not count."""
        if self.rule.is_one_dimensional and (bounds := self.cells.bounds):
            return self.cells.inside(Box(bounds.x, self.newest_row, bounds.width, 1)).population
        return self.cells.population

    def unmarked(self) -> Snapshot:
        """Return a History or Super world's live cells under its base rule, unless it has walls.

        Any other world is returned as it is.
        """
        return self if self.has_walls else self.live()

    def live(self) -> Snapshot:
        """Like `unmarked`, but leave out the walls too. `Walls.of` gives those."""
        if (base_rule := history_base_rule(self.rule)) is None:
            return self
        return replace(self, cells=live_cells(self.cells, self.rule), rule=base_rule)

    @property
    def has_walls(self) -> bool:
        """Return whether it has a History or Super rule's walls, the only marks that change what lives."""
        if not history_base_rule(self.rule) or (highest := self.cells.highest_state) < WALL:
            return False
        return highest == WALL or WALL in self.cells.by_state()


def history_base_rule(rule: Rule | None) -> Rule | None:
    """Return the rule that a History or Super rule adds marks to, or None for any other rule."""
    return rule.unmarked(0) if rule else None


def live_rule(rule: Rule) -> Rule:
    """Return the rule that the live cells follow: Life for LifeHistory. Most rules are their own."""
    return history_base_rule(rule) or rule


def live_cells(cells: CellSet, rule: Rule | None) -> CellSet:
    """Return the live cells, all in state 1. Cells that are dying or only marked are left out."""
    if rule is None or not cells.planes or all(state.is_alive for state in rule.states[1:]):
        return cells.occupied
    if history_base_rule(rule):  # The odd states are alive. This is far quicker than recoding a huge tree.
        return cells.occupied - cells.planes[0]
    return cells.recoded([state.is_alive for state in rule.states])


def check_states(cells: CellSet, rule: Rule, advice: str = "") -> None:
    """Raise an error, ending with the advice, if the cells have a state that the rule lacks."""
    if cells.planes and (highest := cells.highest_state) >= len(rule.states):
        raise LifeglowError(
            f"The pattern has squares in state {highest}, and the states of {rule} end at "
            f"{len(rule.states) - 1}. {advice}".strip()
        )
