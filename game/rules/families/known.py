"""The list of families, and the notations of those that the game does not run."""

import re

from ...base.errors import LifeglowError, quoted
from ..rule import Rule
from .elementary import ElementaryRule
from .totalistic import TotalisticRule

# A spelling belongs to the first that takes it.
FAMILIES: tuple[type[Rule], ...] = (TotalisticRule, ElementaryRule)

_LETTERED = r"(?:[0-8](?:-?[cekainyqjrtwz]+)?)*"
_HALVES = rf"(?:b{_LETTERED}[/_]?s{_LETTERED}|s{_LETTERED}[/_]?b{_LETTERED}|{_LETTERED}/{_LETTERED})"
_OTHER_FAMILIES = (
    (r"map[a-z0-9+/=]{6,}", "a MAP rule"),
    (r"r[0-9]+,c[0-9]+,.*|[0-9]+(?:,[0-9]+){4}", "a Larger than Life rule"),
    (rf"(?:{_HALVES}(?:/[cg]?|[cg])[0-9]+|g[0-9]+/?{_HALVES})[hv]?", "a Generations rule"),
    (r"b?[-0-9omp]*[/_s]s?[-0-9omp]*h", "a hexagonal rule"),
    (rf"{_HALVES}v", "a von Neumann rule"),
    (_HALVES, "a non-totalistic rule"),
)


def read_notation(text: str) -> Rule | None:
    """The rule that the text spells, or None if it is in no notation at all."""
    spelling = "".join(text.lower().split())
    try:
        for family in FAMILIES:
            if rule := family.parse(spelling):
                return rule
    except LifeglowError as cause:
        raise LifeglowError(f"{quoted(text)} is not a rule: {cause}.") from None
    for expression, name in _OTHER_FAMILIES:
        if re.fullmatch(expression, spelling):
            raise not_run(text, name)
    return None


def not_run(text: str, family: str) -> LifeglowError:
    return LifeglowError(
        f"{quoted(text)} is {family}, which Lifeglow does not run. It runs rules such as B3/S23."
    )
