"""Writing a file so that it is either whole or untouched."""

import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import IO

from .errors import LifeglowError

if sys.platform != "win32":
    import fcntl

_DRAFTS = f".lifeglow-{'[0-9a-f]' * 12}.tmp"
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # seconds between attempts to replace a file
_NEW = 60  # seconds for which a draft that shows no sign of a writer may still have one

# Called just before a draft takes the file's place. Work that has been cancelled raises there.
before_replace: ContextVar[Callable[[], None]] = ContextVar("last_chance", default=lambda: None)


def write_atomically(path: Path, data: bytes) -> None:
    with atomic_writer(path) as file:
        file.write(data)


@contextmanager
def atomic_writer(path: Path) -> Iterator[IO[bytes]]:
    """A draft that replaces the file, or the one that it links to, if the block ends well."""
    try:
        with _draft_of(_writable_target(path)) as file:
            yield file
    except OSError as error:
        raise LifeglowError(f"{path} could not be written: {error.strerror}.") from None


def check_writable(path: Path) -> None:
    """Refuse now, before long work, a path that plainly cannot be written."""
    _writable_target(path)


def remove_abandoned_drafts(folder: Path) -> None:
    """Remove the drafts of programs that were killed while writing."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFTS):
            with suppress(OSError):
                if draft.is_file() and _is_abandoned(draft):
                    draft.unlink()


_tidy_once = cache(remove_abandoned_drafts)


def _is_abandoned(draft: Path) -> bool:
    """Raises OSError if its writer holds the lock. Windows instead refuses to remove an open file."""
    status = draft.stat()
    is_old = time.time() - status.st_mtime > _NEW
    if sys.platform == "win32":
        return is_old
    with draft.open("rb") as file:
        fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    return is_old or status.st_size > 0  # a writer takes the lock before its first byte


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
    _tidy_once(target.parent)
    draft = target.with_name(f".lifeglow-{os.urandom(6).hex()}.tmp")
    with ExitStack() as cleanup:
        cleanup.callback(draft.unlink, missing_ok=True)
        with draft.open("xb") as file:
            if sys.platform != "win32":
                with suppress(OSError):  # some drives have no locks
                    fcntl.flock(file, fcntl.LOCK_EX)
                cleanup.callback(os.close, os.dup(file.fileno()))  # the lock lasts until this is closed
            with suppress(OSError):  # a new file has no mode to keep, and some drives store none
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target)


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while another program, such as a virus scanner, has either file open."""
    for pause in (*_PAUSES, None):
        before_replace.get()()
        try:
            draft.replace(target)
            return
        except PermissionError:
            if pause is None:
                raise
            time.sleep(pause)
