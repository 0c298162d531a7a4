"""One rule's page in the catalogue. A rule with no written page gets the parts that can be generated."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from pygame import FRect

from ...base.clock import DEFAULT_SPEED
from ...base.grid import DEFAULT_GRID, PRESET_WIDTHS, Grid, widescreen_grid
from ...render.layout import tile_rects
from ...render.pixels.previews import rule_preview
from ...render.rule_pictures import draw_cases, draw_state_legend
from ...render.theme import BODY, HEADING, LABEL, SMALL, TITLE, TextStyle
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

_INTRO_HEIGHT = 186  # It is fixed, so that the switches below stay under the pointer as the text changes.
_FIRST_START_COUNT, _FIRST_START_HEIGHT = 3, 64
_MAX_START_WIDTH = 1920
_PREVIEW_GRID = Grid(56, 36)


class StartOption(NamedTuple):
    label: str
    note: str
    snapshot: Callable[[], Snapshot]
    speed: int = DEFAULT_SPEED
    world_name: str = ""


def start_options(rule: Rule) -> list[StartOption]:
    starts = entry.starts if (entry := entry_for(rule)) else ()
    written = [StartOption(each.label, each.note, each.snapshot, each.speed, each.label) for each in starts]
    if not rule.is_one_dimensional:
        return written or _generated_start_options(rule)
    grid = widescreen_grid(PRESET_WIDTHS[-1])
    one_square = partial(single_cell_start, rule, grid)
    usual = [
        StartOption("One square", "Each new row appears below the last.", one_square),
        StartOption("A random row", "Half of its squares alive.", partial(random_start, rule, grid, 0.5)),
    ]
    empty = partial(Snapshot, NO_CELLS, rule, DEFAULT_GRID)
    own_row = StartOption("Draw a row", "Click to fill the bottom row, then press Play.", empty)
    return [*(written or usual), own_row]


@lru_cache(maxsize=4)
def _generated_start_options(rule: Rule) -> list[StartOption]:
    """A rule with a wide range gets a larger grid. One square is offered only if it does something."""
    reach, density = rule.neighbourhood.reach, rule.soup_density
    grid = widescreen_grid(min(_MAX_START_WIDTH, 40 * reach)) if reach > 1 else DEFAULT_GRID
    soup = partial(random_start, rule, grid)
    if density:
        note = f"{_percentage(density)} of the squares alive, to suit its numbers."
        thin, thick = density * 0.6, density * 1.1
        return [
            StartOption("A random soup", note, soup),
            StartOption("A thinner soup", f"{_percentage(thin)} alive.", partial(soup, thin)),
            StartOption("A thicker soup", f"{_percentage(thick)} alive.", partial(soup, thick)),
        ]
    usual = StartOption("A random soup", "A quarter of the squares alive.", soup)
    if family_of(rule) in (Family.TABLES, Family.VON_NEUMANN):
        note = "Choose states from the palette, draw, and press Play."
        empty = StartOption("An empty board", note, partial(Snapshot, NO_CELLS, rule, grid))
        return [empty, usual._replace(note="A quarter of the squares filled.")]
    if not lone_cell_vanishes(rule):
        one_square = partial(single_cell_start, rule, grid)
        return [usual, StartOption("One square", "See what the least does.", one_square)]
    return [usual, StartOption("A thick soup", "Half of the squares alive.", partial(soup, 0.5))]


def _percentage(density: float) -> str:
    return f"{density:.0%}" if density >= 0.01 else "Under 1%"


class RulePage:
    def __init__(
        self,
        previews: PreviewPlayer,
        on_change: Callable[[Rule], None],
        on_start: Callable[[StartOption], None],
    ) -> None:
        self._previews, self._on_start, self._editor = previews, on_start, RuleEditor(on_change)

    def draw(self, frame: Frame, rule: Rule, area: FRect) -> float:
        entry = entry_for(rule)
        how_it_works = self._draw_intro(frame, area, rule)
        page = TextFlow(frame, area)
        options = start_options(rule)
        y = self._draw_first_starts(frame, area.move(0, _INTRO_HEIGHT), options[:_FIRST_START_COUNT])
        page.y = self._editor.draw(frame, area.move_to(y=y), rule) + 10
        has_many_states = sum(state.is_alive for state in rule.states) > 8
        if len(rule.states) > 2 and not has_many_states:
            page.y = draw_state_legend(frame, page.rest, rule) + 10
        page.paragraph(f"{rule.describe().notation_help} {SOUP}".strip(), SMALL)
        if entry or not _style_that_fits(frame, rule.describe().summary, area):
            page.paragraph(rule.describe().summary, SMALL, frame.theme.muted)
        if later_options := options[_FIRST_START_COUNT:]:
            page.heading("More starts")
            page.y = self._draw_start_options(frame, page.rest, later_options)
        if has_many_states:
            page.heading("The states")
            page.y = draw_state_legend(frame, page.rest, rule)
        if how_it_works or not rule.is_one_dimensional:
            page.heading("How it works")
        if how_it_works:
            page.paragraph(how_it_works)
        if not rule.is_one_dimensional:  # A one-dimensional rule's switches already show its cases.
            page.y = draw_cases(frame, page.rest, rule)
        if entry:
            page.heading("Things to try")
            for suggestion in entry.things_to_try:
                page.bullet(suggestion)
            sections = [(section.title, section.text) for section in entry.sections]
            for title, text in [("Where it came from", entry.where_it_came_from), *sections]:
                if text:
                    page.heading(title)
                    page.paragraph(text)
        page.heading("The rule, precisely")
        for title, text in _definition(rule).items():
            page.definition(title, text)
        return page.y

    def _draw_intro(self, frame: Frame, area: FRect, rule: Rule) -> str:
        """Draw the name, summary and preview. Return the "how it works" text if it did not fit there."""
        entry, width = entry_for(rule), _intro_text_width(area)
        name = rule_name(rule)
        is_unnamed = not entry and name == rule.title and ("/" in str(rule) or name.startswith("MAP"))
        title = "A rule with no name" if is_unnamed else name
        frame.text(title, (area.x, area.y + 16), TITLE, max_width=width)
        y = area.y + 38
        if entry and entry.credit:
            y = frame.paragraph(entry.credit, (area.x, y - 4), width, SMALL, frame.theme.accent) + 4
        text = entry.summary if entry else rule.describe().summary
        style = BODY if entry else _style_that_fits(frame, text, area)
        text = text if style else "Watch what it does here, or read it in words below."
        y = frame.paragraph(text, (area.x, y), width, style or BODY) + 6
        how_it_works = entry.how_it_works if entry else ""
        if y + frame.paragraph_height(how_it_works, width, SMALL) < area.y + _INTRO_HEIGHT - 4:
            frame.paragraph(how_it_works, (area.x, y), width, SMALL, frame.theme.muted)
            how_it_works = ""
        preview = FRect(area.x + width + 16, area.y, area.width - width - 16, _INTRO_HEIGHT - 12)
        self._previews.draw(frame, preview, ("page", rule), partial(rule_preview, rule, _PREVIEW_GRID))
        return how_it_works

    def _draw_first_starts(self, frame: Frame, area: FRect, options: list[StartOption]) -> float:
        """Draw one row of starts. Its height is the same for every rule, so the switches below stay put."""
        frame.text("Start from", (area.x, area.y + 10), HEADING)
        cards = tile_rects(area.move(0, 28), len(options), _FIRST_START_HEIGHT, 8)
        for option, card in zip(options, cards, strict=False):
            click = partial(self._on_start, option)
            colour = blank_button(frame, card, f"start: {option.label}", option.note, click)
            frame.icon("play_circle_outline", (card.x + 22, card.centery), frame.theme.accent, 24)
            room = card.width - 48
            height = frame.paragraph_height(option.label, room, LABEL)
            note_height = frame.paragraph_height(option.note, room, SMALL)
            has_room_for_note = height + note_height <= card.height - 6
            top = card.centery - (height + note_height * has_room_for_note) / 2
            frame.paragraph(option.label, (card.x + 42, top), room, LABEL, colour)
            if has_room_for_note:
                frame.paragraph(option.note, (card.x + 42, top + height), room, SMALL, frame.theme.muted)
        return area.y + 28 + _FIRST_START_HEIGHT + 14

    def _draw_start_options(self, frame: Frame, area: FRect, options: list[StartOption]) -> float:
        columns = 2 if area.width > 640 else 1
        room = (area.width + 8) / columns - 66
        lines = max(len(frame.wrap(option.note, room, SMALL)) for option in options)
        cards = list(zip(options, tile_rects(area, columns, 36 + lines * SMALL.line_height, 8), strict=False))
        for option, card in cards:
            name, click = f"start: {option.label}", partial(self._on_start, option)
            colour = blank_button(frame, card, name, "Start afresh with this, under this rule", click)
            frame.icon("play_circle_outline", (card.x + 24, card.centery), frame.theme.accent, 24)
            frame.text(option.label, (card.x + 48, card.y + 18), LABEL, colour, max_width=room)
            frame.paragraph(option.note, (card.x + 48, card.y + 28), room, SMALL, frame.theme.muted)
        return cards[-1][1].bottom


def _definition(rule: Rule) -> dict[str, str]:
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


def _style_that_fits(frame: Frame, text: str, area: FRect) -> TextStyle | None:
    """Return the largest style in which the text fits beside the preview, if any does."""
    for style in (BODY, SMALL):
        if frame.paragraph_height(text, _intro_text_width(area), style) <= _INTRO_HEIGHT - 42:
            return style
    return None


def _intro_text_width(area: FRect) -> float:
    return area.width - (300 if area.width > 640 else 246)
