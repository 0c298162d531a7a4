"""The names of rules: those of the pages under assets/rules, read only as far as is needed, and some more."""

import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ...base.errors import LifeglowError, quoted
from ...base.resources import ASSETS
from .family import parse_notation
from .rule import Rule

_HISTORY = "History"


class NamedRule(NamedTuple):
    rule: Rule
    names: tuple[str, ...]  # the usual one first
    page: Path | None


class _Listing(NamedTuple):
    """Looking a name up builds only the rule that is found, since some take long to build."""

    spelling: str  # the standard one
    names: tuple[str, ...]
    page: Path | None

    def built(self) -> NamedRule:
        return NamedRule(_rule(self.spelling), self.names, self.page)


def rules_with_pages() -> Iterator[NamedRule]:
    return (_read(path).built() for path in _files())


def named_rules() -> Iterator[NamedRule]:
    return (listing.built() for listing in _listings())


def rule_named(name: str) -> Rule | None:
    """Letter case, spaces and punctuation do not matter. A two-state rule's name may end in History."""
    return _rule_with_key(name_key(name))


def rule_name(rule: Rule) -> str:
    """The rule's name, or its notation if it has none."""
    if rule.file_text is not None:  # it may be called W90 and be quite another rule
        return rule.title
    if name := rule.title if rule.is_one_dimensional else _name_of(str(rule)):
        return name
    if (base := rule.unmarked(0)) and (name := _name_of(str(base))):
        return f"{name} {_HISTORY}" if " " in name else f"{name}{_HISTORY}"
    return rule.title


@cache
def page_head(path: Path) -> dict[str, Any]:
    """The fields above a page's `how`, which are all that a list of rules needs."""
    return tomllib.loads(path.read_text(encoding="utf-8").partition("\nhow = ")[0])


def name_key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


@lru_cache(maxsize=512)
def _name_of(spelling: str) -> str | None:
    return next((each.names[0] for each in _listings() if each.spelling == spelling), None)


@lru_cache(maxsize=512)
def _rule_with_key(key: str) -> Rule | None:
    if spelling := _spelling_with_key(key):
        return _rule(spelling)
    base = _spelling_with_key(key.removesuffix(_HISTORY.lower()))
    if base and _rule(base).truth_table and not _rule(base).is_one_dimensional:
        return parse_notation(f"{base}{_HISTORY}")
    return None


def _spelling_with_key(key: str) -> str | None:
    return next((each.spelling for each in _listings() if key in map(name_key, each.names)), None)


def _listings() -> Iterator[_Listing]:
    yield from map(_read, _files())
    yield from _without_pages()


@cache
def _without_pages() -> list[_Listing]:
    listed = tomllib.loads((ASSETS / "rule-names.toml").read_text(encoding="utf-8"))
    return [_Listing(spelling, tuple(names), None) for spelling, names in listed.items()]


@cache
def _rule(text: str) -> Rule:
    if (rule := parse_notation(text)) is None:
        raise LifeglowError(f"The game's own files name {quoted(text)}, which is not a rule.")
    return rule


@cache
def _files() -> list[Path]:
    return sorted((ASSETS / "rules").glob("*.toml"))


@cache
def _read(path: Path) -> _Listing:
    head = page_head(path)
    return _Listing(head["rule"], (head["name"], *head.get("aliases", ())), path)
