"""Scores and half-played games. Each game has a table of its own in one file."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ..base.errors import LifeglowError
from ..session.storage.records import Record

if TYPE_CHECKING:
    from concurrent.futures import Executor

Saved = dict[str, Any]

_RECORD = Record("arcade.json", 1, {"games": dict})


class ArcadeSaves:
    """A change shows at once, and reaches the disk from another thread, so that no frame waits for it."""

    def __init__(self) -> None:
        self.troubles: list[str] = []
        self._writer: Executor | None = None
        self._fields: Saved = {"games": {}}
        self.reload()

    def reload(self) -> None:
        """Take in what other windows have saved."""
        self.flush()
        try:
            self._fields = _RECORD.read()
        except LifeglowError as error:
            self.troubles.append(str(error))

    def of(self, game: str) -> Saved:
        """As stored, so any part of it may be missing or of the wrong kind."""
        return _table(self._fields, game)

    @property
    def offer(self) -> tuple[str, str] | None:
        """The game that was played last, and a line that invites the player back to it."""
        match self._fields.get("offer"):
            case [str(game), str(line)]:
                return game, line
        return None

    def change(self, game: str, alter: Callable[[Saved], object], offer: str) -> None:
        """`alter` runs on what is in memory and again on what is on disk, so it must read only values."""

        def apply(fields: Saved) -> None:
            alter(_table(fields, game))
            fields["offer"] = [game, offer]

        def write() -> None:
            try:
                _RECORD.change(apply)
            except LifeglowError as error:
                self.troubles.append(f"Your games are not being saved. {error}")

        from concurrent.futures import ThreadPoolExecutor

        apply(self._fields)
        self._writer = self._writer or ThreadPoolExecutor(1, "arcade")
        self._writer.submit(write)

    def flush(self) -> None:
        if self._writer:
            self._writer.submit(int).result()


def _table(fields: Saved, game: str) -> Saved:
    if not isinstance(fields["games"].get(game), dict):
        fields["games"][game] = {}
    table: Saved = fields["games"][game]
    return table
