"""Modes: ways to play on a board, such as free play, a lesson or a puzzle."""

from collections.abc import Callable
from typing import NamedTuple

from .events import Event
from .session import EditGuard, Session


class CommandOverride(NamedTuple):
    """What a command does in one mode, in place of its usual action."""

    run: Callable[[], None]
    tip: str = ""


class Mode(EditGuard):
    """Decides which commands are allowed, and sees its session's edits and events until it is closed."""

    allowed: frozenset[str] = frozenset()  # A new command is off until a mode allows it.
    collects_objects = False  # This is whether objects that the player makes join their collection.

    def __init__(self, session: Session) -> None:
        self.session, self.is_open = session, True
        self.command_overrides: dict[str, CommandOverride] = {}
        session.guards.append(self)
        session.watchers.append(self.on_event)

    def allows(self, command: str) -> bool:
        return command in self.allowed

    def on_event(self, event: Event) -> None:
        return

    def update(self, now: float) -> bool:
        """Call this once a frame, after time has passed. Return whether to redraw."""
        return False

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self.session.guards.remove(self)
            self.session.watchers.remove(self.on_event)


class Sandbox(Mode):
    """Free play in the player's own world, where every command is allowed."""

    collects_objects = True

    def allows(self, command: str) -> bool:
        return True
