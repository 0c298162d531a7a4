"""Where the game's assets and the players' saved data are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

# A wheel carries the assets inside the package; a checkout has them beside it.
IS_CHECKOUT = not (_PACKAGE / "assets").is_dir()
ASSETS = (_PACKAGE.parent if IS_CHECKOUT else _PACKAGE) / "assets"

FIRST_PLAYER = 1
NO_PLAYER = 0  # This is the current player while the window asks who is playing.
_current_player = FIRST_PLAYER


def data_folder() -> Path:
    """Return the folder that holds everything. Only what all players share is stored by this path."""
    if chosen := os.environ.get("LIFEGLOW_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("Lifeglow", appauthor=False)


def player_folder() -> Path:
    """Return the folder for the current player's own data."""
    return folder_of_player(current_player_number())


def folder_of_player(number: int) -> Path:
    """The first player has the data folder itself, where releases without players stored everything."""
    return data_folder() if number == FIRST_PLAYER else data_folder() / "players" / str(number)


def current_player_number() -> int:
    return _current_player


def set_current_player(number: int) -> None:
    """Change whose data is read and written. In a window, call `switch_player`, which saves first."""
    global _current_player
    _current_player = number
