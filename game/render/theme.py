"""Every colour, text style and size of the interface. Lengths are in points, which the canvas scales."""

from functools import lru_cache
from typing import NamedTuple

from ..session.storage.settings import Settings
from .pixels.palette import COLOUR_SAFE, COLOUR_SETS, LIGHT, NIGHT, Colour, Palette


class TextStyle(NamedTuple):
    font: str
    size: float

    @property
    def line_height(self) -> int:
        return round(self.size * 1.42)


REGULAR_FONT, BOLD_FONT, ICON_FONT = "Inter-Regular.otf", "Inter-SemiBold.otf", "MaterialIcons-Regular.ttf"

TITLE = TextStyle(BOLD_FONT, 22)
HEADING = TextStyle(BOLD_FONT, 17)
NUMBER = TextStyle(BOLD_FONT, 18)
LABEL = TextStyle(BOLD_FONT, 14)
BODY = TextStyle(REGULAR_FONT, 15)
SMALL = TextStyle(REGULAR_FONT, 13)
CAPTION = TextStyle(REGULAR_FONT, 12)

CONTROL_HEIGHT = 40  # A button of this height is big enough for a finger.
GAP = 8
RADIUS = 10
TOP_BAR_HEIGHT, BOTTOM_BAR_HEIGHT, TOOL_RAIL_WIDTH, TIMELINE_HEIGHT = 56, 64, 52, 28


class Theme(NamedTuple):
    palette: Palette = NIGHT
    panel: Colour = (18, 24, 37)
    raised: Colour = (30, 39, 58)  # Buttons and cards on a panel have this colour.
    hovered: Colour = (44, 56, 82)
    border: Colour = (48, 60, 86)
    text: Colour = (234, 239, 250)
    muted: Colour = (168, 180, 203)  # Secondary text has this colour.
    disabled: Colour = (130, 142, 166)
    accent: Colour = (110, 255, 200)
    accent_hovered: Colour = (168, 255, 222)
    on_accent: Colour = (6, 26, 20)
    highlight: Colour = (255, 205, 100)
    error: Colour = (255, 146, 140)
    enemy: Colour = NIGHT.rival
    prize: Colour | None = None  # It is set where the colour of held cells is too near the enemy’s.
    neutral: Colour = (80, 145, 255)
    # Where `highlight` is too dark to look like gold, stars are filled with this.
    star: Colour | None = None
    button_border: Colour | None = None  # It is set where a button's fill alone would not stand out.
    reduced_motion: bool = False
    bee_look: str = ""

    @property
    def for_messages(self) -> "Theme":
        """Return the theme for messages. It is always dark, because a pale one is lost on a pale board."""
        return Theme() if self.palette.is_pale else self


_THEMES = {
    **{name: Theme(palette) for name, palette in COLOUR_SETS.items()},
    "safe": Theme(
        COLOUR_SAFE,
        accent=(255, 232, 110),
        accent_hovered=(255, 243, 170),
        on_accent=(28, 22, 0),
        highlight=(140, 200, 255),
        error=(255, 170, 205),
        enemy=COLOUR_SAFE.rival,
        neutral=(178, 160, 190),
    ),
    "light": Theme(
        LIGHT,
        panel=(255, 255, 255),
        raised=(234, 238, 245),
        hovered=(216, 223, 235),
        border=(118, 130, 153),
        text=(8, 12, 22),
        muted=(58, 68, 90),
        disabled=(92, 102, 122),
        accent=(0, 100, 68),
        accent_hovered=(0, 76, 52),
        on_accent=(255, 255, 255),
        highlight=(150, 62, 0),
        error=(170, 20, 20),
        enemy=LIGHT.rival,
        prize=(156, 118, 0),
        neutral=(40, 70, 190),
        star=(255, 196, 0),
        button_border=(178, 188, 206),
    ),
}


@lru_cache(maxsize=4)
def theme_for(settings: Settings) -> Theme:
    theme = _THEMES.get(settings.colours, Theme())
    palette = theme.palette if settings.glow else theme.palette.without_glow
    palette = palette if settings.grid_lines else palette.without_grid
    return theme._replace(palette=palette, reduced_motion=settings.reduced_motion, bee_look=settings.bee_look)
