"""Life 1.05, Life 1.06 and Xlife, three formats that share their # lines.

Life 1.05 has blocks of rows, each placed by a "#P x y" line. Life 1.06 has a line of x and y for each live
cell. Xlife has either kind, and some of its lists of points come under a Life 1.05 header.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from ....base.errors import LifeglowError, quoted
from ...cells.blocks import Blocks
from ...cells.cell_set import CellSet
from ...rules.life import LIFE
from ..pattern import Pattern
from . import comment_fields, runs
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
    rows_as_runs,
)

_HEADER = re.compile(r"^[^\S\n]*+#[^\S\n]*+life[^\S\n]*+1\.0([56]).*", re.IGNORECASE | re.MULTILINE)
# Xlife's #B starts a named part, and #I places one, or a file.
_PART = re.compile(r"^#[IB][^\S\n]++\S++(?:[^\S\n]++-?[0-9]++)*+[^\S\n]*+$", re.MULTILINE)
_PARTS_ERROR = "#B and #I build a pattern from parts, which Lifeglow does not do."

MAX_BLOCKS = 500_000
_BLOCK_START = re.compile(r"^[^\S\n]*+#P[^\S\n]*+(?:[-+]?[0-9]|$)", re.IGNORECASE | re.MULTILINE)
_POSITION_LINE = re.compile(r"\s*#P\s*([-+]?[0-9]{1,18})[\s,]+([-+]?[0-9]{1,18})\s*", re.IGNORECASE)
_EMPTY_LINES = re.compile(rb"\$\$+")

MAX_POINTS = 20_000_000
_POINT = r"[^\S\n]*+(?:[-+]?+[0-9]{1,18}+(?:[^\S\n]|[,;])++[-+]?+[0-9]{1,18}+[^\S\n]*+)?+"
_POINT_LINES = re.compile(rf"(?:{_POINT}(?:\n++|\Z))*+")
_SEPARATORS = str.maketrans(",;\x1c\x1d\x1e\x1f", "      ")
_LETTERS_PER_CHUNK = 1 << 18
_BLOCKS_PER_CHUNK = 1 << 12

_POINT_LIST_MARK = re.compile(r"^#(?:[RA](?:[^\S\n]|$)|Life 1\.05)", re.IGNORECASE | re.MULTILINE)
_FIRST_DATA = re.compile(r"^[^\S\n]*+[^#\s].*", re.MULTILINE)
_OFFSET = re.compile(r"#(?<!.#)[PRA][^\S\n]++[-+]?[0-9]++[^\S\n]++[-+]?[0-9]")  # It must start a line.


@dataclass
class _Preamble:
    """The rule and comments that the # lines give."""

    rule_field: RuleField = field(default_factory=RuleField)
    comments: list[str] = field(default_factory=list)
    length: int = 0

    def read(self, line: str) -> None:
        self.length += len(line) + 1
        check_preamble_length(self.length)
        line = line.strip()
        if _PART.match(line):
            raise LifeglowError(_PARTS_ERROR)
        if line.upper() == "#N":  # It means "normal rules".
            self.rule_field = RuleField(LIFE)
        elif line.upper() in ("#R", "#A"):  # In Xlife these say that points follow.
            pass
        elif re.match(r"#[Rr](?![a-z]{2})", line):
            self.rule_field = parse_rule_field(line[2:])
        elif not _HEADER.match(line) and (comment := re.sub(r"^#(?:[CDNcdn](?=\s|$))?", "", line).strip()):
            self.comments.append(comment)

    def pattern(self, blocks: Blocks) -> Pattern:
        rule, grid, _ = self.rule_field
        return with_name_and_generation(Pattern(CellSet(blocks), rule, grid, comments=tuple(self.comments)))


def is_life_105(start: str) -> bool:
    header = _HEADER.search(start)
    return header[1] == "5" if header else bool(_BLOCK_START.search(start))


def read_life_105(text: str) -> Pattern:
    header = _HEADER.search(text, 0, MAX_PREAMBLE_LENGTH)
    preamble, start = _Preamble(), header.start() if header else 0
    for title in text[:start].splitlines():
        preamble.read(title)
    # The blocks are read as one tall picture, and then each one's rows are moved to its place.
    first_rows, positions, rows = [0], [(0, 0)], 0

    def rows_in(start: int, stop: int) -> Iterator[bytes]:
        nonlocal rows
        at_row_start = True
        for letters in rows_as_runs(text, start, stop):
            letters = _EMPTY_LINES.sub(b"$", letters.lstrip(b"$") if at_row_start else letters)
            if letters:
                at_row_start = letters.endswith(b"$")
                rows += letters.count(b"$")
                yield letters

    def stacked_rows(start: int) -> Iterator[bytes]:
        for first, last in marked_lines(text, "#", start, len(text)):
            yield from rows_in(start, first)
            check_preamble_length(last - first)
            line, start = text[first:last], last
            try:
                if _BLOCK_START.match(line):
                    first_rows.append(rows)
                    positions.append(_parse_position(line, len(positions)))
                else:
                    preamble.read(line)
            except LifeglowError as error:
                raise error_at(text, first, str(error)) from None
        yield from rows_in(start, len(text))

    def placed_runs() -> Iterator[runs.Runs]:
        blocks_done = 0
        for xs, ys, lengths in runs.parse_live_runs(stacked_rows(start)):
            tops, corners = np.array(first_rows[blocks_done:]), np.array(positions[blocks_done:])
            if len(ys):
                block = np.searchsorted(tops, ys, side="right") - 1
                blocks_done += int(block[-1])
                yield xs + corners[block, 0], ys - tops[block] + corners[block, 1], lengths

    return preamble.pattern(runs.collect_runs(placed_runs()))


