"""A random rule that is worth watching, found by running a soup under one candidate after another."""

from enum import Enum, auto
from random import Random

import numpy as np
from numpy.typing import NDArray

from ...base.geometry import Bitmap, Box
from ...base.grid import Grid
from ..engines.array import ArrayWorld
from ..patterns.starts import random_start
from ..rules.family import Family, family_of
from ..rules.life import LIFE
from ..rules.random_rules import random_rule_like
from ..rules.rule import Rule

_GRID, _BOARD = Grid(64, 36), Box.centred(64, 36)
_MOST_CANDIDATES = 250
_SHORTEST_SHOW, _LONGEST_RUN = 84, 216  # generations
_PERIOD = 12  # squares that repeat every 1, 2, 3, 4, 6 or 12 generations count as still
_PATCH = 4  # squares a side


class Liveliness(Enum):
    """From worst to best."""

    DIES = auto()
    FILLS = auto()
    BOILS = auto()
    FREEZES = auto()
    LIVELY = auto()


def surprising_rule(random: Random, like: Rule = LIFE) -> Rule:
    """Another of that family: the first that is lively on two soups, or else the least bad of a number."""
    if family_of(like) in (Family.COLOURS, Family.TABLES):  # few, and not made for soups
        return random_rule_like(like, random)
    tried: dict[Rule, int] = {}
    for _ in range(_MOST_CANDIDATES):
        rule = random_rule_like(like, random)
        if rule in (LIFE, like) or rule in tried:  # no surprise
            continue
        verdict = judge_rule(rule, random.getrandbits(32))
        if verdict is Liveliness.LIVELY and judge_rule(rule, random.getrandbits(32)) is Liveliness.LIVELY:
            return rule
        tried[rule] = verdict.value
    return max(tried, key=tried.__getitem__)


def judge_rule(rule: Rule, seed: int) -> Liveliness:
    """What a soup does on the usual board. It may come to rest, but not early."""
    if rule.is_one_dimensional:
        return _judge_row(rule, seed)
    rule = rule.unmarked(1) or rule
    # Most candidates fail sooner than a quicker engine could compile them.
    world = ArrayWorld(rule, _GRID, random_start(rule, _GRID, seed=seed).cells)

    def after(generations: int) -> Bitmap:
        world.step(generations)
        return world.read(_BOARD)

    before = after(_PERIOD)
    for generation in range(2 * _PERIOD, _LONGEST_RUN + 1, _PERIOD):
        previous, now = after(_PERIOD - 1), after(1)
        changed, density = now != before, (now != 0).mean()
        if density > 0.85:
            return Liveliness.FILLS
        if generation <= _SHORTEST_SHOW and density < 0.02:
            return Liveliness.DIES
        if generation <= _SHORTEST_SHOW and changed.mean() < 0.025:
            return Liveliness.FREEZES
        flickers = ((now == 1) != (previous == 1)).mean() > 0.5
        if flickers or _calm_share(changed) < min(0.12, generation / 1000):  # a young soup may seethe
            return Liveliness.BOILS
        before = now
    return Liveliness.LIVELY


def _judge_row(rule: Rule, seed: int) -> Liveliness:
    """A row is lively if it does more than repeat itself or slide along."""
    row = np.random.default_rng(seed).integers(0, 2, (1, 101), np.uint8)
    seen = set()
    for _ in range(_SHORTEST_SHOW):
        row = rule.next(np.pad(row, 1, "wrap"))
        seen.add(row.tobytes())
    row = rule.next(np.pad(row, 1, "wrap"))
    repeats = any(np.roll(row, shift).tobytes() in seen for shift in range(row.size))
    return Liveliness.FREEZES if repeats else Liveliness.LIVELY


def _calm_share(changed: NDArray[np.bool_]) -> float:
    """The share of patches in which nothing changed. Noise leaves none."""
    patches = changed.reshape(_BOARD.height // _PATCH, _PATCH, _BOARD.width // _PATCH, _PATCH)
    return 1 - float(patches.any(axis=(1, 3)).mean())
