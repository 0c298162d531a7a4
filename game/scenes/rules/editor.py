"""The part of a rule's page that changes it: switches, pictures to click, and sliders."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import groupby

from pygame import FRect

from ...render.canvas import CENTRE, RIGHT
from ...render.layout import RowLayout, tile_rects
from ...render.pixels.palette import blend
from ...render.rule_pictures import draw_case_icon, draw_neighbourhood_icon
from ...render.theme import CAPTION, HEADING, LABEL, SMALL
from ...ui.widgets.buttons import Look, blank_button, button, button_width
from ...ui.widgets.frame import Frame
from ...ui.widgets.rule_switches import ROW_LABEL_WIDTH, SWITCH_SIZE, draw_switches
from ...ui.widgets.slider import slider
from ...world.rules.editing import dials, option_switches, shape_counts, shape_switches
from ...world.rules.family import Family, family_of
from ...world.rules.rule import Dial, Rule, Switch

_WIDEST, _SLIDER, _GAP = 620, 30, 6


class RuleEditor:
    def __init__(self, change: Callable[[Rule], None]) -> None:
        self._change = change
        self._shows_more = False  # on the pages of Life's family; the others always do
        self._count = 2  # of the neighbours whose shapes are shown

    def draw(self, frame: Frame, area: FRect, rule: Rule) -> float:
        """From the area's top left. Gives the y below."""
        switches, rows, sliders = _switches(rule), option_switches(rule), dials(rule)
        if not (switches or rows or sliders):
            return area.y
        is_plain = family_of(rule) is Family.LIFE_LIKE
        self._draw_heading(frame, area, rule, switches, is_plain)
        y = area.y + 32
        if switches:
            y = draw_switches(frame, area.move_to(y=y), switches, self._change) + _GAP
        if is_plain and not self._shows_more:
            return y - _GAP
        area = area.move_to(w=min(area.width, _WIDEST))
        for dial in sliders:
            self._draw_dial(frame, FRect(area.x, y, area.width, _SLIDER), dial)
            y += _SLIDER + 2
        for heading, members in groupby(rows, key=lambda option: option.row):
            strip = _labelled(frame, FRect(area.x, y, area.width, SWITCH_SIZE), heading)
            for option in members:
                self._draw_option(frame, strip, option)
            y += SWITCH_SIZE + _GAP
        return self._draw_shapes(frame, area.move_to(y=y), rule) if shape_counts(rule) else y - _GAP

    def _draw_heading(
        self, frame: Frame, area: FRect, rule: Rule, switches: tuple[Switch, ...], is_plain: bool
    ) -> None:
        used = frame.text("Change the rule", (area.x, area.y + 12), HEADING)
        advice = (
            "Click a picture to flip what it gives"
            if rule.is_one_dimensional
            else "Click a number of neighbours"
        )
        if switches:
            frame.text(advice, (area.x + used + 14, area.y + 13), SMALL, frame.theme.muted)
        if is_plain:
            label, icon = ("Less", "expand_less") if self._shows_more else ("More", "expand_more")
            place = FRect(area.x + ROW_LABEL_WIDTH + 9 * (SWITCH_SIZE + _GAP) - 88, area.y - 3, 88, 30)
            toggle = partial(setattr, self, "_shows_more", not self._shows_more)
            tip = "Shapes of neighbours, hexagons, and squares that fade"
            button(frame, place, "more changes", toggle, tip=tip, label=label, icon=icon, look=Look.FLAT)

    def _draw_dial(self, frame: Frame, row: FRect, dial: Dial) -> None:
        strip = _labelled(frame, row, dial.name)
        low, high = dial.limits

        def turn(value: int) -> None:
            self._change_more(dial.rule_with(value))

        for way, icon, value in (("more", "add", dial.value + 1), ("less", "remove", dial.value - 1)):
            click = partial(turn, value) if low <= value <= high else None
            place, name = strip.right(_SLIDER, 0), f"{dial.name}: one {way}"
            button(frame, place, name, click, tip=f"One {way}", icon=icon, look=Look.FLAT)
            if way == "more":
                frame.text(f"{dial.value:,}", strip.right(54, 0).center, LABEL, align=CENTRE)
        strip.right(0)
        slider(
            frame,
            strip.rest,
            dial.name,
            dial.value,
            dial.limits,
            turn,
            tip=dial.tip,
            exponent=dial.curve,
            takes_wheel=False,
        )

    def _draw_option(self, frame: Frame, strip: RowLayout, option: Switch) -> None:
        place = strip.left(button_width(frame, option.label) + (26 if option.neighbourhood else 0))
        look, click = Look.CHOSEN if option.is_on else Look.PLAIN, partial(self._change_more, option.flipped)
        ink = blank_button(frame, place, option.name, option.tip, click, look)
        if option.neighbourhood:
            draw_neighbourhood_icon(frame, (place.x + 21, place.centery), option.neighbourhood, ink)
        frame.text(option.label, (place.right - 14, place.centery), LABEL, ink, RIGHT)

    def _draw_shapes(self, frame: Frame, area: FRect, rule: Rule) -> float:
        counts = shape_counts(rule)
        shown = min(self._count, counts[-1])
        strip = _labelled(frame, area.move_to(h=SWITCH_SIZE), "Shapes of")
        for count in counts:
            choose, tip = partial(setattr, self, "_count", count), f"Show each way that {count} can lie"
            look = Look.CHOSEN if count == shown else Look.FLAT
            button(
                frame,
                strip.left(SWITCH_SIZE),
                f"Shapes of {count}",
                choose,
                tip=tip,
                label=str(count),
                look=look,
            )
        frame.text("neighbours", strip.rest.midleft, SMALL, frame.theme.muted)
        y, columns = area.y + SWITCH_SIZE + _GAP, int((area.width - ROW_LABEL_WIDTH) // (SWITCH_SIZE + _GAP))
        for heading, members in groupby(shape_switches(rule, shown), key=lambda shape: shape.row):
            pictures = list(members)
            row = _labelled(frame, FRect(area.x, y, area.width, SWITCH_SIZE), heading).rest
            row.width = columns * (SWITCH_SIZE + _GAP) - _GAP
            places = tile_rects(row, columns, SWITCH_SIZE + 14 * bool(pictures[0].label), _GAP)
            for picture, place in zip(pictures, places, strict=False):
                self._draw_shape(frame, place, rule, picture)
            y = place.bottom + 10
        return y - 10

    def _draw_shape(self, frame: Frame, place: FRect, rule: Rule, shape: Switch) -> None:
        look, click = Look.PRIMARY if shape.is_on else Look.PLAIN, partial(self._change_more, shape.flipped)
        ink = blank_button(frame, place, shape.name, shape.tip, click, look)
        if shape.case and frame.is_visible(place):
            faint = blend(frame.theme.accent if shape.is_on else frame.theme.raised, ink, 0.16)
            draw_case_icon(
                frame,
                (place.centerx, place.y + SWITCH_SIZE / 2),
                rule.neighbourhood,
                shape.case,
                (faint, ink),
            )
            frame.text(shape.label, (place.centerx, place.bottom - 10), CAPTION, ink, CENTRE)

    def _change_more(self, rule: Rule) -> None:
        """A change that leads back to Life's family must not hide the control that made it."""
        self._shows_more = True
        self._change(rule)


@lru_cache(maxsize=2)
def _switches(rule: Rule) -> tuple[Switch, ...]:
    """Each holds a whole other rule, which is too much to make at every frame."""
    return rule.switches()


def _labelled(frame: Frame, row: FRect, label: str) -> RowLayout:
    strip = RowLayout(row, _GAP)
    frame.text(label, strip.left(ROW_LABEL_WIDTH).midleft, SMALL, frame.theme.muted)
    return strip
