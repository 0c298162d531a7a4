"""The families as a player meets them: by what they do, which is not always by how they are written."""

import re
from enum import Enum

from ...base.errors import LifeglowError, quoted
from .families.colours import ImmigrationRule, QuadLifeRule
from .families.elementary import ElementaryRule
from .families.generations import GenerationsRule
from .families.history import HistoryRule
from .families.isotropic import IsotropicRule
from .families.larger_than_life import LargerThanLifeRule
from .families.map_rule import MapRule
from .families.rule_file import FileRule
from .families.totalistic import TotalisticRule
from .families.von_neumann import VonNeumannRule
from .neighbourhood import MOORE
from .rule import Rule

# A spelling belongs to the first that takes it.
RULE_CLASSES: tuple[type[Rule], ...] = (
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


def parse_notation(text: str) -> Rule | None:
    """The rule that the text spells, or None if it is in no notation at all."""
    spelling = "".join(text.split())
    spelling = spelling if spelling[:3].lower() == "map" else spelling.lower()
    try:
        for family in RULE_CLASSES:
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


class Family(Enum):
    """In the catalogue's order. Each has a title, a few words, and the spelling of one of its rules."""

    LIFE_LIKE = "Life and its like", "Count the 8 neighbours", "B3/S23"
    SHAPES = "Shapes", "Where they lie matters: Hensel’s letters", "B2-a/S12"
    HEXAGONS = "Hexagons", "6 neighbours, on a honeycomb", "B2/S34H"
    CROSS = "The cross", "Only the 4 that share a side", "B13/S012V"
    MAP = "MAP", "Choose each case by itself", "B3/S23"
    LARGER = "Larger than Life", "Count far and wide", "R5,C0,M1,S34..58,B34..45,NM"
    ONE_DIMENSION = "One dimension", "One row, with time running down", "W30"
    GENERATIONS = "Generations", "Squares fade before they go", "/2/3"
    HISTORY = "History", "Trails, marks and walls", "LifeHistory"
    COLOURS = "Colours", "Life in two colours or four", "Immigration"
    TABLES = "Rule tables", "Wires, ants and loops", "WireWorld"
    VON_NEUMANN = "Von Neumann", "29 states, for machines that build", "JvN29"

    def __init__(self, title: str, summary: str, example: str) -> None:
        self.title, self.summary, self.example = title, summary, example


_BY_CLASS: dict[type[Rule], Family] = {
    IsotropicRule: Family.SHAPES,
    MapRule: Family.MAP,
    LargerThanLifeRule: Family.LARGER,
    ElementaryRule: Family.ONE_DIMENSION,
    GenerationsRule: Family.GENERATIONS,
    HistoryRule: Family.HISTORY,
    ImmigrationRule: Family.COLOURS,
    QuadLifeRule: Family.COLOURS,
    VonNeumannRule: Family.VON_NEUMANN,
}


def family_of(rule: Rule) -> Family:
    if not isinstance(rule, TotalisticRule):
        return _BY_CLASS.get(type(rule), Family.TABLES)
    if rule.near == MOORE:
        return Family.LIFE_LIKE
    return Family.HEXAGONS if rule.near.is_hexagonal else Family.CROSS
