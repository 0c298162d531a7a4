"""The colours of cells. A picture holds a *shade* for each cell, which is an index into a palette.

Under a two-state rule, a shade shows the cell's age. With more states it shows the state.
"""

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

# The scale is logarithmic, so that a cell's first generations are the easiest to tell apart.
SHADE_OF_AGE = np.zeros(MAX_AGE + 1, np.uint8)
SHADE_OF_AGE[1:] = NEWBORN + np.round(
    np.log(np.arange(1, MAX_AGE + 1)) / np.log(MAX_AGE) * (OLDEST - NEWBORN)
)


# With more than two states, a shade is the state, but HELD is skipped. So 254 and 255 share one.
SHADE_OF_STATE = np.array([*range(HELD), *range(HELD + 1, 256), 255], np.uint8)


class StateStyle(NamedTuple):
    colour: Colour
    glows: bool = True
    is_hollow: bool = False
    arrow: tuple[int, int] | None = None  # An arrow in this direction is cut out of the cell.


def blend(a: Colour, b: Colour, share: float) -> Colour:
    """Return the colour that is `share` of the way from `a` to `b`."""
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
    rival: Colour = (255, 120, 130)  # Where there are two sides, they are `newborn` and this.
    others: tuple[Colour, ...] = ((255, 215, 90), (90, 150, 255))  # These are the third and fourth sides.
    ages: tuple[Colour, ...] = ()  # A cell passes through these as it ages, in place of `newborn` and `old`.
    states: tuple[StateStyle, ...] = ()  # `palette_for` fills this in, from state 1 on.

    @cached_property
    def styles(self) -> tuple[StateStyle, ...]:
        """The style of each shade."""
        dead, held = StateStyle(self.dead, glows=False), StateStyle(self.held, is_hollow=True)
        lit = self.states or tuple(
            StateStyle((r, g, b)) for r, g, b in self._by_age.round().astype(int).tolist()
        )
        lit += lit[-1:] * (OLDEST - len(lit))
        return (dead, *lit[:OLDEST], held, *lit[OLDEST:])[:256]

    @cached_property
    def shades(self) -> NDArray[np.float64]:
        if self.states:
            return np.array([style.colour for style in self.styles], np.float64)
        return np.vstack([self.dead, self._by_age, self.held])

    @property
    def _by_age(self) -> NDArray[np.float64]:
        stops = np.array(self.ages or (self.newborn, self.old))
        along = np.linspace(0, len(stops) - 1, OLDEST)
        return np.stack([np.interp(along, range(len(stops)), channel) for channel in stops.T], axis=1)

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
# Stars unlock these. They change only the colours of age, so states and the games' sides stay distinct.
COLOUR_SETS = {
    "sunset": Palette(
        ages=((255, 240, 170), (255, 140, 70), (235, 60, 130), (150, 70, 220)), glow=(190, 80, 60)
    ),
    "glacier": Palette(ages=((255, 255, 255), (140, 225, 255), (60, 140, 210)), glow=(70, 130, 190)),
    "rainbow": Palette(
        ages=((255, 95, 95), (255, 170, 60), (245, 240, 90), (90, 235, 120), (70, 170, 255), (175, 110, 255)),
        glow=(120, 90, 130),
    ),
    "orchid": Palette(ages=((255, 215, 245), (255, 110, 215), (135, 90, 255)), glow=(150, 60, 170)),
}


_MIN_CONTRAST = 2.6  # This is between a rule's own colour and an empty cell.
_GOLDEN_ANGLE_TURNS = 0.381966


def palette_for(rule: Rule, palette: Palette) -> Palette:
    """Return the palette with styles for the rule's states, if it has more than two."""
    if len(rule.states) == 2:
        return palette
    return _with_states(palette, rule.states, rule.unmarked(1) is not None)


def contrast(a: Colour, b: Colour) -> float:
    """Return the WCAG contrast ratio: from 1 for equal brightness to 21 for black and white."""
    darker, lighter = sorted(_luminance(colour) + 0.05 for colour in (a, b))
    return lighter / darker


@lru_cache(maxsize=64)
def _with_states(palette: Palette, states: tuple[State, ...], is_marked: bool) -> Palette:
    if is_marked:
        styles = [*_history_styles(palette), *_super_styles(palette)][: len(states) - 1]
    elif not has_only_dying_states(states):
        styles = _distinct_styles(palette, len(states) - 1)
    else:
        styles = _fading_styles(palette, len(states) - 2)
    for index, state in enumerate(states[1:]):
        if state.colour:
            styles[index] = StateStyle(_readable(state.colour, palette), state.is_alive, arrow=state.arrow)
    return replace(palette, states=tuple(styles))


