"""How long work reports to whoever is waiting. Either call may raise, which cancels the work."""

from collections.abc import Callable

Progress = Callable[[float], None]  # given the share that is done, from 0 to 1
Pulse = Callable[[], None]  # called often by work that cannot tell how far it has come


def unreported(share: float) -> None:
    """The progress of work that nobody is watching."""
