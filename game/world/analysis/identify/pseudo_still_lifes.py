"""Recognises pseudo still lifes, which can be split into parts that are each a still life alone.

Such a pattern is a set of islands, joined by gaps: empty cells at which some of the neighbours alone would
give birth. The search shares the islands among parts so that no part gives birth in any gap.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from ....base.geometry import Bitmap
from ....base.grid import PLANE
from ...rules.abilities import has_bitwise_engine
from ...rules.rule import Rule
from ...rules.truth_table import MIDDLE, TruthTable, entry_of, entry_per_cell
from ..clusters import clusters, pop_connected
from ..patch import Patch

_MAX_CELLS = 50_000
_MAX_TRIES = 200_000
_MAX_PARTS = 4  # This is always enough in Life, by the four-colour theorem.

# Each key numbers a group of islands. Its value is a bit mask of the gap's neighbours in that group.
Gap = dict[int, int]


def is_pseudo(still_life: Patch, rule: Rule) -> bool:
    """Return True only if a way to split the still life is found."""
    if not has_bitwise_engine(rule) or not (table := rule.truth_table) or still_life.population > _MAX_CELLS:
        return False
    around = entry_per_cell(np.pad(still_life.bitmap, 2))
    gap_cells = Patch(-1, -1, _gap_table(table).take(around)).points()
    if not gap_cells:
        return False
    live, offsets = still_life._replace(x=0, y=0).points(), tuple(rule.neighbourhood.offsets)
    unreached = live | gap_cells
    pop_connected([min(live)], unreached, offsets)
    if unreached:
        return False
    islands = list(clusters(live, offsets, PLANE, lambda: None))
    numbers = {point: number for number, island in enumerate(islands) for point in island}
    bits, gaps = [(dx, dy, entry_of([(dx, dy)])) for dx, dy in offsets], []
    for x, y in sorted(gap_cells):
        gap: Gap = {}
        for dx, dy, bit in bits:
            if (number := numbers.get((x + dx, y + dy))) is not None:
                gap[number] = gap.get(number, 0) | bit
        gaps += [gap] * (len(gap) > 1)
    return _can_split(*_merge_inseparable(set(range(len(islands))), gaps, table), table)


@lru_cache(maxsize=16)
def _gap_table(table: TruthTable) -> Bitmap:
    """Flag each entry of the table that is an empty cell where some of the neighbours would give birth."""
    every, gives_birth = np.arange(512), np.frombuffer(table, np.uint8).copy()
    for bit in range(9):
        gives_birth |= gives_birth[every & ~(1 << bit)]
    gives_birth[every & MIDDLE != 0] = 0
    return gives_birth


@cache
def _partitions(count: int) -> list[tuple[int, ...]]:
    """Return every partition of so many things, as the number of each thing's part."""
    if not count:
        return [()]
    shorter = _partitions(count - 1)
    return [(*parts, part) for parts in shorter for part in range(max(parts, default=-1) + 2)]


def _stays_empty(table: TruthTable, group_entries: tuple[int, ...], parts: tuple[int, ...]) -> bool:
    pairs = list(zip(group_entries, parts, strict=True))
    return not any(table[sum(entry for entry, own in pairs if own == part)] for part in set(parts))


@lru_cache(maxsize=2048)
def _inseparable(table: TruthTable, group_entries: tuple[int, ...]) -> list[tuple[int, int]]:
    """Return the pairs of groups beside a gap that must be in the same part."""
    count = len(group_entries)
    partitions = [parts for parts in _partitions(count) if _stays_empty(table, group_entries, parts)]
    return [(a, b) for b in range(count) for a in range(b) if all(each[a] == each[b] for each in partitions)]


def _merge_inseparable(groups: set[int], gaps: list[Gap], table: TruthTable) -> tuple[set[int], list[Gap]]:
    """Merge the groups that cannot do without each other, which leaves little to search."""
    leaders = {group: group for group in groups}

    def leader(group: int) -> int:
        while leaders[group] != group:
            leaders[group] = leaders[leaders[group]]
            group = leaders[group]
        return group

    while True:
        for gap in gaps:
            beside = list(gap)
            for a, b in _inseparable(table, tuple(gap.values())):
                leaders[leader(beside[a])] = leader(beside[b])
        if (fewer := set(map(leader, groups))) == groups:
            return groups, gaps
        joined: list[Gap] = [defaultdict(int) for _ in gaps]
        for old, new in zip(gaps, joined, strict=True):
            for group, entry in old.items():
                new[leader(group)] |= entry
        groups, gaps = fewer, [gap for gap in joined if len(gap) > 1]


def _can_split(groups: set[int], gaps: list[Gap], table: TruthTable) -> bool:
    """Return whether the groups can be shared among several parts, so that none gives birth in a gap."""
    if len(groups) < 2:
        return False
    unstable = {group for gap in gaps for group, entry in gap.items() if table[entry]}
    if not unstable:
        return True
    order = sorted(groups)  # They go from left to right, so that a wrong choice soon shows.
    index_of = {group: index for index, group in enumerate(order)}
    gaps_by_last_group: dict[int, list[Gap]] = defaultdict(list)
    for gap in gaps:
        gaps_by_last_group[max(index_of[group] for group in gap)].append(gap)
    parts = [0] * len(order)
    # Each level of the search has its remaining choices, and the highest part used before it.
    choices: list[tuple[Iterator[int], int]] = [(iter([0]), 0)]
    for _ in range(_MAX_TRIES):
        index, (remaining, highest) = len(choices) - 1, choices[-1]
        if (part := next(remaining, None)) is None:
            choices.pop()
            if not choices:
                break
            continue
        parts[index], highest = part, max(highest, part)
        if all(
            _stays_empty(table, tuple(gap.values()), tuple(parts[index_of[group]] for group in gap))
            for gap in gaps_by_last_group[index]
        ):
            if len(choices) < len(order):
                choices.append((reversed(range(min(highest + 2, _MAX_PARTS))), highest))
            elif highest:
                return True
    return False
