"""Reads and writes autosaves. docs/reference/storage.md describes the format."""

import gzip
import json
import math
import os
import time
import zlib
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from ...base.atomic import atomic_writer
from ...base.errors import LifeglowError, OutOfRoomError, StoppedError
from ...base.resources import player_folder
from ...world.patterns.pattern import Pattern
from ...world.patterns.snapshot import Snapshot
from ...world.rules.folders import default_search
from .document import Document, OnDisk
from .records import SetAsideError, UnavailableError, make_folder, set_aside, unavailable_error

VERSION = 4
MAX_EDITED_WORLDS = 50
MAX_UNEDITED_WORLDS = 10  # These have their own limit, so that they never push out edited worlds.
_CHUNK_BYTES = 1 << 20  # Compressing in chunks lets the window's thread run in between.
_SUFFIX = ".lifeglow"
_PARSE_ERRORS = (ValueError, TypeError, LookupError, AttributeError, OverflowError)
_DAMAGE_ERRORS = (OSError, EOFError, zlib.error, *_PARSE_ERRORS)


@dataclass(frozen=True)
class RunStart:
    """The world that a run started from. It never changes, so it is serialised and compressed only once."""

    snapshot: Snapshot

    @cached_property
    def packed(self) -> tuple[int, bytes]:
        """Return the length of its text, and that text as a gzip member."""
        from ...world.patterns.files import serialise_for_storage

        text = serialise_for_storage(Pattern.of(self.snapshot))
        return len(text), gzip.compress(text, 1)


class SavedWorld(NamedTuple):
    world: Snapshot
    drawing: Snapshot | None  # This is what the world grew from.
    document: Document
    is_edited: bool = True
    is_unsaved: bool = True  # It is true if the world holds work that is in none of the player's files.
    starts: tuple[RunStart, ...] = ()  # These began its other runs. The oldest comes first.

    @property
    def first_snapshot(self) -> Snapshot:
        """Return what to load first, so that Undo and Home lead back to the drawing."""
        return self.drawing or self.world


def new_world_path() -> Path:
    """Return a path for an autosave that no other window will choose."""
    return player_folder() / "worlds" / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}{_SUFFIX}"


def world_path(name: str) -> Path | None:
    """Return the path of an autosave, or None if `name` cannot be the name of one."""
    is_plain = name.endswith(_SUFFIX) and name.isprintable() and Path(name).name == name
    return player_folder() / "worlds" / name if is_plain else None


def saved_world_paths() -> list[Path]:
    """Return the paths of all autosaves, the newest first."""
    return [listed.path for listed in _list_worlds()]


def write_world(path: Path, saved: SavedWorld, protected: Container[Path] | None = ()) -> None:
    """Write an autosave, and delete the oldest ones that are not `protected`. None protects them all."""
    from ...world.patterns.files import serialise_for_storage

    parts = [serialise_for_storage(Pattern.of(each)) for each in (saved.world, saved.drawing) if each]
    file, name, comments, on_disk, *origins = saved.document
    others = [listed for listed in _list_worlds() if listed.path != path and listed.order < math.inf]
    header = {
        "version": VERSION,
        "sizes": [len(part) for part in parts],
        "starts": [start.packed[0] for start in saved.starts],
        "name": name,
        "comments": comments,
        "origins": origins,
        "file": file and str(file),
        "on_disk": on_disk._asdict(),
        "edited": saved.is_edited,
        "unsaved": saved.is_unsaved,
        # The order is later than all the others, even if the clock has been set back.
        "order": max(time.time_ns(), others[0].order + 1 if others else 0),
    }
    make_folder(path.parent)
    with atomic_writer(path) as draft:
        with gzip.GzipFile("", "wb", 1, draft) as compressed:
            for part in (json.dumps(header).encode() + b"\n", *parts):
                for offset in range(0, len(part), _CHUNK_BYTES):
                    compressed.write(part[offset : offset + _CHUNK_BYTES])
        draft.writelines(start.packed[1] for start in saved.starts)
    same_kind = [listed.path for listed in others if listed.is_edited == saved.is_edited]
    for old in same_kind[(MAX_EDITED_WORLDS if saved.is_edited else MAX_UNEDITED_WORLDS) - 1 :]:
        with suppress(OSError):
            if protected is not None and old not in protected:
                old.unlink()


def read_world(path: Path) -> SavedWorld:
    """Read an autosave. A damaged file is set aside."""
    from ...world.patterns.files import parse_pattern
    from ...world.patterns.literal_worlds import from_live_cells

    try:
        header_line, _, body = gzip.decompress(path.read_bytes()).partition(b"\n")
        header = json.loads(header_line)
        if header["version"] > VERSION:
            raise set_aside(path, "is from a newer Lifeglow")
        sizes = header["sizes"]
        ends = list(accumulate([0, *sizes, *header.get("starts", ())]))
        file = Path(header["file"]) if header["file"] else None
        digest, generation, left_out, lacks_notes = OnDisk(**header.get("on_disk", {}))
        on_disk = OnDisk(str(digest), int(generation), tuple(map(str, left_out)), bool(lacks_notes))
        origins = [(int(x), int(y)) for x, y in header.get("origins", ())]
        document = Document(file, str(header["name"]), tuple(map(str, header["comments"])), on_disk, *origins)
        with default_search():
            parts = [parse_pattern(body[first:end], path.name).snapshot() for first, end in pairwise(ends)]
        if header["version"] < 4:  # Those versions hold a B0 world's live cells.
            parts = list(map(from_live_cells, parts))
        world, *drawing = parts[: len(sizes)]
        starts = tuple(map(RunStart, parts[len(sizes) :]))
        is_edited = bool(header.get("edited", True))
        is_unsaved = bool(header.get("unsaved", is_edited))
        return SavedWorld(world, next(iter(drawing), None), document, is_edited, is_unsaved, starts)
    except (SetAsideError, StoppedError):
        raise
    except (FileNotFoundError, NotADirectoryError):
        raise LifeglowError(f"{path} is gone.") from None
    except _DAMAGE_ERRORS as error:
        raise temporary_error(path, error) or set_aside(path, "is damaged") from None


def temporary_error(path: Path, error: BaseException) -> UnavailableError | None:
    """Return an UnavailableError if the machine was at fault and not the file.

    The whole chain of causes is searched, because it may be the world's rule file that could not be read.
    """
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, OutOfRoomError):
            return UnavailableError(f"{path} could not be opened just now. {cause}")
        if isinstance(cause, OSError) and not isinstance(cause, gzip.BadGzipFile | IsADirectoryError):
            return unavailable_error(path, cause)
        cause = cause.__context__
    return None


class _ListedWorld(NamedTuple):
    order: float
    path: Path
    is_edited: bool


def _list_worlds() -> list[_ListedWorld]:
    """List the autosaves, the newest first. An unreadable one may be the newest, so it comes first."""
    folder, found = player_folder() / "worlds", []
    try:
        paths = [path for path in folder.iterdir() if path.suffix == _SUFFIX]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise unavailable_error(folder, error) from None
    for path in paths:
        try:
            with gzip.open(path) as file:
                header = json.loads(file.readline())
            order = int(header.get("order") or path.stat().st_mtime_ns)
            found.append(_ListedWorld(order, path, bool(header.get("edited", True))))
        except FileNotFoundError:  # Another window has removed it.
            continue
        except _DAMAGE_ERRORS:
            found.append(_ListedWorld(math.inf, path, True))
    return sorted(found, reverse=True)
