"""Xlife's lists of points, which some files have under a Life 1.05 header. Its pictures are Life 1.05's."""

import re

from ..pattern import Pattern
from .life_106 import read_life_106
from .life_notes import PART, PARTS_REFUSED
from .lines import NOTES_ROOM, refusal_at

_SAYS_POINTS = re.compile(r"^#(?:[RA](?:[^\S\n]|$)|Life 1\.05)", re.IGNORECASE | re.MULTILINE)
_FIRST_DATA = re.compile(r"^[^\S\n]*+[^#\s].*", re.MULTILINE)
_OFFSET = re.compile(r"#(?<!.#)[PRA][^\S\n]++[-+]?[0-9]++[^\S\n]++[-+]?[0-9]")  # at the start of a line


def is_xlife(start: str) -> bool:
    first = _FIRST_DATA.search(start)
    has_points = first and re.fullmatch(r"[-+]?[0-9]++\s++[-+]?[0-9]++", first[0].strip())
    return bool(PART.search(start) or (has_points and _SAYS_POINTS.search(start)))


def read_xlife(text: str) -> Pattern:
    if part := PART.search(text, 0, NOTES_ROOM):
        raise refusal_at(text, part.start(), PARTS_REFUSED)
    if offset := _OFFSET.search(text):
        raise refusal_at(text, offset.start(), "Lifeglow reads a list of points only if it has no offset.")
    return read_life_106(text)
