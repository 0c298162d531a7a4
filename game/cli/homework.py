"""lifeglow homework: make a set of puzzles and lessons into a text, a file or a worksheet."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..base.atomic import check_writable, write_atomically
from ..base.counts import pluralise
from ..base.errors import LifeglowError, quoted
from ..learn.activities import board_puzzles, lessons, machines
from ..learn.codes import find_codes, has_code, read_message
from ..learn.homework.homework import (
    Homework,
    Task,
    as_homework,
    homework_file,
    homework_text,
    make_homework,
    read_homework,
    read_homework_or_activity,
)
from ..learn.homework.ready import ready_homework
from ..learn.homework.worksheet import worksheet_html


def execute(arguments: Namespace) -> None:
    out, suffix = Path(arguments.out), Path(arguments.out).suffix.lower()
    check_not_an_input(out, map(Path, arguments.puzzles))
    if suffix not in (".txt", ".toml", ".html"):
        raise LifeglowError("The name after --out must end in .txt, .toml or .html.")
    if arguments.answers and suffix == ".txt":
        raise LifeglowError(
            "The text is for pupils, so it has no answers. Use --answers with .html or .toml."
        )
    check_writable(out)
    tasks = [task for name in arguments.puzzles for task in as_homework(find_source(name)).tasks]
    homework = make_homework(arguments.title, tasks)
    if suffix == ".toml":
        write_atomically(out, homework_file(homework, with_solutions=arguments.answers))
    elif suffix == ".html":
        write_atomically(out, worksheet_html(homework, arguments.answers).encode())
    else:
        write_atomically(out, homework_text(homework).encode())
    if repeats := len(tasks) - len(homework.tasks):
        _warn(f"Left out {pluralise(repeats, 'task')} that the homework has already.")
    print(f"Wrote “{homework.title}”, with {pluralise(len(homework.tasks), 'task')}, to {out}.")


def find_source(name: str) -> Homework | Task:
    """Return the built-in task or homework of this title or id, or else what the file of this name holds."""
    if not os.path.lexists(name):
        tasks: list[Task] = [*board_puzzles(), *machines(), *lessons()]
        for task in tasks:
            if name.casefold() in (task.id, task.title.casefold()):
                return task
        for homework in ready_homework():
            if name.casefold() == homework.title.casefold():
                return homework
        if not Path(name).suffix:
            raise LifeglowError(
                f"{quoted(name)} is not a file or a built-in puzzle. See lifeglow list lessons."
            )
    if has_code(text := read_message(Path(name))):
        return read_homework(find_codes(text), _warn)
    return read_homework_or_activity(Path(name))


def check_not_an_input(out: Path, inputs: Iterable[Path]) -> None:
    is_input = False
    for path in inputs:
        with suppress(OSError):
            is_input |= out.samefile(path)
    with suppress(OSError, ValueError, AttributeError):  # Standard input may be that file too.
        is_input |= os.path.samestat(out.stat(), os.fstat(sys.stdin.fileno()))
    if is_input:
        raise LifeglowError(f"{out} is one of the files to read. Give --out another name.")


def _warn(sentence: str) -> None:
    print(f"lifeglow: {sentence}", file=sys.stderr)
