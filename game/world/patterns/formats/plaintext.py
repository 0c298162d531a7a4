"""LifeWiki's .cells: comments after "!", then a letter for each square."""

import re
from collections.abc import Iterator

import numpy as np

from ....base.errors import LifeglowError
from ....base.geometry import Box
from ...cells.cell_set import CellSet
from ..pattern import Pattern
from . import comment_fields as fields
from . import runs
from .embedded_rule import embedded_rule_lines
from .registry import WritableFormat
from .text import (
    ALIVE,
    MAX_PREAMBLE_LENGTH,
    check_preamble_length,
    checked_preamble,
    marked_lines,
    run_letters,
    two_letters,
)

LARGEST_AREA = runs.MOST_CELLS
WIDEST = 19_999  # Golly reads a longer line as two rows.

_ROW = re.compile(rf"[.\s{ALIVE}]*")
_WORD = re.compile(r"[^\W\d_oOxX]{2}")
_OTHER_SIGNS = re.compile(r"[bo]++|#++\.[#.]*+")  # a row, though it looks like a title or a comment
_SQUARES_AT_ONCE = 1 << 22


def is_plaintext(start: str) -> bool:
    """Whether it opens with a comment or a row, or has only rows below its title."""
    first = _first_row(start)
    if start.lstrip().startswith("!"):
        return True
    rows = [line for line in start[first:].split("\n") if not line.lstrip().startswith("!")]
    body = "".join(rows)
    if not start[:first].strip() and rows and len(rows[0].strip()) > 1 and _ROW.fullmatch(rows[0]):
        has_other_empty = "." not in body and any(sign in body for sign in "-_0")
        return any(letter in start for letter in ALIVE) and not has_other_empty
    return bool(_ROW.fullmatch(body)) and any(letter in body for letter in ALIVE)


def read_plaintext(text: str) -> Pattern:
    start = _first_row(text[: MAX_PREAMBLE_LENGTH + 1])
    check_preamble_length(start)
    if start == len(text):
        raise LifeglowError("It has comments but no squares.")
    notes, spans, letters_of_notes = text[:start].split("\n"), [], start
    for first, last in marked_lines(text, "!", start, len(text)):
        check_preamble_length(letters_of_notes := letters_of_notes + last - first + 1)
        notes.append(text[first:last])
        spans.append((start, first))
        start = last + 1
    spans.append((start, len(text)))
    # Beside dots, a space is only layout. Without them it is the one way to draw a gap.
    has_dots = any(text.find(".", *span) >= 0 for span in spans)
    if not has_dots and len(text) <= MAX_PREAMBLE_LENGTH:
        _check_one_letter("\n".join(text[first:last] for first, last in spans))
    cells = runs.decode(letters for span in spans for letters in run_letters(text, *span, not has_dots))
    if not has_dots and cells.bounds and cells.bounds.x:
        cells = cells.moved(-cells.bounds.x, 0)

    comments = tuple(filter(None, (line.strip().removeprefix("!").strip() for line in notes)))
    pattern = Pattern(cells, comments=comments, box_to_centre=cells.bounds)
    return fields.with_position(fields.with_name_and_generation(pattern))


def write_plaintext(pattern: Pattern) -> str:
    world = pattern.snapshot()
    box = world.cells.bounds or Box(0, 0, 1, 1)
    if box.area > LARGEST_AREA or box.width > WIDEST:
        raise LifeglowError(
            f"The pattern is {box.width:,} by {box.height:,} squares, and a .cells file spells out "
            f"every one, up to {WIDEST:,} in a row and {LARGEST_AREA:,} in all. Save it as .rle or .mc."
        )
    runs.check_distance(box)
    lines = fields.noted_lines("!", pattern)
    rule = fields.rule_to_state(world, lines)
    # The name stays on the first line, where other programs look for it.
    after_name = int(bool(lines) and lines[0].startswith("!Name:"))
    lines[after_name:after_name] = [
        *([f"!Rule: {rule}"] if rule else []),
        *fields.position_lines(world, "!", lines),
        *embedded_rule_lines(world.rule, "!"),
    ]
    return "".join(["\n".join(checked_preamble(lines or ["!"])), "\n", *_drawn(world.cells, box)])


def _check_one_letter(rows: str) -> None:
    """With no dots, two letters must be a live one and an empty one, and nothing tells which."""
    letters = sorted(set(rows) & set(ALIVE))
    if len(letters) > 1:
        raise LifeglowError(two_letters(*letters[:2]))


def _drawn(cells: CellSet, box: Box) -> Iterator[str]:
    height = _SQUARES_AT_ONCE // box.width
    for y in range(box.y, box.bottom, height):
        part = Box(box.x, y, box.width, min(height, box.bottom - y))
        letters = np.full((part.height, part.width + 1), ord("\n"), np.uint8)
        letters[:, :-1] = cells.read(part) * np.uint8(ord("O") - ord(".")) + ord(".")
        yield letters.tobytes().decode("ascii")


def _first_row(text: str) -> int:
    """The index after the comments, blank lines and titles at the top."""
    index = 0
    for line in text.split("\n"):
        words = line.strip()
        is_title = _WORD.search(words) and not words.startswith(".") and ".." not in words
        if words and ((words[0] not in "!#" and not is_title) or _OTHER_SIGNS.fullmatch(words)):
            return index
        index += len(line) + 1
    return len(text)


FORMATS = [
    WritableFormat(
        "plaintext", (".cells",), is_plaintext, read_plaintext, write_plaintext, holds_states=False
    )
]
