"""The owners of cells. A game shows its board as a bitmap that holds one `Side` for each cell."""

from enum import IntEnum


class Side(IntEnum):
    """Each side is drawn in its own shape as well as its own colour. Duel's saves store the numbers."""

    NOBODY = 0
    FRIEND = 1
    FOE = 2
    PRIZE = 3
    NEUTRAL = 4
