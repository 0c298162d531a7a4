"""The rule as Golly's files give it, with the grid as a suffix: B3/S23:T64,36."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from ...base.errors import LifeglowError, quoted
from ...base.grid import PLANE, Grid
from ...rules.life import LIFE
from ...rules.names import rule_named
from ...rules.parse import parse_rule
from ...rules.rule import Rule
from .golly_grid import read_suffix, write_suffix

KILLING_STATE = (
    "This pattern has squares of state F, which kill their live neighbours. "
    "They are read as empty, so it may run differently here."
)
MARKS = "its LifeHistory marks"
# Golly's suffixes that add marks to a rule, with the states that there then are. Odd ones are alive.
_MARKED = {"history": 7, "super": 26}

_RULE_IN_COMMENT = re.compile(r"#?(?:rule\b\s*+[:=]?|[ru]\s(?=\S*/))\s*+(.{1,60})", re.IGNORECASE)


class RuleField(NamedTuple):
    rule: Rule | None = None
    grid: Grid | None = None
    states: int = 2  # more where the cells have marks


def read_rule_field(text: str) -> RuleField:
    name, _, suffix = (part.strip() for part in text.partition(":"))
    marks = next((ending for ending in _MARKED if name[1:].lower().endswith(ending)), "")
    base = name[: len(name) - len(marks)]
    if re.fullmatch("[Bb][0-8]+", base):  # Golly takes this to mean that nothing survives
        base += "/S"
    rule = parse_rule(base) if name else None
    return RuleField(rule, read_suffix(suffix) if suffix else None, _MARKED.get(marks, 2))


def golly_warnings(rule: Rule | None) -> tuple[str, ...]:
    """What to tell whoever reads or writes a file with this rule."""
    if rule and rule.fills_empty_space and not rule.is_one_dimensional:
        return (
            f"{rule} has B0. Lifeglow runs it literally and Golly does not, so it runs differently there.",
        )
    return ()


def unused_rule_warnings(comments: Iterable[str]) -> tuple[str, ...]:
    """For a source that gives no rule, if a comment such as "Rule: B36/S23" seems to."""
    if said := next(filter(None, map(_RULE_IN_COMMENT.fullmatch, comments)), None):
        with suppress(LifeglowError):
            if read_rule_field(said[1]).rule == LIFE:
                return ()
        if "/" in said[1] or " " not in said[1] or rule_named(said[1]):
            return (f"{quoted(said[0])} is only a comment here, so it does not set the rule.",)
    return ()


def write_rule_field(rule: Rule, grid: Grid) -> str:
    return str(rule) if grid == PLANE else f"{rule}:{write_suffix(grid)}"
