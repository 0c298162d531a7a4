"""What a session tells its watchers. A replay has happened before, so it must not sound or score again."""

from dataclasses import dataclass, field

from ..base.geometry import Point


@dataclass(frozen=True)
class Stepped:
    generations: int
    is_replay: bool  # the run had been this far already


@dataclass(frozen=True)
class Edited:
    """The same world, altered."""

    label: str
    is_replay: bool = False  # by undo or redo
    cell: Point | None = None  # where a stroke has got to
    changed: tuple[Point, ...] = field(default=(), compare=False)  # by this part of the stroke


@dataclass(frozen=True)
class Jumped:
    """The same world at another time. Replayed steps follow, up to the `target` generation."""

    target: int


@dataclass(frozen=True)
class Leaving:
    """The world is about to be replaced."""


@dataclass(frozen=True)
class Replaced:
    """Another world, with no past."""

    label: str


Event = Stepped | Edited | Jumped | Leaving | Replaced
