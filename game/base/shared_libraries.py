"""Where the programs that the packaged game starts on Linux look for shared libraries.

PyInstaller puts the game's own first on LD_LIBRARY_PATH. The game's workers need them, but a system's file
dialog may not run with them. The running game is not affected: its loader read the variable as it started.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager

_PATH = "LD_LIBRARY_PATH"
_ORIGINAL_PATH = "LD_LIBRARY_PATH_ORIG"
_PACKAGED_PATH = "LIFEGLOW_LIBRARY_PATH"


def restore_system_libraries() -> None:
    os.environ[_PACKAGED_PATH] = os.environ[_PATH]
    os.environ[_PATH] = os.environ.get(_ORIGINAL_PATH, "")


@contextmanager
def packaged_libraries() -> Iterator[None]:
    """Put the game's own libraries back on the path while a worker process starts.

    It does nothing unless `restore_system_libraries` has been called.
    """
    if _PACKAGED_PATH not in os.environ:
        yield
        return
    os.environ[_PATH] = os.environ[_PACKAGED_PATH]
    try:
        yield
    finally:
        os.environ[_PATH] = os.environ.get(_ORIGINAL_PATH, "")
