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
from ...engines.tiles.store import SIDE
from ...patterns.snapshot import Snapshot
from ...rules.rule import Rule
from ..objects.bodies import lasting_bodies
from ..objects.tally import apgcode_of, split_body
from .lone_ships import SPACING, run_on, slots_of


class SoupKind(NamedTuple):
    rule: Rule
    symmetry: Symmetry = ASYMMETRIC

    def start(self, seed: int) -> Snapshot:
        return Snapshot(self.symmetry.apply_to(soup(self.symmetry.box, 0.5, seed)), self.rule)


# A soup's seed, and how many it leaves of each apgcode; None if it did not settle.
SoupResult = tuple[int, Counter[str] | None]

BATCH = 1000
# A soup counts as unsettled past any of these.
MOST_GENERATIONS = 50_000
MOST_CELLS = 5000
MOST_WORK = 60_000_000  # live squares, summed over the generations

_LAG = 24  # in so long the usual ash comes back, with its ships an even number of squares on
_LOOKS_BETWEEN_TRIES = 8  # for ash with any other period
_PARITIES = [np.uint64(0x0055_0055_0055_0055 << shift) for shift in (0, 1, 8, 9)]  # of x and y, in a block


def soup_results(seeds: Sequence[int], soups: SoupKind, pulse: Heartbeat) -> Iterator[SoupResult]:
    """As the soups finish. Every soup is looked at on one timetable, so its company makes no difference."""
    rule = soups.rule
    cells = Blocks.joined(
        [soups.start(seed).cells.as_blocks().moved(slot * SPACING, 0) for slot, seed in enumerate(seeds)]
    ).moved(SIDE // 2, SIDE // 2)  # in the middle of a tile, a young soup wakes fewer
    running, work, generation = np.ones(len(seeds), bool), np.zeros(len(seeds), np.int64), 0
    for look in count(1):
        gap = max(min(2 * _LAG * look, 6 * _LAG), generation // (8 * _LAG) * _LAG)
        gap = min(gap, max(_LAG, MOST_GENERATIONS - generation))
        earlier, cells = run_on(cells, rule, [gap - _LAG, gap], pulse)
        before, after = _populations(earlier, len(seeds)), _populations(cells, len(seeds))
        now, slots = after.sum(axis=0), slots_of(cells)
        generation += gap
        work += now * gap
        is_spent = (work > MOST_WORK) | (generation >= MOST_GENERATIONS)
        is_thorough = look % _LOOKS_BETWEEN_TRIES == 0 and look > _LOOKS_BETWEEN_TRIES
        is_due = (after == before).all(axis=0) | (now > MOST_CELLS) | is_spent | is_thorough
        for slot in np.flatnonzero(running & is_due).tolist():
            pulse()
            objects = None
            if now[slot] <= MOST_CELLS:
                objects = _objects(cells.chosen(slots == slot), rule, pulse, bool(is_spent[slot]))
                if objects is None and not is_spent[slot]:
                    continue
            running[slot] = False
            yield seeds[slot], objects
        if not running.any():
            return
        cells = cells.chosen(running[slots])


def _objects(ash: Blocks, rule: Rule, pulse: Heartbeat, is_last_try: bool) -> Counter[str] | None:
    bodies = lasting_bodies(CellSet(ash), rule, PLANE, pulse, thorough=is_last_try)
    if bodies is None:
        return None
    return Counter(apgcode_of(part.orbit, rule) for body in bodies for part in split_body(body, rule, pulse))


def _populations(cells: Blocks, soups: int) -> Coordinates:
    """Indexed [parity, soup]. The four seldom all repeat by chance, and a try that fails is slow."""
    slots = slots_of(cells)
    counts = [np.bincount(slots, np.bitwise_count(cells.bits & parity), soups) for parity in _PARITIES]
    return np.array(counts, np.int64)
