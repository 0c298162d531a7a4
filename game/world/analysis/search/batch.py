"""Runs many soups at once, in a row on one plane, too far apart ever to meet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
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

BATCH_SOUPS = 1000
# A soup counts as unsettled past any of these.
MAX_GENERATIONS = 50_000
MAX_CELLS = 5000
MAX_WORK = 60_000_000  # This is the population, summed over the generations.

# The usual ash repeats in this many generations, with its ships an even number of cells further on.
ASH_PERIOD = 24
_THOROUGH_INTERVAL = 8  # Ash of any other period is sought once in this many checks.
# These mask the four parities of x and y in a block.
_PARITIES = [np.uint64(0x0055_0055_0055_0055 << shift) for shift in (0, 1, 8, 9)]


def soup_results(seeds: Sequence[int], soups: SoupKind, heartbeat: Heartbeat) -> Iterator[SoupResult]:
    """Yield results as the soups finish. All follow one timetable, so a soup's batch never affects it."""
    rule, codes = soups.rule, ObjectCounter(soups.rule, heartbeat)
    starts = [soups.start(seed).cells.as_blocks() for seed in seeds]
    cells = Blocks.joined(
        [
            Blocks(each.columns + slot * SOUP_SPACING // 8, each.rows, each.bits)
            for slot, each in enumerate(starts)
        ]
    )
    running, work, generation = np.ones(len(seeds), bool), np.zeros(len(seeds), np.int64), 0
    for check in count(1):
        gap = max(min(2 * check, 6), generation // (8 * ASH_PERIOD)) * ASH_PERIOD
        gap = min(gap, max(ASH_PERIOD, MAX_GENERATIONS - generation))
        earlier, cells = run_soups(cells, rule, [gap - ASH_PERIOD, gap], heartbeat)
        before, after = (parity_counts(each, soup_of_blocks(each), len(seeds)) for each in (earlier, cells))
        now, slots = after.sum(axis=0), soup_of_blocks(cells)
        generation += gap
        work += now * gap
        is_spent = (work > MAX_WORK) | (generation >= MAX_GENERATIONS)
        is_thorough = check % _THOROUGH_INTERVAL == 0 and check > _THOROUGH_INTERVAL
        is_due = (after == before).all(axis=0) | (now > MAX_CELLS) | is_spent | is_thorough
        ash = cells.chosen((is_due & (now <= MAX_CELLS))[slots])
        simple = simple_ash(ash, run_soups(ash, rule, [1], heartbeat)[0], rule) if len(ash.bits) else {}
        for slot in np.flatnonzero(running & is_due).tolist():
            heartbeat()
            bodies = simple.get(slot)
            if bodies is None and now[slot] <= MAX_CELLS:
                alone = CellSet(cells.chosen(slots == slot))
                bodies = lasting_bodies(alone, rule, PLANE, heartbeat, thorough=bool(is_spent[slot]))
                if bodies is None and not is_spent[slot]:
                    continue
            running[slot] = False
            yield seeds[slot], None if bodies is None else codes.count(bodies)
        if not running.any():
            return
        cells = cells.chosen(running[slots])


def parity_counts(cells: Blocks, slots: Coordinates, soups: int) -> Coordinates:
    """Count cells as [parity, soup]. Four counts seldom all repeat by chance, and a failed proof is slow."""
    counts = [np.bincount(slots, np.bitwise_count(cells.bits & parity), soups) for parity in _PARITIES]
    return np.array(counts, np.int64)
