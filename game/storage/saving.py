"""Saving a world to the player's file, however large it has grown."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from ..base.atomic import check_writable, write_atomically
from ..base.errors import LifeglowError
from ..patterns.files import world_text
from ..patterns.pattern import Pattern

Writer = Callable[[Path, Pattern], tuple[str, ...] | None]


def save_world(path: Path, pattern: Pattern, write: Writer) -> tuple[Path, tuple[str, ...]]:
    """Gives the file that was written, and what the player should know of it."""
    check_writable(path)
    try:
        return path, write(path, pattern) or ()
    except LifeglowError:
        extension, text = world_text(pattern)
        if extension != ".mc" or ".mc" in path.suffixes:
            raise
    names = (f"{path.stem}{f' {number}' if number > 1 else ''}.mc" for number in count(1))
    free = next(other for other in map(path.with_name, names) if not other.exists())
    write_atomically(free, text.encode())
    return free, (
        "This world is too large for RLE, so it is in the macrocell format, which Golly reads too.",
    )