def _parse_position(line: str, count: int) -> tuple[int, int]:
    if count > MAX_BLOCKS:
        raise LifeglowError(f"The pattern has more than {MAX_BLOCKS:,} blocks.")
    if line.strip().upper() == "#P":
        return 0, 0
    if match := _POSITION_LINE.fullmatch(line):
        return int(match[1]), int(match[2])
    raise LifeglowError(f"{quoted(line.strip())} is not a position: two numbers of up to 18 digits.")


def is_life_106(start: str) -> bool:
    header = _HEADER.search(start)
    return header is not None and header[1] == "6"


def read_life_106(text: str) -> Pattern:
    header = _HEADER.search(text, 0, MAX_PREAMBLE_LENGTH)
    preamble, start = _Preamble(), header.start() if header else 0
    if text.count("\n") > MAX_POINTS + MAX_PREAMBLE_LENGTH:
        raise LifeglowError(f"It has more than {MAX_POINTS:,} lines of squares.")
    for title in text[:start].splitlines():
        preamble.read(title)
    spans = []
    for first, last in marked_lines(text, "#", start, len(text)):
        try:
            check_preamble_length(last - first)
            preamble.read(text[first:last])
        except LifeglowError as error:
            raise error_at(text, first, str(error)) from None
        spans.append((start, first))
        start = last + 1
    spans.append((start, len(text)))
    batches = (points for span in spans for points in _parse_points(text, *span))
    return preamble.pattern(runs.collect_runs(batches))


def write_life_106(pattern: Pattern) -> str:
    world = pattern.snapshot()
    cells = world.cells
    runs.check_golly_reads(cells.bounds)
    if cells.population > MAX_POINTS:
        raise LifeglowError(
            f"A .lif file has a line for each live square, up to {MAX_POINTS:,}. Save it as .rle or .mc."
        )
    blocks = runs.readable_blocks(cells)
    comments = comment_fields.field_and_comment_lines("#D ", pattern)
    rule = comment_fields.rule_if_needed(world, comments)
    lines = ["#Life 1.06", *([f"#R {rule}"] if rule else []), *embedded_rule_lines(world.rule), *comments]
    parts = ["\n".join(checked_preamble(lines)), "\n"]
    for first in range(0, len(blocks.bits), _BLOCKS_PER_CHUNK):
        chunk = slice(first, first + _BLOCKS_PER_CHUNK)
        xs, ys = Blocks(blocks.columns[chunk], blocks.rows[chunk], blocks.bits[chunk]).coordinates()
        parts.append("%d %d\n" * len(xs) % tuple(np.stack([xs, ys], axis=1).ravel().tolist()))
    return "".join(parts)


def _parse_points(text: str, start: int, stop: int) -> Iterator[runs.Runs]:
    while start < stop:
        end = text.find("\n", start + _LETTERS_PER_CHUNK, stop) + 1 or stop
        valid = _POINT_LINES.match(text, start, end)
        if valid and valid.end() < end:
            line = text[valid.end() : valid.end() + 100].partition("\n")[0].strip()
            cause = f"{quoted(line)} is not a square: two numbers of up to 18 digits."
            raise error_at(text, valid.end(), cause)
        chunk = text[start:end] if text.isascii() else " ".join(text[start:end].split())
        if chunk and not chunk.isspace():
            numbers = np.fromstring(chunk.translate(_SEPARATORS), np.int64, sep=" ")
            yield numbers[::2], numbers[1::2], np.ones(len(numbers) // 2, np.int64)
        start = end


def is_xlife(start: str) -> bool:
    first = _FIRST_DATA.search(start)
    has_points = first and re.fullmatch(r"[-+]?[0-9]++\s++[-+]?[0-9]++", first[0].strip())
    return bool(_PART.search(start) or (has_points and _POINT_LIST_MARK.search(start)))


def read_xlife(text: str) -> Pattern:
    if part := _PART.search(text, 0, MAX_PREAMBLE_LENGTH):
        raise error_at(text, part.start(), _PARTS_ERROR)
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
