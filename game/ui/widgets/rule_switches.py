"""The switches that make a rule."""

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
    frame: Frame, area: FRect, switches: Sequence[Switch], change: Callable[[Rule], None]
) -> float:
    """Draw from the area's top left. Gives the y below."""
    return (_pictures if all(switch.case for switch in switches) else _rows)(frame, area, switches, change)


def draw_narrow_switches(frame: Frame, area: FRect, rule: Rule, change: Callable[[Rule], None]) -> float:
    """For a panel, with each row's heading above it. Gives the y below."""
    y = area.y - 4
    for heading, members in groupby(rule.switches(), key=lambda switch: switch.row):
        frame.text(heading, (area.x, y + 8), CAPTION, frame.theme.muted)
        for switch, place in zip(members, tile_rects(area.move_to(y=y + 18), 9, 32, 2), strict=False):
            _switch(frame, place, switch, change)
        y = place.bottom + 2
    return y


def _switch(frame: Frame, place: FRect, switch: Switch, change: Callable[[Rule], None]) -> None:
    click, look = partial(change, switch.flipped), Look.PRIMARY if switch.is_on else Look.PLAIN
    look = Look.CHOSEN if switch.is_partly_on else look
    button(frame, place, switch.name, click, tip=switch.tip, label=switch.label, look=look)


def _rows(frame: Frame, area: FRect, switches: Sequence[Switch], change: Callable[[Rule], None]) -> float:
    rows = groupby(switches, key=lambda switch: switch.row)
    for (heading, members), row in zip(rows, tile_rects(area, 1, SWITCH_SIZE, 6), strict=False):
        strip = RowLayout(row, 6)
        frame.text(heading, strip.left(ROW_LABEL_WIDTH).midleft, SMALL, frame.theme.muted)
        for switch in members:
            _switch(frame, strip.left(SWITCH_SIZE), switch, change)
    return row.bottom


def _pictures(frame: Frame, area: FRect, switches: Sequence[Switch], change: Callable[[Rule], None]) -> float:
    places = tile_rects(area.move_to(w=min(area.width, 680)), 8, 2 * SWITCH_SIZE + 6, 6)
    for switch, place in zip(switches, places, strict=False):
        blank_button(frame, place, switch.name, switch.tip, partial(change, switch.flipped))
        if switch.case:
            draw_row_case(frame, place, switch.case)
    return place.bottom
