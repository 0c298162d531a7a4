"""lifeglow mark: judge pupils' results again, and list them."""

import json
import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from ..base.atomic import check_writable, write_atomically
from ..base.errors import LifeglowError
from ..learn.activities import challenges, read_activity
from ..learn.classroom.codes import LONGEST_TEXT, find_codes, has_code
from ..learn.classroom.marking import MarkedRow, Marker, marks_csv, tally_in_words
from ..learn.classroom.post import Delivery, check_count, files_of, read_message, results_in, results_in_files
from ..learn.classroom.puzzles import puzzle_among
from ..learn.puzzles.challenge import Challenge

_INPUT = "standard input"


def execute(arguments: Namespace) -> None:
    groups = [None if name == "-" else files_of(Path(name)) for name in arguments.results]
    if arguments.out is not None:
        _check_out(
            Path(arguments.out), [Path(arguments.puzzle), *(p for group in groups for p in group or ())]
        )
    marker = Marker(_puzzle(arguments.puzzle))
    deliveries = [each for group in groups for each in (results_in_files(group) if group else _piped())]
    check_count(len(deliveries))
    rows = marker.mark(deliveries)
    if arguments.out is not None:
        write_atomically(Path(arguments.out), marks_csv(rows))
    print(json.dumps([marker.as_json(row) for row in rows]) if arguments.json else _plain_report(rows))


def _puzzle(name: str) -> Challenge:
    if not os.path.lexists(name):
        for challenge in challenges():
            if name.casefold() in (challenge.id, challenge.title.casefold()):
                return challenge
    if has_code(text := read_message(Path(name))):
        return puzzle_among(find_codes(text))
    if not isinstance(activity := read_activity(Path(name)), Challenge):
        raise LifeglowError(f"{name} is a lesson, which has no results to mark.")
    return activity


def _piped() -> list[Delivery]:
    if sys.stdin is None:
        raise LifeglowError("There is no standard input to read.")
    if len(data := sys.stdin.buffer.read(LONGEST_TEXT + 1)) > LONGEST_TEXT:
        raise LifeglowError(f"Standard input is too big: the limit is {LONGEST_TEXT:,} bytes.")
    return results_in(data.decode(errors="replace"), _INPUT) or [Delivery(_INPUT, None)]


def _check_out(out: Path, inputs: list[Path]) -> None:
    is_input = False
    for path in inputs:
        with suppress(OSError):
            is_input |= out.samefile(path)
    with suppress(OSError, ValueError, AttributeError):  # as with < results.csv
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
        f"{name:{width}}  {row.outcome:14}  {'*' * row.stars:3}  {row.remark}"
        for name, row in zip(names, rows, strict=True)
    ]
    return "\n".join([*lines, tally_in_words(rows)])
