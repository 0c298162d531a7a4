"""A rule written in digits, and the notations of the families that the game does not run."""

import re

from game.base.errors import LifeglowError, quoted
from game.rules.rule import ElementaryRule, Rule, TotalisticRule

_SPELLINGS = (
    r"b(?P<birth>[0-9]*)[/_]?s(?P<survival>[0-9]*)",
    r"s(?P<survival>[0-9]*)[/_]?b(?P<birth>[0-9]*)",
    r"(?P<survival>[0-9]*)/(?P<birth>[0-9]*)",
)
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
    for expression in _SPELLINGS:
        if match := re.fullmatch(expression, spelling):
            return TotalisticRule(_counts(match["birth"], text), _counts(match["survival"], text))
    if match := re.fullmatch(r"(?:w|rule)(-?[0-9]{1,200})", spelling):
        if not 0 <= int(match[1]) <= 255:
            raise LifeglowError(f"{quoted(text)} is not a rule: one-dimensional rules go from W0 to W255.")
        return ElementaryRule(int(match[1]))
    for expression, family in _OTHER_FAMILIES:
        if re.fullmatch(expression, spelling):
            raise LifeglowError(
                f"{quoted(text)} is {family}, which Lifeglow does not run. It runs rules such as B3/S23."
            )
    return None


def _counts(digits: str, text: str) -> frozenset[int]:
    if "9" in digits:
        raise LifeglowError(f"{quoted(text)} is not a rule: it has a 9, and a square has only 8 neighbours.")
    for digit in digits:
        if digits.count(digit) > 1:
            raise LifeglowError(f"{quoted(text)} is not a rule: it has {digit} twice in one list.")
    return frozenset(map(int, digits))
