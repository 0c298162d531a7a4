"""Whose a square is. A game's picture holds one of these for each square."""

from enum import IntEnum


class Side(IntEnum):
    NOBODY = 0
    FRIEND = 1
    FOE = 2
    PRIZE = 3
    NEUTRAL = 4
