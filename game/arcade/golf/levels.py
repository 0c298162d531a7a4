"""The course, from assets/arcade/holes.toml."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...base.resources import ASSETS
from ...world.analysis.bit_field import BitField
from ...world.content.pieces import read_piece
from ...world.content.toml_table import TomlTable
from ...world.rules.parse import parse_rule
from .board import GREEN, Shot, field_for, objects

HOLES_PER_ROUND = 18  # holes
_LONGEST_TITLE, _LONGEST_LINE = 20, 88  # what fits the smallest window


class Hole(NamedTuple):
    title: str
    line: str
    field: BitField
    board: int
    trick: tuple[Shot, ...] = ()  # a way under par
    flags: tuple[Shot, ...] = ()  # lanes that are marked for the first shot

    @property
    def par(self) -> int:
        """One clean hit for each object."""
        return len(objects(self.field, self.board))

    @property
    def fewest(self) -> int:
        """That are known to be enough."""
        return len(self.trick) or self.par


@cache
def course() -> tuple[Hole, ...]:
    return read_holes(ASSETS / "arcade" / "holes.toml")


def read_holes(path: Path) -> tuple[Hole, ...]:
    file = TomlTable.from_path(path)
    holes = tuple(map(_read, file.tables("hole")))
    file.finish()
    if not holes:
        raise file.error("there is no [[hole]].")
    return holes


def _read(table: TomlTable) -> Hole:
    field, board = field_for(table.parsed("rule", parse_rule, "B3/S23")), 0
    for piece in table.tables("pieces", "piece"):
        cells = read_piece(piece, GREEN)
        if not (cells.bounds and GREEN.covers(cells.bounds)):
            raise piece.error("this is not on the green.")
        board |= field.pack(cells.points())
    if not board or field.after(board, 2) != board:
        raise table.error("there must be some, and they must keep still or blink.", "pieces")
    title, line = table.text("title", max_length=_LONGEST_TITLE), table.text("line", max_length=_LONGEST_LINE)
    return Hole(title, line, field, board, _shots(table, "trick"), _shots(table, "flags"))


def _shots(table: TomlTable, key: str) -> tuple[Shot, ...]:
    texts = table.texts(key)
    shots = tuple(filter(None, (Shot.parsed(text.upper()) for text in texts)))
    if len(shots) < len(texts):
        raise table.error('write each shot as a heading and a lane across the green, such as "SE 12".', key)
    return shots
