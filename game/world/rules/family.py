"""The list of rule classes, and the families into which the catalogue groups their rules.

To add a kind of rule, derive a class from `Rule` under `families/` and put it in `RULE_CLASSES`. Give it a
`Family` too, or the catalogue lists it among the rule tables.
"""

from enum import Enum

from .families.colours import ImmigrationRule, QuadLifeRule
from .families.elementary import ElementaryRule
from .families.generations import GenerationsRule
from .families.history import HistoryRule
from .families.isotropic import IsotropicRule
from .families.larger_than_life import LargerThanLifeRule
from .families.map_rule import MapRule
from .families.rule_file import FileRule
from .families.super_rule import SuperRule
from .families.totalistic import TotalisticRule
from .families.von_neumann import VonNeumannRule
from .literal import without_literal
from .neighbourhood import MOORE
from .rule import Rule

# Text is offered to each class in this order, and the first that can parse it wins.
RULE_CLASSES: tuple[type[Rule], ...] = (
    TotalisticRule,
    ElementaryRule,
    HistoryRule,
    SuperRule,
    IsotropicRule,  # B2a/3 is B2a/S3, and not a Generations rule.
    GenerationsRule,
    MapRule,
    ImmigrationRule,
    QuadLifeRule,
    LargerThanLifeRule,
    VonNeumannRule,
    FileRule,
)


class Family(Enum):
    """A heading of the catalogue, in order. Each has a title, a summary, and one of its rules as an example.

    A family groups rules by what they do, so it need not match one class.
    """

    LIFE_LIKE = "Life and its like", "Count the 8 neighbours", "B3/S23"
    SHAPES = "Shapes", "Where they lie matters: Hensel’s letters", "B2-a/S12"
    HEXAGONS = "Hexagons", "6 neighbours, on a honeycomb", "B2/S34H"
    CROSS = "The cross", "Only the 4 that share a side", "B13/S012V"
    MAP = "MAP", "Choose each case by itself", "B3/S23"
    LARGER = "Larger than Life", "Count far and wide", "R5,C0,M1,S34..58,B34..45,NM"
    ONE_DIMENSION = "One dimension", "One row, with time running down", "W30"
    GENERATIONS = "Generations", "Squares fade before they go", "/2/3"
    HISTORY = "History", "Trails, marks and walls", "LifeHistory"
    SUPER = "Super", "History, with colours and labels", "LifeSuper"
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
    SuperRule: Family.SUPER,
    ImmigrationRule: Family.COLOURS,
    QuadLifeRule: Family.COLOURS,
    VonNeumannRule: Family.VON_NEUMANN,
}


def family_of(rule: Rule) -> Family:
    rule = without_literal(rule)
    if isinstance(rule, IsotropicRule) and rule.counted.is_hexagonal:
        return Family.HEXAGONS
    if not isinstance(rule, TotalisticRule):
        return _BY_CLASS.get(type(rule), Family.TABLES)
    if rule.counted == MOORE:
        return Family.LIFE_LIKE
    return Family.HEXAGONS if rule.counted.is_hexagonal else Family.CROSS
