"""The lessons and challenges that come with the game, and those in a teacher's own files."""

from functools import cache
from pathlib import Path

from ..base.resources import ASSETS
from ..content.toml_table import TomlTable
from .challenges.challenge import Challenge, read_challenge
from .lessons.lesson import Lesson, read_lesson

VERSION = 1


@cache
def lessons() -> tuple[Lesson, ...]:
    return tuple(read_lesson(table, name) for table, name in _built_in("lessons"))


@cache
def challenges() -> tuple[Challenge, ...]:
    return tuple(read_challenge(table, name) for table, name in _built_in("challenges"))


def read_activity(path: Path) -> Lesson | Challenge:
    table, name = _versioned(path), f"file:{path.stem}"  # never the id of a built-in one
    return read_lesson(table, name) if _kind(table) == "lesson" else read_challenge(table, name)


def _versioned(path: Path) -> TomlTable:
    table = TomlTable.from_path(path)
    if table.number("version") != VERSION:
        raise table.error(f"this Lifeglow reads version {VERSION} only.", "version")
    _kind(table)
    return table


def _kind(table: TomlTable) -> str:
    return table.choice("kind", ("lesson", "challenge"))


def _built_in(folder: str) -> list[tuple[TomlTable, str]]:
    """An id leaves out the file's number, so that progress outlasts a change of order."""
    paths = sorted((ASSETS / folder).glob("*.toml"))
    return [(_versioned(path), path.stem.partition("-")[2]) for path in paths]
