"""One rule's page. A rule that nobody has written up gets the parts that can be worked out."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from pygame import FRect

from ...base.clock import DEFAULT_SPEED
from ...base.grid import DEFAULT_GRID, WIDTHS, Grid, widescreen_grid
from ...render.layout import tile_rects
from ...render.pixels.previews import rule_preview
from ...render.rule_pictures import draw_cases, draw_state_legend
from ...render.theme import BODY, LABEL, SMALL, TITLE, TextStyle
from ...ui.widgets.buttons import blank_button
from ...ui.widgets.frame import Frame
from ...ui.widgets.previews import PreviewPlayer
from ...ui.widgets.text_flow import TextFlow
from ...world.cells.cell_set import NO_CELLS
from ...world.content.glossary import SOUP
from ...world.content.rule_catalogue import entry_for
from ...world.patterns.snapshot import Snapshot
from ...world.patterns.starts import random_start, single_cell_start
from ...world.rules.abilities import lone_cell_vanishes
from ...world.rules.family import Family, family_of
from ...world.rules.names import rule_name
from ...world.rules.rule import Rule
from .editor import RuleEditor

_OPENING = 186  # a fixed height, so that the switches stay under the pointer as the words change
_WIDEST_START = 1920
_PREVIEW_GRID = Grid(56, 36)


class StartOption(NamedTuple):
    label: str
    note: str
    snapshot: Callable[[], Snapshot]
    speed: int = DEFAULT_SPEED
    name: str = ""  # of the world that it makes


def start_options(rule: Rule) -> list[StartOption]:
    entry = entry_for(rule)
    written = (
        [StartOption(s.label, s.note, s.snapshot, s.speed, s.label) for s in entry.starts] if entry else []
    )
    if not rule.is_one_dimensional:
        return written or _unwritten_beginnings(rule)
    grid = widescreen_grid(WIDTHS[-1])
    usual = [
        StartOption(
            "One square", "Each new row appears below the last.", partial(single_cell_start, rule, grid)
        ),
        StartOption("A random row", "Half of its squares alive.", partial(random_start, rule, grid, 0.5)),
    ]
    drawn = partial(Snapshot, NO_CELLS, rule, DEFAULT_GRID)
    return [
        *(written or usual),
        StartOption("Draw a row", "Click to fill the bottom row, then press Play.", drawn),
    ]


@lru_cache(maxsize=4)
def _unwritten_beginnings(rule: Rule) -> list[StartOption]:
    """A wide range needs more room, and one square is nothing to it."""
    reach, density = rule.neighbourhood.reach, rule.soup_density
    grid = widescreen_grid(min(_WIDEST_START, 40 * reach)) if reach > 1 else DEFAULT_GRID
    soup = partial(random_start, rule, grid)
    if density:
        return [
            StartOption(
                "A random soup", f"{_share(density)} of the squares alive, to suit its numbers.", soup
            ),
            StartOption("A thinner soup", f"{_share(density * 0.6)} alive.", partial(soup, density * 0.6)),
            StartOption("A thicker soup", f"{_share(thick := density * 1.1)} alive.", partial(soup, thick)),
        ]
    found = [StartOption("A random soup", "A quarter of the squares alive.", soup)]
    if family_of(rule) in (Family.TABLES, Family.VON_NEUMANN):
        note = "Choose states from the palette, draw, and press Play."
        return [
            StartOption("An empty board", note, partial(Snapshot, NO_CELLS, rule, grid)),
            found[0]._replace(note="A quarter of the squares filled."),
        ]
    if not lone_cell_vanishes(rule):
        return [
            *found,
            StartOption("One square", "See what the least does.", partial(single_cell_start, rule, grid)),
        ]
    return [*found, StartOption("A thick soup", "Half of the squares alive.", partial(soup, 0.5))]


def _share(density: float) -> str:
    return f"{density:.0%}" if density >= 0.01 else "Under 1%"


class RulePage:
    def __init__(
        self, previews: PreviewPlayer, change: Callable[[Rule], None], begin: Callable[[StartOption], None]
    ) -> None:
        self._previews, self._begin, self._editor = previews, begin, RuleEditor(change)

    def draw(self, frame: Frame, rule: Rule, area: FRect) -> float:
        entry = entry_for(rule)
        how = self._draw_opening(frame, area, rule)
        page = TextFlow(frame, area)
        page.y = self._editor.draw(frame, area.move(0, _OPENING), rule) + 10
        has_many_states = sum(state.is_alive for state in rule.states) > 8
        if len(rule.states) > 2 and not has_many_states:
            page.y = draw_state_legend(frame, page.rest, rule) + 10
        page.paragraph(f"{rule.describe().notation_help} {SOUP}".strip(), SMALL)
        if entry or not _style_that_fits(frame, rule.describe().summary, area):
            page.paragraph(rule.describe().summary, SMALL, frame.theme.muted)
        page.heading("Start from")
        page.y = self._draw_beginnings(frame, page.rest, rule)
        if has_many_states:
            page.heading("The states")
            page.y = draw_state_legend(frame, page.rest, rule)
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
        is_unnamed = not entry and name == rule.title and ("/" in str(rule) or name.startswith("MAP"))
        frame.text(
            "A rule with no name" if is_unnamed else name, (area.x, area.y + 16), TITLE, max_width=width
        )
        y = area.y + 38
        if entry and entry.credit:
            y = frame.paragraph(entry.credit, (area.x, y - 4), width, SMALL, frame.theme.accent) + 4
        words = entry.summary if entry else rule.describe().summary
        style = BODY if entry else _style_that_fits(frame, words, area)
        words = words if style else "Watch what it does here, or read it in words below."
        y = frame.paragraph(words, (area.x, y), width, style or BODY) + 6
        how = entry.how if entry else ""
        if y + len(frame.wrap(how, width, SMALL)) * SMALL.line_height < area.y + _OPENING - 4:
            frame.paragraph(how, (area.x, y), width, SMALL, frame.theme.muted)
            how = ""
        preview = FRect(area.x + width + 16, area.y, area.width - width - 16, _OPENING - 12)
        self._previews.draw(frame, preview, ("page", rule), partial(rule_preview, rule, _PREVIEW_GRID))
        return how

    def _draw_beginnings(self, frame: Frame, area: FRect, rule: Rule) -> float:
        found, columns = start_options(rule), 2 if area.width > 640 else 1
        room = (area.width + 8) / columns - 66
        lines = max(len(frame.wrap(beginning.note, room, SMALL)) for beginning in found)
        cards = list(zip(found, tile_rects(area, columns, 36 + lines * SMALL.line_height, 8), strict=False))
        for beginning, card in cards:
            name, click = f"start: {beginning.label}", partial(self._begin, beginning)
            ink = blank_button(frame, card, name, "Start afresh with this, under this rule", click)
            frame.icon("play_circle_outline", (card.x + 24, card.centery), frame.theme.accent, 24)
            frame.text(beginning.label, (card.x + 48, card.y + 18), LABEL, ink, max_width=room)
            frame.paragraph(beginning.note, (card.x + 48, card.y + 28), room, SMALL, frame.theme.muted)
        return cards[-1][1].bottom


def _precisely(rule: Rule) -> dict[str, str]:
    about = rule.describe()
    names = [f"{state.name} ({number})" for number, state in enumerate(rule.states)]
    states = " or ".join(names[::-1]) if len(names) == 2 else ", ".join(names)
    states = states if len(names) < 9 else f"any of {len(names)} states, numbered from 0"
    return {
        "Written": str(rule),
        "Family": f"{family_of(rule).title}.",
        "Looks at": about.looks_at,
        "Can be": f"{states.capitalize()}.",
        "The update": about.update,
        "Against Life": about.compared_with_life,
    }


def _style_that_fits(frame: Frame, words: str, area: FRect) -> TextStyle | None:
    """Beside the preview."""
    for style in (BODY, SMALL):
        if len(frame.wrap(words, _opening_width(area), style)) * style.line_height <= _OPENING - 42:
            return style
    return None


def _opening_width(area: FRect) -> float:
    return area.width - (300 if area.width > 640 else 246)
