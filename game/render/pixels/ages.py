"""How long each square has lived. Age belongs to the picture: no engine pays for it."""

import numpy as np

from ...base.clock import MAX_AGE
from ...base.geometry import Bitmap, Box
from .palette import SHADE_OF_AGE


class Ages:
    """The ages of the squares in one box, which may move. A square seen for the first time is new."""

    def __init__(self) -> None:
        self.box = Box(0, 0, 0, 0)
        self._ages = np.zeros((0, 0), np.uint8)

    def see(self, box: Box, alive: Bitmap, older: bool) -> None:
        """Take the box's cells, either a generation `older` than last time or only edited."""
        ages = self._ages_in(box)
        self._ages = (np.minimum(ages, MAX_AGE - 1) + np.uint8(1) if older else np.maximum(ages, 1)) * alive
        self.box = box

    def shades(self, box: Box) -> Bitmap:
        return SHADE_OF_AGE.take(self._ages_in(box))

    def _ages_in(self, box: Box) -> Bitmap:
        if box == self.box:
            return self._ages
        ages = np.zeros((box.height, box.width), np.uint8)
        if shared := box.overlap(self.box):
            ages[shared.within(box)] = self._ages[shared.within(self.box)]
        return ages
