"""A homework, and its file and text. docs/reference/classroom.md describes the format."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import tomli_w

from ...base.counts import pluralise
from ...base.errors import LifeglowError, quoted
from ...base.letters import is_blank, is_displayable
from ...session.storage.records import OnWarning, ignore_warning
from ...world.content.toml_table import TomlTable
from ...world.rules.folders import searching_beside
from ..activities import (
    NEWEST_FILE_VERSIONS,
    board_puzzles,
    content_hash,
    key_by_rule_name,
    lessons,
    machines,
    parse_activity,
    puzzle_key,
)
from ..classroom.sending import lesson_fields, parse_puzzle, puzzle_fields
from ..codes import Code, format_code
from ..lessons.lesson import Lesson
from ..machines.machine import Machine
from ..puzzles.puzzle import Puzzle

Task = Lesson | Puzzle | Machine

MAX_TITLE_LENGTH = 40
MAX_TASKS = 100
CODE_VERSION = 2  # A puzzle's or a result's code of this version holds a whole homework.
_FILE_VERSION = 1
_KINDS = ("lesson", "puzzle", "machine")


@dataclass(frozen=True)
class Homework:
    """A title and some tasks. `make_homework` checks what a teacher gives."""

    title: str
    tasks: tuple[Task, ...]

    @cached_property
    def task_keys(self) -> tuple[str, ...]:
        return tuple(map(task_key, self.tasks))

    @cached_property
    def key(self) -> str:
        """A hash of the title and the tasks' keys. It is stored, so its computation must never change."""
        return content_hash([self.title, self.task_keys])

    @property
    def single_puzzle(self) -> Puzzle | None:
        """The puzzle, if this is just one that was sent or saved by itself."""
        task = self.tasks[0]
        return (
            task if len(self.tasks) == 1 and isinstance(task, Puzzle) and task.title == self.title else None
        )


def as_homework(source: Homework | Task) -> Homework:
    """Return a homework as it is, or a task that stands by itself in the form of one."""
    return source if isinstance(source, Homework) else Homework(source.title, (source,))


def task_key(task: Task) -> str:
    """Return the key by which a result names its task. For a board puzzle it is `puzzle_key`."""
    if isinstance(task, Puzzle):
        return puzzle_key(task)
    return f"{task_kind(task)}:{task.id.removeprefix('lesson:')}"


def accepted_keys(task: Task) -> set[str]:
    """Return the keys that a result for this task may have, which include that of an earlier release."""
    return {task_key(task), key_by_rule_name(task)} if isinstance(task, Puzzle) else {task_key(task)}


def task_kind(task: Task) -> str:
    return "lesson" if isinstance(task, Lesson) else "puzzle" if isinstance(task, Puzzle) else "machine"


def built_in_tasks() -> tuple[Task, ...]:
    return (*lessons(), *board_puzzles(), *machines())


def make_homework(title: str, tasks: Iterable[Task]) -> Homework:
    """Check the title and the number of tasks. A task that is given twice is kept once."""
    title = " ".join(title.split())
    by_key: dict[str, Task] = {}
    for task in tasks:
        by_key.setdefault(task_key(task), task)
    if is_blank(title):
        raise LifeglowError("Give the homework a title.")
    if not all(map(is_displayable, title)):
        raise LifeglowError("The homework's title holds a character that cannot be shown.")
    if len(title) > MAX_TITLE_LENGTH:
        raise LifeglowError(f"The homework's title is too long: the limit is {MAX_TITLE_LENGTH} characters.")
    if not 1 <= len(by_key) <= MAX_TASKS:
        raise LifeglowError(f"A homework needs from 1 to {MAX_TASKS} puzzles or lessons.")
    return Homework(TomlTable({"title": title}, "The homework").text("title"), tuple(by_key.values()))


def homework_file(homework: Homework, with_solutions: bool = False) -> bytes:
    """Return it as TOML, which is read back to be sure that it opens. Only the teacher's has solutions."""
    fields = {
        "version": _FILE_VERSION,
        "kind": "homework",
        "title": homework.title,
        "task": [_task_fields(task, with_solutions) for task in homework.tasks],
    }
    data = tomli_w.dumps(fields, multiline_strings=True).encode()
    if parse_homework(data).task_keys != homework.task_keys:
        raise LifeglowError("This homework cannot be copied: one of its tasks would open as another.")
    return data


def homework_text(homework: Homework) -> str:
    """Return the text to send to pupils."""
    code = format_code("puzzle", homework_file(homework), CODE_VERSION)
    heading = f"Lifeglow homework: “{homework.title}”, with {pluralise(len(homework.tasks), 'task')}."
    return f"{heading} Copy all this, and press Ctrl+V in the game.\n{code}\n"


