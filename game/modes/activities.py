"""The lessons and challenges that come with the game, and those in a teacher's own files."""

from functools import cache
from pathlib import Path

from game.base.resources import ASSETS
from game.content.toml_table import TomlTable
from game.modes.challenges.challenge import Challenge, read_challenge
from game.modes.lessons.lesson import Lesson, read_lesson


@cache
def lessons() -> tuple[Lesson, ...]:
    return tuple(read_lesson(table, name) for table, name in _built_in("lessons"))


@cache
def challenges() -> tuple[Challenge, ...]:
    return tuple(read_challenge(table, name) for table, name in _built_in("challenges"))


def read_activity(path: Path) -> Lesson | Challenge:
    table, name = TomlTable.from_path(path), f"file:{path.stem}"  # never the id of a built-in one
    return read_lesson(table, name) if table.kind == "lesson" else read_challenge(table, name)


def _built_in(folder: str) -> list[tuple[TomlTable, str]]:
    """An id leaves out the file's number, so that progress outlasts a change of order."""
    paths = sorted((ASSETS / folder).glob("*.toml"))
    return [(TomlTable.from_path(path), path.stem.partition("-")[2]) for path in paths]
