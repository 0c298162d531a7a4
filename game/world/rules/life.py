"""The rules that the game itself speaks of."""

from .families.colours import ImmigrationRule
from .families.totalistic import TotalisticRule
from .rule import Rule

LIFE: Rule = TotalisticRule.of([3], [2, 3])
HIGHLIFE: Rule = TotalisticRule.of([3, 6], [2, 3])
IMMIGRATION: Rule = ImmigrationRule()
