"""One square in a state, as the board shows it."""

from pygame import FRect

from ...picture.palette import SHADE_OF_STATE
from ...picture.state_colours import palette_for
from ...rules.rule import Rule
from ..widgets.canvas import Canvas, Spot

SWATCH = 24


def draw_swatch(canvas: Canvas, centre: Spot, rule: Rule, state: int) -> None:
    palette = palette_for(rule, canvas.theme.palette)
    look, rect = palette.looks[SHADE_OF_STATE[state]], FRect(0, 0, SWATCH, SWATCH).move_to(center=centre)
    canvas.fill(rect, palette.background, 7)
    canvas.fill(rect.inflate(-4, -4), look.colour, 5)
    if look.is_hollow:
        canvas.fill(rect.inflate(-16, -16), palette.background, 4)
    if not state:
        canvas.outline(rect, canvas.theme.border, 7)
