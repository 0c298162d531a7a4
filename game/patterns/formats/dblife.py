"""David Bell's dbLife: comments after "!", a move of the origin, then rows of . and O with counts."""

import re
from collections.abc import Iterator

from ...base.errors import quoted
from ..pattern import Pattern
from . import runs
from .lines import NOTES_ROOM, SPACES, ascii_letters, chunks, refusal_at

_TOP = re.compile(r"((?:[^\S\n]*+(?:!.*+)?\n)*+)(?:((?:[0-9]{1,18}[hjkl])*+)@!.*\n)?")
_COUNTED_ROW = re.compile(r"^[.O]*+[0-9]++[.O][0-9.O]*+[^\S\n]*+$", re.MULTILINE)
_MOVES = {"h": (-1, 0), "j": (0, 1), "k": (0, -1), "l": (1, 0)}
_AS_RUNS = bytes.maketrans(b".O*\n", b"boo$")


def is_dblife(start: str) -> bool:
    top = _TOP.match(start)
    return bool(top and (top[2] is not None or ("!" in top[1] and _COUNTED_ROW.search(start, top.end()))))


def read_dblife(text: str) -> Pattern:
    top = _TOP.match(text, 0, NOTES_ROOM)
    assert top is not None  # it matches the empty text
    moves = re.findall("([0-9]+)(.)", top[2] or "")
    x, y = (sum(int(count) * _MOVES[key][axis] for count, key in moves) for axis in (0, 1))
    cells = runs.decode(_letters(text, top.end())).moved(x, y)
    comments = tuple(filter(None, (line.strip()[1:].strip() for line in top[1].split("\n"))))
    return Pattern(cells, comments=comments, loose_box=None if moves else cells.bounds)


def _letters(text: str, start: int) -> Iterator[bytes]:
    for index, chunk in chunks(text, start, len(text)):
        if stray := re.search(r"[^0-9.O*\s]", chunk):
            cause = f"{quoted(stray[0])} does not belong among the squares, where . is empty and O is alive."
            raise refusal_at(text, index + stray.start(), cause)
        yield ascii_letters(chunk, _AS_RUNS, SPACES)
