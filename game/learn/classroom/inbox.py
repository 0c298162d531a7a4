"""Reads pupils' results from files: texts, saved e-mails and the CSV files of forms.

A file or a form's row that holds no result is listed too, so that no pupil's work is lost unnoticed.
"""

import csv
import io
import os
import re
from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path

from ...base.errors import LifeglowError
from ..codes import Code, count_whole, find_codes, list_files, read_message
from .results import Submission, check_result_count, clean_text, submissions_in_codes

_MAX_SOURCE_LENGTH = 120
_FORM_SUFFIXES = (".csv", ".tsv")
_DELIMITERS = ",;\t"
_MAX_FORM_LINES = 20_000
_MAX_TITLE_ROWS = 10

# These match a column's heading, and come in order of preference.
_FIRST_NAME = re.compile(r"\b(?:first|given|fore)[ _]?name", re.IGNORECASE)
_LAST_NAME = re.compile(r"\b(?:last|family|sur)[ _]?name", re.IGNORECASE)
_NAME = re.compile(r"(?<![a-z])(?<!user )(?:name|nom|nombre|nome|naam|namn|navn|имя)\b", re.IGNORECASE)
_PERSON = re.compile(r"^(?:pupil|student|who are you)\W*$", re.IGNORECASE)
_ADDRESS = re.compile(r"^(?:e-?mail(?: address)?|user ?name)$", re.IGNORECASE)
_FORM_ONLY = re.compile(r"^(?:timestamp|(?:start|completion) time|(?:result )?code)$", re.IGNORECASE)

_Row = list[str]


def submissions_in_files(
    paths: Iterable[Path], known_codes: Mapping[Path, list[Code]] | None = None
) -> list[Submission]:
    """Read the files, except those whose codes are known already. A bad file becomes one submission."""
    submissions: list[Submission] = []
    for path in chain.from_iterable(map(list_files, paths)):
        source = clean_text(path.name, _MAX_SOURCE_LENGTH)
        try:
            submissions += _read_file(path, source, (known_codes or {}).get(path))
        except LifeglowError as error:
            if not os.path.lexists(path):  # A mistyped name is the teacher's to correct.
                raise
            submissions.append(Submission(source, None, problem=clean_text(str(error), 300)))
        check_result_count(len(submissions))
    return submissions


def _read_file(path: Path, source: str, known_codes: list[Code] | None) -> list[Submission]:
    if path.suffix.lower() in _FORM_SUFFIXES:
        submissions = _read_form(read_message(path), source)
    else:
        submissions = submissions_in_codes(known_codes or find_codes(read_message(path)), source)
    if path.suffix.lower() == ".eml":
        submissions = _one_damaged_per_name(submissions)
    return submissions or [Submission(source, None)]


def _one_damaged_per_name(submissions: list[Submission]) -> list[Submission]:
    kept: dict[int | str, Submission] = {}
    for index, each in enumerate(submissions):
        kept.setdefault(index if each.code and count_whole([each.code]) else each.heading_name, each)
    return list(kept.values())


def _read_form(text: str, source: str) -> list[Submission]:
    """Read it row by row, unless it is not a table or its rows cut codes apart."""
    codes, rows = find_codes(text), _split_rows(text)
    codes_by_row = [find_codes("\n".join(row)) for row in rows]
    plain = submissions_in_codes(codes, source)
    if not rows or count_whole(chain.from_iterable(codes_by_row)) < count_whole(codes):
        return plain
    first_code = next((index for index, found in enumerate(codes_by_row) if found), len(rows))
    header_index = _find_header(rows[: min(first_code, _MAX_TITLE_ROWS)], max(map(len, rows)))
    header = rows[header_index] if header_index >= 0 else []
    if not codes and not any(map(_FORM_ONLY.search, header)):
        return []  # This is some other table, such as a class list.
    results_by_row = [submissions_in_codes(found, source) for found in codes_by_row]
    if not header and _count_signed(chain.from_iterable(results_by_row)) < _count_signed(plain):
        return plain  # The lines above the codes are the results' own headings, and are not rows.
    columns = _name_columns(header) or _column_of_signed_names(rows, results_by_row)
    submissions: list[Submission] = []
    for index, (row, results) in enumerate(zip(rows, results_by_row, strict=True)):
        name = clean_text(" ".join(row[column] for column in columns if column < len(row)))
        name = "" if find_codes(name) else name
        if results:
            submissions += [each._replace(heading_name=each.heading_name or name) for each in results]
        elif index > header_index and any(row) and row != header:
            submissions.append(Submission(source, None, name, f"Row {index + 1} has no result in it."))
    check_result_count(len(submissions))
    return submissions


def _count_signed(submissions: Iterable[Submission]) -> int:
    return sum(bool(each.heading_name) for each in submissions)


def _split_rows(text: str) -> list[_Row]:
    """Return the rows, or none if it is not CSV. The delimiter is the one that divides the most rows."""
    # Without its padding, UTF-16 reads as plain text does.
    text = text.replace("\0", "").lstrip("\ufeff\ufffd")
    if max(text.count("\n"), text.count("\r")) > _MAX_FORM_LINES:
        return []
    try:
        tables = [list(csv.reader(io.StringIO(text, newline=""), delimiter=each)) for each in _DELIMITERS]
    except csv.Error:
        return []
    rows = max(tables, key=lambda table: sum(len(row) > 1 for row in table) / max(1, len(table)))
    return [[cell.strip() for cell in row] for row in rows]


def _find_header(rows: list[_Row], width: int) -> int:
    """Return the index of the row of headings, or -1. A title may stand above it."""
    headers = [
        index for index, row in enumerate(rows) if _name_columns(row) or any(map(_FORM_ONLY.search, row))
    ]
    return max(headers, key=lambda index: sum(map(bool, rows[index])) >= min(2, width), default=-1)


def _name_columns(header: _Row) -> list[int]:
    def find(heading: re.Pattern[str]) -> list[int]:
        return [index for index, cell in enumerate(header) if heading.search(cell)][:1]

    return find(_FIRST_NAME) + find(_LAST_NAME) or find(_NAME) or find(_PERSON) or find(_ADDRESS)


def _column_of_signed_names(rows: list[_Row], results_by_row: list[list[Submission]]) -> list[int]:
    """Find the names without a heading: another row has the same name there as above its code."""
    for row, results in zip(rows, results_by_row, strict=True):
        for result in results:
            if result.heading_name and result.heading_name in row:
                return [row.index(result.heading_name)]
    return []
