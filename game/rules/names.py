"""The names of rules. They stand in the pages under assets/rules, which are read only as far as is needed."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..base.errors import LifeglowError, quoted
from ..base.resources import ASSETS
from .families.known import read_notation
from .rule import Rule


class NamedRule(NamedTuple):
    rule: Rule
    names: tuple[str, ...]  # the usual one first
    page: dict[str, Any]  # all that its file says


def named_rules() -> Iterator[NamedRule]:
    return map(_read, _files())


def rule_named(name: str) -> Rule | None:
    """Letter case, spaces and punctuation do not matter."""
    key = name_key(name)
    return next((each.rule for each in named_rules() if key in map(name_key, each.names)), None)


def rule_name(rule: Rule) -> str:
    """The rule's name, or its notation if it has none."""
    if rule.title != str(rule):
        return rule.title
    return next((each.names[0] for each in named_rules() if each.rule == rule), rule.title)


def name_key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


@cache
def _files() -> list[Path]:
    return sorted((ASSETS / "rules").glob("*.toml"))


@cache
def _read(path: Path) -> NamedRule:
    page = tomllib.loads(path.read_text(encoding="utf-8"))
    rule = read_notation(page["rule"])
    if rule is None:
        raise LifeglowError(f"{path.name}: {quoted(page['rule'])} is not a rule.")
    return NamedRule(rule, (page["name"], *page.get("aliases", ())), page)
