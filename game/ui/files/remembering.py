"""Noting the files that the player opens and saves."""

from contextlib import suppress
from pathlib import Path

from ...base.errors import LifeglowError
from ...session.storage.places import note_recent
from ...session.storage.records import SetAside
from ..shell import Shell


def remember_file(shell: Shell, path: Path) -> None:
    """A list that cannot be written must not make opening or saving seem to have failed."""
    with suppress(LifeglowError):
        try:
            note_recent(path)
        except SetAside as error:
            notices = shell.board.notices
            notices.warn(f"{notices.current.text} {error}" if notices.current else str(error))
            note_recent(path)
