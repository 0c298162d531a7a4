"""The events that a session sends to its watchers.

An event with `is_replay` has happened before, so it must not make a sound or score again.
"""

from dataclasses import dataclass, field

from ..base.geometry import Point


@dataclass(frozen=True)
class Stepped:
    generations: int
    is_replay: bool  # The run had already reached this generation.


@dataclass(frozen=True)
class Edited:
    """The world has been changed, but is still the same world."""

    label: str  # This names the edit, such as "the paste".
    is_replay: bool = False  # It is true for undo and redo.
    cell: Point | None = None  # While the player drags to draw, this is the cell under the pointer.
    # These are the cells that this part of the stroke has changed.
    changed: tuple[Point, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Jumped:
    """The world has gone to another time. `Stepped` events may follow, up to the `target` generation."""

    target: int


@dataclass(frozen=True)
class AboutToReplace:
    """The world is about to be replaced."""


@dataclass(frozen=True)
class Replaced:
    """Another world, with no past, has taken the old one's place."""

    label: str


Event = Stepped | Edited | Jumped | AboutToReplace | Replaced
