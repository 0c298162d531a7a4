"""What stars unlock. The arcade offers colour sets for the sandbox, and each game may add its own rewards."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from pygame import FRect

from ..base.geometry import Bitmap, Box
from ..render.pixels.palette import COLOUR_SETS, OLDEST, Palette
from ..ui.shell import Shell
from ..ui.widgets.frame import Frame
from ..world.analysis.bit_field import BitField
from ..world.rules.life import LIFE
from .arena import cell_image
from .sides import Side

_STARS_FOR_COLOURS = {"sunset": 4, "glacier": 17, "rainbow": 38, "orchid": 75}
_SAMPLE_BOX = Box.centred(21, 13)
_PI = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1))


class Reward(NamedTuple):
    """Nothing is spent on a reward. It is the player's once their total reaches its stars."""

    stars: int
    name: str
    kind: str
    draw: Callable[[Frame, FRect], None]
    choose: Callable[[Shell], None]
    is_chosen: Callable[[Shell], bool] = lambda _: False
    is_won_otherwise: Callable[[Shell], bool] = lambda _: False

    @classmethod
    def for_setting(
        cls, stars: int, kind: str, draw: Callable[[Frame, FRect], None], setting: str, value: str
    ) -> "Reward":
        """Return a reward that changes a setting. Choosing it again brings back the setting's default."""

        def is_chosen(shell: Shell) -> bool:
            return bool(getattr(shell.settings(), setting) == value)

        def choose(shell: Shell) -> None:
            default = shell.settings()._field_defaults[setting]
            shell.change_setting(setting, default if is_chosen(shell) else value)

        return cls(stars, value.capitalize(), kind, draw, choose, is_chosen)


def colour_rewards() -> list[Reward]:
    return [
        Reward.for_setting(
            stars, "Sandbox colours", partial(_draw_sample, COLOUR_SETS[name]), "colours", name
        )
        for name, stars in _STARS_FOR_COLOURS.items()
    ]


def _draw_sample(palette: Palette, frame: Frame, area: FRect) -> None:
    frame.fill(area, palette.background, 10)
    shades, (columns, rows) = _sample_shades(), _SAMPLE_BOX.size
    pixels = max(2, int(min(area.width / columns, area.height / rows) * frame.scale))
    x, y = frame.to_pixels(area).center
    for row, column in np.argwhere(shades).tolist():
        image = cell_image(Side.FRIEND, palette.styles[shades[row, column]].colour, pixels)
        frame.surface.blit(image, (x + (column - columns / 2) * pixels, y + (row - rows / 2) * pixels))


@cache
def _sample_shades() -> Bitmap:
    """Return a young Pi explosion, shaded from its left to its right with every age."""
    field = BitField(Box.centred(48, 48), LIFE)
    cells = field.bitmap(field.after(field.pack(_PI), 22), _SAMPLE_BOX.moved(0, -4))
    columns = np.flatnonzero(cells.any(axis=0))
    shades = np.interp(range(_SAMPLE_BOX.width), columns[[0, -1]], (1, OLDEST)).round()
    return cells * shades.astype(np.uint8)
