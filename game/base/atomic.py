"""Atomic file writes: data goes into a temporary draft, which replaces the file only once it is complete."""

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

_DRAFT_GLOB = f".lifeglow-{'[0-9a-f]' * 12}.tmp"
_RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
_GRACE_SECONDS = 60  # A draft this new may still have a writer, even if it shows no sign of one.

# This is called just before a draft replaces the file. A cancelled job raises here, and so writes nothing.
before_replace: ContextVar[Callable[[], None]] = ContextVar("last_chance", default=lambda: None)


def write_atomically(path: Path, data: bytes) -> None:
    with atomic_writer(path) as file:
        file.write(data)


@contextmanager
def atomic_writer(path: Path) -> Iterator[IO[bytes]]:
    """Open a draft that replaces the file (or the target of its link) if the block raises no error."""
    try:
        with _open_draft(_writable_target(path)) as file:
            yield file
    except OSError as error:
        raise LifeglowError(f"{path} could not be written: {error.strerror}.") from None


def check_writable(path: Path) -> None:
    """Raise LifeglowError if the path plainly cannot be written. Call it before long work."""
    _writable_target(path)


def remove_abandoned_drafts(folder: Path) -> None:
    """Remove the drafts of programs that were killed while writing."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFT_GLOB):
            with suppress(OSError):
                if draft.is_file() and _is_abandoned(draft):
                    draft.unlink()


_remove_abandoned_drafts_once = cache(remove_abandoned_drafts)


def _is_abandoned(draft: Path) -> bool:
    """Return whether the draft has lost its writer.

    This raises OSError if the writer still holds the lock. Windows instead refuses to remove an open file.
    """
    status = draft.stat()
    is_old = time.time() - status.st_mtime > _GRACE_SECONDS
    if sys.platform == "win32":
        return is_old
    with draft.open("rb") as file:
        fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    return is_old or status.st_size > 0  # A writer takes the lock before its first byte.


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
def _open_draft(target: Path) -> Iterator[IO[bytes]]:
    _remove_abandoned_drafts_once(target.parent)
    draft = target.with_name(f".lifeglow-{os.urandom(6).hex()}.tmp")
    with ExitStack() as cleanup:
        cleanup.callback(draft.unlink, missing_ok=True)
        with draft.open("xb") as file:
            if sys.platform != "win32":
                with suppress(OSError):  # Some drives have no locks.
                    fcntl.flock(file, fcntl.LOCK_EX)
                cleanup.callback(os.close, os.dup(file.fileno()))  # The lock lasts until this is closed.
            with suppress(OSError):  # A new file has no mode to keep, and some drives store none.
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target)


def _replace(draft: Path, target: Path) -> None:
    """Replace the target, with retries: Windows refuses while a virus scanner has either file open."""
    for pause in (*_RETRY_SECONDS, None):
        before_replace.get()()
        try:
            draft.replace(target)
            return
        except PermissionError:
            if pause is None:
                raise
            time.sleep(pause)
