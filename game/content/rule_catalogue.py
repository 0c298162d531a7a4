"""The named rules: one file each under assets/rules, read only as far as a search needs."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from game.base.errors import LifeglowError, quoted
from game.base.resources import ASSETS
from game.content.rule_starts import Layout, RuleStart
from game.rules.notation import read_notation
from game.rules.rule import ElementaryRule, Rule

if TYPE_CHECKING:
    from game.base.grid import Grid
    from game.patterns.pattern import Pattern


@dataclass(frozen=True)
class Section:
    title: str
    text: str


@dataclass(frozen=True)
class RuleEntry:
    """A rule's card and page. docs/content.md describes the fields."""

    name: str
    aliases: tuple[str, ...]
    rule: Rule
    summary: str
    credit: str
    how: str
    origin: str
    sections: tuple[Section, ...]
    tries: tuple[str, ...]
    starts: tuple[RuleStart, ...]
    preview_layout: Layout
    preview_length: int

    def preview(self, grid: Grid) -> Pattern:
        """A start that shows the rule's character on a small wrapping grid."""
        return self.preview_layout.on(grid, self.name)


def entries() -> tuple[RuleEntry, ...]:
    return tuple(_in_order())


def entry_for(rule: Rule) -> RuleEntry | None:
    return next((entry for entry in _in_order() if entry.rule == rule), None)


def entry_named(name: str) -> RuleEntry | None:
    """Letter case, spaces and punctuation do not matter."""
    key = _key(name)
    return next((entry for entry in _in_order() if key in map(_key, (entry.name, *entry.aliases))), None)


def rule_name(rule: Rule) -> str:
    """The rule's name, or its notation if it has none."""
    if isinstance(rule, ElementaryRule):
        return f"Rule {rule.number}"
    entry = entry_for(rule)
    return entry.name if entry else str(rule)


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _in_order() -> Iterator[RuleEntry]:
    return map(_read, _files())


@cache
def _files() -> list[Path]:
    return sorted((ASSETS / "rules").glob("*.toml"))


@cache
def _read(path: Path) -> RuleEntry:
    fields = tomllib.loads(path.read_text(encoding="utf-8"))
    rule = read_notation(fields["rule"])
    if rule is None:
        raise LifeglowError(f"{path.name}: {quoted(fields['rule'])} is not a rule.")
    preview = fields["preview"]
    return RuleEntry(
        name=fields["name"],
        aliases=tuple(fields.get("aliases", ())),
        rule=rule,
        summary=fields["summary"],
        credit=fields.get("credit", ""),
        how=fields["how"],
        origin=fields.get("origin", ""),
        sections=tuple(Section(part["title"], part["text"]) for part in fields.get("section", ())),
        tries=tuple(fields["tries"]),
        starts=tuple(RuleStart.read(rule, start) for start in fields["start"]),
        preview_layout=Layout.read(rule, preview if "pieces" in preview else fields["start"][0]),
        preview_length=preview["length"],
    )
