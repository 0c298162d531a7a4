"""The rule as Golly's files give it, with the grid as a suffix: B3/S23:T64,36."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from ....base.errors import LifeglowError, quoted
from ....base.grid import PLANE, Grid
from ...rules import folders
from ...rules.life import LIFE
from ...rules.names import rule_named
from ...rules.parse import parse_rule
from ...rules.rule import Rule
from .golly_grid import read_suffix, write_suffix

MARKS = "its marks"
MARKS_DROPPED = "Lifeglow keeps no marks under this rule, so its odd states are alive and the rest empty."
# Golly's suffixes that add marks to a rule, with the states that there then are. Odd ones are alive.
_MARKED = {"history": 7, "super": 26}

_RULE_IN_COMMENT = re.compile(r"#?(?:rule\b\s*+[:=]?|[ru]\s(?=\S*/))\s*+(.{1,200})", re.IGNORECASE)


class RuleField(NamedTuple):
    rule: Rule | None = None
    grid: Grid | None = None
    states: int = 2  # more where the cells have marks that the rule does not keep


def read_rule_field(text: str) -> RuleField:
    name, _, suffix = (part.strip() for part in text.partition(":"))
    rule, states = _read_name(name) if name else (None, 2)
    return RuleField(rule, read_suffix(suffix) if suffix else None, states)


def _read_name(name: str) -> tuple[Rule, int]:
    if marks := next((ending for ending in _MARKED if name[1:].lower().endswith(ending)), ""):
        try:
            if (whole := parse_rule(name)).file_text:
                return whole, 2
        except LifeglowError:
            folders.find_on_disk(name)  # a faulty file of that name is refused here, with its line
        with suppress(LifeglowError):  # else the whole name says what is wrong
            base = _base_rule(name[: -len(marks)])
            if marks == "history":
                with suppress(LifeglowError):
                    return parse_rule(f"{base}History"), 2
            if len(base.states) == 2:
                return base, _MARKED[marks]
    return _base_rule(name), 2


def _base_rule(name: str) -> Rule:
    # Golly takes B alone to mean that nothing survives. A rule file may have such a name too.
    if re.fullmatch("[Bb][0-8]+", name):
        return folders.find_embedded(name) or folders.find_on_disk(name) or parse_rule(f"{name}/S")
    return parse_rule(name)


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
