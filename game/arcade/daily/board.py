"""The walled 6×6 board. Its squares are a `BitField`'s integers."""

from ...base.geometry import Box, Point
from ...world.analysis.bit_field import BitField
from ...world.rules.life import LIFE

SIZE = 6
FIELD = BitField(Box(0, 0, SIZE, SIZE), LIFE)


def singles(cells: int) -> list[int]:
    """Each square alone, in reading order."""
    return [FIELD.pack([place]) for place in FIELD.points(cells)]


def count_neighbours(cells: int, place: Point) -> int:
    square = FIELD.pack([place])
    return (FIELD.grown(square) & ~square & cells).bit_count()


def wrong(cells: int, target: int) -> int:
    """How many squares of the next step differ from the picture."""
    return (FIELD.step(cells) ^ target).bit_count()


def rows_of(cells: int) -> list[str]:
    return ["".join(".O"[alive] for alive in row) for row in FIELD.bitmap(cells, FIELD.box).tolist()]


def parse_board(text: object) -> int:
    """Read rows with a space between them. Anything else is an empty board."""
    rows = text.split() if isinstance(text, str) else []
    if len(rows) != SIZE or any(len(row) != SIZE or row.strip(".O") for row in rows):
        return 0
    return FIELD.pack((x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "O")


def format_board(cells: int) -> str:
    return " ".join(rows_of(cells))
