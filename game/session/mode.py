"""A way to play on a board: what it allows, and what it does as the world changes."""

from collections.abc import Callable
from typing import NamedTuple

from .events import Event
from .session import EditGuard, Session


class CommandOverride(NamedTuple):
    """What a command does in one mode."""

    run: Callable[[], None]
    tip: str = ""


class Mode(EditGuard):
    """It sees every edit and every event of its session, until it is closed."""

    allowed: frozenset[str] = frozenset()  # so a new command is off until a mode names it
    collects = False  # whether what the player draws joins their collection

    def __init__(self, session: Session) -> None:
        self.session, self.is_open = session, True
        self.command_overrides: dict[str, CommandOverride] = {}
        session.guards.append(self)
        session.watchers.append(self.on)

    def allows(self, command: str) -> bool:
        return command in self.allowed

    def on(self, event: Event) -> None:
        return

    def update(self, now: float) -> bool:
        """Once a frame, after time has passed. True if there is something new to show."""
        return False

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self.session.guards.remove(self)
            self.session.watchers.remove(self.on)


class Sandbox(Mode):
    """The player's own world, where anything goes."""

    collects = True

    def allows(self, command: str) -> bool:
        return True