def _fading_styles(palette: Palette, stages: int) -> list[StateStyle]:
    """Return the styles of a live state and its dying stages, which fade through blue and violet."""
    blue, violet = ((38, 146, 245), (150, 88, 215)) if palette.is_pale else ((60, 140, 255), (150, 70, 225))
    stops = np.array([blue, violet, blend(violet, palette.background, 0.55)])
    along = np.linspace(0, 1, stages) ** (1 if stages < 16 else 0.6) if stages > 1 else np.array([0.2])
    ramp = np.stack([np.interp(along, [0, 0.45, 1], channel) for channel in stops.T], axis=1).round()
    alive = blend(palette.newborn, (0, 0, 0), 0.3) if palette.is_pale else palette.newborn
    styles = [StateStyle(alive)]
    for at, (red, green, blue) in zip(along, ramp, strict=True):
        styles.append(StateStyle((int(red), int(green), int(blue)), glows=bool(at < 0.25)))
    return styles


def _history_styles(palette: Palette) -> list[StateStyle]:
    """Return the styles of a History rule: alive, trail, marked alive, marked empty, start and wall."""
    pale = palette.is_pale
    return [
        StateStyle(palette.newborn),
        StateStyle((178, 200, 245) if pale else (34, 54, 118), glows=False),
        StateStyle((20, 20, 40) if pale else (215, 235, 255), is_hollow=True),
        StateStyle((240, 120, 130) if pale else (185, 55, 80), glows=False, is_hollow=True),
        StateStyle((140, 40, 200) if pale else (220, 140, 255)),
        StateStyle((125, 130, 142) if pale else (115, 122, 138), glows=False),
    ]


def _super_styles(palette: Palette) -> list[StateStyle]:
    """Return the styles of a Super rule's states 7 to 25. The hues follow Golly's, as authors name them."""

    def alive(colour: Colour) -> StateStyle:
        return StateStyle(_readable(colour, palette))

    def faint(colour: Colour, share: float, is_hollow: bool = False) -> StateStyle:
        return StateStyle(blend(palette.dead, _readable(colour, palette), share), False, is_hollow)

    blue, teal, grey = (30, 160, 255), (20, 200, 185), (170, 175, 190)
    return [
        alive((255, 95, 180))._replace(is_hollow=True),
        faint((190, 60, 220), 0.8, is_hollow=True),
        alive(blue),
        faint(blue, 0.42),
        alive(teal),
        faint(teal, 0.36),
        alive((255, 255, 255)),
        faint((255, 85, 50), 0.9),
        alive((250, 120, 105)),
        faint((215, 105, 145), 0.7),
        alive((255, 160, 0)),
        faint((225, 190, 120), 0.85),
        alive((70, 245, 255)),
        faint(grey, 0.9),
        alive((185, 250, 90)),
        faint((240, 115, 175), 0.9),
        alive((0, 245, 130)),
        faint(grey, 0.23, is_hollow=True),
        alive((255, 20, 120)),
    ]


def _distinct_styles(palette: Palette, count: int) -> list[StateStyle]:
    """Return easily distinguished styles, beginning with the colours of Duel's two sides."""
    colours = [palette.newborn, palette.rival, *palette.others]
    for number in range(count - len(colours)):
        hue, lightness = (0.08 + number * _GOLDEN_ANGLE_TURNS) % 1, (0.62, 0.48, 0.76)[number % 3]
        colours.append(_readable(_from_hls(hue, lightness, 0.85), palette))
    return [StateStyle(colour) for colour in colours[:count]]


def _readable(colour: Colour, palette: Palette) -> Colour:
    """Lighten or darken a colour that was chosen for a dark board, until it shows on this one."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in colour))
    # The brightest colours become the darkest, and so still stand out most.
    if palette.is_pale and lightness > 0.7:
        lightness = max(0.08, 1 - lightness)
        colour = _from_hls(hue, lightness, saturation)
    elif palette.is_pale:  # A dim colour, such as a wire's, must not stand out more than it was meant to.
        intended = max(_MIN_CONTRAST, contrast(colour, NIGHT.dead))
        while contrast(colour, palette.dead) > intended:
            lightness += 0.02
            colour = _from_hls(hue, lightness, saturation)
    while contrast(colour, palette.dead) < _MIN_CONTRAST:
        lightness += -0.02 if palette.is_pale else 0.02
        colour = _from_hls(hue, lightness, saturation)
    return colour


def _from_hls(hue: float, lightness: float, saturation: float) -> Colour:
    red, green, blue = (round(255 * channel) for channel in colorsys.hls_to_rgb(hue, lightness, saturation))
    return red, green, blue


def _luminance(colour: Colour) -> float:
    red, green, blue = (c / 3294.6 if c < 11 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
