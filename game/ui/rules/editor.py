"""The switches that make a rule."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.rules.cases import neighbours_in_words
from game.rules.rule import NEIGHBOUR_COUNTS, ElementaryRule, Rule, TotalisticRule
from game.ui.render.rule_pictures import draw_line_case
from game.ui.widgets.buttons import Look, button, button_face
from game.ui.widgets.frame import Frame
from game.ui.widgets.layout import Strip, tiles
from game.ui.widgets.theme import HEADING, SMALL

_SWITCH, _LABEL = 38, 100


def draw_editor(frame: Frame, area: FRect, rule: Rule, change: Callable[[Rule], None]) -> float:
    """Draw from the area's top left. Gives the y below."""
    is_grid = isinstance(rule, TotalisticRule)
    advice = "Click a number of neighbours" if is_grid else "Click a picture to flip what it gives"
    used = frame.text("Change the rule", (area.x, area.y + 12), HEADING)
    frame.text(advice, (area.x + used + 14, area.y + 13), SMALL, frame.theme.quiet)
    switches = FRect(area.x, area.y + 32, area.width, 2 * _SWITCH + 6)
    if isinstance(rule, TotalisticRule):
        _grid_switches(frame, switches, rule, change)
    else:
        _line_switches(frame, switches, rule, change)
    return switches.bottom


def _grid_switches(frame: Frame, area: FRect, rule: TotalisticRule, change: Callable[[Rule], None]) -> None:
    rows: list[tuple[str, frozenset[int], Callable[[int], TotalisticRule]]] = [
        ("Born with", rule.birth, lambda count: TotalisticRule(rule.birth ^ {count}, rule.survival)),
        ("Survives with", rule.survival, lambda count: TotalisticRule(rule.birth, rule.survival ^ {count})),
    ]
    for (label, counts, flipped), row in zip(rows, tiles(area, 1, _SWITCH, 6), strict=False):
        strip = Strip(row, 6)
        frame.text(label, strip.left(_LABEL).midleft, SMALL, frame.theme.quiet)
        for count in NEIGHBOUR_COUNTS:
            on, place = count in counts, strip.left(_SWITCH)
            tip = f"{label} {neighbours_in_words([count])}: {'on' if on else 'off'}"
            click, look = partial(change, flipped(count)), Look.PRIMARY if on else Look.PLAIN
            button(frame, place, f"{label} {count}", click, tip=tip, label=str(count), look=look)


def _line_switches(frame: Frame, area: FRect, rule: ElementaryRule, change: Callable[[Rule], None]) -> None:
    places = tiles(area.move_to(w=min(area.width, 680)), 8, area.height, 6)
    for case, place in zip(range(7, -1, -1), places, strict=False):
        flipped = ElementaryRule(rule.number ^ 1 << case)
        button_face(
            frame, place, f"case {case}", f"Flip this to get Rule {flipped.number}", partial(change, flipped)
        )
        draw_line_case(frame, place, rule, case)
