"""The colours of squares. A picture holds a *shade* for each square: an index into a palette."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Colour = tuple[int, int, int]

OLDEST_AGE = 40
DEAD, NEWBORN, OLDEST, HELD = 0, 1, 14, 15
SHADES = 16

# Logarithmic, so that the first few generations of a life are the easiest to tell apart.
SHADE_OF_AGE = np.zeros(OLDEST_AGE + 1, np.uint8)
SHADE_OF_AGE[1:] = NEWBORN + np.round(
    np.log(np.arange(1, OLDEST_AGE + 1)) / np.log(OLDEST_AGE) * (OLDEST - NEWBORN)
)


@dataclass(frozen=True)
class Palette:
    background: Colour = (10, 14, 22)
    dead: Colour = (17, 23, 35)
    newborn: Colour = (110, 255, 200)
    old: Colour = (60, 120, 255)
    held: Colour = (255, 205, 100)
    glow: Colour = (36, 150, 170)
    glow_strength: float = 0.62

    @cached_property
    def shades(self) -> NDArray[np.float64]:
        """Red, green and blue for each shade."""
        return np.vstack([self.dead, np.linspace(self.newborn, self.old, OLDEST), self.held])

    @property
    def is_pale(self) -> bool:
        return sum(self.background) > 3 * 128

    @cached_property
    def without_grid(self) -> "Palette":
        return replace(self, dead=self.background)


NIGHT = Palette()
# Yellow to blue stays apart under every common kind of colour blindness.
COLOUR_SAFE = Palette(newborn=(255, 232, 110), old=(70, 140, 255), held=(255, 255, 255), glow=(110, 120, 150))
LIGHT = Palette((226, 231, 240), (255, 255, 255), (0, 125, 85), (12, 28, 130), (190, 75, 0), glow_strength=0)
