"""The pages of the named rules: one file each under assets/rules."""

from dataclasses import dataclass
from functools import cache

from ..base.grid import Grid
from ..patterns.snapshot import Snapshot
from ..rules.names import NamedRule, rules_with_pages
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
    how: str
    origin: str
    sections: tuple[Section, ...]
    tries: tuple[str, ...]
    starts: tuple[RuleStart, ...]
    preview_layout: Layout
    preview_length: int

    def preview(self, grid: Grid) -> Snapshot:
        """A start that shows the rule's character on a small wrapping grid."""
        return self.preview_layout.on(grid)


@cache
def entries() -> tuple[RuleEntry, ...]:
    return tuple(map(_entry, rules_with_pages()))


def entry_for(rule: Rule) -> RuleEntry | None:
    return next((entry for entry in entries() if entry.rule == rule), None)


def _entry(named: NamedRule) -> RuleEntry:
    rule, names, fields = named
    preview = fields["preview"]
    return RuleEntry(
        name=names[0],
        aliases=names[1:],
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
