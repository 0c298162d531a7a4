"""The lessons and challenges that come with the game, and those in a teacher's own files."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..base.resources import ASSETS
from ..content.toml_table import TomlTable
from .challenges.challenge import Challenge, read_challenge
from .lessons.lesson import Lesson, read_lesson
from .machines.machine import Machine, read_machine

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
    table, name = _versioned(path), f"file:{path.stem}"  # never the id of a built-in one
    return read_lesson(table, name) if _kind(table) == "lesson" else read_challenge(table, name)


def _versioned(path: Path) -> TomlTable:
    table = TomlTable.from_path(path)
    version, newest = table.number("version", least=1), VERSIONS[_kind(table)]
    if version > newest:
        raise table.error(f"this Lifeglow reads a {_kind(table)} of version {newest} or earlier.", "version")
    return table


def _kind(table: TomlTable) -> str:
    return table.choice("kind", list(VERSIONS))
