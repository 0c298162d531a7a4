"""The files in which worlds are kept between starts. docs/files.md describes the format."""

import gzip
import json
import os
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..base.atomic import write_atomically
from ..patterns.files import parse_pattern, world_text
from ..patterns.pattern import Pattern
from ..patterns.snapshot import Snapshot
from .document import Document
from .records import SetAside, home, make_folder, set_aside

VERSION = 1
KEPT = 50
_SUFFIX = ".lifeglow"


class SavedWorld(NamedTuple):
    world: Snapshot
    drawing: Snapshot | None  # what the world grew from
    document: Document


def new_path() -> Path:
    """A name that no other window will choose."""
    return home() / "worlds" / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}{_SUFFIX}"


def saved_paths() -> list[Path]:
    """The newest first."""
    dated = []
    for path in (home() / "worlds").glob(f"*{_SUFFIX}"):
        with suppress(OSError):  # another window may be removing it
            dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def write_world(path: Path, saved: SavedWorld) -> None:
    parts = [world_text(Pattern.of(each))[1].encode() for each in (saved.world, saved.drawing) if each]
    file, name, comments = saved.document
    about = {"version": VERSION, "sizes": [len(part) for part in parts], "name": name, "comments": comments}
    header = json.dumps(about | {"file": file and str(file)}).encode()
    is_new = not path.exists()
    make_folder(path.parent)
    write_atomically(path, gzip.compress(b"".join([header, b"\n", *parts]), compresslevel=1))
    for old in saved_paths()[KEPT:] if is_new else ():
        with suppress(OSError):
            old.unlink()


def read_world(path: Path) -> SavedWorld:
    """A file that cannot be read is set aside."""
    try:
        header, _, body = gzip.decompress(path.read_bytes()).partition(b"\n")
        about = json.loads(header)
        if about["version"] > VERSION:
            raise set_aside(path, "is from a newer Lifeglow")
        size = about["sizes"][0]
        file = Path(about["file"]) if about["file"] else None
        document = Document(file, str(about["name"]), tuple(map(str, about["comments"])))
        world, *drawing = (
            parse_pattern(part, path.name).snapshot() for part in filter(None, (body[:size], body[size:]))
        )
        return SavedWorld(world, next(iter(drawing), None), document)
    except SetAside:
        raise
    except (OSError, EOFError, zlib.error, ValueError, TypeError, LookupError):
        raise set_aside(path, "is damaged") from None
