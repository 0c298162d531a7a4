"""The catalogue's pages about named rules, each read from a file under assets/rules.

docs/contributing/content.md describes the fields.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from ...base.grid import Edge, Grid, widescreen_grid
from ..cells.cell_set import NO_CELLS, CellSet
from ..patterns.literal_worlds import from_live_cells
from ..patterns.placing import wrap_onto_grid
from ..patterns.snapshot import Snapshot
from ..patterns.starts import current_generation_area
from ..rules.names import read_page, rules_with_pages
from ..rules.rule import Rule
from .pieces import read_piece
from .toml_table import TomlTable


@dataclass(frozen=True)
class PieceLayout:
    """The patterns and soups of a start, positioned relative to the middle of `current_generation_area`."""

    rule: Rule
    pieces: tuple[dict[str, Any], ...]
    inverted: bool = False

    @classmethod
    def read(cls, rule: Rule, fields: Mapping[str, Any]) -> PieceLayout:
        return cls(rule, tuple(fields["pieces"]), fields.get("inverted", False))

    def placed_on(self, grid: Grid) -> Snapshot:
        room = current_generation_area(self.rule, grid)
        cells = NO_CELLS
        for fields in self.pieces:
            piece = TomlTable(fields, f"The page of {self.rule}")
            cells |= wrap_onto_grid(grid, read_piece(piece, room, self.rule)).inside(room)
            piece.finish()
        if self.inverted:
            cells = CellSet.from_bitmap(1 - cells.read(room), room.x, room.y)
        return from_live_cells(Snapshot(cells, self.rule, grid))


@dataclass(frozen=True)
class RuleStart:
    """A ready-made starting position that a rule's page offers."""

    label: str
    note: str
    speed: int
    grid_width: int
    layout: PieceLayout
    edge: Edge = Edge.WRAPS

    @classmethod
    def read(cls, rule: Rule, fields: Mapping[str, Any]) -> RuleStart:
        layout, edge = PieceLayout.read(rule, fields), Edge.WALLS if fields.get("walls") else Edge.WRAPS
        return cls(fields["label"], fields["note"], fields["speed"], fields["across"], layout, edge)

    def snapshot(self) -> Snapshot:
        return self.layout.placed_on(widescreen_grid(self.grid_width, self.edge))


@dataclass(frozen=True)
class Section:
    title: str
    text: str


@dataclass(frozen=True)
class RuleEntry:
    """A rule's card and page in the catalogue."""

    name: str
    aliases: tuple[str, ...]
    rule: Rule
    summary: str
    credit: str
    path: Path

    @property
    def how_it_works(self) -> str:
        return str(self._fields["how"])

    @property
    def where_it_came_from(self) -> str:
        return str(self._fields.get("origin", ""))

    @property
    def sections(self) -> tuple[Section, ...]:
        return tuple(Section(part["title"], part["text"]) for part in self._fields.get("section", ()))

    @property
    def things_to_try(self) -> tuple[str, ...]:
        return tuple(self._fields["tries"])

    @cached_property
    def starts(self) -> tuple[RuleStart, ...]:
        return tuple(RuleStart.read(self.rule, start) for start in self._fields["start"])

    @property
    def preview_generations(self) -> int:
        return int(self._fields["preview"]["length"])

    def preview(self, grid: Grid) -> Snapshot:
        """Return a start that shows the rule's character on a small wrapping grid."""
        preview = self._fields["preview"]
        fields = preview if "pieces" in preview else self._fields["start"][0]
        return PieceLayout.read(self.rule, fields).placed_on(grid)

    @property
    def _fields(self) -> dict[str, Any]:
        return read_page(self.path)


@cache
def entries() -> tuple[RuleEntry, ...]:
    return tuple(_entry(rule, names, path) for rule, names, path in rules_with_pages() if path)


def entry_for(rule: Rule) -> RuleEntry | None:
    return next((entry for entry in entries() if entry.rule == rule), None)


def _entry(rule: Rule, names: tuple[str, ...], path: Path) -> RuleEntry:
    page = read_page(path)
    return RuleEntry(names[0], names[1:], rule, page["summary"], page.get("credit", ""), path)
