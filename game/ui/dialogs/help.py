"""The help dialog: how the current rule works, a few terms, and the keys."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from ...render.canvas import Canvas, ScreenPoint
from ...render.layout import tile_rects
from ...render.rule_pictures import draw_cases, draw_neighbourhood, draw_state_legend, draw_wrapping_glider
from ...render.theme import LABEL, SMALL
from ...world.content.glossary import APGCODE, CENSUS, SOUP
from ...world.rules.family import Family, family_of
from ...world.rules.names import rule_name
from ...world.rules.rule import Rule
from ..widgets.frame import Frame
from ..widgets.text_flow import TextFlow
from .dialog import KeyActions, ScrollingDialog

_WRAP = (
    "The edges wrap round: what leaves on the right comes back on the left. "
    "You can also choose walls, or no edge at all."
)
_OUTLINED = "The outlined square is the one being decided."
_STATE_COLOURS = "On the board, a square’s colour tells its state. The palette above the board names them."
_AGE = "On the board, squares change colour with age."
_ONE_DIMENSION = (
    "This rule runs on a single row. Each square looks only at itself and the two beside it, "
    "and the outlined square shows what it becomes."
)
_HISTORY = (
    "John Conway invented Life in 1970, and Martin Gardner’s column in Scientific American made it known "
    "that year. Nathan Thompson found HighLife in 1994."
)
_OTHER_KEYS = [
    ("Click or drag", "Draw"),
    ("Right button", "Erase"),
    ("1 to 9", "Choose a state to draw"),
    ("Wheel", "Zoom at the pointer"),
    ("Middle button, Shift+arrows", "Pan"),
    ("Enter", "Lift or put down"),
    ("Tab, then arrows and Enter", "Draw by keyboard"),
    ("Tab, Enter", "Reach and press any control"),
    ("Esc", "Cancel or close"),
]


class HelpDialog(ScrollingDialog):
    title = "How it works"
    max_size = (900.0, 800.0)

    def key_actions(self) -> KeyActions:
        return dict.fromkeys(self.shell.commands["help"].keys, self.close)

    def draw_page(self, frame: Frame, area: FRect) -> float:
        area, rule = area.inflate(-8, 0), self.board.session.world.rule
        rects = tile_rects(area, 2, 122, 10)
        draw_neighbours = partial(draw_neighbourhood, rule=rule)
        _draw_illustrated_card(frame, next(rects), draw_neighbours, "Neighbours", _describe_neighbours(rule))
        _draw_illustrated_card(frame, card := next(rects), draw_wrapping_glider, "The edge", _WRAP)
        page = TextFlow(frame, area.move_to(y=card.bottom))
        page.heading(f"The rule: {rule_name(rule)}")
        if family_of(rule) is not Family.LIFE_LIKE:  # A Life-like rule's pictures say it all.
            page.paragraph(rule.describe().summary)
        if has_states := len(rule.states) > 2:
            page.y = draw_state_legend(frame, page.rest, rule) + 10
        page.y = draw_cases(frame, page.rest, rule) + 8
        colours = f"{_OUTLINED} {_STATE_COLOURS if has_states else _AGE}"
        page.paragraph(_ONE_DIMENSION if rule.is_one_dimensional else colours, SMALL, frame.theme.muted)
        page.heading("Words")
        for sentence in filter(None, (rule.describe().notation_help, SOUP, CENSUS, APGCODE)):
            page.bullet(sentence)
        page.heading("Who invented it")
        page.paragraph(_HISTORY)
        page.heading("Keys")
        return self._draw_keys(frame, page.rest)

    def _draw_keys(self, frame: Frame, area: FRect) -> float:
        keys = [(command.shortcut, command.label) for command in self.shell.commands.values() if command.keys]
        rows = list(zip(_OTHER_KEYS + keys, tile_rects(area, 2, 24, 2), strict=False))
        for (shortcut, label), row in rows:
            frame.text(shortcut, row.midleft, SMALL, frame.theme.accent)
            frame.text(label, (row.x + 180, row.centery), SMALL, max_width=row.width - 180)
        return rows[-1][1].bottom


def _describe_neighbours(rule: Rule) -> str:
    neighbourhood, count = rule.neighbourhood, len(rule.states)
    cell = "hexagon" if neighbourhood.is_hexagonal else "square"
    can_be = "is alive or empty" if count == 2 else f"has one of {count} states"
    only_counts = family_of(rule) in (Family.LIFE_LIKE, Family.HEXAGONS, Family.CROSS, Family.LARGER)
    return (
        f"Each {cell} {can_be}, and has {len(neighbourhood.offsets):,} neighbours. At each step all {cell}s "
        f"{'count their live' if only_counts else 'look at their'} neighbours and change at the same moment."
    )


def _draw_illustrated_card(
    frame: Frame, card: FRect, picture: Callable[[Canvas, ScreenPoint], None], title: str, text: str
) -> None:
    frame.fill(card, frame.theme.raised, 12)
    picture(frame, (card.x + 14, card.centery - 35))
    frame.text(title, (card.x + 110, card.y + 22), LABEL)
    frame.paragraph(text, (card.x + 110, card.y + 35), card.width - 120, SMALL, frame.theme.muted)
