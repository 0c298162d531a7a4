"""A random rule that is worth watching, found by running a soup under one candidate after another."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice
from random import Random

import numpy as np

from game.base.geometry import Bitmap, Box
from game.cells.soup import soup
from game.rules.rule import LIFE, TotalisticRule

_BOARD = Box(0, 0, 64, 36)
_MOST_CANDIDATES = 250
_SHORTEST_SHOW, _LONGEST_RUN = 84, 216  # generations
_PERIOD = 12  # squares that repeat every 1, 2, 3, 4, 6 or 12 generations count as still
_PATCH = 4  # squares a side

# For each number of neighbours. Birth with 1 or 2 nearly always boils, and without 3 little is born.
_BIRTH_CHANCES = (0.0, 0.0, 0.04, 0.8, 0.35, 0.45, 0.5, 0.5, 0.5)
_SURVIVAL_CHANCES = (0.4, 0.35, 0.4, 0.4, 0.45, 0.5, 0.5, 0.5, 0.5)


class Liveliness(Enum):
    """From worst to best."""

    DIES = auto()
    FILLS = auto()
    BOILS = auto()
    FREEZES = auto()
    LIVELY = auto()


def surprising_rule(random: Random) -> TotalisticRule:
    """The first candidate that is lively on two soups, or else the least bad of a limited number."""
    tried: dict[TotalisticRule, int] = {}
    for _ in range(_MOST_CANDIDATES):
        rule = TotalisticRule.of(_chosen(_BIRTH_CHANCES, random), _chosen(_SURVIVAL_CHANCES, random))
        if rule == LIFE:  # no surprise
            continue
        verdict = judge(rule, random.getrandbits(32))
        if verdict is Liveliness.LIVELY and judge(rule, random.getrandbits(32)) is Liveliness.LIVELY:
            return rule
        tried[rule] = verdict.value
    return max(tried, key=tried.__getitem__)


def judge(rule: TotalisticRule, seed: int) -> Liveliness:
    """What a soup does on the usual board. It may come to rest, but not early."""
    frames = _generations(rule, soup(_BOARD, seed=seed).read(_BOARD))
    before = next(islice(frames, _PERIOD, None))
    for generation in range(2 * _PERIOD, _LONGEST_RUN + 1, _PERIOD):
        previous, now = islice(frames, _PERIOD - 2, _PERIOD)
        changed, density = now ^ before, now.mean()
        if density > 0.85:
            return Liveliness.FILLS
        if generation <= _SHORTEST_SHOW and density < 0.02:
            return Liveliness.DIES
        if generation <= _SHORTEST_SHOW and changed.mean() < 0.025:
            return Liveliness.FREEZES
        flickers = (now ^ previous).mean() > 0.5
        if flickers or _calm_share(changed) < min(0.12, generation / 1000):  # a young soup may seethe
            return Liveliness.BOILS
        before = now
    return Liveliness.LIVELY


def _chosen(chances: tuple[float, ...], random: Random) -> list[int]:
    return [count for count, chance in enumerate(chances) if random.random() < chance]


def _calm_share(changed: Bitmap) -> float:
    """The share of patches in which nothing changed. Noise leaves none."""
    patches = changed.reshape(_BOARD.height // _PATCH, _PATCH, _BOARD.width // _PATCH, _PATCH)
    return 1 - float(patches.any(axis=(1, 3)).mean())


def _generations(rule: TotalisticRule, cells: Bitmap) -> Iterator[Bitmap]:
    """By a look-up table: most candidates fail sooner than an engine could compile them."""
    table = np.array(
        [*(rule.lives(False, n) for n in range(9)), *(rule.lives(True, n) for n in range(9))], np.uint8
    )
    while True:
        yield cells
        tall = np.concatenate([cells[-1:], cells, cells[:1]])
        columns = tall[:-2] + cells + tall[2:]
        wide = np.concatenate([columns[:, -1:], columns, columns[:, :1]], axis=1)
        cells = table.take(wide[:, :-2] + columns + wide[:, 2:] + cells * np.uint8(8))
