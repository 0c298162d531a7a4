"""Saving a world to the player's file, however large it has grown."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from ...base.atomic import check_writable, write_atomically
from ...base.errors import LifeglowError, StoppedError
from ...world.patterns.files import digest_of, kept_data, read_bytes, world_data, write_back
from ...world.patterns.pattern import Pattern
from ...world.patterns.snapshot import Snapshot
from .document import Document, OnDisk

Writer = Callable[[Path, Pattern], tuple[str, ...]]


def losses_on_disk(document: Document, present: bytes) -> list[str]:
    """A sentence for each thing in the file that saving would destroy, and that the player did not edit."""
    name, (digest, _, left_out, _) = document.path and document.path.name, document.on_disk
    if not digest:
        return [f"{name} may have changed since it was opened."]
    if digest != digest_of(present):
        return [f"{name} has been changed by another program or window since it was opened."]
    return [f"{name} holds {' and '.join(left_out)}, which saving would drop."] if left_out else []


def save_world(document: Document, world: Snapshot, write: Writer) -> tuple[Document, tuple[str, ...]]:
    """Gives the document with the file that was written, and what the player should know of it."""
    assert document.path
    pattern = document.pattern(world)
    path, remarks = _write(document.path, pattern, write)
    on_disk = OnDisk(digest_of(read_bytes(path)), world.generation, (), pattern.comments != document.comments)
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
        extension, data = world_data(pattern)
    except StoppedError:
        raise
    except LifeglowError:
        return ".rle", kept_data(pattern), "This world is too large for Golly, so only Lifeglow can read it."
    remark = "This world is too large for RLE, so it is in the macrocell format, which Golly reads too."
    return extension, data, remark if extension == ".mc" else ""
