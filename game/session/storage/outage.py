"""Tells the next start that a window ended with work that it could not save."""

import os
from contextlib import suppress

from ...base.resources import data_folder


class OutageMark:
    """An empty file, which needs no block of a full disk."""

    def __init__(self) -> None:
        self._path = data_folder() / f"{os.urandom(4).hex()}.unsaved"

    def set(self, is_failing: bool) -> None:
        with suppress(OSError):
            if is_failing:
                self._path.touch()
            else:
                self._path.unlink()


def take_outage_marks() -> bool:
    """Remove the marks, and say whether there were any. A window that still fails makes its own again."""
    marks = []
    with suppress(OSError):
        marks = list(data_folder().glob("*.unsaved"))
        for mark in marks:
            mark.unlink()
    return bool(marks)
