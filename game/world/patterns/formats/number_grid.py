"""Grids as exercises and spreadsheets give them: two symbols, with or without commas, under any title."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ....base.errors import LifeglowError, quoted
from ....base.geometry import Box
from ...cells.cell_set import CellSet
from ..pattern import Pattern
from .registry import Format
from .text import MAX_PREAMBLE_LENGTH, two_letters_message

MAX_LINES = 20_000

_EMPTY, _ALIVE = "0-._·□⬜", "1XxOo*#@+■█⬛"
_SYMBOLS = frozenset(_EMPTY + _ALIVE)
_SEPARATORS = re.compile(r"""[\s,;|"'\[\](){}]+""")
_NEXT_LIST = re.compile(r"(?<=[\])}])[ \t,]*+(?=[\[({])")
_ASSIGNMENT = re.compile(r"^[^=\n]*+=(?=[ \t]*+[\[({])", re.MULTILINE)
_BLANK_FIELD = re.compile(r"(?:^|[,;]) *+[,;]|\t *+\t|\| *+\|")
_SIZE = re.compile(r"([1-9][0-9]{0,8})(?:\s*+[,;x×]?\s*+(?<![0-9])([1-9][0-9]{0,8}))?[\s,;]*+")
_WORD = re.compile(r"(?![boOxX]{2})[^\W\d_]{2}")


class _Line(NamedTuple):
    number: int
    text: str
    fields: list[str]

    @property
    def symbols(self) -> str:
        return "".join(self.fields)

    def error(self, cause: str) -> LifeglowError:
        return LifeglowError(f"Line {self.number}: {cause}")


def is_number_grid(start: str) -> bool:
    _, lines = _split_titles(start.rpartition("\n")[0] if len(start) == MAX_PREAMBLE_LENGTH else start)
    symbols = "".join(line.symbols for line in lines if set(line.symbols) <= _SYMBOLS)
    has_cells = len(symbols) > 2 and not set(symbols).isdisjoint(_ALIVE)
    return has_cells and not any(_WORD.search(line.text) for line in lines)


def read_number_grid(text: str) -> Pattern:
    if len(text) > MAX_PREAMBLE_LENGTH:
        raise _too_large_error()
    titles, lines = _split_titles(text)
    if len(lines) > 1 and _is_size(lines[0].text, len(lines[-1].symbols), len(lines) - 1):
        del lines[0]
    rows = _rows_on_one_line(lines[0]) if len(lines) == 1 else lines
    if max(len(rows), text.count("\n")) > MAX_LINES:
        raise _too_large_error()
    for row in rows:
        _check_row(row, len(rows[0].symbols))
    _check_titles(titles, rows)
    _check_unambiguous(rows)
    bitmap = np.array([[symbol in _ALIVE for symbol in row.symbols] for row in rows], np.uint8)
    comments = tuple(title.text.strip().strip(",;") for title in titles)
    box = Box(0, 0, *bitmap.shape[::-1])
    return Pattern(CellSet.from_bitmap(bitmap), comments=comments, box_to_centre=box)


def _too_large_error() -> LifeglowError:
    return LifeglowError(
        f"A grid in this form may have {MAX_LINES:,} lines and {MAX_PREAMBLE_LENGTH // 10**6} MB. "
        "Write . and O for a larger one."
    )


def _split_titles(text: str) -> tuple[list[_Line], list[_Line]]:
    """Return the title lines at the top, and then the other lines.

    A title has a word in it. Anything else may be a mistyped row, which must not be ignored.
    """
    titles, rest = [], list[_Line]()
    text = _ASSIGNMENT.sub("", text.replace("\ufe0f", ""), count=1)  # U+FE0F follows an emoji.
    for number, line in enumerate(text.split("\n", MAX_LINES + 1)[: MAX_LINES + 1], 1):
        if not rest and _WORD.search(line):
            titles.append(_parse_line(number, line))
        elif len(rest) <= MAX_LINES + 1:
            parts = (_parse_line(number, part) for part in _NEXT_LIST.split(line, MAX_LINES + 1))
            rest += [part for part in parts if part.fields]
    return titles, rest


def _parse_line(number: int, text: str) -> _Line:
    return _Line(number, text, _SEPARATORS.sub(" ", text).split())


def _is_size(text: str, width: int, height: int) -> bool:
    """Return whether a line such as "10 10" is the size of the rows below it, and so not a row itself."""
    if (size := _SIZE.fullmatch(text.strip())) is None:
        return False
    if size[2]:
        return sorted(map(int, size.groups())) == sorted([width, height]) != [1, 1]
    return int(size[1]) in (width, height) and len(size[1]) != width


def _rows_on_one_line(line: _Line) -> list[_Line]:
    """Split a line such as "010 001 111" or "0 1 0; 0 0 1; 1 1 1" into its rows."""
    parts = [_parse_line(line.number, part) for part in line.text.split(";", MAX_LINES)]
    if len(parts) > 1 and len(parts[0].fields) > 1:
        return [part for part in parts if part.fields]
    if len(line.fields[0]) > 1:
        return [_parse_line(line.number, field) for field in line.fields[: MAX_LINES + 1]]
    return [line]


def _check_row(row: _Line, width: int) -> None:
    if not set(row.symbols) <= _SYMBOLS:
        raise row.error(
            f"{quoted(row.text.strip())} is neither a row of squares, such as 0 1 0, nor the grid's size."
        )
    if _BLANK_FIELD.search(row.text.strip().rstrip(",;")):
        raise row.error("a square is left blank. Write 0 for an empty one.")
    if 1 < len(row.fields) < len(row.symbols):
        raise row.error(f"{quoted(max(row.fields, key=len))} is not one square, such as 0 or 1.")
    if len(row.symbols) != width:
        raise row.error(f"this row has {len(row.symbols):,} squares, and the first has {width:,}.")


def _check_titles(titles: list[_Line], rows: list[_Line]) -> None:
    """Refuse a top row that was taken for a title because it has a word such as NaN in it."""
    symbols, width = set("".join(row.symbols for row in rows)), len(rows[0].symbols)
    for title in titles:
        if sum(field in symbols for field in title.fields) >= max(2, width // 2):
            _check_row(title, width)


def _check_unambiguous(rows: list[_Line]) -> None:
    """Refuse a grid that could be read in more than one way."""
    symbols = set("".join(row.symbols for row in rows))
    alive, empty = sorted(symbols & set(_ALIVE)), sorted(symbols & set(_EMPTY))
    if len(alive) > 1 or len(empty) > 1:
        raise LifeglowError(two_letters_message(*(alive if len(alive) > 1 else empty)[:2]))
    has_gaps = any(len(row.fields) > 1 for row in rows) and alive != ["1"]
    if not empty and (has_gaps or len({row.text.strip("[](){},;") for row in rows}) > 1):
        raise LifeglowError("No sign stands for an empty square, so the gaps may. Write . or 0 for one.")
    are_distinct = len({row.symbols for row in rows}) == len(rows) > 2
    if symbols == {"0", "1"} and len(rows[0].fields) == 2 and are_distinct:
        raise LifeglowError("This could be a grid or a list of points. Put #Life 1.06 above a list.")
    steps = [(below, below.number - above.number) for above, below in pairwise(rows)]
    usual_step = min((step for _, step in steps if step), default=1)
    if separated_row := next((row for row, step in steps if step > usual_step), None):
        raise separated_row.error("an empty line parts this row from those above. Give one grid at a time.")


FORMATS = [Format("grids of 0 and 1", (), is_number_grid, read_number_grid)]
