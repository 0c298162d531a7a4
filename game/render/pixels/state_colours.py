"""How each state of a rule looks. Under more than two states, colour tells the state and not the age."""

import colorsys
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ...world.rules.conversion import has_only_dying_states
from ...world.rules.rule import Rule, State
from .palette import Colour, Palette, StateLook, blend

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
            StateLook(_readable(state.colour, palette), state.is_alive, arrow=state.arrow)
            if state.colour
            else look
            for state, look in zip(states[1:], looks, strict=True)
        ),
    )


def _fading(palette: Palette, stages: int) -> list[StateLook]:
    """From life through blue and violet to an ember."""
    blue, violet = ((30, 100, 215), (150, 95, 215)) if palette.is_pale else ((60, 140, 255), (150, 70, 225))
    stops = np.array([blue, violet, blend(violet, palette.background, 0.55)])
    along = np.linspace(0, 1, stages) ** (1 if stages < 16 else 0.6) if stages > 1 else np.array([0.2])
    ramp = np.stack([np.interp(along, [0, 0.45, 1], channel) for channel in stops.T], axis=1).round()
    return [
        StateLook(palette.newborn),
        *(
            StateLook((int(red), int(green), int(blue)), glows=bool(at < 0.25))
            for at, (red, green, blue) in zip(along, ramp, strict=True)
        ),
    ]


def _marks(palette: Palette) -> list[StateLook]:
    """Alive, trail, marked alive, marked empty, start and wall. Marks are hollow."""
    pale = palette.is_pale
    return [
        StateLook(palette.newborn),
        StateLook((178, 200, 245) if pale else (34, 54, 118), glows=False),
        StateLook((20, 20, 40) if pale else (215, 235, 255), is_hollow=True),
        StateLook((240, 120, 130) if pale else (185, 55, 80), glows=False, is_hollow=True),
        StateLook((140, 40, 200) if pale else (220, 140, 255)),
        StateLook((125, 130, 142) if pale else (115, 122, 138), glows=False),
    ]


def _distinct(palette: Palette, count: int) -> list[StateLook]:
    """Duel's two sides first, and then hues that keep apart."""
    colours = [palette.newborn, palette.rival, *palette.others]
    for number in range(count - len(colours)):
        hue, lightness = (0.08 + number * _GOLDEN_TURN) % 1, (0.62, 0.48, 0.76)[number % 3]
        colours.append(_readable(_from_hls(hue, lightness, 0.85), palette))
    return [StateLook(colour) for colour in colours[:count]]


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
