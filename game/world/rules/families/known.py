"""The list of families, and which of them a spelling belongs to."""

import re

from ....base.errors import LifeglowError, quoted
from ..rule import Rule
from .elementary import ElementaryRule
from .generations import GenerationsRule
from .history import HistoryRule
from .immigration import ImmigrationRule
from .isotropic import IsotropicRule
from .larger_than_life import LargerThanLifeRule
from .map_rule import MapRule
from .quadlife import QuadLifeRule
from .rule_file import FileRule
from .totalistic import TotalisticRule
from .von_neumann import VonNeumannRule

# A spelling belongs to the first that takes it.
FAMILIES: tuple[type[Rule], ...] = (
    TotalisticRule,
    ElementaryRule,
    HistoryRule,
    GenerationsRule,
    IsotropicRule,
    MapRule,
    ImmigrationRule,
    QuadLifeRule,
    LargerThanLifeRule,
    VonNeumannRule,
    FileRule,
)

_HEXAGONAL_LETTERS = r"b?[-0-9omp]*[/_s]s?[-0-9omp]*(/[cg]?[0-9]+)?h"


def read_notation(text: str) -> Rule | None:
    """The rule that the text spells, or None if it is in no notation at all."""
    spelling = "".join(text.split())
    spelling = spelling if spelling[:3].lower() == "map" else spelling.lower()
    try:
        for family in FAMILIES:
            if rule := family.parse(spelling):
                return rule
    except LifeglowError as cause:
        raise LifeglowError(f"{quoted(text)} is not a rule: {cause}.") from None
    if re.fullmatch(_HEXAGONAL_LETTERS, spelling) and re.search("[omp]", spelling):
        raise LifeglowError(
            f"{quoted(text)} is a hexagonal rule with letters, which Lifeglow does not run. "
            "On hexagons it runs rules of numbers alone, such as B2/S34H, and MAP rules."
        )
    return None
