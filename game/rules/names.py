"""The names of rules: those of the pages under assets/rules, read only as far as is needed, and some more."""

import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ..base.errors import LifeglowError, quoted
from ..base.resources import ASSETS
from .families.known import read_notation
from .rule import Rule


class NamedRule(NamedTuple):
    rule: Rule
    names: tuple[str, ...]  # the usual one first
    page: dict[str, Any]  # all that its file says, if it has one


def rules_with_pages() -> Iterator[NamedRule]:
    return map(_read, _files())


def named_rules() -> Iterator[NamedRule]:
    yield from rules_with_pages()
    yield from _without_pages()


def refused_family(name: str) -> str | None:
    """What kind of rule has this name, if it is a well-known one that the game does not run."""
    key, families = name_key(name), _more_names()["refused"].items()
    return next((family for family, names in families if key in map(name_key, names)), None)


def rule_named(name: str) -> Rule | None:
    """Letter case, spaces and punctuation do not matter."""
    return _rule_with_key(name_key(name))


def rule_name(rule: Rule) -> str:
    """The rule's name, or its notation if it has none."""
    if rule.title != str(rule):
        return rule.title
    return next((each.names[0] for each in named_rules() if each.rule == rule), rule.title)


def name_key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


@lru_cache(maxsize=512)
def _rule_with_key(key: str) -> Rule | None:
    return next((each.rule for each in named_rules() if key in map(name_key, each.names)), None)


@cache
def _more_names() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((ASSETS / "rule-names.toml").read_text(encoding="utf-8"))


@cache
def _without_pages() -> list[NamedRule]:
    return [NamedRule(_rule(text), tuple(names), {}) for text, names in _more_names()["runs"].items()]


def _rule(text: str) -> Rule:
    if (rule := read_notation(text)) is None:
        raise LifeglowError(f"The game's own files name {quoted(text)}, which is not a rule.")
    return rule


@cache
def _files() -> list[Path]:
    return sorted((ASSETS / "rules").glob("*.toml"))


@cache
def _read(path: Path) -> NamedRule:
    page = tomllib.loads(path.read_text(encoding="utf-8"))
    return NamedRule(_rule(page["rule"]), (page["name"], *page.get("aliases", ())), page)
