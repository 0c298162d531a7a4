"""The lessons and challenges that come with the game, and those in a teacher's own files."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..base.resources import ASSETS
from ..world.content.toml_table import TomlTable
from ..world.rules.folders import searching_beside
from .achievements import rename_best, rename_lesson
from .classroom.keys import content_key, puzzle_key
from .lessons.lesson import Lesson, read_lesson
from .machines.machine import Machine, read_machine
from .puzzles.challenge import Challenge, read_challenge

VERSIONS = {"lesson": 2, "challenge": 2}  # the newest of each kind


class Chapter(NamedTuple):
    title: str
    about: str
    puzzles: tuple[Challenge | Machine, ...]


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


def puzzles() -> tuple[Challenge | Machine, ...]:
    return tuple(puzzle for chapter in chapters() for puzzle in chapter.puzzles)


def challenges() -> tuple[Challenge, ...]:
    return tuple(puzzle for puzzle in puzzles() if isinstance(puzzle, Challenge))


def machines() -> tuple[Machine, ...]:
    return tuple(puzzle for puzzle in puzzles() if isinstance(puzzle, Machine))


def _machine(id: str) -> Machine:
    return read_machine(TomlTable.from_path(ASSETS / "machines" / f"{id}.toml"), id)


def read_activity(path: Path) -> Lesson | Challenge:
    with searching_beside(path):
        return activity_from(TomlTable.from_path(path))


def activity_from(table: TomlTable) -> Lesson | Challenge:
    """Its id comes from its content, and is never that of a built-in one."""
    if _kind(_of_known_version(table)) == "lesson":
        lesson = read_lesson(table, "")
        return replace(lesson, id=f"lesson:{content_key(table.fields['step'])}")
    challenge = read_challenge(table, "")
    return replace(challenge, id=f"puzzle:{puzzle_key(challenge)}")


def inherit_progress(activity: Lesson | Challenge, path: Path) -> None:
    """The first release kept progress under a file's name. The first of that name to be played takes it."""
    if isinstance(activity, Lesson):
        rename_lesson(f"file:{path.stem}", activity.id)
    else:
        rename_best(f"file:{path.stem}", activity.id, activity.aim.sign)


def _versioned(path: Path) -> TomlTable:
    return _of_known_version(TomlTable.from_path(path))


def _of_known_version(table: TomlTable) -> TomlTable:
    version, newest = table.number("version", least=1), VERSIONS[_kind(table)]
    if version > newest:
        raise table.error(f"this Lifeglow reads a {_kind(table)} of version {newest} or earlier.", "version")
    return table


def _kind(table: TomlTable) -> str:
    return table.choice("kind", list(VERSIONS))
