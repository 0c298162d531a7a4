"""One rule's page. A rule that nobody has written up gets the parts that can be worked out."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from ...base.clock import DEFAULT_SPEED
from ...base.grid import Grid
from ...base.grid_sizes import DEFAULT_GRID, WIDTHS, grid_across
from ...cells.cell_set import NO_CELLS
from ...content.glossary import SOUP
from ...content.rule_catalogue import entry_for
from ...patterns.snapshot import Snapshot
from ...patterns.starts import one_square, random_start
from ...picture.previews import rule_preview
from ...rules.names import rule_name
from ...rules.rule import Rule
from ..render.previews import Previews
from ..render.rule_pictures import draw_cases
from ..render.switches import draw_editor
from ..widgets.buttons import button_face
from ..widgets.frame import Frame
from ..widgets.layout import tiles
from ..widgets.prose import Prose
from ..widgets.theme import BODY, LABEL, SMALL, TITLE

_OPENING = 186  # a fixed height, so that the switches stay under the pointer as the words change
_PREVIEW_GRID = Grid(56, 36)


class Beginning(NamedTuple):
    label: str
    note: str
    snapshot: Callable[[], Snapshot]
    speed: int = DEFAULT_SPEED
    name: str = ""  # of the world that it makes


def beginnings(rule: Rule) -> list[Beginning]:
    entry = entry_for(rule)
    written = (
        [Beginning(s.label, s.note, s.snapshot, s.speed, s.label) for s in entry.starts] if entry else []
    )
    if not rule.is_one_dimensional:
        return written or [
            Beginning(
                "A random soup", "A quarter of the squares alive.", partial(random_start, rule, DEFAULT_GRID)
            ),
            Beginning("One square", "See what the least does.", partial(one_square, rule, DEFAULT_GRID)),
        ]
    grid = grid_across(WIDTHS[-1])
    usual = [
        Beginning("One square", "Each new row appears below the last.", partial(one_square, rule, grid)),
        Beginning("A random row", "Half of its squares alive.", partial(random_start, rule, grid, 0.5)),
    ]
    drawn = partial(Snapshot, NO_CELLS, rule, DEFAULT_GRID)
    return [
        *(written or usual),
        Beginning("Draw a row", "Click to fill the bottom row, then press Play.", drawn),
    ]


class RulePage:
    def __init__(
        self, previews: Previews, change: Callable[[Rule], None], begin: Callable[[Beginning], None]
    ) -> None:
        self._previews, self._change, self._begin = previews, change, begin

    def draw(self, frame: Frame, rule: Rule, area: FRect) -> float:
        entry = entry_for(rule)
        how = self._draw_opening(frame, area, rule)
        page = Prose(frame, area)
        page.y = draw_editor(frame, area.move(0, _OPENING), rule, self._change) + 10
        page.paragraph(f"{rule.describe().spelling} {SOUP}".strip(), SMALL)
        if entry or len(frame.lines(rule.describe().words, _opening_width(area))) > 5:
            page.paragraph(rule.describe().words, SMALL, frame.theme.quiet)
        page.heading("Start from")
        page.y = self._draw_beginnings(frame, page.rest, rule)
        if how or not rule.is_one_dimensional:
            page.heading("How it works")
        if how:
            page.paragraph(how)
        if not rule.is_one_dimensional:  # in one dimension the switches are these pictures
            page.y = draw_cases(frame, page.rest, rule)
        if entry:
            page.heading("Things to try")
            for suggestion in entry.tries:
                page.bullet(suggestion)
            for title, text in [
                ("Where it came from", entry.origin),
                *((s.title, s.text) for s in entry.sections),
            ]:
                if text:
                    page.heading(title)
                    page.paragraph(text)
        page.heading("The rule, precisely")
        for title, text in _precisely(rule).items():
            page.definition(title, text)
        return page.y

    def _draw_opening(self, frame: Frame, area: FRect, rule: Rule) -> str:
        """Gives what there was no room to say of how the rule works."""
        entry, width = entry_for(rule), _opening_width(area)
        name = rule_name(rule)
        frame.text(
            "A rule with no name" if name == str(rule) else name, (area.x, area.y + 16), TITLE, room=width
        )
        y = area.y + 38
        if entry and entry.credit:
            y = frame.paragraph(entry.credit, (area.x, y - 4), width, SMALL, frame.theme.accent) + 4
        words = entry.summary if entry else rule.describe().words
        if not entry and len(frame.lines(words, width)) > 5:
            words = "Watch what it does here, or read it in words below the switches."
        y = frame.paragraph(words, (area.x, y), width, BODY) + 6
        how = entry.how if entry else ""
        if y + len(frame.lines(how, width, SMALL)) * SMALL.line < area.y + _OPENING - 4:
            frame.paragraph(how, (area.x, y), width, SMALL, frame.theme.quiet)
            how = ""
        preview = FRect(area.x + width + 16, area.y, area.width - width - 16, _OPENING - 12)
        self._previews.draw(frame, preview, ("page", rule), partial(rule_preview, rule, _PREVIEW_GRID))
        return how

    def _draw_beginnings(self, frame: Frame, area: FRect, rule: Rule) -> float:
        found, columns = beginnings(rule), 2 if area.width > 640 else 1
        room = (area.width + 8) / columns - 66
        lines = max(len(frame.lines(beginning.note, room, SMALL)) for beginning in found)
        cards = list(zip(found, tiles(area, columns, 36 + lines * SMALL.line, 8), strict=False))
        for beginning, card in cards:
            name, click = f"start: {beginning.label}", partial(self._begin, beginning)
            ink = button_face(frame, card, name, "Start afresh with this, under this rule", click)
            frame.icon("play_circle_outline", (card.x + 24, card.centery), frame.theme.accent, 24)
            frame.text(beginning.label, (card.x + 48, card.y + 18), LABEL, ink, room=room)
            frame.paragraph(beginning.note, (card.x + 48, card.y + 28), room, SMALL, frame.theme.quiet)
        return cards[-1][1].bottom


def _precisely(rule: Rule) -> dict[str, str]:
    about = rule.describe()
    states = " or ".join(f"{name} ({number})" for number, name in reversed(list(enumerate(rule.states))))
    return {
        "Written": str(rule),
        "Looks at": about.looks_at,
        "Can be": f"{states.capitalize()}.",
        "The update": about.update,
        "Against Life": about.against_life,
    }


def _opening_width(area: FRect) -> float:
    return area.width - (300 if area.width > 640 else 246)
