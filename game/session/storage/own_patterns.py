"""The files behind the picker's My patterns and Earlier worlds."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...base.errors import LifeglowError
from ...base.resources import player_folder
from ...world.patterns.pattern import Pattern
from .worlds import read_world, saved_world_paths

_MAX_NAME_LENGTH = 60
_MAX_PREVIEW_BYTES = 300_000
_MIGRATED_MARKER = ".version-2"
_MAY_HAVE_B0 = re.compile(rb"(rule = |#R )(B0|MAP|R[0-9]+,)")
# Windows allows no file to have one of these names.
WINDOWS_DEVICE_NAME = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)\s*(\..*)?", re.IGNORECASE)


def my_patterns_folder() -> Path:
    return player_folder() / "My patterns"


def migrate_my_patterns() -> None:
    """Name the literal rule in each B0 world that an earlier release saved, if it would now run differently.

    An empty marker says that this is done. Two windows may safely do it at once.
    """
    marker = my_patterns_folder() / _MIGRATED_MARKER
    with suppress(OSError):  # If a file cannot be reached, the next call tries again.
        if not marker.exists():
            for path in filter(Path.is_file, list(marker.parent.iterdir())):
                _migrate(path)
            marker.touch()


def _migrate(path: Path) -> None:
    with path.open("rb") as file:
        if not _MAY_HAVE_B0.search(file.read(_MAX_PREVIEW_BYTES)):
            return
    from ...world.patterns.files import read_pattern, write_back
    from ...world.patterns.literal_worlds import from_live_cells
    from ...world.rules.literal import literal

    with suppress(LifeglowError):
        pattern = read_pattern(path)
        world = pattern.snapshot()
        if not pattern.left_out and from_live_cells(world) != world:
            write_back(path, replace(pattern, rule=literal(world.rule)))


def my_pattern_path(name: str) -> Path:
    """Return a safe file path for a pattern of that name, whatever characters the name has."""
    stem = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name.removesuffix(".rle"))[:_MAX_NAME_LENGTH].strip(". ")
    if not stem:
        raise LifeglowError("Type a name for the pattern.")
    return my_patterns_folder() / f"{'_' if WINDOWS_DEVICE_NAME.fullmatch(stem) else ''}{stem}.rle"


class OwnPattern:
    """A pattern file or an autosave, which is read only when it is needed."""

    def __init__(self, path: Path, name: str, read: Callable[[Path], Pattern]) -> None:
        status = path.stat()
        self.path, self.name, self._read = path, name, read
        self.modified_time, self._size = status.st_mtime, status.st_size

    @property
    def is_autosave(self) -> bool:
        from ...world.patterns.files import read_pattern

        return self._read is not read_pattern

    @property
    def description(self) -> str:
        return time.strftime("Saved on %d %B %Y at %H:%M.", time.localtime(self.modified_time))

    def read(self) -> Pattern:
        return self._read(self.path)

    def read_if_small(self) -> Pattern | None:
        """Return the pattern for a preview, or None if the file is too large to read quickly."""
        return self.read() if self._size <= _MAX_PREVIEW_BYTES else None


def my_patterns() -> list[OwnPattern]:
    from ...world.patterns.files import read_pattern

    migrate_my_patterns()
    found = []
    with suppress(OSError):
        for path in my_patterns_folder().iterdir():
            if path.is_file() and not path.name.startswith("."):
                found.append(OwnPattern(path, path.name.removesuffix(".rle"), read_pattern))
    return sorted(found, key=lambda pattern: -pattern.modified_time)


def _read_autosave(path: Path) -> Pattern:
    saved = read_world(path)
    return saved.document.pattern(saved.world)


def earlier_worlds() -> list[OwnPattern]:
    found = []
    for number, path in enumerate(saved_world_paths(), 1):
        with suppress(OSError):
            found.append(OwnPattern(path, f"World {number}", _read_autosave))
    return found
