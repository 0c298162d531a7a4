"""Noting the files that the player opens and saves."""

from contextlib import suppress
from pathlib import Path

from ...base.errors import LifeglowError
from ...session.storage.recent_paths import add_recent
from ...session.storage.records import SetAsideError
from ..shell import Shell


def remember_file(shell: Shell, path: Path) -> None:
    """A list that cannot be written must not make opening or saving seem to have failed."""
    with suppress(LifeglowError):
        try:
            add_recent(path)
        except SetAsideError as error:
            notices = shell.board.notices
            notices.warn(f"{notices.current.text} {error}" if notices.current else str(error))
            add_recent(path)
