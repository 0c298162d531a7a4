"""Finds a random rule that is worth watching, by running a soup under one candidate after another."""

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
_MAX_CANDIDATES = 250
_MIN_ACTIVE_GENERATIONS, _MAX_GENERATIONS = 84, 216
_PERIOD = 12  # Cells that repeat every 1, 2, 3, 4, 6 or 12 generations count as still.
_PATCH_SIDE = 4


class Liveliness(Enum):
    """What a soup does under a rule, from worst to best."""

    DIES = auto()
    FILLS = auto()
    BOILS = auto()
    FREEZES = auto()
    LIVELY = auto()


def surprising_rule(random: Random, like: Rule = LIFE) -> Rule:
    """Return another rule of the family: the first that is lively on two soups, or else the best tried."""
    # There are few of these, and they are not made for soups.
    if family_of(like) in (Family.COLOURS, Family.TABLES):
        return random_rule_like(like, random)
    tried: dict[Rule, int] = {}
    for _ in range(_MAX_CANDIDATES):
        rule = random_rule_like(like, random)
        if rule in (LIFE, like) or rule in tried:
            continue
        liveliness = judge_rule(rule, random.getrandbits(32))
        if liveliness is Liveliness.LIVELY and judge_rule(rule, random.getrandbits(32)) is Liveliness.LIVELY:
            return rule
        tried[rule] = liveliness.value
    return max(tried, key=tried.__getitem__)


def judge_rule(rule: Rule, seed: int) -> Liveliness:
    """Return what a soup does on the default board. A lively soup may come to rest, but not early."""
    if rule.is_one_dimensional:
        return _judge_row(rule, seed)
    rule = rule.unmarked(1) or rule
    # Most candidates fail sooner than a quicker engine could compile them.
    world = ArrayWorld(rule, _GRID, random_start(rule, _GRID, seed=seed).cells)

    def after(generations: int) -> Bitmap:
        world.step(generations)
        return world.read(_BOARD)

    before = after(_PERIOD)
    for generation in range(2 * _PERIOD, _MAX_GENERATIONS + 1, _PERIOD):
        previous, now = after(_PERIOD - 1), after(1)
        changed, density = now != before, (now != 0).mean()
        if density > 0.85:
            return Liveliness.FILLS
        if generation <= _MIN_ACTIVE_GENERATIONS and density < 0.02:
            return Liveliness.DIES
        if generation <= _MIN_ACTIVE_GENERATIONS and changed.mean() < 0.025:
            return Liveliness.FREEZES
        flickers = ((now == 1) != (previous == 1)).mean() > 0.5
        # A young soup may still be noisy.
        if flickers or _calm_share(changed) < min(0.12, generation / 1000):
            return Liveliness.BOILS
        before = now
    return Liveliness.LIVELY


def _judge_row(rule: Rule, seed: int) -> Liveliness:
    """A row is lively if it does more than repeat itself or slide along."""
    row = np.random.default_rng(seed).integers(0, 2, (1, 101), np.uint8)
    seen = set()
    for _ in range(_MIN_ACTIVE_GENERATIONS):
        row = rule.next(np.pad(row, 1, "wrap"))
        seen.add(row.tobytes())
    row = rule.next(np.pad(row, 1, "wrap"))
    repeats = any(np.roll(row, shift).tobytes() in seen for shift in range(row.size))
    return Liveliness.FREEZES if repeats else Liveliness.LIVELY


def _calm_share(changed: NDArray[np.bool_]) -> float:
    """Return the share of the patches in which nothing changed. Noise leaves none."""
    patches = changed.reshape(-1, _PATCH_SIDE, _BOARD.width // _PATCH_SIDE, _PATCH_SIDE)
    return 1 - float(patches.any(axis=(1, 3)).mean())
