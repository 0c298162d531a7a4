"""Loads the lessons and puzzles that come with the game, and those in a teacher's own files."""

import json
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from ..base.resources import ASSETS
from ..world.cells.cell_set import NO_CELLS
from ..world.content.toml_table import TomlTable
from ..world.rules.folders import searching_beside
from .achievements import move_best_result, move_lesson_progress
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
    """Return the built-in lessons. Ids leave out the file's number, so that progress survives reordering."""
    paths = sorted((ASSETS / "lessons").glob("*.toml"))
    return tuple(read_lesson(_read_table(path), path.stem.partition("-")[2]) for path in paths)


@cache
def chapters() -> tuple[Chapter, ...]:
    return tuple(map(_read_chapter, TomlTable.from_path(ASSETS / "chapters.toml").tables("chapter")))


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
    if _kind(table) == "lesson":
        lesson = read_lesson(table, "")
        return replace(lesson, id=f"lesson:{_content_hash(table.fields['step'])}")
    puzzle = read_puzzle(table, "")
    return replace(puzzle, id=f"puzzle:{puzzle_key(puzzle)}")


def puzzle_key(puzzle: Puzzle) -> str:
    """Return a hash of all that decides a pass and a score. Editing the text or the stars leaves it alone.

    Stored progress and pupils' results hold this key, so the way it is computed must never change.
    """
    start, goal = puzzle.start, puzzle.goal
    boards = [cells.read(puzzle.board).tobytes().hex() for cells in (start.cells, puzzle.target or NO_CELLS)]
    test = [goal.name, goal.steps, goal.period]
    return _content_hash(
        [str(start.rule), str(start.grid), boards, puzzle.area, puzzle.budget, test, puzzle.aim.name]
    )


def migrate_old_progress(activity: Lesson | Puzzle, path: Path) -> None:
    """Take over the progress that the first release stored under a file's name.

    It goes to the first file of that name to be played.
    """
    if isinstance(activity, Lesson):
        move_lesson_progress(f"file:{path.stem}", activity.id)
    else:
        move_best_result(f"file:{path.stem}", activity.id, activity.aim.sign)


def _read_chapter(table: TomlTable) -> Chapter:
    puzzles: list[Puzzle | Machine] = []
    for id in table.texts("challenges"):
        puzzles.append(read_puzzle(_read_table(ASSETS / "challenges" / f"{id}.toml"), id))
    for id in table.texts("machines"):
        puzzles.append(read_machine(TomlTable.from_path(ASSETS / "machines" / f"{id}.toml"), id))
    return Chapter(table.text("title"), table.text("about"), tuple(puzzles))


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


def _content_hash(content: Any) -> str:
    return sha256(json.dumps(content, sort_keys=True, default=str).encode()).hexdigest()[:16]
