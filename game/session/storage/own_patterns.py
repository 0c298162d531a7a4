"""The player's own patterns and earlier worlds, as cards for the picker."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ...base.errors import LifeglowError
from ...base.resources import data_folder
from ...world.patterns.files import read_pattern
from ...world.patterns.pattern import Pattern
from .worlds import read_world, saved_world_paths

_LONGEST_NAME = 60
_PREVIEWED_BYTES = 300_000
WINDOWS_DEVICE_NAME = re.compile(
    r"(con|prn|aux|nul|com\d|lpt\d)\s*(\..*)?", re.IGNORECASE
)  # Windows has no such files


def my_patterns_folder() -> Path:
    return data_folder() / "My patterns"


def my_pattern_path(name: str) -> Path:
    """The file for a pattern of that name, whatever the name holds."""
    stem = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name.removesuffix(".rle"))[:_LONGEST_NAME].strip(". ")
    if not stem:
        raise LifeglowError("Type a name for the pattern.")
    return my_patterns_folder() / f"{'_' if WINDOWS_DEVICE_NAME.fullmatch(stem) else ''}{stem}.rle"


class OwnPattern:
    def __init__(self, path: Path, name: str, read: Callable[[Path], Pattern]) -> None:
        status = path.stat()
        self.path, self.name, self._read = path, name, read
        self.saved, self._size = status.st_mtime, status.st_size

    @property
    def is_autosave(self) -> bool:
        return self._read is not read_pattern

    @property
    def sentence(self) -> str:
        return time.strftime("Saved on %d %B %Y at %H:%M.", time.localtime(self.saved))

    def read(self) -> Pattern:
        return self._read(self.path)

    def glimpse(self) -> Pattern | None:
        """The pattern, if it is quick to read."""
        return self.read() if self._size <= _PREVIEWED_BYTES else None


def my_patterns() -> list[OwnPattern]:
    found = []
    with suppress(OSError):
        for path in my_patterns_folder().iterdir():
            if path.is_file() and not path.name.startswith("."):
                found.append(OwnPattern(path, path.name.removesuffix(".rle"), read_pattern))
    return sorted(found, key=lambda pattern: -pattern.saved)


def _saved_pattern(path: Path) -> Pattern:
    saved = read_world(path)
    return saved.document.pattern(saved.world)


def earlier_worlds() -> list[OwnPattern]:
    found = []
    for number, path in enumerate(saved_world_paths(), 1):
        with suppress(OSError):
            found.append(OwnPattern(path, f"World {number}", _saved_pattern))
    return found
