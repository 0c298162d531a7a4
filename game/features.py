"""The one list of features. Each is imported by name when it is needed, so reading the list costs nothing."""

from importlib import import_module
from types import ModuleType

# Each entry is a folder in this package. A game's folder is under `arcade`, and its `card.py` defines `CARD`.
# Any other has a `feature.py` that defines `FEATURE`. The arcade's menu keeps this order.
FEATURES = [
    "workshop",
    "learn",
    "arcade",
    "arcade.harvest",
    "arcade.guard",
    "arcade.duel",
    "arcade.golf",
    "arcade.daily",
]
_GAME_PREFIX = "arcade."


def game_names() -> list[str]:
    return [name.removeprefix(_GAME_PREFIX) for name in FEATURES if name.startswith(_GAME_PREFIX)]


def import_game(name: str) -> ModuleType:
    return import_module(f".{_GAME_PREFIX}{name}.card", __package__)


def import_features() -> list[ModuleType]:
    """Import the features that start with the window. Games wait until the arcade opens."""
    names = [name for name in FEATURES if not name.startswith(_GAME_PREFIX)]
    return [import_module(f".{name}.feature", __package__) for name in names]
