"""A world's name, comments and file, and saving the world to that file."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ...base.atomic import check_writable, write_atomically
from ...base.errors import LifeglowError, StoppedError
from ...base.geometry import Box, Point
from ...base.grid import PLANE
from ...world.patterns.pattern import Pattern
from ...world.patterns.snapshot import Snapshot
from ...world.patterns.viewer_script import has_script


class OnDisk(NamedTuple):
    """What the file held when it was last read or written. Autosaves store these fields by name."""

    digest: str = ""  # It is empty if it is not known.
    generation: int = 0
    left_out: tuple[str, ...] = ()
    lacks_notes: bool = False  # It is true if the document's notes may differ from the file's.


class Document(NamedTuple):
    """A world's name and comments (the player's "notes"), and the file that it belongs to.

    It is part of history, so after undoing Open, Save cannot write to the wrong file.
    """

    path: Path | None = None
    name: str = ""
    comments: tuple[str, ...] = ()
    on_disk: OnDisk = OnDisk()
    origin: Point = (0, 0)  # A LifeViewer script in the comments places its labels relative to this cell.
    middle: Point = (0, 0)  # The script's X and Y are relative to this cell.

    @classmethod
    def of(cls, pattern: Pattern, path: Path | None = None, start: Snapshot | None = None) -> Document:
        """Return a pattern's document. `start` is the pattern as it has been placed in the world."""
        on_disk = OnDisk(pattern.checksum, pattern.generation, pattern.left_out) if path else OnDisk()
        comments = pattern.comment_layout or pattern.comments
        return cls(path, pattern.name, comments, on_disk, *_script_origins(pattern, start))

    @property
    def is_players_own(self) -> bool:
        """Return whether the world was made here, and not taken from a file or the library."""
        return not (self.name or self.path)

    def with_notes_of(self, other: Document) -> Document:
        return other._replace(path=self.path, on_disk=self.on_disk._replace(lacks_notes=True))

    def pattern(self, snapshot: Snapshot) -> Pattern:
        """Return the world as a pattern to save. Its labels count from (0, 0), and it pastes nothing."""
        pattern = Pattern.of(snapshot, self.name, self.comments)
        if not has_script(self.comments):
            return pattern
        from ...world.patterns.viewer_pastes import with_script_for_writing

        return with_script_for_writing(pattern, self.origin)


def _script_origins(pattern: Pattern, start: Snapshot | None) -> tuple[Point, Point]:
    """Return a script's `origin` and `middle`, as LifeViewer has them.

    They are the top left and the middle of the pattern's box, or else both the middle of its own grid.
    """
    if not pattern.comments:
        return (0, 0), (0, 0)
    if pattern.grid not in (None, PLANE):
        box, placed = Box(0, 0, 0, 0), pattern.snapshot().cells.bounds if start else None
    else:
        placed = pattern.cells.bounds
        box = pattern.script_box or pattern.stated_box or pattern.box_to_centre or placed or Box(0, 0, 0, 0)
    if start and placed and (moved_to := start.cells.bounds):
        box = box.moved(moved_to.right - placed.right, moved_to.bottom - placed.bottom)
    return (box.x, box.y), box.centre


Writer = Callable[[Path, Pattern], tuple[str, ...]]


def overwrite_warnings(document: Document, file_data: bytes) -> list[str]:
    """Return a sentence for each thing in the file that saving would destroy, and the player did not edit."""
    name, (digest, _, left_out, _) = document.path and document.path.name, document.on_disk
    if not digest:
        return [f"{name} may have changed since it was opened."]
    from ...world.patterns.files import checksum

    if digest != checksum(file_data):
        return [f"{name} has been changed by another program or window since it was opened."]
    return [f"{name} holds {' and '.join(left_out)}, which saving would drop."] if left_out else []


def save_world(document: Document, world: Snapshot, write: Writer) -> tuple[Document, tuple[str, ...]]:
    """Save the world. Return the document of the file that was written, and any notices for the player."""
    from ...world.patterns.files import checksum, read_bytes

    assert document.path
    pattern = document.pattern(world)
    path, notices = _write(document.path, pattern, write)
    on_disk = OnDisk(checksum(read_bytes(path)), world.generation, (), pattern.comments != document.comments)
    return document._replace(path=path, on_disk=on_disk), notices


def write_over(path: Path, pattern: Pattern, document: Document, old: bytes | None) -> tuple[str, ...]:
    """Overwrite the file. Its `old` comments stay as they were typed, unless the notes or labels changed."""
    from ...world.patterns.files import write_back

    has_new_notes = document.on_disk.lacks_notes or pattern.comments != document.comments
    return write_back(path, pattern, old, has_new_notes)


def _write(path: Path, pattern: Pattern, write: Writer) -> tuple[Path, tuple[str, ...]]:
    """Write the file. A world too large for its format goes to a new file beside it, in one that fits."""
    check_writable(path)
    try:
        return path, write(path, pattern)
    except StoppedError:
        raise
    except LifeglowError:
        extension, data, notice = _fallback(pattern)
        if not notice or (extension == ".mc" and ".mc" in path.suffixes):
            raise
    names = (f"{path.stem}{f' {number}' if number > 1 else ''}{extension}" for number in count(1))
    free_path = next(other for other in map(path.with_name, names) if not other.exists())
    write_atomically(free_path, data)
    return free_path, (notice,)


def _fallback(pattern: Pattern) -> tuple[str, bytes, str]:
    """Return an extension and data that can hold the world, and a notice if plain RLE cannot."""
    from ...world.patterns.files import serialise_for_storage, serialise_losslessly

    try:
        extension, data = serialise_losslessly(pattern)
    except StoppedError:
        raise
    except LifeglowError:
        notice = "This world is too large for Golly, so only Lifeglow can read it."
        return ".rle", serialise_for_storage(pattern), notice
    notice = "This world is too large for RLE, so it is in the macrocell format, which Golly reads too."
    return extension, data, notice if extension == ".mc" else ""
