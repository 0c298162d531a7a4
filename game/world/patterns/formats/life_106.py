"""Life 1.06: a line of x and y for each live square."""

import re
from collections.abc import Iterator

import numpy as np

from ....base.errors import LifeglowError, quoted
from ...cells.blocks import Blocks
from ..pattern import Pattern
from . import fields, runs
from .carried import carried_lines
from .life_notes import HEADER, LifeNotes
from .lines import NOTES_ROOM, check_notes, marked_lines, readable_notes, refusal_at

MOST_POINTS = 20_000_000

_POINT = r"[^\S\n]*+(?:[-+]?+[0-9]{1,18}+(?:[^\S\n]|[,;])++[-+]?+[0-9]{1,18}+[^\S\n]*+)?+"
_POINT_LINES = re.compile(rf"(?:{_POINT}(?:\n++|\Z))*+")
_SEPARATORS = str.maketrans(",;\x1c\x1d\x1e\x1f", "      ")
_LETTERS_AT_ONCE = 1 << 18
_BLOCKS_AT_ONCE = 1 << 12


def is_life_106(start: str) -> bool:
    header = HEADER.search(start)
    return header is not None and header[1] == "6"


def read_life_106(text: str) -> Pattern:
    header = HEADER.search(text, 0, NOTES_ROOM)
    notes, start = LifeNotes(), header.start() if header else 0
    if text.count("\n") > MOST_POINTS + NOTES_ROOM:
        raise LifeglowError(f"It has more than {MOST_POINTS:,} lines of squares.")
    for title in text[:start].splitlines():
        notes.read(title)
    spans = []
    for first, last in marked_lines(text, "#", start, len(text)):
        try:
            check_notes(last - first)
            notes.read(text[first:last])
        except LifeglowError as error:
            raise refusal_at(text, first, str(error)) from None
        spans.append((start, first))
        start = last + 1
    spans.append((start, len(text)))
    return notes.pattern(runs.assemble(points for span in spans for points in _points(text, *span)))


def write_life_106(pattern: Pattern) -> str:
    world = pattern.snapshot()
    cells = world.cells
    runs.check_golly_reads(cells.bounds)
    if cells.population > MOST_POINTS:
        raise LifeglowError(
            f"A .lif file has a line for each live square, up to {MOST_POINTS:,}. Save it as .rle or .mc."
        )
    blocks = runs.readable_blocks(cells)
    notes = fields.noted_lines("#D ", pattern)
    rule = fields.rule_to_state(world, notes)
    lines = ["#Life 1.06", *([f"#R {rule}"] if rule else []), *carried_lines(world.rule), *notes]
    parts = ["\n".join(readable_notes(lines)), "\n"]
    for first in range(0, len(blocks.bits), _BLOCKS_AT_ONCE):
        some = slice(first, first + _BLOCKS_AT_ONCE)
        xs, ys = Blocks(blocks.columns[some], blocks.rows[some], blocks.bits[some]).coordinates()
        parts.append("%d %d\n" * len(xs) % tuple(np.stack([xs, ys], axis=1).ravel().tolist()))
    return "".join(parts)


def _points(text: str, start: int, stop: int) -> Iterator[runs.Runs]:
    while start < stop:
        end = text.find("\n", start + _LETTERS_AT_ONCE, stop) + 1 or stop
        good = _POINT_LINES.match(text, start, end)
        if good and good.end() < end:
            line = text[good.end() : good.end() + 100].partition("\n")[0].strip()
            raise refusal_at(
                text, good.end(), f"{quoted(line)} is not a square: two numbers of up to 18 digits."
            )
        chunk = text[start:end] if text.isascii() else " ".join(text[start:end].split())
        if chunk and not chunk.isspace():
            numbers = np.fromstring(chunk.translate(_SEPARATORS), np.int64, sep=" ")
            yield numbers[::2], numbers[1::2], np.ones(len(numbers) // 2, np.int64)
        start = end
