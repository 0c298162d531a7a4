"""The names of rules, from the pages under assets/rules and then from assets/rule-names.toml."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ...base.errors import LifeglowError, quoted
from ...base.resources import ASSETS
from .families.totalistic import CONWAY
from .notation import parse_notation
from .rule import Rule

_SIGNS = {"++": "plusplus", "--": "minusminus"}


class NamedRule(NamedTuple):
    rule: Rule
    names: tuple[str, ...]  # The usual name comes first.
    page: Path | None


class _Listing(NamedTuple):
    """A named rule that is still text, in its standard notation. Some rules are slow to build."""

    notation: str
    names: tuple[str, ...]
    page: Path | None

    def build(self) -> NamedRule:
        return NamedRule(_build_rule(self.notation), self.names, self.page)


def rules_with_pages() -> Iterator[NamedRule]:
    return (_listing_of(path).build() for path in _page_paths())


def named_rules() -> Iterator[NamedRule]:
    return (listing.build() for listing in _listings())


def rule_named(name: str) -> Rule | None:
    """Find a rule by name, ignoring case, spaces and punctuation. It may end in History or Super."""
    return _rule_with_key(name_key(name))


def rule_name(rule: Rule) -> str:
    """Return the rule's name, or its title if it has none."""
    if rule.file_text is not None:  # A file may be called W90 and define quite another rule.
        return rule.title
    if rule == CONWAY:  # Most starts then read no page.
        return "Conway’s Life"
    if name := rule.title if rule.is_one_dimensional else _name_of(str(rule)):
        return name
    from .families.history import HistoryRule

    if isinstance(rule, HistoryRule) and (name := _name_of(str(rule.base))):
        return f"{name} {rule.suffix}" if " " in name else f"{name}{rule.suffix}"
    return rule.title


@cache
def read_page(path: Path) -> dict[str, Any]:
    return _parse_toml(_page_text(path))


def name_key(name: str) -> str:
    """Return the name as it is compared: only its letters and digits, in lower case.

    A final ++ or -- counts too, because Conway++ and Conway-- are not Conway's rule.
    """
    spelt = re.sub(r"(\+\+|--)(?= ?(history|super)?$)", lambda signs: _SIGNS[signs[0]], name.casefold())
    return "".join(filter(str.isalnum, spelt))


@lru_cache(maxsize=512)
def _name_of(notation: str) -> str | None:
    listings = _listings(re.escape(notation.casefold()))
    return next((each.names[0] for each in listings if each.notation == notation), None)


@lru_cache(maxsize=512)
def _rule_with_key(key: str) -> Rule | None:
    if notation := _notation_with_key(key):
        return _build_rule(notation)
    from .families.history import HistoryRule
    from .families.super_rule import SuperRule

    suffix = next((each for each in (HistoryRule.suffix, SuperRule.suffix) if key.endswith(each.lower())), "")
    base = suffix and _notation_with_key(key[: -len(suffix)])
    if base and _build_rule(base).truth_table and not _build_rule(base).is_one_dimensional:
        return parse_notation(f"{base}{suffix}")
    return None


def _notation_with_key(key: str) -> str | None:
    listings = _listings(r"[\W_]*".join(key))
    return next((each.notation for each in listings if key in map(name_key, each.names)), None)


def _listings(must_mention: str = "") -> Iterator[_Listing]:
    """Yield the named rules, skipping pages whose case-folded text does not match a regular expression.

    Parsing every page would slow each start of the command line. A page with a backslash is never skipped,
    because a TOML escape could hide a match.
    """
    for path in _page_paths():
        text = _page_text(path)
        if "\\" in text or re.search(must_mention, text.casefold()):
            yield _listing_of(path)
    yield from _listings_without_pages()


@cache
def _listings_without_pages() -> list[_Listing]:
    listed = _parse_toml((ASSETS / "rule-names.toml").read_text(encoding="utf-8"))
    return [_Listing(notation, tuple(names), None) for notation, names in listed.items()]


@cache
def _build_rule(text: str) -> Rule:
    if (rule := parse_notation(text)) is None:
        raise LifeglowError(f"The game's own files name {quoted(text)}, which is not a rule.")
    return rule


@cache
def _page_paths() -> list[Path]:
    return sorted((ASSETS / "rules").glob("*.toml"))


@cache
def _page_text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _parse_toml(text: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(text)


def _listing_of(path: Path) -> _Listing:
    page = read_page(path)
    return _Listing(page["rule"], (page["name"], *page.get("aliases", ())), path)
