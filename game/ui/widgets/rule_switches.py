"""The on/off buttons with which the player edits a rule."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from pygame import FRect

from ...render.layout import tile_rects
from ...render.rule_pictures import draw_row_case
from ...render.theme import CAPTION, SMALL
from ...world.rules.rule import Rule, Switch
from .buttons import Look, blank_button, button
from .frame import Frame

SWITCH_SIZE, ROW_LABEL_WIDTH = 38, 100
_MIN_COLUMNS = 9  # Life's counts always stay on one line.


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
    y, columns = area.y, max(_MIN_COLUMNS, int((area.width - ROW_LABEL_WIDTH) // (SWITCH_SIZE + 6)))
    for heading, members in groupby(switches, key=lambda switch: switch.row):
        frame.text(heading, (area.x, y + SWITCH_SIZE / 2), SMALL, frame.theme.muted)
        block = FRect(area.x + ROW_LABEL_WIDTH + 6, y, columns * (SWITCH_SIZE + 6) - 6, SWITCH_SIZE)
        for switch, rect in zip(members, tile_rects(block, columns, SWITCH_SIZE, 6), strict=False):
            _draw_switch(frame, rect, switch, on_change)
        y = rect.bottom + 6
    return y - 6


def _draw_pictures(
    frame: Frame, area: FRect, switches: Sequence[Switch], on_change: Callable[[Rule], None]
) -> float:
    rects = tile_rects(area.move_to(w=min(area.width, 680)), 8, 2 * SWITCH_SIZE + 6, 6)
    for switch, rect in zip(switches, rects, strict=False):
        blank_button(frame, rect, switch.name, switch.tip, partial(on_change, switch.flipped))
        if switch.case:
            draw_row_case(frame, rect, switch.case)
    return rect.bottom
