"""The homework that comes with the game. docs/guide/class-plans.md has a class for each."""

from functools import cache

from ...base.resources import ASSETS
from .homework import Homework, parse_homework


@cache
def ready_homework() -> tuple[Homework, ...]:
    return tuple(parse_homework(path.read_bytes()) for path in sorted((ASSETS / "homework").glob("*.toml")))
