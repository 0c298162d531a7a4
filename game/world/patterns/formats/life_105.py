"""Life 1.05: blocks of rows, each placed by a "#P x y" line."""

import re
from collections.abc import Iterator

import numpy as np

from ....base.errors import LifeglowError, quoted
from ..pattern import Pattern
from . import runs
from .life_notes import HEADER, LifeNotes
from .lines import NOTES_ROOM, check_notes, marked_lines, refusal_at
from .rows import run_letters

MOST_PLACES = 500_000

_PLACE = re.compile(r"^[^\S\n]*+#P[^\S\n]*+(?:[-+]?[0-9]|$)", re.IGNORECASE | re.MULTILINE)
_PLACE_LINE = re.compile(r"\s*#P\s*([-+]?[0-9]{1,18})[\s,]+([-+]?[0-9]{1,18})\s*", re.IGNORECASE)
_EMPTY_LINES = re.compile(rb"\$\$+")


def is_life_105(start: str) -> bool:
    header = HEADER.search(start)
    return header[1] == "5" if header else bool(_PLACE.search(start))


def read_life_105(text: str) -> Pattern:
    header = HEADER.search(text, 0, NOTES_ROOM)
    notes, start = LifeNotes(), header.start() if header else 0
    for title in text[:start].splitlines():
        notes.read(title)
    # The blocks are read as one tall picture, and then each one's rows are moved to its place.
    first_rows, places, rows = [0], [(0, 0)], 0

    def rows_in(start: int, stop: int) -> Iterator[bytes]:
        nonlocal rows
        at_row_start = True
        for letters in run_letters(text, start, stop):
            letters = _EMPTY_LINES.sub(b"$", letters.lstrip(b"$") if at_row_start else letters)
            if letters:
                at_row_start = letters.endswith(b"$")
                rows += letters.count(b"$")
                yield letters

    def picture(start: int) -> Iterator[bytes]:
        for first, last in marked_lines(text, "#", start, len(text)):
            yield from rows_in(start, first)
            check_notes(last - first)
            line, start = text[first:last], last
            try:
                if _PLACE.match(line):
                    first_rows.append(rows)
                    places.append(_place(line, len(places)))
                else:
                    notes.read(line)
            except LifeglowError as error:
                raise refusal_at(text, first, str(error)) from None
        yield from rows_in(start, len(text))

    def placed() -> Iterator[runs.Runs]:
        done = 0
        for xs, ys, lengths in runs.live_runs(picture(start)):
            tops, corners = np.array(first_rows[done:]), np.array(places[done:])
            if len(ys):
                block = np.searchsorted(tops, ys, side="right") - 1
                done += int(block[-1])
                yield xs + corners[block, 0], ys - tops[block] + corners[block, 1], lengths

    return notes.pattern(runs.assemble(placed()))


def _place(line: str, count: int) -> tuple[int, int]:
    if count > MOST_PLACES:
        raise LifeglowError(f"The pattern has more than {MOST_PLACES:,} blocks.")
    if line.strip().upper() == "#P":
        return 0, 0
    if match := _PLACE_LINE.fullmatch(line):
        return int(match[1]), int(match[2])
    raise LifeglowError(f"{quoted(line.strip())} is not a position: two numbers of up to 18 digits.")
