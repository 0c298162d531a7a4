"""lifeglow mark: judge pupils' results again, and list them."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from ..base.atomic import check_writable, write_atomically
from ..base.errors import LifeglowError
from ..learn.classroom.inbox import submissions_in_files
from ..learn.classroom.marking import MarkedRow, Marker, RowStatus, describe_totals, marks_csv
from ..learn.classroom.results import Submission, check_result_count, submissions_in_text
from ..learn.codes import MAX_TEXT_LENGTH, list_files
from ..learn.homework.class_list import read_class_list
from ..learn.homework.homework import as_homework
from ..learn.homework.table import HomeworkMarker, MarkTable, PupilStatus
from ..learn.lessons.lesson import Lesson
from .homework import check_not_an_input, find_source

_STDIN_NAME = "standard input"


def execute(arguments: Namespace) -> None:
    file_lists = [None if name == "-" else list_files(Path(name)) for name in arguments.results]
    if arguments.out is not None:
        named = [Path(name) for name in (arguments.homework, arguments.class_list) if name]
        _check_destination(
            Path(arguments.out), named + [path for files in file_lists for path in files or ()]
        )
    if isinstance(source := find_source(arguments.homework), Lesson):
        raise LifeglowError(
            f"{arguments.homework} is a lesson, which has results only as part of a homework."
        )
    homework = as_homework(source)
    class_list = [] if arguments.class_list is None else read_class_list(Path(arguments.class_list))
    submissions: list[Submission] = []
    for files in file_lists:
        submissions += submissions_in_files(files) if files else _submissions_on_stdin()
    check_result_count(len(submissions))
    if homework.single_puzzle and not class_list:
        rows = Marker(homework.single_puzzle).mark(submissions)
        csv, report = marks_csv(rows), _puzzle_report(rows)
    else:
        table = HomeworkMarker(homework).mark(submissions, class_list)
        missing = [row.name for row in table.rows if row.status is PupilStatus.MISSING]
        rows = [
            *table.answers,
            *(MarkedRow(name, RowStatus.MISSING, "No result came.", "") for name in missing),
        ]
        csv, report = table.as_csv(), _homework_report(table)
    if arguments.out is not None:
        write_atomically(Path(arguments.out), csv)
    print(json.dumps([row.as_json() for row in rows]) if arguments.json else report)


def _submissions_on_stdin() -> list[Submission]:
    if sys.stdin is None:
        raise LifeglowError("There is no standard input to read.")
    if len(data := sys.stdin.buffer.read(MAX_TEXT_LENGTH + 1)) > MAX_TEXT_LENGTH:
        raise LifeglowError(f"Standard input is too big: the limit is {MAX_TEXT_LENGTH:,} bytes.")
    return submissions_in_text(data.decode(errors="replace"), _STDIN_NAME) or [Submission(_STDIN_NAME, None)]


def _check_destination(out: Path, inputs: list[Path]) -> None:
    check_not_an_input(out, inputs)
    if out.suffix.lower() != ".csv":
        raise LifeglowError("The name after --out must end in .csv.")
    check_writable(out)


def _puzzle_report(rows: list[MarkedRow]) -> str:
    names = [row.name or f"({row.source})" for row in rows]
    width = max(map(len, names))
    lines = [
        f"{name:{width}}  {row.label:14}  {'*' * row.stars:3}  {row.remark}"
        for name, row in zip(names, rows, strict=True)
    ]
    return "\n".join([*lines, describe_totals(rows)])


def _homework_report(table: MarkTable) -> str:
    """Return a numbered list of the tasks, and then the table, with those numbers as its headings."""
    tasks = table.homework.tasks
    lines = [["Name", "Result", *(str(number + 1) for number in range(len(tasks))), "Done", "Stars", ""]]
    for row in table.rows:
        totals = [f"{row.done}/{len(tasks)}", f"{row.stars}/{table.most_stars}"]
        cells = [*map(_cell, row.marks), *totals] if row.has_handed_in else [""] * (len(tasks) + 2)
        lines.append([row.name or f"({row.sources})", row.status.value, *cells, row.remark])
    lines.append(["Done by", "", *map(str, table.task_totals), "", "", ""])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    grid = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
    key = [f"{number:3}. {task.title}" for number, task in enumerate(tasks, 1)]
    return "\n".join([table.homework.title, *key, "", *grid, "", table.describe_totals()])


def _cell(mark: MarkedRow | None) -> str:
    return "-" if mark is None else "*" * mark.stars or mark.label
