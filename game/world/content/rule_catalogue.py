"""The pages of the named rules: one file each under assets/rules."""

import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from ...base.grid import Grid
from ..patterns.snapshot import Snapshot
from ..rules.names import page_head, rules_with_pages
from ..rules.rule import Rule
from .rule_starts import Layout, RuleStart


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
    path: Path

    @property
    def how(self) -> str:
        return str(self._fields["how"])

    @property
    def origin(self) -> str:
        return str(self._fields.get("origin", ""))

    @property
    def sections(self) -> tuple[Section, ...]:
        return tuple(Section(part["title"], part["text"]) for part in self._fields.get("section", ()))

    @property
    def tries(self) -> tuple[str, ...]:
        return tuple(self._fields["tries"])

    @cached_property
    def starts(self) -> tuple[RuleStart, ...]:
        return tuple(RuleStart.read(self.rule, start) for start in self._fields["start"])

    @property
    def preview_length(self) -> int:
        return int(self._fields["preview"]["length"])

    def preview(self, grid: Grid) -> Snapshot:
        """A start that shows the rule's character on a small wrapping grid."""
        preview = self._fields["preview"]
        return Layout.read(self.rule, preview if "pieces" in preview else self._fields["start"][0]).on(grid)

    @cached_property
    def _fields(self) -> dict[str, Any]:
        """Read only when the page is looked at, so that more pages do not slow the catalogue."""
        return tomllib.loads(self.path.read_text(encoding="utf-8"))


@cache
def entries() -> tuple[RuleEntry, ...]:
    return tuple(_entry(rule, names, path) for rule, names, path in rules_with_pages() if path)


def entry_for(rule: Rule) -> RuleEntry | None:
    return next((entry for entry in entries() if entry.rule == rule), None)


def _entry(rule: Rule, names: tuple[str, ...], path: Path) -> RuleEntry:
    head = page_head(path)
    return RuleEntry(names[0], names[1:], rule, head["summary"], head.get("credit", ""), path)
