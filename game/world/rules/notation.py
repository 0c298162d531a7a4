"""Offers a rule's notation to each class of rule."""

from collections.abc import Iterator
from contextlib import suppress

from ...base.errors import LifeglowError, quoted
from .families.totalistic import TotalisticRule
from .rule import LITERAL_SUFFIX, Rule


def parse_notation(text: str) -> Rule | None:
    """Return the rule that the text spells, or None if it is not in any rule notation."""
    notation = "".join(text.split())
    notation = notation if notation[:3].lower() == "map" else notation.lower()
    if (
        notation.lower().endswith(LITERAL_SUFFIX.lower())
        and notation.lower().count(LITERAL_SUFFIX.lower()) == 1
    ):
        from .literal import literal

        with suppress(LifeglowError):
            if base := parse_notation(notation[: -len(LITERAL_SUFFIX)]):
                return literal(base)
    try:
        for rule_class in _rule_classes():
            if rule := rule_class.parse(notation):
                return rule
    except LifeglowError as cause:
        raise LifeglowError(f"{quoted(text)} is not a rule: {cause}.") from None
    return None


def _rule_classes() -> Iterator[type[Rule]]:
    """Yield `RULE_CLASSES`. Most starts need only the first, so the others are not imported until then."""
    yield TotalisticRule
    from .family import RULE_CLASSES

    yield from RULE_CLASSES[1:]
