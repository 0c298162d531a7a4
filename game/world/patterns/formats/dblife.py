"""David Bell's dbLife: comments after "!", a move of the origin, then rows of . and O with counts."""

import re
from collections.abc import Iterator

from ....base.errors import quoted
from ..pattern import Pattern
from . import runs
from .registry import Format
from .text import (
    MAX_PREAMBLE_LENGTH,
    SPACES,
    chunks,
    error_at,
    split_at_comments,
    translate_to_ascii,
)

_PREAMBLE = re.compile(r"((?:[^\S\n]*+(?:!.*+)?\n)*+)(?:((?:[0-9]{1,9}[hjkl]){0,4}+)@!?[^\S\n]*+\n)?")
_COUNTED_ROW = re.compile(r"^[.O]*+[0-9]++[.O][0-9.O]*+[^\S\n]*+$", re.MULTILINE)
_STRAY_LETTER = re.compile(r"[^0-9.O*\s]")
# A count that starts with 0 is more likely a mistyped O, and one with no cell would count line breaks.
_BAD_COUNT = re.compile(r"0(?<![0-9]0)|[0-9](?![0-9.O*])")
_MOVES = {"h": (-1, 0), "j": (0, 1), "k": (0, -1), "l": (1, 0)}
_AS_RUNS = bytes.maketrans(b".O*\n", b"boo$")


def is_dblife(start: str) -> bool:
    if (preamble := _PREAMBLE.match(start)) is None:
        return False
    return preamble[2] is not None or bool("!" in preamble[1] and _COUNTED_ROW.search(start, preamble.end()))


def read_dblife(text: str) -> Pattern:
    preamble = _PREAMBLE.match(text, 0, MAX_PREAMBLE_LENGTH)
    assert preamble is not None  # It matches even an empty text.
    spans, later_lines = split_at_comments(text, preamble.end())
    comment_lines = preamble[1].split("\n") + later_lines
    moves = re.findall("([0-9]+)(.)", preamble[2] or "")
    x, y = (sum(int(count) * _MOVES[key][axis] for count, key in moves) for axis in (0, 1))
    cells = runs.decode(letters for span in spans for letters in _run_letters(text, *span)).moved(x, y)
    comments = tuple(filter(None, (line.strip()[1:].strip() for line in comment_lines)))
    return Pattern(cells, comments=comments, box_to_centre=None if moves else cells.bounds)


def _run_letters(text: str, start: int, stop: int) -> Iterator[bytes]:
    """Yield a stretch of the rows as run-length text with only digits, b, o and $."""
    for index, chunk in chunks(text, start, stop):
        if stray := _STRAY_LETTER.search(chunk):
            cause = f"{quoted(stray[0])} does not belong among the squares, where . is empty and O is alive."
            raise error_at(text, index + stray.start(), cause)
        end = index + len(chunk)
        if (bad := _BAD_COUNT.search(text, index, end + 1)) and bad.start() < end:
            raise error_at(text, bad.start(), "A count must be 1 or more, with . or O straight after it.")
        yield translate_to_ascii(chunk, _AS_RUNS, SPACES)


FORMATS = [Format("dbLife", (".l",), is_dblife, read_dblife)]
