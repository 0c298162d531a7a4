"""A random rule that is worth watching, found by running a soup under one candidate after another."""

from enum import Enum, auto
from random import Random

from ..base.geometry import Bitmap, Box
from ..base.grid import Grid
from ..cells.soup import soup
from ..engines.array import ArrayWorld
from ..rules.life import LIFE, random_life_like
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


def surprising_rule(random: Random) -> Rule:
    """The first candidate that is lively on two soups, or else the least bad of a limited number."""
    tried: dict[Rule, int] = {}
    for _ in range(_MOST_CANDIDATES):
        rule = random_life_like(random)
        if rule == LIFE:  # no surprise
            continue
        verdict = judge(rule, random.getrandbits(32))
        if verdict is Liveliness.LIVELY and judge(rule, random.getrandbits(32)) is Liveliness.LIVELY:
            return rule
        tried[rule] = verdict.value
    return max(tried, key=tried.__getitem__)


def judge(rule: Rule, seed: int) -> Liveliness:
    """What a soup does on the usual board. It may come to rest, but not early."""
    # Most candidates fail sooner than a quicker engine could compile them.
    world = ArrayWorld(rule, _GRID, soup(_BOARD, seed=seed))

    def after(generations: int) -> Bitmap:
        world.step(generations)
        return world.read(_BOARD)

    before = after(_PERIOD)
    for generation in range(2 * _PERIOD, _LONGEST_RUN + 1, _PERIOD):
        previous, now = after(_PERIOD - 1), after(1)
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


def _calm_share(changed: Bitmap) -> float:
    """The share of patches in which nothing changed. Noise leaves none."""
    patches = changed.reshape(_BOARD.height // _PATCH, _PATCH, _BOARD.width // _PATCH, _PATCH)
    return 1 - float(patches.any(axis=(1, 3)).mean())
