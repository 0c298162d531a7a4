"""Xlife's lists of points, which some files have under a Life 1.05 header. Its pictures are Life 1.05's."""

import re

from ..pattern import Pattern
from .life_106 import read_life_106
from .lines import NOTES_ROOM, refusal_at

_INCLUDE = re.compile(r"^#I[^\S\n]++(?::\S++|\S++(?:[^\S\n]++-?[0-9]++){2})", re.MULTILINE)
_SAYS_POINTS = re.compile(r"^#(?:[RA][^\S\n]*+$|Life 1\.05)", re.IGNORECASE | re.MULTILINE)
_FIRST_DATA = re.compile(r"^[^\S\n]*+[^#\s].*", re.MULTILINE)
_OFFSET = re.compile(r"^#[PRA][^\S\n]++[-+]?[0-9]++[^\S\n]++[-+]?[0-9]", re.MULTILINE)


def is_xlife(start: str) -> bool:
    first = _FIRST_DATA.search(start)
    has_points = first and re.fullmatch(r"[-+]?[0-9]+\s+[-+]?[0-9]+", first[0].strip())
    return bool(_INCLUDE.search(start) or (has_points and _SAYS_POINTS.search(start)))


def read_xlife(text: str) -> Pattern:
    if include := _INCLUDE.search(text, 0, NOTES_ROOM):
        raise refusal_at(
            text, include.start(), "#I places a part from elsewhere, which Lifeglow does not do."
        )
    if offset := _OFFSET.search(text):
        raise refusal_at(text, offset.start(), "Lifeglow reads a list of points only if it has no offset.")
    return read_life_106(text)
