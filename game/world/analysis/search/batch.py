"""Runs many soups at once, in a row on one plane, too far apart ever to meet."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ....base.geometry import Coordinates
from ....base.grid import PLANE
from ....base.work import Heartbeat
from ...cells.blocks import Blocks
from ...cells.cell_set import CellSet
from ...cells.soup import ASYMMETRIC, Symmetry, soup
from ...patterns.snapshot import Snapshot
from ...rules.rule import Rule
from ..objects.bodies import lasting_bodies
from ..objects.tally import ObjectCounter
from .lone_ships import SOUP_SPACING, run_soups, soup_of_blocks
from .simple_ash import simple_ash


class SoupKind(NamedTuple):
    """The rule and the symmetry of a search's soups."""

    rule: Rule
    symmetry: Symmetry = ASYMMETRIC

    def start(self, seed: int) -> Snapshot:
        return Snapshot(self.symmetry.apply_to(soup(self.symmetry.box, 0.5, seed)), self.rule)


# This is a soup's seed, with its count of each apgcode, or None if it did not settle.
SoupResult = tuple[int, Counter[str] | None]

BATCH_SOUPS = 10_000
# A soup counts as unsettled past any of these.
MAX_GENERATIONS = 50_000
MAX_CELLS = 5000
MAX_WORK = 60_000_000  # This is the population, summed over the generations.

# The usual ash repeats in this many generations, with its ships an even number of cells further on.
ASH_PERIOD = 24
_THOROUGH_INTERVAL = 8  # Ash of any other period is sought once in this many checks.
_FIRST_THOROUGH = 2 * _THOROUGH_INTERVAL
# At that first check, a soup with more cells is probably still busy, and a proof that fails is slow. So its
# cells are kept, and are tried only if it does not end as simple ash.
_BUSY_CELLS = 150
# Young soups are run so many at a time. The few that outlast the early checks are then run together, since
# a generation costs nearly as much for ten soups as for one.
_YOUNG_SOUPS, _EARLY_CHECKS, _MAX_WAITING_BLOCKS = 1000, 9, 100_000
# These mask the four parities of x and y in a block.
_PARITIES = [np.uint64(0x0055_0055_0055_0055 << shift) for shift in (0, 1, 8, 9)]


def soup_results(seeds: Sequence[int], soups: SoupKind, heartbeat: Heartbeat) -> Iterator[SoupResult]:
    """Yield results as the soups finish. All follow one timetable, so a soup's batch never affects it."""
    batch, timetable, waiting = _Batch(seeds, soups, heartbeat), list(_timetable()), list[_Row]()
    for first in range(0, len(seeds), _YOUNG_SOUPS):
        young = batch.start(np.arange(first, end := min(first + _YOUNG_SOUPS, len(seeds))))
        waiting.append((yield from batch.run(young, timetable[:_EARLY_CHECKS])))
        if end == len(seeds) or sum(len(row.cells.bits) for row in waiting) > _MAX_WAITING_BLOCKS:
            slots, cells = zip(*waiting, strict=True)
            yield from batch.run(_Row(np.concatenate(slots), Blocks.joined(cells)), timetable[_EARLY_CHECKS:])
            waiting.clear()


class _Row(NamedTuple):
    slots: Coordinates  # They are in rising order.
    cells: Blocks


class _Check(NamedTuple):
    number: int
    gap: int  # This is the generations since the check before.
    is_last: bool


def _timetable() -> Iterator[_Check]:
    number = generation = 0
    while generation < MAX_GENERATIONS:
        number += 1
        gap = max(min(2 * number, 6), generation // (8 * ASH_PERIOD)) * ASH_PERIOD
        gap = min(gap, max(ASH_PERIOD, MAX_GENERATIONS - generation))
        generation += gap
        yield _Check(number, gap, generation >= MAX_GENERATIONS)


class _Batch:
    """A soup's slot is its index in `seeds`, and its place in the row."""

    def __init__(self, seeds: Sequence[int], soups: SoupKind, heartbeat: Heartbeat) -> None:
        self._seeds, self._soups, self._heartbeat = seeds, soups, heartbeat
        self._counter = ObjectCounter(soups.rule, heartbeat)
        self._work = np.zeros(len(seeds), np.int64)
        self._untried: dict[int, Blocks] = {}  # These soups are as they were at the first thorough check.

    def start(self, slots: Coordinates) -> _Row:
        parts = []
        for slot in slots.tolist():
            cells = self._soups.start(self._seeds[slot]).cells.as_blocks()
            parts.append(Blocks(cells.columns + slot * SOUP_SPACING // 8, cells.rows, cells.bits))
        return _Row(slots, Blocks.joined(parts))

    def run(self, row: _Row, checks: list[_Check]) -> Generator[SoupResult, None, _Row]:
        """Yield the soups that finish at these checks, and return the others."""
        for check in checks:
            if len(row.slots):
                row = yield from self._run_leg(*row, check)
        return row

    def _run_leg(self, slots: Coordinates, cells: Blocks, check: _Check) -> Generator[SoupResult, None, _Row]:
        rule, heartbeat = self._soups.rule, self._heartbeat
        earlier, cells = run_soups(cells, rule, [check.gap - ASH_PERIOD, check.gap], heartbeat)
        places = slots.searchsorted(soup_of_blocks(cells))
        before = parity_counts(earlier, slots.searchsorted(soup_of_blocks(earlier)), len(slots))
        after = parity_counts(cells, places, len(slots))
        population = after.sum(axis=0)
        self._work[slots] += population * check.gap
        is_overgrown = population > MAX_CELLS
        is_spent = (self._work[slots] > MAX_WORK) | check.is_last
        is_thorough = check.number % _THOROUGH_INTERVAL == 0 and check.number >= _FIRST_THOROUGH
        is_put_off = (check.number == _FIRST_THOROUGH) & (population > _BUSY_CELLS)
        is_due = (after == before).all(axis=0) | is_overgrown | is_spent | (is_thorough & ~is_put_off)
        for place in np.flatnonzero(is_put_off & ~is_due).tolist():
            self._untried[int(slots[place])] = cells.chosen(places == place)

        ash, goes_on = cells.chosen((is_due & ~is_overgrown)[places]), np.ones(len(slots), bool)
        simple = simple_ash(ash, run_soups(ash, rule, [1], heartbeat)[0], rule) if len(ash.bits) else {}
        for place, slot in zip(np.flatnonzero(is_due).tolist(), slots[is_due].tolist(), strict=True):
            heartbeat()
            bodies, untried = simple.get(slot) if population[place] else [], self._untried.pop(slot, None)
            if bodies is None and untried:
                bodies = lasting_bodies(CellSet(untried), rule, PLANE, heartbeat, thorough=False)
            if bodies is None and not is_overgrown[place]:
                alone = CellSet(cells.chosen(places == place))
                bodies = lasting_bodies(alone, rule, PLANE, heartbeat, thorough=bool(is_spent[place]))
                if bodies is None and not is_spent[place]:
                    continue
            goes_on[place] = False
            yield self._seeds[slot], None if bodies is None else self._counter.count(bodies)
        return _Row(slots[goes_on], cells.chosen(goes_on[places]))


def parity_counts(cells: Blocks, slots: Coordinates, soups: int) -> Coordinates:
    """Count cells as [parity, soup]. Four counts seldom all repeat by chance, and a failed proof is slow."""
    counts = [np.bincount(slots, np.bitwise_count(cells.bits & parity), soups) for parity in _PARITIES]
    return np.array(counts, np.int64)
