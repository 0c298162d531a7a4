"""The ready-made beginnings on a rule's page. docs/content.md describes the fields.

Naming a rule loads this module, so what builds cells is imported only when cells are wanted.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from game.base.errors import LifeglowError, quoted
from game.rules.rule import ElementaryRule, Rule

if TYPE_CHECKING:
    from game.base.geometry import Box
    from game.base.grid import Grid
    from game.cells.cell_set import CellSet
    from game.patterns.pattern import Pattern


@dataclass(frozen=True)
class Piece:
    """Cells in RLE, a pattern of the library, or else a soup, which with no size fills the grid."""

    rle: str = ""
    pattern: str = ""
    soup: float = 0.0
    size: tuple[int, ...] = ()
    seed: int = 1
    at: tuple[int, ...] = (0, 0)

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Piece:
        piece = cls(**fields)
        return replace(piece, size=tuple(piece.size), at=tuple(piece.at))

    def cells(self, room: Box) -> CellSet:
        from game.base.geometry import Box
        from game.cells.soup import soup
        from game.content.library import find_entry
        from game.patterns.formats.rle import rle_cells

        centre = (room.centre[0] + self.at[0], room.centre[1] + self.at[1])
        if self.rle:
            return rle_cells(self.rle).centred_on(centre)
        if self.pattern:
            if (entry := find_entry(self.pattern)) is None:
                raise LifeglowError(f"The library has no pattern called {quoted(self.pattern)}.")
            return entry.cells.centred_on(centre)
        return soup(Box.centred(*self.size).moved(*centre) if self.size else room, self.soup, self.seed)


@dataclass(frozen=True)
class Layout:
    """Pieces placed from the middle of a grid, or of its bottom row under a one-dimensional rule."""

    rule: Rule
    pieces: tuple[Piece, ...]
    inverted: bool = False

    @classmethod
    def read(cls, rule: Rule, fields: Mapping[str, Any]) -> Layout:
        return cls(rule, tuple(map(Piece.read, fields["pieces"])), fields.get("inverted", False))

    def on(self, grid: Grid, name: str = "") -> Pattern:
        from game.base.geometry import Box
        from game.cells.blocks import BlockCells
        from game.patterns.pattern import Pattern
        from game.patterns.placing import folded_onto

        room = Box.centred(grid.width, grid.height)
        if isinstance(self.rule, ElementaryRule):
            room = Box(room.x, room.bottom - 1, room.width, 1)
        bitmap = folded_onto(grid, self.pieces[0].cells(room)).read(room)
        for piece in self.pieces[1:]:
            bitmap = bitmap | folded_onto(grid, piece.cells(room)).read(room)
        if self.inverted:
            bitmap = (bitmap == 0).astype(bitmap.dtype)
        return Pattern(BlockCells.from_bitmap(bitmap, room.x, room.y), self.rule, grid, name=name)


@dataclass(frozen=True)
class RuleStart:
    label: str
    note: str
    speed: int
    across: int
    layout: Layout

    @classmethod
    def read(cls, rule: Rule, fields: Mapping[str, Any]) -> RuleStart:
        return cls(
            fields["label"], fields["note"], fields["speed"], fields["across"], Layout.read(rule, fields)
        )

    def pattern(self) -> Pattern:
        from game.base.grid_sizes import grid_across

        return self.layout.on(grid_across(self.across), self.label)
