"""Writing a file so that it is either whole or untouched."""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import IO

from .errors import LifeglowError

# Called just before a draft takes the file's place. Work that has been cancelled raises there.
last_chance: ContextVar[Callable[[], None]] = ContextVar("last_chance", default=lambda: None)


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A draft that replaces the file, or the one that it links to, if the block ends well."""
    try:
        with _draft_of(_writable_target(path)) as file:
            yield file
    except OSError as error:
        raise LifeglowError(f"{path} could not be written: {error.strerror}.") from None


def check_writable(path: Path) -> None:
    """Refuse now, before long work, a path that plainly cannot be written."""
    _writable_target(path)


def _writable_target(path: Path) -> Path:
    target = Path(os.path.realpath(path))
    try:
        if not target.parent.is_dir():
            cause = "its folder does not exist"
        elif target.exists() and not target.is_file():
            cause = "it is a folder" if target.is_dir() else "it is not an ordinary file"
        elif target.exists() and not os.access(target, os.W_OK):
            cause = "it is read-only"
        else:
            return target
    except OSError as error:
        cause = str(error.strerror)
    raise LifeglowError(f"{path} could not be written: {cause}.")


@contextmanager
def _draft_of(target: Path) -> Iterator[IO[bytes]]:
    draft = target.with_name(f".lifeglow-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # a new file has no mode to keep, and some drives store none
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        last_chance.get()()
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
