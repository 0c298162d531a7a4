"""LifeWiki's plaintext format (.cells): comments after "!", then a letter for each cell."""

import re
from collections.abc import Iterator

import numpy as np

from ....base.errors import LifeglowError
from ....base.geometry import Box
from ...cells.cell_set import CellSet
from ..pattern import Pattern
from . import comment_fields, runs
from .embedded_rule import embedded_rule_lines
from .registry import WritableFormat
from .text import (
    LIVE_LETTERS,
    MAX_PREAMBLE_LENGTH,
    check_preamble_length,
    checked_preamble,
    rows_as_runs,
    split_at_comments,
    two_letters_message,
)

MAX_AREA = runs.MAX_CELLS
MAX_WIDTH = 19_999  # Golly reads a longer line as two rows.

_ROW = re.compile(rf"[.\s{LIVE_LETTERS}]*")
_WORD = re.compile(r"[^\W\d_oOxX]{2}")
# This is a row, though it looks like a title or a comment.
_ROW_OF_OTHER_SYMBOLS = re.compile(r"[bo]++|#++\.[#.]*+")
_CELLS_PER_CHUNK = 1 << 22


def is_plaintext(start: str) -> bool:
    """Return whether the text opens with a comment or a row, or has only rows below its title."""
    first = _first_row_index(start)
    if start.lstrip().startswith("!"):
        return True
    rows = [line for line in start[first:].split("\n") if not line.lstrip().startswith("!")]
    body = "".join(rows)
    if not start[:first].strip() and rows and len(rows[0].strip()) > 1 and _ROW.fullmatch(rows[0]):
        has_other_empty = "." not in body and any(symbol in body for symbol in "-_0")
        return any(letter in start for letter in LIVE_LETTERS) and not has_other_empty
    return bool(_ROW.fullmatch(body)) and any(letter in body for letter in LIVE_LETTERS)


def read_plaintext(text: str) -> Pattern:
    start = _first_row_index(text[: MAX_PREAMBLE_LENGTH + 1])
    check_preamble_length(start)
    if start == len(text):
        raise LifeglowError("It has comments but no squares.")
    spans, later_lines = split_at_comments(text, start)
    comment_lines = text[:start].split("\n") + later_lines
    # Beside dots, a space is only layout. Without them it is the one way to draw a gap.
    has_dots = any(text.find(".", *span) >= 0 for span in spans)
    if not has_dots and len(text) <= MAX_PREAMBLE_LENGTH:
        _check_one_letter("\n".join(text[first:last] for first, last in spans))
    cells = runs.decode(letters for span in spans for letters in rows_as_runs(text, *span, not has_dots))
    if not has_dots and cells.bounds and cells.bounds.x:
        cells = cells.moved(-cells.bounds.x, 0)

    comments = tuple(filter(None, (line.strip().removeprefix("!").strip() for line in comment_lines)))
    pattern = Pattern(cells, comments=comments, box_to_centre=cells.bounds)
    return comment_fields.with_position(comment_fields.with_name_and_generation(pattern))


def write_plaintext(pattern: Pattern) -> str:
    world = pattern.snapshot()
    box = world.cells.bounds or Box(0, 0, 1, 1)
    if box.area > MAX_AREA or box.width > MAX_WIDTH:
        raise LifeglowError(
            f"The pattern is {box.width:,} by {box.height:,} squares, and a .cells file spells out "
            f"every one, up to {MAX_WIDTH:,} in a row and {MAX_AREA:,} in all. Save it as .rle or .mc."
        )
    runs.check_distance(box)
    lines = comment_fields.field_and_comment_lines("!", pattern)
    rule = comment_fields.rule_if_needed(world, lines)
    # The name stays on the first line, where other programs look for it.
    after_name = int(bool(lines) and lines[0].startswith("!Name:"))
    lines[after_name:after_name] = [
        *([f"!Rule: {rule}"] if rule else []),
        *comment_fields.position_lines(world, "!", lines),
        *embedded_rule_lines(world.rule, "!"),
    ]
    return "".join(["\n".join(checked_preamble(lines or ["!"])), "\n", *_format_rows(world.cells, box)])


def _check_one_letter(rows: str) -> None:
    """Refuse rows that have two letters and no dots, since either letter could mean an empty cell."""
    letters = sorted(set(rows) & set(LIVE_LETTERS))
    if len(letters) > 1:
        raise LifeglowError(two_letters_message(*letters[:2]))


def _format_rows(cells: CellSet, box: Box) -> Iterator[str]:
    height = _CELLS_PER_CHUNK // box.width
    for y in range(box.y, box.bottom, height):
        part = Box(box.x, y, box.width, min(height, box.bottom - y))
        letters = np.full((part.height, part.width + 1), ord("\n"), np.uint8)
        letters[:, :-1] = cells.read(part) * np.uint8(ord("O") - ord(".")) + ord(".")
        yield letters.tobytes().decode("ascii")


def _first_row_index(text: str) -> int:
    """Return the index after the comments, blank lines and titles at the top."""
    index = 0
    for line in text.split("\n"):
        stripped = line.strip()
        is_title = _WORD.search(stripped) and not stripped.startswith(".") and ".." not in stripped
        is_comment = stripped.startswith(("!", "#")) or is_title
        if stripped and (not is_comment or _ROW_OF_OTHER_SYMBOLS.fullmatch(stripped)):
            return index
        index += len(line) + 1
    return len(text)


FORMATS = [
    WritableFormat(
        "plaintext", (".cells",), is_plaintext, read_plaintext, write_plaintext, holds_states=False
    )
]
