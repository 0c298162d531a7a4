"""Grids as exercises and spreadsheets give them: two signs, with or without commas, under any title."""

import re

import numpy as np

from ...base.errors import LifeglowError
from ...base.geometry import Box
from ...cells.cell_set import CellSet
from ..pattern import Pattern
from .lines import NOTES_ROOM
from .rows import two_letters

_EMPTY, _ALIVE = "0-._·□⬜", "1XxOo*#@+■█⬛"
_BETWEEN = re.compile(r"""[\s,;|"'\[\](){}]+""")
_BLANK_FIELD = re.compile(r"(?:^|[,;])[ ]*[,;]")
_SIZE = re.compile(r"\s*([0-9]{1,9})\s*[ ,;x×]\s*([0-9]{1,9})[\s,;]*")


def is_exercise(start: str) -> bool:
    _, rows = _titles_and_rows(start.rpartition("\n")[0] if len(start) == NOTES_ROOM else start)
    signs = set("".join(rows.values()))
    return sum(map(len, rows.values())) > 2 and len(signs & set(_ALIVE)) >= 1 and len(signs) <= 2


def read_exercise(text: str) -> Pattern:
    if len(text) > NOTES_ROOM:
        raise LifeglowError(
            f"A grid in this form may take up {NOTES_ROOM // 10**6} MB. Write . and O for a larger one."
        )
    titles, rows = _titles_and_rows(text)
    if len(alive := sorted(set("".join(rows.values())) & set(_ALIVE))) > 1:
        raise LifeglowError(two_letters(*alive))
    if blank := next(
        (
            n
            for n, line in enumerate(text.split("\n"), 1)
            if n in rows and _BLANK_FIELD.search(line.rstrip(",; "))
        ),
        None,
    ):
        raise LifeglowError(f"Line {blank}: a square is left blank. Write 0 for an empty one.")
    width = len(next(iter(rows.values())))
    for number, row in rows.items():
        if len(row) != width:
            raise LifeglowError(
                f"Line {number}: this row has {len(row):,} squares, and the first has {width:,}."
            )
    bitmap = np.array([[sign in _ALIVE for sign in row] for row in rows.values()], np.uint8)
    return Pattern(CellSet.from_bitmap(bitmap), comments=titles, loose_box=Box(0, 0, width, len(rows)))


def _titles_and_rows(text: str) -> tuple[tuple[str, ...], dict[int, str]]:
    """The rows, by line number, are all from the first one on. There are none if words follow them."""
    titles, rows, size = [], dict[int, str](), None
    lines = re.sub(r"\][^\S\n]*,?[^\S\n]*\[", "]\n[", text).split("\n")
    for number, line in enumerate(lines, 1):
        if not (signs := _BETWEEN.sub("", line)):
            continue
        if not set(signs) <= set(_EMPTY + _ALIVE):
            if rows:
                return (), {}
            titles.append(line.strip())
        else:
            size = size if rows else _SIZE.fullmatch(line)
            rows[number] = signs
    # A size such as "10 10" looks like a row, until the rows below it bear it out.
    if (
        size
        and len(rows) > 1
        and sorted(map(int, size.groups())) == sorted([len(rows) - 1, len(rows[max(rows)])])
    ):
        del rows[min(rows)]
    return tuple(titles), rows
