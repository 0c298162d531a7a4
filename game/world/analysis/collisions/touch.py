"""When two things first change each other."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from .bit_field import BitField


class Contact(NamedTuple):
    """The last generation at which a ship and the board have not yet changed each other."""

    generation: int
    ship: int
    board: int


def first_touch(field: BitField, ship: Iterable[int], board: Iterable[int], since: int = 0) -> Contact | None:
    """Given the frames of each alone, from generation `since`. None if either runs out first."""
    for generation, (now, then) in enumerate(pairwise(zip(ship, board, strict=False)), since):
        if field.step(now[0] | now[1]) != then[0] | then[1]:
            return Contact(generation, *now)
    return None
