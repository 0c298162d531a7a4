"""Stores a teacher's homework and class lists, and finds the table to which each result belongs.

The results themselves are stored by `classroom.storage`, under `results_key`.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...base.atomic import write_atomically
from ...base.errors import LifeglowError
from ...base.resources import player_folder
from ...session.storage.records import Record
from ..activities import board_puzzles
from ..classroom.marking import read_submission
from ..classroom.results import Submission
from ..classroom.storage import (
    delete_file,
    delete_results,
    file_stem,
    free_path,
    move_results,
    newest_files,
    saved_puzzles,
)
from .homework import Homework, accepted_keys, as_homework, homework_file, read_homework_or_activity
from .ready import ready_homework
from .result import HomeworkResult

_CLASS_LISTS = Record("class-lists.json", 1, {"lists": dict, "latest": list})


class Delivery(NamedTuple):
    """The results that belong in one table. For a puzzle's own table, `homework.single_puzzle` is set."""

    homework: Homework
    submissions: list[Submission]


def results_key(homework: Homework) -> str:
    """Return the key for `stored_results`, `store_results` and `delete_results`."""
    return homework.task_keys[0] if homework.single_puzzle else f"homework:{homework.key}"


def save_homework(homework: Homework, replacing: Path | None = None) -> Path:
    """Save it under a free name, or over an earlier version, whose results and class list it takes over."""
    data, earlier = homework_file(homework, with_solutions=True), replacing and _homework_at(replacing)
    stem = file_stem(homework.title, "homework")
    path = replacing or free_path(_folder(), stem, lambda path: _key_at(path) == homework.key)
    write_atomically(path, data)
    if earlier and earlier.key not in map(_key_at, newest_files(_folder())):
        if not earlier.single_puzzle:  # Otherwise the results are the puzzle's own, and stay with it.
            move_results(results_key(earlier), results_key(homework))
        with _CLASS_LISTS.editing() as fields:
            if results_key(earlier) in fields["lists"]:
                fields["lists"][results_key(homework)] = fields["lists"].pop(results_key(earlier))
    return path


def saved_homework() -> dict[Path, Homework]:
    """Return the teacher's homework, the newest first."""
    return {path: homework for path in newest_files(_folder()) if (homework := _homework_at(path))}


def delete_homework(path: Path, homework: Homework) -> None:
    """Delete its results and class list too, unless a file is left that is, or may be, another copy of it."""
    delete_file(path)
    if not homework.single_puzzle and not {homework.key, None} & set(map(_key_at, newest_files(_folder()))):
        delete_results(results_key(homework))
        with _CLASS_LISTS.editing() as fields:
            fields["lists"].pop(results_key(homework), None)


def stored_class_list(homework: Homework) -> list[str]:
    """Return its own class list. If it was never given one, return the latest that any homework was."""
    fields = _CLASS_LISTS.read()
    names = fields["lists"].get(results_key(homework), fields["latest"])
    return [name for name in names if isinstance(name, str)] if isinstance(names, list) else []


def store_class_list(homework: Homework, names: Sequence[str]) -> None:
    """Other saved homework keeps the list that it shows now, because it may be another class's."""
    others = [results_key(each) for each in saved_homework().values()]
    with _CLASS_LISTS.editing() as fields:
        if fields["latest"]:
            fields["lists"] = dict.fromkeys(others, fields["latest"]) | fields["lists"]
        fields["lists"][results_key(homework)] = fields["latest"] = list(names)


def known_tables(with_built_in: bool = True) -> list[Homework]:
    """Return the saved homework and puzzles, and then the game's own. A puzzle is a homework by itself."""
    own = [*saved_homework().values(), *map(as_homework, saved_puzzles().values())]
    return [*own, *map(as_homework, board_puzzles()), *ready_homework()] if with_built_in else own


def sort_results(
    submissions: Iterable[Submission], tables: Sequence[Homework]
) -> tuple[list[Delivery], list[Submission]]:
    """Return the deliveries, the largest first, and the results that are damaged or fit no table.

    Where several tables would do, the first is taken, so an open table should come before `known_tables`.
    """
    keys = [{key for task in table.tasks for key in accepted_keys(task)} for table in tables]
    deliveries: dict[str, Delivery] = {}
    strays = []
    for submission in submissions:
        result = read_submission(submission)
        found = _tables_for(result, tables, keys) if isinstance(result, HomeworkResult) else []
        for key, table in {results_key(table): table for table in found}.items():
            deliveries.setdefault(key, Delivery(table, [])).submissions.append(submission)
        if not found:
            strays.append(submission)
    return sorted(deliveries.values(), key=lambda each: -len(each.submissions)), strays


def _tables_for(result: HomeworkResult, tables: Sequence[Homework], keys: list[set[str]]) -> list[Homework]:
    """Prefer the very homework, then an edited one of its title, then one that has all of its tasks.

    Failing those, it may answer puzzles that were sent one by one, and opened as a set.
    """
    answered, pairs = {entry.task_key for entry in result.entries}, list(zip(tables, keys, strict=True))
    same = [table for table in tables if table.key == result.homework_key]
    edited = [table for table, has in pairs if table.title == result.title and has & answered]
    covering = [table for table, has in pairs if answered and answered <= has]
    if found := same + edited * bool(result.homework_key) + covering:
        return found[:1]
    singles = [
        next((t for t, has in pairs if t.single_puzzle and key in has), None) for key in sorted(answered)
    ]
    return list(filter(None, singles)) if all(singles) else []


def _folder() -> Path:
    return player_folder() / "My homework"


def _homework_at(path: Path) -> Homework | None:
    with suppress(LifeglowError):
        if isinstance(homework := read_homework_or_activity(path), Homework):
            return homework
    return None


def _key_at(path: Path) -> str | None:
    return homework.key if (homework := _homework_at(path)) else None
