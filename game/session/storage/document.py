"""What a world is called, and the file that it belongs to."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ...base.atomic import check_writable, write_atomically
from ...base.errors import LifeglowError, StoppedError
from ...base.geometry import Box, Point
from ...base.grid import PLANE
from ...world.patterns.files import (
    checksum,
    read_bytes,
    serialise_for_storage,
    serialise_losslessly,
    write_back,
)
from ...world.patterns.pattern import Pattern
from ...world.patterns.snapshot import Snapshot
from ...world.patterns.viewer_script import with_labels_moved


class OnDisk(NamedTuple):
    """A file as it was when it was last read or written."""

    digest: str = ""  # empty if that is not known
    generation: int = 0
    left_out: tuple[str, ...] = ()
    lacks_notes: bool = False  # the document's may be other ones than the file's


class Document(NamedTuple):
    """It is part of history, so undoing Open cannot misdirect Save."""

    path: Path | None = None
    name: str = ""
    comments: tuple[str, ...] = ()
    on_disk: OnDisk = OnDisk()
    origin: Point = (0, 0)  # the square from which a script in the comments counts its labels
    middle: Point = (0, 0)  # and the one from which it counts X and Y

    @classmethod
    def of(cls, pattern: Pattern, path: Path | None = None, start: Snapshot | None = None) -> Document:
        """`start` is the pattern where it has been put."""
        on_disk = OnDisk(pattern.checksum, pattern.generation, pattern.left_out) if path else OnDisk()
        comments = pattern.comment_layout or pattern.comments
        return cls(path, pattern.name, comments, on_disk, *_script_origins(pattern, start))

    @property
    def is_players_own(self) -> bool:
        """Whether the world was made here, and not taken from a file or the library."""
        return not (self.name or self.path)

    def with_notes_of(self, other: Document) -> Document:
        return other._replace(path=self.path, on_disk=self.on_disk._replace(lacks_notes=True))

    def pattern(self, snapshot: Snapshot) -> Pattern:
        """Its labels are counted afresh, so that they stay at their squares in a file."""
        bounds = snapshot.cells.bounds
        x, y = bounds[:2] if bounds and snapshot.grid == PLANE else (0, 0)
        comments = with_labels_moved(self.comments, self.origin[0] - x, self.origin[1] - y)
        return Pattern.of(snapshot, self.name, comments)


def _script_origins(pattern: Pattern, start: Snapshot | None) -> tuple[Point, Point]:
    """As in LifeViewer: the top left and the middle of the pattern's box, or the middle of its own grid."""
    if not pattern.comments:
        return (0, 0), (0, 0)
    if pattern.grid not in (None, PLANE):
        box, placed = Box(0, 0, 0, 0), pattern.snapshot().cells.bounds if start else None
    else:
        placed = pattern.cells.bounds
        box = pattern.stated_box or pattern.box_to_centre or placed or Box(0, 0, 0, 0)
    if start and placed and (now := start.cells.bounds):
        box = box.moved(now.right - placed.right, now.bottom - placed.bottom)
    return (box.x, box.y), box.centre


Writer = Callable[[Path, Pattern], tuple[str, ...]]


def overwrite_warnings(document: Document, present: bytes) -> list[str]:
    """A sentence for each thing in the file that saving would destroy, and that the player did not edit."""
    name, (digest, _, left_out, _) = document.path and document.path.name, document.on_disk
    if not digest:
        return [f"{name} may have changed since it was opened."]
    if digest != checksum(present):
        return [f"{name} has been changed by another program or window since it was opened."]
    return [f"{name} holds {' and '.join(left_out)}, which saving would drop."] if left_out else []


def save_world(document: Document, world: Snapshot, write: Writer) -> tuple[Document, tuple[str, ...]]:
    """Gives the document with the file that was written, and what the player should know of it."""
    assert document.path
    pattern = document.pattern(world)
    path, remarks = _write(document.path, pattern, write)
    on_disk = OnDisk(checksum(read_bytes(path)), world.generation, (), pattern.comments != document.comments)
    return document._replace(path=path, on_disk=on_disk), remarks


def write_over(path: Path, pattern: Pattern, document: Document, old: bytes | None) -> tuple[str, ...]:
    """The `old` contents' comments stay as they were typed, unless the notes or labels have changed."""
    return write_back(
        path, pattern, old, document.on_disk.lacks_notes or pattern.comments != document.comments
    )


def _write(path: Path, pattern: Pattern, write: Writer) -> tuple[Path, tuple[str, ...]]:
    check_writable(path)
    try:
        return path, write(path, pattern)
    except StoppedError:
        raise
    except LifeglowError:
        extension, data, remark = _fallback(pattern)
        if not remark or (extension == ".mc" and ".mc" in path.suffixes):
            raise
    names = (f"{path.stem}{f' {number}' if number > 1 else ''}{extension}" for number in count(1))
    free = next(other for other in map(path.with_name, names) if not other.exists())
    write_atomically(free, data)
    return free, (remark,)


def _fallback(pattern: Pattern) -> tuple[str, bytes, str]:
    """An extension and a file that hold the world, and why they are needed if ordinary RLE will not do."""
    try:
        extension, data = serialise_losslessly(pattern)
    except StoppedError:
        raise
    except LifeglowError:
        return (
            ".rle",
            serialise_for_storage(pattern),
            "This world is too large for Golly, so only Lifeglow can read it.",
        )
    remark = "This world is too large for RLE, so it is in the macrocell format, which Golly reads too."
    return extension, data, remark if extension == ".mc" else ""
