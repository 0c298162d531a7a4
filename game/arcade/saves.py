"""Scores and half-played games. Each game has a table of its own in arcade.json."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from ..base.errors import LifeglowError
from ..session.storage.records import Record

if TYPE_CHECKING:
    from concurrent.futures import Executor

# This is JSON as it was read, so any part of it may be missing or of the wrong type.
Saved = dict[str, Any]

_RECORD = Record("arcade.json", 1, {"games": dict})


class Invitation(NamedTuple):
    """The game that was played last, and the line with which the next start invites the player back."""

    game: str
    text: str


class ArcadeSaves:
    """Every game's table. A change shows at once and is written by another thread, so no frame waits."""

    def __init__(self) -> None:
        self.errors: list[str] = []
        self._writer: Executor | None = None
        self._fields: Saved = {"games": {}}
        self.reload()

    def reload(self) -> None:
        """Read the file again, to take in what other windows have saved."""
        self.flush()
        try:
            self._fields = _RECORD.read()
        except LifeglowError as error:
            self.errors.append(str(error))

    def for_game(self, game: str) -> Saved:
        return _game_table(self._fields, game)

    @property
    def invitation(self) -> Invitation | None:
        match self._fields.get("offer"):
            case [str(game), str(text)]:
                return Invitation(game, text)
        return None

    def change(self, game: str, edit: Callable[[Saved], object], invitation: str) -> None:
        """Apply `edit` to the game's table in memory now, and to the one on disk later.

        The second call keeps what another window has saved meanwhile. It runs in the writer's thread, so
        `edit` must hold copies of what it stores, and never read a game that is still being played.
        """

        def apply(fields: Saved) -> None:
            edit(_game_table(fields, game))
            fields["offer"] = [game, invitation]

        apply(self._fields)
        self.in_background(lambda: _RECORD.change(apply))

    @property
    def stars_when_rewards_seen(self) -> int:
        """The player's total when they last looked at the rewards. Any reward above it is news."""
        stars = self._fields.get("rewards_seen")
        return stars if type(stars) is int else 0

    def mark_rewards_seen(self, stars: int) -> None:
        if stars != self.stars_when_rewards_seen:
            self._fields["rewards_seen"] = stars
            self.in_background(lambda: _RECORD.change(lambda fields: fields.update(rewards_seen=stars)))

    def in_background(self, store: Callable[[], object]) -> None:
        """Write to the disk on the writer's thread, and report any failure in `errors`."""

        def write() -> None:
            try:
                store()
            except LifeglowError as error:
                self.errors.append(f"Your games are not being saved. {error}")

        from concurrent.futures import ThreadPoolExecutor

        self._writer = self._writer or ThreadPoolExecutor(1, "arcade")
        self._writer.submit(write)

    def flush(self) -> None:
        """Wait until every change has been written."""
        if self._writer:
            self._writer.submit(lambda: None).result()


def valid_stars(stored: object) -> int:
    """Return a stored rating of up to three stars, or 0 if it is damaged."""
    return stored if type(stored) is int and 0 <= stored <= 3 else 0


def _game_table(fields: Saved, game: str) -> Saved:
    if not isinstance(fields["games"].get(game), dict):
        fields["games"][game] = {}
    table: Saved = fields["games"][game]
    return table