def parse_homework(data: bytes) -> Homework:
    return _read_homework_table(TomlTable.from_bytes(data, "The homework"))


def read_homework_or_activity(path: Path) -> Homework | Lesson | Puzzle:
    """Read a .toml file of any of the three kinds."""
    table = TomlTable.from_path(path)
    with searching_beside(path):
        is_homework = table.choice("kind", [*NEWEST_FILE_VERSIONS, "homework"]) == "homework"
        return _read_homework_table(table) if is_homework else parse_activity(table)


def read_homework(codes: Iterable[Code], on_warning: OnWarning = ignore_warning) -> Homework:
    """Return all the homework and puzzles among the codes, as one set. See also `Homework.single_puzzle`.

    If some can be opened and others cannot, `on_warning` is told so. Results are skipped.
    """
    sets: list[Homework] = []
    errors: list[str] = []
    for code in dict.fromkeys(code._replace(text_before="") for code in codes if code.kind == "puzzle"):
        try:
            sets.append(_read_code(code))
        except LifeglowError as error:
            errors.append(str(error))
    if not sets:
        raise LifeglowError(errors[0] if errors else "There is no puzzle in that text.")
    if errors:
        on_warning(f"{len(errors)} of the {len(errors) + len(sets)} in that text did not open. {errors[0]}")
    return join_homework(sets)


def join_homework(sets: list[Homework]) -> Homework:
    """Return the first set that holds every task, or else a new one that is named after the first."""
    keys = {key for each in sets for key in each.task_keys}
    if whole := next((each for each in sets if keys == set(each.task_keys)), None):
        return whole
    ending = f" and {len(keys) - len(sets[0].tasks)} more"
    title = sets[0].title[: MAX_TITLE_LENGTH - len(ending)] + ending
    return make_homework(title, (task for each in sets for task in each.tasks))


def _read_code(code: Code) -> Homework:
    is_homework = code.version == CODE_VERSION
    try:
        data = code.decode()
    except LifeglowError as error:
        raise LifeglowError(
            f"The {'homework' if is_homework else 'puzzle'} cannot be opened. {error}"
        ) from None
    if is_homework:
        return parse_homework(data)
    return as_homework(parse_puzzle(data))


def _task_fields(task: Task, with_solution: bool) -> dict[str, Any]:
    """A built-in board puzzle is copied too, so that a later release that changes it changes no marks."""
    fields: dict[str, Any] = {task_kind(task): task.id} if _built_in(task_kind(task), task.id) else {}
    if isinstance(task, Puzzle):
        fields["content"] = puzzle_fields(task if with_solution else replace(task, solution=None))
    elif isinstance(task, Lesson) and not fields:
        fields["content"] = lesson_fields(task)
    return fields


def _read_homework_table(table: TomlTable) -> Homework:
    if table.number("version", minimum=1) > _FILE_VERSION:
        raise table.error(f"this Lifeglow reads homework of version {_FILE_VERSION} or earlier.", "version")
    table.choice("kind", ["homework"])
    title, tables = table.text("title", max_length=MAX_TITLE_LENGTH), table.tables("task")
    if not 1 <= len(tables) <= MAX_TASKS:
        raise table.error(f"a homework needs from 1 to {MAX_TASKS} tasks, each headed [[task]].")
    homework = make_homework(title, map(_read_task, tables))
    table.finish()
    return homework


def _read_task(table: TomlTable) -> Task:
    kinds = [kind for kind in _KINDS if kind in table]
    if len(kinds) > 1 or not ("content" in table or kinds):
        raise table.error(f"a task needs one of: {', '.join(_KINDS)}, content.")
    built_in = _built_in(kinds[0], table.text(kinds[0])) if kinds else None
    if "content" not in table:
        if built_in is None:
            cause = f"this Lifeglow has no {kinds[0]} called {quoted(table.text(kinds[0]))}."
            raise table.error(cause, kinds[0])
        return built_in
    copy = parse_activity(table.table("content"))
    if isinstance(built_in, Puzzle) and isinstance(copy, Puzzle):
        is_unchanged = (puzzle_key(built_in), built_in.thresholds) == (puzzle_key(copy), copy.thresholds)
        return built_in if is_unchanged else copy
    return copy


def _built_in(kind: str, id: str) -> Task | None:
    tasks = lessons() if kind == "lesson" else board_puzzles() if kind == "puzzle" else machines()
    return next((task for task in tasks if task.id == id), None)
