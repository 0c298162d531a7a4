"""The colours of squares. A picture holds a *shade* for each square: an index into a palette."""

import colorsys
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...base.clock import MAX_AGE
from ...world.rules.conversion import has_only_dying_states
from ...world.rules.rule import Rule, State

Colour = tuple[int, int, int]

DEAD, NEWBORN, OLDEST, HELD = 0, 1, 14, 15

# Logarithmic, so that the first few generations of a life are the easiest to tell apart.
SHADE_OF_AGE = np.zeros(MAX_AGE + 1, np.uint8)
SHADE_OF_AGE[1:] = NEWBORN + np.round(
    np.log(np.arange(1, MAX_AGE + 1)) / np.log(MAX_AGE) * (OLDEST - NEWBORN)
)


# Under more than two states a square's shade is its state, but for skipping HELD. The last two of 256 share.
SHADE_OF_STATE = np.array([*range(HELD), *range(HELD + 1, 256), 255], np.uint8)


class StateStyle(NamedTuple):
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
    states: tuple[StateStyle, ...] = ()  # from state 1 on, if there are more than two; see `palette_for`

    @cached_property
    def styles(self) -> tuple[StateStyle, ...]:
        """For each shade."""
        dead, held = StateStyle(self.dead, glows=False), StateStyle(self.held, is_hollow=True)
        lit = self.states or tuple(
            StateStyle(blend(self.newborn, self.old, age / (OLDEST - 1))) for age in range(OLDEST)
        )
        lit += lit[-1:] * (OLDEST - len(lit))
        return (dead, *lit[:OLDEST], held, *lit[OLDEST:])[:256]

    @cached_property
    def shades(self) -> NDArray[np.float64]:
        """Red, green and blue for each shade."""
        if self.states:
            return np.array([look.colour for look in self.styles], np.float64)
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


_LEAST_CONTRAST = 2.6  # of a rule's own colour with an empty square
_GOLDEN_TURN = 0.381966


def palette_for(rule: Rule, palette: Palette) -> Palette:
    """The palette that paints the rule's shades."""
    if len(rule.states) == 2:
        return palette
    return _with_states(palette, rule.states, rule.unmarked(1) is not None)


def contrast(a: Colour, b: Colour) -> float:
    """From 1 for the same brightness to 21 for black and white, as WCAG measures it."""
    darker, lighter = sorted(_luminance(colour) + 0.05 for colour in (a, b))
    return lighter / darker


@lru_cache(maxsize=64)
def _with_states(palette: Palette, states: tuple[State, ...], is_marked: bool) -> Palette:
    if is_marked:
        looks = _marks(palette)
    elif not has_only_dying_states(states):
        looks = _distinct(palette, len(states) - 1)
    else:
        looks = _fading(palette, len(states) - 2)
    return replace(
        palette,
        states=tuple(
            StateStyle(_readable(state.colour, palette), state.is_alive, arrow=state.arrow)
            if state.colour
            else look
            for state, look in zip(states[1:], looks, strict=True)
        ),
    )


def _fading(palette: Palette, stages: int) -> list[StateStyle]:
    """From life through blue and violet to an ember."""
    blue, violet = ((30, 100, 215), (150, 95, 215)) if palette.is_pale else ((60, 140, 255), (150, 70, 225))
    stops = np.array([blue, violet, blend(violet, palette.background, 0.55)])
    along = np.linspace(0, 1, stages) ** (1 if stages < 16 else 0.6) if stages > 1 else np.array([0.2])
    ramp = np.stack([np.interp(along, [0, 0.45, 1], channel) for channel in stops.T], axis=1).round()
    return [
        StateStyle(palette.newborn),
        *(
            StateStyle((int(red), int(green), int(blue)), glows=bool(at < 0.25))
            for at, (red, green, blue) in zip(along, ramp, strict=True)
        ),
    ]


def _marks(palette: Palette) -> list[StateStyle]:
    """Alive, trail, marked alive, marked empty, start and wall. Marks are hollow."""
    pale = palette.is_pale
    return [
        StateStyle(palette.newborn),
        StateStyle((178, 200, 245) if pale else (34, 54, 118), glows=False),
        StateStyle((20, 20, 40) if pale else (215, 235, 255), is_hollow=True),
        StateStyle((240, 120, 130) if pale else (185, 55, 80), glows=False, is_hollow=True),
        StateStyle((140, 40, 200) if pale else (220, 140, 255)),
        StateStyle((125, 130, 142) if pale else (115, 122, 138), glows=False),
    ]


def _distinct(palette: Palette, count: int) -> list[StateStyle]:
    """Duel's two sides first, and then hues that keep apart."""
    colours = [palette.newborn, palette.rival, *palette.others]
    for number in range(count - len(colours)):
        hue, lightness = (0.08 + number * _GOLDEN_TURN) % 1, (0.62, 0.48, 0.76)[number % 3]
        colours.append(_readable(_from_hls(hue, lightness, 0.85), palette))
    return [StateStyle(colour) for colour in colours[:count]]


def _readable(colour: Colour, palette: Palette) -> Colour:
    """A colour that was chosen for a dark board, as light or as dark as this board needs."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in colour))
    if palette.is_pale and lightness > 0.7:  # what stood out most still does
        lightness = 1.08 - lightness
        colour = _from_hls(hue, lightness, saturation)
    while contrast(colour, palette.dead) < _LEAST_CONTRAST:
        lightness += -0.02 if palette.is_pale else 0.02
        colour = _from_hls(hue, lightness, saturation)
    return colour


def _from_hls(hue: float, lightness: float, saturation: float) -> Colour:
    red, green, blue = (round(255 * channel) for channel in colorsys.hls_to_rgb(hue, lightness, saturation))
    return red, green, blue


def _luminance(colour: Colour) -> float:
    red, green, blue = (c / 3294.6 if c < 11 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
