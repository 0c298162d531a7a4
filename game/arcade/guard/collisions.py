"""Follows each reaction on Guard's board, from the first touch until its result is clear."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from .board import FIELD, MAX_CLEAN_HIT_GENERATIONS
from .levels import Intruder
from .pieces import Defence, Piece, heading_of


class EventKind(Enum):
    WAVE_STARTED = auto()
    WARNING = auto()
    CLEAN = auto()
    TURNED = auto()
    ASH = auto()
    EXPLOSION = auto()
    HIVE_LOST = auto()
    SHIELD_DOWN = auto()
    GUN_BROKEN = auto()
    GUN_LEAVING = auto()
    GUN_LEFT = auto()
    WAVE_CLEARED = auto()


class Event(NamedTuple):
    kind: EventKind
    cells: int = 0  # They show where it happened.
    points: int = 0
    intruders: tuple[Intruder, ...] = ()
    defences: int = 0  # These are the cells of the pieces that took part.
    free_stops: int = 0  # So many of the intruders were stopped without a piece of their own.


class Collision(NamedTuple):
    """A reaction whose result is not yet clear, or a glider that a boat has turned."""

    start_generation: int
    area: int  # These are all the cells that it has ever had.
    cells: int
    intruders: tuple[Intruder, ...] = ()
    defences: frozenset[tuple[Piece, int]] = frozenset()
    history: tuple[int, int] = (-1, -1)  # These are its cells one and two generations ago.
    is_turned_glider: bool = False

    def result(self, generation: int) -> EventKind | None:
        """Return how the collision has ended, or None if it is too soon to tell."""
        cells, (one_ago, two_ago) = self.cells, self.history
        if not cells and not one_ago:
            return EventKind.CLEAN
        has_boat = any(piece is Piece.BOAT for piece, _ in self.defences)
        if (self.is_turned_glider or (has_boat and self.intruders)) and heading_of(cells):
            return EventKind.TURNED
        if generation - self.start_generation > MAX_CLEAN_HIT_GENERATIONS + 4:
            return EventKind.EXPLOSION
        return EventKind.ASH if cells == two_ago else None


def followed(collisions: Iterable[Collision], debris: int, defences: Iterable[Defence]) -> list[Collision]:
    """Return each collision with the debris that it has become, merging those that touch."""
    merged: list[Collision] = []
    eaters = [each.cells for each in defences if each.piece is Piece.EATER]
    for collision in collisions:
        nearby = FIELD.grown(collision.cells, 2)
        cells = nearby & debris
        used = collision.defences | {(Piece.EATER, eater) for eater in eaters if eater & nearby}
        collision = collision._replace(area=collision.area | cells, cells=cells, defences=used)
        for other in [other for other in merged if other.area & nearby]:
            merged.remove(other)
            collision = Collision(
                max(collision.start_generation, other.start_generation),
                collision.area | other.area,
                collision.cells | other.cells,
                collision.intruders + other.intruders,
                collision.defences | other.defences,
                other.history,
            )
        merged.append(collision)
    return merged
