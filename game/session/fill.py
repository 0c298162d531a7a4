"""The fill tool's edit."""

from collections.abc import Sequence

from ..base.geometry import Point
from ..world.cells.cell_set import CellSet
from ..world.cells.flood import flood
from ..world.patterns.starts import current_generation_area
from .session import Session


def fill_from(session: Session, starts: Sequence[Point], state: int) -> bool:
    """Give the patch at each start a state, all as one edit. Return whether anything changed."""
    world = session.snapshot_for_edit()
    rule, grid = world.rule, world.grid
    row = current_generation_area(rule, grid) if rule.is_one_dimensional else None
    starts = [start for start in starts if grid.contains(start) and session.state_at(start) != state]

    def filled_cells() -> CellSet:
        cells = world.cells
        for start in starts:
            patch = flood(world.cells, grid, start, rule.neighbourhood.is_hexagonal, row)
            cells = (cells - patch) | patch.in_state(state)
        return cells

    if starts:
        after = session.jobs.wait_for("Working on the fill", filled_cells)
        session.change_cells("the fill", lambda _: after)
    return bool(starts)
