"""The colours of squares. A picture holds a *shade* for each square: an index into a palette."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...base.clock import MAX_AGE

Colour = tuple[int, int, int]

DEAD, NEWBORN, OLDEST, HELD = 0, 1, 14, 15

# Logarithmic, so that the first few generations of a life are the easiest to tell apart.
SHADE_OF_AGE = np.zeros(MAX_AGE + 1, np.uint8)
SHADE_OF_AGE[1:] = NEWBORN + np.round(
    np.log(np.arange(1, MAX_AGE + 1)) / np.log(MAX_AGE) * (OLDEST - NEWBORN)
)


# Under more than two states a square's shade is its state, but for skipping HELD. The last two of 256 share.
SHADE_OF_STATE = np.array([*range(HELD), *range(HELD + 1, 256), 255], np.uint8)


class StateLook(NamedTuple):
    colour: Colour
    glows: bool = True
    is_hollow: bool = False
    arrow: tuple[int, int] | None = None  # cut out of the square


def blend(a: Colour, b: Colour, share: float) -> Colour:
    """From a at 0 to b at 1."""
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


@dataclass(frozen=True)
class Palette:
    background: Colour = (10, 14, 22)
    dead: Colour = (17, 23, 35)
    newborn: Colour = (110, 255, 200)
    old: Colour = (60, 120, 255)
    held: Colour = (255, 205, 100)
    glow: Colour = (36, 150, 170)
    glow_strength: float = 0.62
    rival: Colour = (255, 120, 130)  # beside `newborn`, where there are two sides
    others: tuple[Colour, ...] = ((255, 215, 90), (90, 150, 255))  # and where there are four
    states: tuple[StateLook, ...] = ()  # from state 1 on, if there are more than two; see `palette_for`

    @cached_property
    def looks(self) -> tuple[StateLook, ...]:
        """For each shade."""
        dead, held = StateLook(self.dead, glows=False), StateLook(self.held, is_hollow=True)
        lit = self.states or tuple(
            StateLook(blend(self.newborn, self.old, age / (OLDEST - 1))) for age in range(OLDEST)
        )
        lit += lit[-1:] * (OLDEST - len(lit))
        return (dead, *lit[:OLDEST], held, *lit[OLDEST:])[:256]

    @cached_property
    def shades(self) -> NDArray[np.float64]:
        """Red, green and blue for each shade."""
        if self.states:
            return np.array([look.colour for look in self.looks], np.float64)
        return np.vstack([self.dead, np.linspace(self.newborn, self.old, OLDEST), self.held])

    @property
    def is_pale(self) -> bool:
        return sum(self.background) > 3 * 128

    @cached_property
    def without_glow(self) -> "Palette":
        return replace(self, glow_strength=0)

    @cached_property
    def without_grid(self) -> "Palette":
        return replace(self, dead=self.background)


NIGHT = Palette()
# Yellow to blue stays apart under every common kind of colour blindness.
COLOUR_SAFE = Palette(
    newborn=(255, 232, 110),
    old=(70, 140, 255),
    held=(255, 255, 255),
    glow=(110, 120, 150),
    rival=(80, 160, 255),
    others=((235, 240, 250), (215, 95, 30)),
)
LIGHT = Palette(
    (226, 231, 240),
    (255, 255, 255),
    (0, 125, 85),
    (12, 28, 130),
    (190, 75, 0),
    glow_strength=0,
    rival=(200, 24, 70),
    others=((190, 130, 0), (40, 70, 190)),
)
