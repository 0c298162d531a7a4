"""The files in which worlds are kept between starts. docs/storage.md describes the format."""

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
from ...base.resources import data_folder
from ...world.patterns.files import parse_pattern, serialise_for_storage
from ...world.patterns.pattern import Pattern
from ...world.patterns.snapshot import Snapshot
from ...world.rules.folders import default_search
from .document import Document, OnDisk
from .records import SetAsideError, UnavailableError, make_folder, set_aside, unavailable_error

VERSION = 3
MAX_EDITED_WORLDS = 50  # worlds that the player edited
MAX_UNEDITED_WORLDS = 10  # and others, which never push those out
_BYTES_AT_ONCE = 1 << 20  # so that the window gets its turns
_SUFFIX = ".lifeglow"
_DAMAGE = (OSError, EOFError, zlib.error, ValueError, TypeError, LookupError, AttributeError, OverflowError)


@dataclass(frozen=True)
class RunStart:
    """What a run started from. It never changes, so it is serialised and compressed only once."""

    snapshot: Snapshot

    @cached_property
    def packed(self) -> tuple[int, bytes]:
        """The length of its text, and that text as a gzip member."""
        text = serialise_for_storage(Pattern.of(self.snapshot))
        return len(text), gzip.compress(text, 1)


class SavedWorld(NamedTuple):
    world: Snapshot
    drawing: Snapshot | None  # what the world grew from
    document: Document
    is_edited: bool = True
    is_unsaved: bool = True  # it holds work that is in no file of the player's
    starts: tuple[RunStart, ...] = ()  # These began its other runs. The oldest comes first.

    @property
    def first_snapshot(self) -> Snapshot:
        """Return what to load first, so that Undo and Home lead back to the drawing."""
        return self.drawing or self.world


def new_world_path() -> Path:
    """A name that no other window will choose."""
    return data_folder() / "worlds" / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}{_SUFFIX}"


def world_path(name: str) -> Path | None:
    """None if that is not the name of a kept world."""
    is_plain = name.endswith(_SUFFIX) and name.isprintable() and Path(name).name == name
    return data_folder() / "worlds" / name if is_plain else None


def saved_world_paths() -> list[Path]:
    """The newest first."""
    return [listed.path for listed in _listing()]


def write_world(path: Path, saved: SavedWorld, spared: Container[Path] | None = ()) -> None:
    """The oldest worlds make way for it, but for those that are `spared`. None spares them all."""
    parts = [serialise_for_storage(Pattern.of(each)) for each in (saved.world, saved.drawing) if each]
    file, name, comments, on_disk, *origins = saved.document
    others = [listed for listed in _listing() if listed.path != path and listed.order < math.inf]
    about = {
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
        # Later than all the others, even if the clock has been set back.
        "order": max(time.time_ns(), others[0].order + 1 if others else 0),
    }
    make_folder(path.parent)
    with atomic_writer(path) as draft:
        with gzip.GzipFile("", "wb", 1, draft) as packed:
            for part in (json.dumps(about).encode() + b"\n", *parts):
                for offset in range(0, len(part), _BYTES_AT_ONCE):
                    packed.write(part[offset : offset + _BYTES_AT_ONCE])
        draft.writelines(start.packed[1] for start in saved.starts)
    alike = [listed.path for listed in others if listed.is_edited == saved.is_edited]
    for old in alike[(MAX_EDITED_WORLDS if saved.is_edited else MAX_UNEDITED_WORLDS) - 1 :]:
        with suppress(OSError):
            if spared is not None and old not in spared:
                old.unlink()


def read_world(path: Path) -> SavedWorld:
    """A file that is damaged is set aside."""
    try:
        header, _, body = gzip.decompress(path.read_bytes()).partition(b"\n")
        about = json.loads(header)
        if about["version"] > VERSION:
            raise set_aside(path, "is from a newer Lifeglow")
        sizes = about["sizes"]
        ends = list(accumulate([0, *sizes, *about.get("starts", ())]))
        file = Path(about["file"]) if about["file"] else None
        digest, generation, left_out, lacks_notes = OnDisk(**about.get("on_disk", {}))
        on_disk = OnDisk(str(digest), int(generation), tuple(map(str, left_out)), bool(lacks_notes))
        origins = [(int(x), int(y)) for x, y in about.get("origins", ())]
        document = Document(file, str(about["name"]), tuple(map(str, about["comments"])), on_disk, *origins)
        with default_search():
            parts = [parse_pattern(body[first:end], path.name).snapshot() for first, end in pairwise(ends)]
        world, *drawing = parts[: len(sizes)]
        starts = tuple(map(RunStart, parts[len(sizes) :]))
        is_edited = bool(about.get("edited", True))
        is_unsaved = bool(about.get("unsaved", is_edited))
        return SavedWorld(world, next(iter(drawing), None), document, is_edited, is_unsaved, starts)
    except (SetAsideError, StoppedError):
        raise
    except (FileNotFoundError, NotADirectoryError):
        raise LifeglowError(f"{path} is gone.") from None
    except _DAMAGE as error:
        raise temporary_error(path, error) or set_aside(path, "is damaged") from None


def temporary_error(path: Path, error: BaseException) -> UnavailableError | None:
    """The error to report if the machine was at fault, and not the file: its rule may be unreadable too."""
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, OutOfRoomError):
            return UnavailableError(f"{path} could not be opened just now. {cause}")
        if isinstance(cause, OSError) and not isinstance(cause, gzip.BadGzipFile | IsADirectoryError):
            return unavailable_error(path, cause)
        cause = cause.__context__
    return None


class _Listed(NamedTuple):
    order: float
    path: Path
    is_edited: bool


def _listing() -> list[_Listed]:
    """The newest first. One that cannot be read may be the newest, and comes before them all."""
    folder, found = data_folder() / "worlds", []
    try:
        paths = [path for path in folder.iterdir() if path.suffix == _SUFFIX]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise unavailable_error(folder, error) from None
    for path in paths:
        try:
            with gzip.open(path) as file:
                about = json.loads(file.readline())
            order = int(about.get("order") or path.stat().st_mtime_ns)
            found.append(_Listed(order, path, bool(about.get("edited", True))))
        except FileNotFoundError:  # another window has removed it
            continue
        except _DAMAGE:
            found.append(_Listed(math.inf, path, True))
    return sorted(found, reverse=True)
