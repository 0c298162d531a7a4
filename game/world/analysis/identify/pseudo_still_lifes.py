"""Pseudo still lifes: held in one piece by crowded empty squares, yet made of parts that are still alone."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from ....base.geometry import Bitmap
from ....base.grid import PLANE
from ....base.work import Heartbeat
from ...rules.abilities import fits_tiles
from ...rules.rule import Rule
from ...rules.truth_table import MIDDLE, TruthTable, entries, entry_of
from ..clusters import clusters, flood
from ..patch import Patch

_MOST_SQUARES = 50_000
_MOST_TRIES = 200_000
_MOST_PARTS = 4  # always enough in Life, by the four-colour theorem

Gap = dict[int, int]  # an empty square: for each group beside it, its squares as an entry of a truth table


def is_pseudo(still_life: Patch, rule: Rule, pulse: Heartbeat = lambda: None) -> bool:
    """True only once the parts have been found."""
    if not fits_tiles(rule) or not (table := rule.truth_table) or still_life.population > _MOST_SQUARES:
        return False
    around = entries(np.pad(still_life.bitmap, 2))
    crowded = Patch(-1, -1, _crowding(table).take(around)).points()
    if not crowded:
        return False
    live, offsets = still_life._replace(x=0, y=0).points(), tuple(rule.neighbourhood.offsets)
    apart = live | crowded
    flood([min(live)], apart, offsets, PLANE, pulse)
    if apart:
        return False
    islands = list(clusters(live, offsets, PLANE, pulse))
    numbers = {point: number for number, island in enumerate(islands) for point in island}
    bits, gaps = [(dx, dy, entry_of([(dx, dy)])) for dx, dy in offsets], []
    for x, y in sorted(crowded):
        gap: Gap = {}
        for dx, dy, bit in bits:
            if (number := numbers.get((x + dx, y + dy))) is not None:
                gap[number] = gap.get(number, 0) | bit
        gaps += [gap] * (len(gap) > 1)
    return _splits(*_merged(set(range(len(islands))), gaps, table, pulse), table, pulse)


@lru_cache(maxsize=16)
def _crowding(table: TruthTable) -> Bitmap:
    """For each entry: whether it is an empty square at which some of its neighbours would give birth."""
    every, gives = np.arange(512), np.frombuffer(table, np.uint8).copy()
    for bit in range(9):
        gives |= gives[every & ~(1 << bit)]
    gives[every & MIDDLE != 0] = 0
    return gives


@cache
def _sharings(count: int) -> list[tuple[int, ...]]:
    """Each way to share so many things out, as the number of each one's part."""
    if not count:
        return [()]
    return [(*way, part) for way in _sharings(count - 1) for part in range(max(way, default=-1) + 2)]


def _stays_empty(table: TruthTable, held: tuple[int, ...], parts: tuple[int, ...]) -> bool:
    pairs = list(zip(held, parts, strict=True))
    return not any(table[sum(entry for entry, own in pairs if own == part)] for part in set(parts))


@lru_cache(maxsize=2048)
def _inseparable(table: TruthTable, held: tuple[int, ...]) -> list[tuple[int, int]]:
    ways = [way for way in _sharings(len(held)) if _stays_empty(table, held, way)]
    return [(a, b) for b in range(len(held)) for a in range(b) if all(way[a] == way[b] for way in ways)]


def _merged(
    groups: set[int], gaps: list[Gap], table: TruthTable, pulse: Heartbeat
) -> tuple[set[int], list[Gap]]:
    """With groups that cannot do without each other made one. That leaves little to search."""
    leaders = {group: group for group in groups}

    def leader(group: int) -> int:
        while leaders[group] != group:
            leaders[group] = leaders[leaders[group]]
            group = leaders[group]
        return group

    while True:
        pulse()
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


def _splits(groups: set[int], gaps: list[Gap], table: TruthTable, pulse: Heartbeat) -> bool:
    """Whether the groups can be shared among two or more parts, so that no part gives birth in a gap."""
    if len(groups) < 2:
        return False
    needy = {group for gap in gaps for group, entry in gap.items() if table[entry]}
    if not needy:
        return True
    order = sorted(groups)  # from left to right, so that a wrong choice soon shows
    place = {group: index for index, group in enumerate(order)}
    decided: dict[int, list[Gap]] = defaultdict(list)
    for gap in gaps:
        decided[max(place[group] for group in gap)].append(gap)
    parts = [0] * len(order)
    choices: list[tuple[Iterator[int], int]] = [(iter([0]), 0)]  # each with the highest part used before it
    for tries in range(_MOST_TRIES):
        if not tries % 256:
            pulse()
        index, (left, highest) = len(choices) - 1, choices[-1]
        if (part := next(left, None)) is None:
            choices.pop()
            if not choices:
                break
            continue
        parts[index], highest = part, max(highest, part)
        if all(
            _stays_empty(table, tuple(gap.values()), tuple(parts[place[group]] for group in gap))
            for gap in decided[index]
        ):
            if len(choices) < len(order):
                choices.append((reversed(range(min(highest + 2, _MOST_PARTS))), highest))
            elif highest:
                return True
    return False
