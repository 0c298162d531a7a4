"""The rules that the game's own code refers to by name."""

from .families.totalistic import CONWAY, TotalisticRule
from .rule import Rule

LIFE: Rule = CONWAY
HIGHLIFE: Rule = TotalisticRule.of([3, 6], [2, 3])
