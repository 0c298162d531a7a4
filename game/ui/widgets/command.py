"""A thing that the player can do. Buttons, keys, tooltips and the help are all built from these."""

import sys
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

Context = TypeVar("Context")


class Command(NamedTuple, Generic[Context]):
    """It is given the shell each time, and so works on whichever board is in front."""

    name: str
    label: str
    icon: str
    tip: str
    keys: tuple[str, ...]
    run: Callable[[Context], None]
    available: Callable[[Context], bool] = lambda _: True
    repeats: bool = False  # while its key is held down
    works_in_dialogs: bool = False  # also while a dialog is open

    @property
    def shortcut(self) -> str:
        return " or ".join(map(key_label, self.keys[:2]))


class Action(NamedTuple):
    """A command as it stands just now, ready for a button. It has no `run` if it cannot be done."""

    name: str
    label: str
    icon: str
    tip: str
    shortcut: str
    run: Callable[[], None] | None

    @property
    def tooltip(self) -> str:
        return f"{self.tip} ({self.shortcut})" if self.shortcut else self.tip


def key_label(chord: str) -> str:
    return chord.replace("Ctrl", "Cmd") if sys.platform == "darwin" else chord
