"""The people who share this copy of the game. docs/reference/storage.md describes what each one has.

A player is a numbered folder, and players.json only names them. So a name never becomes a path, and a damaged
list loses nobody's work. To change player in a window, call `ui.shutdown.switch_player`.
"""

import re
import unicodedata
from contextlib import suppress
from typing import Any, NamedTuple

from ...base.errors import LifeglowError
from ...base.letters import is_blank, replace_undisplayable
from ...base.resources import FIRST_PLAYER, current_player_number, data_folder, folder_of_player
from .records import OnWarning, Record, make_folder, unavailable_error

MAX_NAME_LENGTH = 60
_RECORD = Record("players.json", 1, {"players": dict}, is_shared=True)
_NUMBER = re.compile(r"[1-9][0-9]{0,8}")


class Player(NamedTuple):
    number: int
    name: str = ""  # The first player has none until they give one.
    is_removed: bool = False

    @property
    def label(self) -> str:
        return self.name or f"Player {self.number}"


def list_players() -> list[Player]:
    """Return the players, of whom there is at least one, in the order in which they were added."""
    return _active(_parse_players(_RECORD.read()))


def list_players_or_warn(on_warning: OnWarning) -> list[Player]:
    """Return the players even if their names cannot be read, so that nobody is given another's folder."""
    try:
        return list_players()
    except LifeglowError as error:
        on_warning(str(error))
    with suppress(LifeglowError):
        return [Player(number) for number in _player_numbers()]
    return [Player(FIRST_PLAYER)]


def removed_players() -> list[Player]:
    players = _parse_players(_RECORD.read())
    return [player for player in players if player not in _active(players)]


def current_player() -> Player:
    return _parse_player(_RECORD.read(), current_player_number())


def find_player(name: str) -> Player | None:
    """Return the player of that name, whatever its capitals and spacing."""
    return next((player for player in list_players() if is_same_name(player.label, name)), None)


def is_same_name(one: str, other: str) -> bool:
    return clean_name(one).casefold() == clean_name(other).casefold()


def clean_name(text: str) -> str:
    one_line = " ".join(replace_undisplayable(text).split())
    return unicodedata.normalize("NFC", one_line)[:MAX_NAME_LENGTH].strip()


def add_player(name: str) -> Player:
    """Add a player who has nothing stored. A blank name, or one that is taken, raises LifeglowError."""
    with _RECORD.editing() as fields:
        listed = map(int, filter(_NUMBER.fullmatch, fields["players"]))
        number = max([*_player_numbers(), *listed]) + 1
        player = _store(fields, Player(number, _checked_name(fields, number, name)))
        make_folder(folder_of_player(number))
    return player


def rename_player(player: Player, name: str) -> Player:
    """Name a player. A blank name, or one that is taken, raises LifeglowError."""
    with _RECORD.editing() as fields:
        name = _checked_name(fields, player.number, name)
        return _store(fields, _parse_player(fields, player.number)._replace(name=name))


def remove_player(player: Player) -> None:
    """Take a player off the list. Their files stay, so that `restore_player` can bring them back."""
    with _RECORD.editing() as fields:
        if [each.number for each in _active(_parse_players(fields))] == [player.number]:
            raise LifeglowError("The only player cannot be removed.")
        _store(fields, _parse_player(fields, player.number)._replace(is_removed=True))


def restore_player(player: Player, name: str) -> Player:
    """Put a removed player back on the list. They need a name, because theirs may have been taken."""
    with _RECORD.editing() as fields:
        return _store(fields, Player(player.number, _checked_name(fields, player.number, name)))


def _player_numbers() -> list[int]:
    folder = data_folder() / "players"
    try:
        names = [path.name for path in folder.iterdir() if _NUMBER.fullmatch(path.name) and path.is_dir()]
    except (FileNotFoundError, NotADirectoryError):
        names = []
    except OSError as error:
        raise unavailable_error(folder, error) from None
    return sorted({FIRST_PLAYER, *map(int, names)})


def _parse_players(fields: dict[str, Any]) -> list[Player]:
    return [_parse_player(fields, number) for number in _player_numbers()]


def _parse_player(fields: dict[str, Any], number: int) -> Player:
    entry = _entry(fields, number)
    name = clean_name(entry["name"]) if isinstance(entry.get("name"), str) else ""
    return Player(number, "" if is_blank(name) else name, entry.get("removed") is True)


def _entry(fields: dict[str, Any], number: int) -> dict[str, Any]:
    entry = fields["players"].get(str(number), {})
    return entry if isinstance(entry, dict) else {"unreadable": entry}


def _active(players: list[Player]) -> list[Player]:
    return [player for player in players if not player.is_removed] or players[:1]


def _store(fields: dict[str, Any], player: Player) -> Player:
    changes = {"name": player.name, "removed": player.is_removed}
    fields["players"][str(player.number)] = _entry(fields, player.number) | changes
    return player


def _checked_name(fields: dict[str, Any], number: int, text: str) -> str:
    if is_blank(name := clean_name(text)):
        raise LifeglowError("Type a name.")
    for other in _active(_parse_players(fields)):
        if other.number != number and is_same_name(other.label, name):
            raise LifeglowError(
                f"There is already a player called {other.label}. Add an initial or a surname."
            )
    return name
