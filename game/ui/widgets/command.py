"""A thing that the player can do. Buttons, keys, tooltips and the help are all built from these."""

import sys
from collections.abc import Callable
from typing import NamedTuple


class Command(NamedTuple):
    name: str
    label: str
    icon: str
    tip: str
    keys: tuple[str, ...]
    run: Callable[[], None]
    available: Callable[[], bool] = lambda: True
    repeats: bool = False  # while its key is held down
    anywhere: bool = False  # also while a dialog is open

    @property
    def shortcut(self) -> str:
        return " or ".join(map(key_label, self.keys[:2]))

    @property
    def tooltip(self) -> str:
        return f"{self.tip} ({self.shortcut})" if self.keys else self.tip


def key_label(chord: str) -> str:
    return chord.replace("Ctrl", "Cmd") if sys.platform == "darwin" else chord
