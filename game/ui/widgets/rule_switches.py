"""The on/off buttons with which the player edits a rule."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from pygame import FRect

from ...render.layout import RowLayout, tile_rects
from ...render.rule_pictures import draw_row_case
from ...render.theme import CAPTION, SMALL
from ...world.rules.rule import Rule, Switch
from .buttons import Look, blank_button, button
from .frame import Frame

SWITCH_SIZE, ROW_LABEL_WIDTH = 38, 100


def draw_switches(
    frame: Frame, area: FRect, switches: Sequence[Switch], on_change: Callable[[Rule], None]
) -> float:
    """Draw the switches from the area's top left. Return the y below them."""
    draw = _draw_pictures if all(switch.case for switch in switches) else _draw_rows
    return draw(frame, area, switches, on_change)


def draw_narrow_switches(frame: Frame, area: FRect, rule: Rule, on_change: Callable[[Rule], None]) -> float:
    """Draw the switches for a narrow panel, with each row's heading above it. Return the y below them."""
    y = area.y - 4
    for heading, members in groupby(rule.switches(), key=lambda switch: switch.row):
        frame.text(heading, (area.x, y + 8), CAPTION, frame.theme.muted)
        for switch, rect in zip(members, tile_rects(area.move_to(y=y + 18), 9, 32, 2), strict=False):
            _draw_switch(frame, rect, switch, on_change)
        y = rect.bottom + 2
    return y


def _draw_switch(frame: Frame, rect: FRect, switch: Switch, on_change: Callable[[Rule], None]) -> None:
    click, look = partial(on_change, switch.flipped), Look.PRIMARY if switch.is_on else Look.PLAIN
    look = Look.CHOSEN if switch.is_partly_on else look
    button(frame, rect, switch.name, click, tip=switch.tip, label=switch.label, look=look)


def _draw_rows(
    frame: Frame, area: FRect, switches: Sequence[Switch], on_change: Callable[[Rule], None]
) -> float:
    rows = groupby(switches, key=lambda switch: switch.row)
    for (heading, members), row in zip(rows, tile_rects(area, 1, SWITCH_SIZE, 6), strict=False):
        strip = RowLayout(row, 6)
        frame.text(heading, strip.left(ROW_LABEL_WIDTH).midleft, SMALL, frame.theme.muted)
        for switch in members:
            _draw_switch(frame, strip.left(SWITCH_SIZE), switch, on_change)
    return row.bottom


def _draw_pictures(
    frame: Frame, area: FRect, switches: Sequence[Switch], on_change: Callable[[Rule], None]
) -> float:
    rects = tile_rects(area.move_to(w=min(area.width, 680)), 8, 2 * SWITCH_SIZE + 6, 6)
    for switch, rect in zip(switches, rects, strict=False):
        blank_button(frame, rect, switch.name, switch.tip, partial(on_change, switch.flipped))
        if switch.case:
            draw_row_case(frame, rect, switch.case)
    return rect.bottom
