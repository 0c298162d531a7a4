"""The ready-made beginnings on a rule's page. docs/content.md describes the fields."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...base.grid import Edge, Grid, widescreen_grid
from ..cells.cell_set import NO_CELLS, CellSet
from ..patterns.placing import folded_onto
from ..patterns.snapshot import Snapshot
from ..patterns.starts import present
from ..rules.rule import Rule
from .pieces import read_piece
from .toml_table import TomlTable


@dataclass(frozen=True)
class Layout:
    """Pieces placed from the middle of a grid, or of its bottom row under a one-dimensional rule."""

    rule: Rule
    pieces: tuple[dict[str, Any], ...]
    inverted: bool = False

    @classmethod
    def read(cls, rule: Rule, fields: Mapping[str, Any]) -> Layout:
        return cls(rule, tuple(fields["pieces"]), fields.get("inverted", False))

    def on(self, grid: Grid) -> Snapshot:
        room = present(self.rule, grid)
        cells = NO_CELLS
        for fields in self.pieces:
            piece = TomlTable(fields, f"The page of {self.rule}")
            cells |= folded_onto(grid, read_piece(piece, room, self.rule)).inside(room)
            piece.finish()
        if self.inverted:
            cells = CellSet.from_bitmap(1 - cells.read(room), room.x, room.y)
        return Snapshot(cells, self.rule, grid)


@dataclass(frozen=True)
class RuleStart:
    label: str
    note: str
    speed: int
    across: int
    layout: Layout
    edge: Edge = Edge.WRAPS

    @classmethod
    def read(cls, rule: Rule, fields: Mapping[str, Any]) -> RuleStart:
        layout, edge = Layout.read(rule, fields), Edge.WALLS if fields.get("walls") else Edge.WRAPS
        return cls(fields["label"], fields["note"], fields["speed"], fields["across"], layout, edge)

    def snapshot(self) -> Snapshot:
        return self.layout.on(widescreen_grid(self.across, self.edge))
