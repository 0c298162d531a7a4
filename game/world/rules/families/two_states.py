"""The two-state rules of range 1, which other families build on."""

from ..rule import Rule
from .isotropic import IsotropicRule
from .map_rule import MapRule
from .totalistic import TotalisticRule


def parse_two_states(spelling: str) -> Rule | None:
    return MapRule.parse(spelling) or TotalisticRule.parse(spelling) or IsotropicRule.parse(spelling)
