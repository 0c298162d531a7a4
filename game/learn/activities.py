"""The lessons and challenges that come with the game, and those in a teacher's own files."""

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
from .achievements import rename_best, rename_lesson
from .lessons.lesson import Lesson, read_lesson
from .machines.machine import Machine, read_machine
from .puzzles.puzzle import AIMS, Puzzle, read_challenge

VERSIONS = {"lesson": 2, "challenge": 2}  # the newest of each kind


class Chapter(NamedTuple):
    title: str
    about: str
    puzzles: tuple[Puzzle | Machine, ...]


@cache
def lessons() -> tuple[Lesson, ...]:
    """An id leaves out the file's number, so that progress outlasts a change of order."""
    paths = sorted((ASSETS / "lessons").glob("*.toml"))
    return tuple(read_lesson(_versioned(path), path.stem.partition("-")[2]) for path in paths)


@cache
def chapters() -> tuple[Chapter, ...]:
    folder = ASSETS / "challenges"
    return tuple(
        Chapter(
            table.text("title"),
            table.text("about"),
            tuple(read_challenge(_versioned(folder / f"{id}.toml"), id) for id in table.texts("challenges"))
            + tuple(map(_machine, table.texts("machines"))),
        )
        for table in TomlTable.from_path(ASSETS / "chapters.toml").tables("chapter")
    )


def all_puzzles() -> tuple[Puzzle | Machine, ...]:
    return tuple(puzzle for chapter in chapters() for puzzle in chapter.puzzles)


def board_puzzles() -> tuple[Puzzle, ...]:
    return tuple(puzzle for puzzle in all_puzzles() if isinstance(puzzle, Puzzle))


def machines() -> tuple[Machine, ...]:
    return tuple(puzzle for puzzle in all_puzzles() if isinstance(puzzle, Machine))


def _machine(id: str) -> Machine:
    return read_machine(TomlTable.from_path(ASSETS / "machines" / f"{id}.toml"), id)


def read_activity(path: Path) -> Lesson | Puzzle:
    with searching_beside(path):
        return activity_from(TomlTable.from_path(path))


def activity_from(table: TomlTable) -> Lesson | Puzzle:
    """Its id comes from its content, and is never that of a built-in one."""
    if _kind(_of_known_version(table)) == "lesson":
        lesson = read_lesson(table, "")
        return replace(lesson, id=f"lesson:{content_key(table.fields['step'])}")
    challenge = read_challenge(table, "")
    return replace(challenge, id=f"puzzle:{puzzle_key(challenge)}")


def inherit_progress(activity: Lesson | Puzzle, path: Path) -> None:
    """The first release kept progress under a file's name. The first of that name to be played takes it."""
    if isinstance(activity, Lesson):
        rename_lesson(f"file:{path.stem}", activity.id)
    else:
        rename_best(f"file:{path.stem}", activity.id, activity.aim.sign)


def _versioned(path: Path) -> TomlTable:
    return _of_known_version(TomlTable.from_path(path))


def _of_known_version(table: TomlTable) -> TomlTable:
    version, newest = table.number("version", minimum=1), VERSIONS[_kind(table)]
    if version > newest:
        raise table.error(f"this Lifeglow reads a {_kind(table)} of version {newest} or earlier.", "version")
    return table


def _kind(table: TomlTable) -> str:
    return table.choice("kind", list(VERSIONS))


def puzzle_key(challenge: Puzzle) -> str:
    """It covers all that decides a pass and a score. Mending the words or the stars leaves it alone.

    Progress and pupils' results hold it, so it must never change.
    """
    start, trial = challenge.start, challenge.trial
    boards = [
        cells.read(challenge.board).tobytes().hex() for cells in (start.cells, challenge.target or NO_CELLS)
    ]
    aim = next(name for name, each in AIMS.items() if each == challenge.aim)
    test = [trial.kind, trial.steps, trial.period]
    return content_key(
        [str(start.rule), str(start.grid), boards, challenge.area, challenge.budget, test, aim]
    )


def content_key(content: Any) -> str:
    return sha256(json.dumps(content, sort_keys=True, default=str).encode()).hexdigest()[:16]
