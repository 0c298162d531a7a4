"""The errors whose messages are shown to the player as they are."""

from .letters import replace_undisplayable


class LifeglowError(ValueError):
    """Input that the game cannot take. The message is a sentence that names the cause."""


class OutOfRoomError(LifeglowError):
    """A world has outgrown its memory. It is still whole, at the last generation that it reached."""


class StoppedError(LifeglowError):
    """The player has stopped the work that an action was waiting for."""


def quoted(text: str, limit: int = 40) -> str:
    """Return the user's text in quotes, made short and printable enough for a message."""
    shown = replace_undisplayable(text[:limit], "?")
    return f'"{shown}..."' if len(text) > limit else f'"{shown}"'
