"""The rules that the game itself speaks of, and others like them."""

from random import Random

from .families.immigration import ImmigrationRule
from .families.totalistic import TotalisticRule
from .rule import Rule

LIFE: Rule = TotalisticRule.of([3], [2, 3])
HIGHLIFE: Rule = TotalisticRule.of([3, 6], [2, 3])
IMMIGRATION: Rule = ImmigrationRule()

# For each number of neighbours. Birth with 1 or 2 nearly always boils, and without 3 little is born.
_BIRTH_CHANCES = (0.0, 0.0, 0.04, 0.8, 0.35, 0.45, 0.5, 0.5, 0.5)
_SURVIVAL_CHANCES = (0.4, 0.35, 0.4, 0.4, 0.45, 0.5, 0.5, 0.5, 0.5)


def random_life_like(random: Random) -> Rule:
    birth, survival = (
        [count for count, chance in enumerate(chances) if random.random() < chance]
        for chances in (_BIRTH_CHANCES, _SURVIVAL_CHANCES)
    )
    return TotalisticRule.of(birth, survival)
