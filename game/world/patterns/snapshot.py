"""One moment of a world."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ...base.errors import LifeglowError
from ...base.geometry import Box
from ...base.grid import PLANE, Grid
from ..cells.cell_set import CellSet
from ..rules.life import LIFE
from ..rules.rule import Rule


@dataclass(frozen=True)
class Snapshot:
    """All that an engine needs to go on from here. The cells lie on the grid."""

    cells: CellSet
    rule: Rule = LIFE
    grid: Grid = PLANE
    generation: int = 0
    # A one-dimensional history on the plane has no bottom row of a grid to end at.
    empty_rows_below: int = 0

    @property
    def newest_row(self) -> int:
        """The y of the row that a one-dimensional rule steps."""
        if room := self.grid.box:
            return room.bottom - 1
        bounds = self.cells.bounds
        return bounds.bottom - 1 + self.empty_rows_below if bounds else 0

    @property
    def population(self) -> int:
        """The live squares. A one-dimensional rule's history does not count."""
        if self.rule.is_one_dimensional and (bounds := self.cells.bounds):
            return self.cells.inside(Box(bounds.x, self.newest_row, bounds.width, 1)).population
        return self.cells.population

    def unmarked(self) -> Snapshot:
        """Without marks and trails, if its rule has those and they change nothing."""
        if (plain := self.rule.unmarked(self.cells.highest_state)) is None:
            return self
        return replace(self, cells=live_cells(self.cells, self.rule), rule=plain)


def history_base_rule(rule: Rule | None) -> Rule | None:
    """The rule that a History rule marks up. Any other has none."""
    return rule.unmarked(0) if rule else None


def live_cells(cells: CellSet, rule: Rule | None) -> CellSet:
    """In state 1, without the dying and the merely marked."""
    if rule is None or not cells.planes or all(state.is_alive for state in rule.states[1:]):
        return cells.occupied
    if history_base_rule(rule):  # the odd states, without taking a huge tree apart state by state
        return cells.occupied - cells.planes[0]
    return cells.recoded([state.is_alive for state in rule.states])


def check_states(cells: CellSet, rule: Rule, advice: str = "") -> None:
    """Raise an error, ending with the advice, if the cells have a state that the rule lacks."""
    if cells.planes and (highest := cells.highest_state) >= len(rule.states):
        raise LifeglowError(
            f"The pattern has squares in state {highest}, and the states of {rule} end at "
            f"{len(rule.states) - 1}. {advice}".strip()
        )
