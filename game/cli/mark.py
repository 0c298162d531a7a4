"""lifeglow mark: judge pupils' results again, and list them."""

import json
import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from ..base.atomic import check_writable, write_atomically
from ..base.errors import LifeglowError
from ..learn.activities import board_puzzles, read_activity
from ..learn.classroom.inbox import submissions_in_files
from ..learn.classroom.marking import MarkedRow, Marker, describe_totals, marks_csv
from ..learn.classroom.results import Submission, check_result_count, submissions_in_text
from ..learn.classroom.sending import read_first_puzzle
from ..learn.codes import MAX_TEXT_LENGTH, find_codes, has_code, list_files, read_message
from ..learn.puzzles.puzzle import Puzzle

_STDIN_NAME = "standard input"


def execute(arguments: Namespace) -> None:
    file_lists = [None if name == "-" else list_files(Path(name)) for name in arguments.results]
    if arguments.out is not None:
        inputs = [Path(arguments.puzzle), *(path for files in file_lists for path in files or ())]
        _check_destination(Path(arguments.out), inputs)
    marker = Marker(_find_puzzle(arguments.puzzle))
    submissions: list[Submission] = []
    for files in file_lists:
        submissions += submissions_in_files(files) if files else _submissions_on_stdin()
    check_result_count(len(submissions))
    rows = marker.mark(submissions)
    if arguments.out is not None:
        write_atomically(Path(arguments.out), marks_csv(rows))
    print(json.dumps([row.as_json() for row in rows]) if arguments.json else _plain_report(rows))


def _find_puzzle(name: str) -> Puzzle:
    """Return the built-in puzzle with this title or id, or else the puzzle in the file of this name."""
    if not os.path.lexists(name):
        for puzzle in board_puzzles():
            if name.casefold() in (puzzle.id, puzzle.title.casefold()):
                return puzzle
    if has_code(text := read_message(Path(name))):
        return read_first_puzzle(find_codes(text))
    if not isinstance(activity := read_activity(Path(name)), Puzzle):
        raise LifeglowError(f"{name} is a lesson, which has no results to mark.")
    return activity


def _submissions_on_stdin() -> list[Submission]:
    if sys.stdin is None:
        raise LifeglowError("There is no standard input to read.")
    if len(data := sys.stdin.buffer.read(MAX_TEXT_LENGTH + 1)) > MAX_TEXT_LENGTH:
        raise LifeglowError(f"Standard input is too big: the limit is {MAX_TEXT_LENGTH:,} bytes.")
    return submissions_in_text(data.decode(errors="replace"), _STDIN_NAME) or [Submission(_STDIN_NAME, None)]


def _check_destination(out: Path, inputs: list[Path]) -> None:
    is_input = False
    for path in inputs:
        with suppress(OSError):
            is_input |= out.samefile(path)
    with suppress(OSError, ValueError, AttributeError):  # Standard input may be that file too.
        is_input |= os.path.samestat(out.stat(), os.fstat(sys.stdin.fileno()))
    if is_input:
        raise LifeglowError(f"{out} is one of the files to read. Give --out another name.")
    if out.suffix.lower() != ".csv":
        raise LifeglowError("The name after --out must end in .csv.")
    check_writable(out)


def _plain_report(rows: list[MarkedRow]) -> str:
    names = [row.name or f"({row.source})" for row in rows]
    width = max(map(len, names))
    lines = [
        f"{name:{width}}  {row.label:14}  {'*' * row.stars:3}  {row.remark}"
        for name, row in zip(names, rows, strict=True)
    ]
    return "\n".join([*lines, describe_totals(rows)])
