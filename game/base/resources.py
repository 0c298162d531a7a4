"""Where the game's assets and the player's saved data are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

# A wheel carries the assets inside the package; a checkout has them beside it.
IS_CHECKOUT = not (_PACKAGE / "assets").is_dir()
ASSETS = (_PACKAGE.parent if IS_CHECKOUT else _PACKAGE) / "assets"


def data_folder() -> Path:
    if chosen := os.environ.get("LIFEGLOW_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("Lifeglow", appauthor=False)
