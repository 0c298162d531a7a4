"""Commands: the things that a player can do. Buttons, menus, shortcuts and the help are built from them."""

import sys
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

Context = TypeVar("Context")
Run = Callable[[Context], None]


class Command(NamedTuple, Generic[Context]):
    """One thing that the player can do. It is given the shell each time, so it acts on the board in front."""

    name: str
    label: str
    icon: str
    tip: str
    keys: tuple[str, ...]
    run: Run[Context]
    available: Callable[[Context], bool] = lambda _: True
    repeats: bool = False  # It runs again and again while its key is held down.
    works_in_dialogs: bool = False
    group: str = ""  # A feature gives a `CommandGroup` here, which modes allow in place of its name.

    @property
    def shortcut(self) -> str:
        return " or ".join(map(key_label, self.keys[:2]))


class CommandList(list[Command[Context]]):
    """A module's commands, in the order in which the help lists them."""

    def add(
        self,
        name: str,
        icon: str,
        tip: str,
        *keys: str,
        label: str = "",
        available: Callable[[Context], bool] = lambda _: True,
        repeats: bool = False,
        works_in_dialogs: bool = False,
        group: str = "",
    ) -> Callable[[Run[Context]], Run[Context]]:
        """Return a decorator that makes a function a command. The label is the name, unless it is given."""
        label = label or name.capitalize()

        def register(run: Run[Context]) -> Run[Context]:
            self.append(
                Command(name, label, icon, tip, keys, run, available, repeats, works_in_dialogs, group)
            )
            return run

        return register


class Action(NamedTuple):
    """A command bound to the current board, ready for a button. `run` is None while it is unavailable."""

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
