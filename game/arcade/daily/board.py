"""The walled 6×6 board. A set of cells is one of `FIELD`'s integers."""

from ...base.geometry import Bitmap, Box, Point
from ...world.analysis.bit_field import BitField
from ...world.analysis.objects.orbits import body_of
from ...world.analysis.objects.tally import apgcode_of, split_body
from ...world.rules.life import LIFE
from ..sides import Side

SIZE = 6
FIELD = BitField(Box(0, 0, SIZE, SIZE), LIFE)
_MAX_PERIOD = 4


def single_cells(cells: int) -> list[int]:
    """Return each of the cells as a set of its own, in reading order."""
    return [FIELD.pack([cell]) for cell in FIELD.points(cells)]


def count_neighbours(board: int, cell: Point) -> int:
    alone = FIELD.pack([cell])
    return (FIELD.grown(alone) & ~alone & board).bit_count()


def count_wrong(board: int, target: int) -> int:
    """Return how many cells of the board's next step differ from the target."""
    return (FIELD.step(board) ^ target).bit_count()


def sides_of(cells: int, side: Side) -> Bitmap:
    return FIELD.bitmap(cells, FIELD.box) * side.value


def apgcodes_of(picture: int) -> list[str]:
    """Return the Life objects that make up a picture, or none if it does not repeat."""
    body = body_of(set(FIELD.points(picture)), LIFE, _MAX_PERIOD)
    return [apgcode_of(part.orbit, LIFE) for part in split_body(body, LIFE, lambda: None)] if body else []


def rows_of(board: int) -> list[str]:
    return ["".join(".O"[alive] for alive in row) for row in FIELD.bitmap(board, FIELD.box).tolist()]


def format_board(board: int) -> str:
    return " ".join(rows_of(board))


def parse_board(text: object) -> int:
    """Read rows with a space between them. Anything else is an empty board."""
    rows = text.split() if isinstance(text, str) else []
    if len(rows) != SIZE or any(len(row) != SIZE or row.strip(".O") for row in rows):
        return 0
    return FIELD.pack((x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol == "O")
