"""Life 1.05: blocks of rows, each placed by a "#P x y" line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from ....base.errors import LifeglowError, quoted
from ...cells.blocks import Blocks
from ...cells.cell_set import CellSet
from ...rules.life import LIFE
from ..pattern import Pattern
from . import comment_fields as fields
from . import runs
from .comment_fields import with_name_and_generation
from .embedded_rule import embedded_rule_lines
from .registry import Format, WritableFormat
from .rule_field import RuleField, parse_rule_field
from .text import (
    MAX_PREAMBLE_LENGTH,
    check_preamble_length,
    checked_preamble,
    error_at,
    marked_lines,
    run_letters,
)

HEADER = re.compile(r"^[^\S\n]*+#[^\S\n]*+life[^\S\n]*+1\.0([56]).*", re.IGNORECASE | re.MULTILINE)
# Xlife's #B starts a named part, and #I places one, or a file.
PART = re.compile(r"^#[IB][^\S\n]++\S++(?:[^\S\n]++-?[0-9]++)*+[^\S\n]*+$", re.MULTILINE)
PARTS_REFUSED = "#B and #I build a pattern from parts, which Lifeglow does not do."


@dataclass
class LifeNotes:
    rule_field: RuleField = field(default_factory=RuleField)
    comments: list[str] = field(default_factory=list)
    letters: int = 0

    def read(self, line: str) -> None:
        self.letters += len(line) + 1
        check_preamble_length(self.letters)
        line = line.strip()
        if PART.match(line):
            raise LifeglowError(PARTS_REFUSED)
        if line.upper() == "#N":  # "normal rules"
            self.rule_field = RuleField(LIFE)
        elif line.upper() in ("#R", "#A"):  # Xlife says so that points follow
            pass
        elif re.match(r"#[Rr](?![a-z]{2})", line):
            self.rule_field = parse_rule_field(line[2:])
        elif not HEADER.match(line) and (comment := re.sub(r"^#(?:[CDNcdn](?=\s|$))?", "", line).strip()):
            self.comments.append(comment)

    def pattern(self, blocks: Blocks) -> Pattern:
        rule, grid, _ = self.rule_field
        return with_name_and_generation(Pattern(CellSet(blocks), rule, grid, comments=tuple(self.comments)))


MOST_PLACES = 500_000

_BLOCK_START = re.compile(r"^[^\S\n]*+#P[^\S\n]*+(?:[-+]?[0-9]|$)", re.IGNORECASE | re.MULTILINE)
_PLACE_LINE = re.compile(r"\s*#P\s*([-+]?[0-9]{1,18})[\s,]+([-+]?[0-9]{1,18})\s*", re.IGNORECASE)
_EMPTY_LINES = re.compile(rb"\$\$+")


def is_life_105(start: str) -> bool:
    header = HEADER.search(start)
    return header[1] == "5" if header else bool(_BLOCK_START.search(start))


def read_life_105(text: str) -> Pattern:
    header = HEADER.search(text, 0, MAX_PREAMBLE_LENGTH)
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
            check_preamble_length(last - first)
            line, start = text[first:last], last
            try:
                if _BLOCK_START.match(line):
                    first_rows.append(rows)
                    places.append(_place(line, len(places)))
                else:
                    notes.read(line)
            except LifeglowError as error:
                raise error_at(text, first, str(error)) from None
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
    header = HEADER.search(text, 0, MAX_PREAMBLE_LENGTH)
    notes, start = LifeNotes(), header.start() if header else 0
    if text.count("\n") > MOST_POINTS + MAX_PREAMBLE_LENGTH:
        raise LifeglowError(f"It has more than {MOST_POINTS:,} lines of squares.")
    for title in text[:start].splitlines():
        notes.read(title)
    spans = []
    for first, last in marked_lines(text, "#", start, len(text)):
        try:
            check_preamble_length(last - first)
            notes.read(text[first:last])
        except LifeglowError as error:
            raise error_at(text, first, str(error)) from None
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
    lines = ["#Life 1.06", *([f"#R {rule}"] if rule else []), *embedded_rule_lines(world.rule), *notes]
    parts = ["\n".join(checked_preamble(lines)), "\n"]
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
            raise error_at(
                text, good.end(), f"{quoted(line)} is not a square: two numbers of up to 18 digits."
            )
        chunk = text[start:end] if text.isascii() else " ".join(text[start:end].split())
        if chunk and not chunk.isspace():
            numbers = np.fromstring(chunk.translate(_SEPARATORS), np.int64, sep=" ")
            yield numbers[::2], numbers[1::2], np.ones(len(numbers) // 2, np.int64)
        start = end


_SAYS_POINTS = re.compile(r"^#(?:[RA](?:[^\S\n]|$)|Life 1\.05)", re.IGNORECASE | re.MULTILINE)
_FIRST_DATA = re.compile(r"^[^\S\n]*+[^#\s].*", re.MULTILINE)
_OFFSET = re.compile(r"#(?<!.#)[PRA][^\S\n]++[-+]?[0-9]++[^\S\n]++[-+]?[0-9]")  # at the start of a line


def is_xlife(start: str) -> bool:
    first = _FIRST_DATA.search(start)
    has_points = first and re.fullmatch(r"[-+]?[0-9]++\s++[-+]?[0-9]++", first[0].strip())
    return bool(PART.search(start) or (has_points and _SAYS_POINTS.search(start)))


def read_xlife(text: str) -> Pattern:
    if part := PART.search(text, 0, MAX_PREAMBLE_LENGTH):
        raise error_at(text, part.start(), PARTS_REFUSED)
    if offset := _OFFSET.search(text):
        raise error_at(text, offset.start(), "Lifeglow reads a list of points only if it has no offset.")
    return read_life_106(text)


# Xlife comes before Life 1.05, whose header some of its files have.
FORMATS = [
    WritableFormat(
        "Life 1.06", (".lif", ".life"), is_life_106, read_life_106, write_life_106, holds_states=False
    ),
    Format("Xlife", (".l", ".life"), is_xlife, read_xlife),
    Format("Life 1.05", (".lif", ".life"), is_life_105, read_life_105),
]
