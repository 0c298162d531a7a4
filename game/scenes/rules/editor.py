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
from ...world.rules.editing import counts_with_shapes, dials, option_switches, shape_switches
from ...world.rules.family import Family, family_of
from ...world.rules.range_editing import neighbour_switches
from ...world.rules.rule import Dial, Rule, Switch

_MAX_WIDTH, _SLIDER_HEIGHT, _GAP = 620, 30, 6


class RuleEditor:
    def __init__(self, on_change: Callable[[Rule], None]) -> None:
        self._on_change = on_change
        self._is_expanded = False  # Only Life-like rules can be collapsed.
        self._neighbour_count = 2  # The arrangements of this many neighbours are shown.

    def draw(self, frame: Frame, area: FRect, rule: Rule) -> float:
        """Draw from the area's top left, and return the y below what was drawn."""
        switches, rows, sliders = _cached_switches(rule), option_switches(rule), dials(rule)
        if not (switches or rows or sliders):
            return area.y
        is_life_like = family_of(rule) is Family.LIFE_LIKE
        self._draw_heading(frame, area, rule, switches, is_life_like)
        y = area.y + 32
        if switches:
            y = draw_switches(frame, area.move_to(y=y), switches, self._on_change) + _GAP
        if is_life_like and not self._is_expanded:
            return y - _GAP
        area = area.move_to(w=min(area.width, _MAX_WIDTH))
        for dial in sliders:
            self._draw_dial(frame, FRect(area.x, y, area.width, _SLIDER_HEIGHT), dial)
            y += _SLIDER_HEIGHT + 2
        for heading, members in groupby(rows, key=lambda option: option.row):
            strip = _labelled_row(frame, FRect(area.x, y, area.width, SWITCH_SIZE), heading)
            for option in members:
                if _option_width(frame, option) > strip.rest.width:
                    y += SWITCH_SIZE + _GAP
                    strip = _labelled_row(frame, FRect(area.x, y, area.width, SWITCH_SIZE), "")
                self._draw_option(frame, strip, option)
            y += SWITCH_SIZE + _GAP
        if counts := neighbour_switches(rule):  # They come last, because the range changes their number.
            hint = "Or click numbers of neighbours, which leave out the square itself"
            y = frame.paragraph(hint, (area.x, y + _GAP), area.width, SMALL, frame.theme.muted) + _GAP
            return draw_switches(frame, area.move_to(y=y), counts, self._on_change)
        return self._draw_shapes(frame, area.move_to(y=y), rule) if counts_with_shapes(rule) else y - _GAP

    def _draw_heading(
        self, frame: Frame, area: FRect, rule: Rule, switches: tuple[Switch, ...], is_life_like: bool
    ) -> None:
        used = frame.text("Change the rule", (area.x, area.y + 12), HEADING)
        target = "a picture to flip what it gives" if rule.is_one_dimensional else "a number of neighbours"
        if switches:
            frame.text(f"Click {target}", (area.x + used + 14, area.y + 13), SMALL, frame.theme.muted)
        if is_life_like:
            label, icon = ("Less", "expand_less") if self._is_expanded else ("More", "expand_more")
            rect = FRect(area.x + ROW_LABEL_WIDTH + 9 * (SWITCH_SIZE + _GAP) - 88, area.y - 3, 88, 30)
            toggle = partial(setattr, self, "_is_expanded", not self._is_expanded)
            tip = "Shapes of neighbours, hexagons, and squares that fade"
            button(frame, rect, "more changes", toggle, tip=tip, label=label, icon=icon, look=Look.FLAT)

    def _draw_dial(self, frame: Frame, row: FRect, dial: Dial) -> None:
        strip = _labelled_row(frame, row, dial.name)
        low, high = dial.limits

        def set_value(value: int) -> None:
            self._change_and_stay_expanded(dial.rule_with(value))

        for direction, icon, value in (("more", "add", dial.value + 1), ("less", "remove", dial.value - 1)):
            click = partial(set_value, value) if low <= value <= high else None
            rect, name = strip.right(_SLIDER_HEIGHT, 0), f"{dial.name}: one {direction}"
            button(frame, rect, name, click, tip=f"One {direction}", icon=icon, look=Look.FLAT)
            if direction == "more":
                shown = "none" if dial.is_unset else f"{dial.value:,}"
                frame.text(shown, strip.right(54, 0).center, LABEL, align=CENTRE)
        strip.right(0)
        slider(
            frame,
            strip.rest,
            dial.name,
            dial.value,
            dial.limits,
            set_value,
            tip=dial.tip,
            exponent=dial.curve,
            takes_wheel=False,
        )

    def _draw_option(self, frame: Frame, strip: RowLayout, option: Switch) -> None:
        rect = strip.left(_option_width(frame, option))
        look = Look.CHOSEN if option.is_on else Look.PLAIN
        click = partial(self._change_and_stay_expanded, option.flipped)
        colour = blank_button(frame, rect, option.name, option.tip, click, look)
        if option.neighbourhood:
            draw_neighbourhood_icon(frame, (rect.x + 21, rect.centery), option.neighbourhood, colour)
        frame.text(option.label, (rect.right - 14, rect.centery), LABEL, colour, RIGHT)

    def _draw_shapes(self, frame: Frame, area: FRect, rule: Rule) -> float:
        counts = counts_with_shapes(rule)
        shown = min(max(self._neighbour_count, counts[0]), counts[-1])
        strip = _labelled_row(frame, area.move_to(h=SWITCH_SIZE), "Shapes of")
        for count in counts:
            choose = partial(setattr, self, "_neighbour_count", count)
            rect, tip = strip.left(SWITCH_SIZE), f"Show each way that {count} can lie"
            look = Look.CHOSEN if count == shown else Look.FLAT
            button(frame, rect, f"Shapes of {count}", choose, tip=tip, label=str(count), look=look)
        frame.text("neighbours", strip.rest.midleft, SMALL, frame.theme.muted)
        y, columns = area.y + SWITCH_SIZE + _GAP, int((area.width - ROW_LABEL_WIDTH) // (SWITCH_SIZE + _GAP))
        for heading, members in groupby(shape_switches(rule, shown), key=lambda shape: shape.row):
            pictures = list(members)
            row = _labelled_row(frame, FRect(area.x, y, area.width, SWITCH_SIZE), heading).rest
            row.width = columns * (SWITCH_SIZE + _GAP) - _GAP
            rects = tile_rects(row, columns, SWITCH_SIZE + 14 * bool(pictures[0].label), _GAP)
            for picture, rect in zip(pictures, rects, strict=False):
                self._draw_shape(frame, rect, rule, picture)
            y = rect.bottom + 10
        return y - 10

    def _draw_shape(self, frame: Frame, rect: FRect, rule: Rule, shape: Switch) -> None:
        look = Look.PRIMARY if shape.is_on else Look.PLAIN
        click = partial(self._change_and_stay_expanded, shape.flipped)
        colour = blank_button(frame, rect, shape.name, shape.tip, click, look)
        if shape.case and frame.is_visible(rect):
            faint = blend(frame.theme.accent if shape.is_on else frame.theme.raised, colour, 0.16)
            centre = rect.centerx, rect.y + SWITCH_SIZE / 2
            draw_case_icon(frame, centre, rule.neighbourhood, shape.case, (faint, colour))
            frame.text(shape.label, (rect.centerx, rect.bottom - 10), CAPTION, colour, CENTRE)

    def _change_and_stay_expanded(self, rule: Rule) -> None:
        """A change that leads back to Life's family must not hide the control that made it."""
        self._is_expanded = True
        self._on_change(rule)


@lru_cache(maxsize=2)
def _cached_switches(rule: Rule) -> tuple[Switch, ...]:
    """Each switch holds the rule that it leads to, so they are too slow to make in every frame."""
    return rule.switches()


def _option_width(frame: Frame, option: Switch) -> float:
    return button_width(frame, option.label) + (28 if option.neighbourhood else 0)


def _labelled_row(frame: Frame, row: FRect, label: str) -> RowLayout:
    strip = RowLayout(row, _GAP)
    frame.text(label, strip.left(ROW_LABEL_WIDTH).midleft, SMALL, frame.theme.muted)
    return strip
