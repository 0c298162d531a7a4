"""Runs the finder to its end, for the command line and the API."""

from dataclasses import replace
from typing import NamedTuple

from ....base.errors import LifeglowError
from ....base.work import Progress, ignore_progress
from ...cells.cell_set import CellSet
from ...patterns.marks import overlaid
from ...patterns.pattern import Pattern
from ...patterns.snapshot import Snapshot, live_cells
from ...rules.rule import Rule
from .finder import find_collisions, source_of
from .forecast import MAX_HELD_CELLS
from .results import Coverage, Result, distinct_results
from .wanted import wanted_apgcode


class Report(NamedTuple):
    world: Snapshot
    rule: Rule  # The objects are named under this two-state rule.
    want: str | None  # It is an apgcode.
    results: list[Result]  # Each is distinct, and the cleanest comes first.
    surviving_places: int  # This counts every one, whether or not it leaves what is wanted.
    coverage: Coverage

    def start_of(self, result: Result) -> Pattern:
        """Return the world with the piece in place."""
        cells = overlaid(self.world.cells, CellSet.from_points(result.cells), self.world.rule)
        return Pattern.of(replace(self.world, cells=cells))


def report_collisions(
    world: Snapshot, piece: Pattern, want: str | None, progress: Progress = ignore_progress
) -> Report:
    """Try the piece's live cells under the world's rule. `want` is a name or an apgcode."""
    rule = source_of(world).rule
    code = None if want is None else wanted_apgcode(want, rule)
    cells = live_cells(piece.cells, piece.rule)
    if cells.population > MAX_HELD_CELLS:  # A huge pattern's points would fill the memory.
        raise LifeglowError(f"The finder tries things of up to {MAX_HELD_CELLS:,} live squares.")
    found: list[Result] = []
    for update in find_collisions(world, cells.centred_on().points()):
        found += update.found
        progress(update.share)
    surviving = sum(result.survives for result in found)
    return Report(world, rule, code, distinct_results(found, code), surviving, update.coverage)
