"""Loads the lessons and puzzles that come with the game, and those in a teacher's own files."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from ..base.resources import ASSETS
from ..world.cells.cell_set import NO_CELLS
from ..world.content.toml_table import TomlTable
from ..world.rules.folders import (
    SUFFIX,
    RuleFile,
    SearchPlace,
    rule_from_data,
    searching_beside,
    searching_first,
)
from ..world.rules.literal import without_literal
from ..world.rules.rule import Rule
from .achievements import move_best_result, move_lesson_progress
from .lessons.goals import UseRule
from .lessons.lesson import Lesson, read_lesson
from .machines.machine import Machine, read_machine
from .puzzles.puzzle import Puzzle, read_puzzle

NEWEST_FILE_VERSIONS = {"lesson": 2, "challenge": 2}


class Chapter(NamedTuple):
    title: str
    description: str
    puzzles: tuple[Puzzle | Machine, ...]


@cache
def lessons() -> tuple[Lesson, ...]:
    return tuple(_built_in_lessons())


@cache
def chapters() -> tuple[Chapter, ...]:
    return tuple(
        Chapter(table.text("title"), table.text("about"), tuple(_puzzles_in(table)))
        for table in _chapter_tables()
    )


def read_built_in_activities() -> Iterator[Lesson | Puzzle | Machine]:
    """Yield every lesson and puzzle, reading each file as it is reached."""
    yield from _built_in_lessons()
    for table in _chapter_tables():
        yield from _puzzles_in(table)


def all_puzzles() -> tuple[Puzzle | Machine, ...]:
    return tuple(puzzle for chapter in chapters() for puzzle in chapter.puzzles)


def board_puzzles() -> tuple[Puzzle, ...]:
    """Return the built-in puzzles that are played on the ordinary board, which is all but the machines."""
    return tuple(puzzle for puzzle in all_puzzles() if isinstance(puzzle, Puzzle))


def machines() -> tuple[Machine, ...]:
    return tuple(puzzle for puzzle in all_puzzles() if isinstance(puzzle, Machine))


def read_activity(path: Path) -> Lesson | Puzzle:
    with searching_beside(path):
        return parse_activity(TomlTable.from_path(path))


def parse_activity(table: TomlTable) -> Lesson | Puzzle:
    """Read a teacher's lesson or puzzle. Its id comes from its content, and is never a built-in id."""
    _check_version(table)
    with searching_first(*_carried_rules(table)):
        if _kind(table) == "lesson":
            lesson = read_lesson(table, "")
            return replace(
                lesson, id=f"lesson:{content_hash(table.fields['step'])}", file_fields=table.fields
            )
        puzzle = read_puzzle(table, "")
    return replace(puzzle, id=f"puzzle:{puzzle_key(puzzle)}")


def lesson_rules(lesson: Lesson) -> list[Rule]:
    scenes = [step.scene.rule for step in lesson.steps if step.scene]
    goals = [step.goal.rule for step in lesson.steps if isinstance(step.goal, UseRule)]
    return [*scenes, *goals, *(step.compared_rule for step in lesson.steps if step.compared_rule)]


def carried_rule_fields(rules: Iterable[Rule]) -> dict[str, Any]:
    """Return the field that carries those of the rules that come from a user's files, if any do."""
    texts = list(dict.fromkeys(rule.file_text for rule in rules if rule.file_text))
    return {"rule_files": texts} if texts else {}


def puzzle_key(puzzle: Puzzle) -> str:
    """Return a hash of all that decides a pass and a score. Editing the text or the stars leaves it alone.

    Stored progress and pupils' results hold this key, so the way it is computed must never change.
    """
    key, rule_text = key_by_rule_name(puzzle), puzzle.start.rule.file_text
    return content_hash([key, rule_text]) if rule_text else key


def key_by_rule_name(puzzle: Puzzle) -> str:
    """Return the key that release 0.2 used. It differs from `puzzle_key` only under a user's rule file."""
    start, goal = puzzle.start, puzzle.goal
    boards = [cells.read(puzzle.board).tobytes().hex() for cells in (start.cells, puzzle.target or NO_CELLS)]
    test = [goal.name, goal.steps, goal.period]
    return content_hash(
        [
            str(without_literal(start.rule)),
            str(start.grid),
            boards,
            puzzle.area,
            puzzle.budget,
            test,
            puzzle.aim.name,
        ]
    )


def migrate_old_progress(activity: Lesson | Puzzle, path: Path) -> None:
    """Take over the progress that the first release stored under a file's name.

    It goes to the first file of that name to be played.
    """
    if isinstance(activity, Lesson):
        move_lesson_progress(f"file:{path.stem}", activity.id)
    else:
        move_best_result(f"file:{path.stem}", activity.id, activity.aim.sign)


def migrate_progress_by_rule_name(puzzle: Puzzle) -> None:
    """Take over the progress that release 0.2 stored for a puzzle under a rule file."""
    if puzzle.start.rule.file_text:
        move_best_result(f"puzzle:{key_by_rule_name(puzzle)}", puzzle.id, puzzle.aim.sign)


def _carried_rules(table: TomlTable) -> list[SearchPlace]:
    """Return the file's own `rule_files` as a place to search, so that they win over any on the disk."""
    if "rule_files" not in table:
        return []
    texts, files = table.fields["rule_files"], {}
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise table.error("this must be a list of texts in quotes.", "rule_files")
    for number, text in enumerate(texts, 1):
        file = RuleFile(f"{table.place}, rule file {number}", text.encode())
        files[f"{rule_from_data(*file)}{SUFFIX}".casefold()] = file
    return [SearchPlace("in rule_files", lambda name: files.get(name.casefold()), is_carried=True)]


def _built_in_lessons() -> Iterator[Lesson]:
    return map(_built_in_lesson, sorted((ASSETS / "lessons").glob("*.toml")))


@cache
def _built_in_lesson(path: Path) -> Lesson:
    """Its id leaves out the file's number, so that progress survives reordering."""
    return read_lesson(_read_table(path), path.stem.partition("-")[2])


def _chapter_tables() -> list[TomlTable]:
    return TomlTable.from_path(ASSETS / "chapters.toml").tables("chapter")


def _puzzles_in(chapter: TomlTable) -> Iterator[Puzzle | Machine]:
    yield from map(_built_in_puzzle, chapter.texts("challenges"))
    yield from map(_built_in_machine, chapter.texts("machines"))


@cache
def _built_in_puzzle(id: str) -> Puzzle:
    return read_puzzle(_read_table(ASSETS / "challenges" / f"{id}.toml"), id)


@cache
def _built_in_machine(id: str) -> Machine:
    return read_machine(TomlTable.from_path(ASSETS / "machines" / f"{id}.toml"), id)


def _read_table(path: Path) -> TomlTable:
    table = TomlTable.from_path(path)
    _check_version(table)
    return table


def _check_version(table: TomlTable) -> None:
    version, newest = table.number("version", minimum=1), NEWEST_FILE_VERSIONS[_kind(table)]
    if version > newest:
        raise table.error(f"this Lifeglow reads a {_kind(table)} of version {newest} or earlier.", "version")


def _kind(table: TomlTable) -> str:
    return table.choice("kind", list(NEWEST_FILE_VERSIONS))


def content_hash(content: Any) -> str:
    return sha256(json.dumps(content, sort_keys=True, default=str).encode()).hexdigest()[:16]
