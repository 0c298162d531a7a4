"""The finder's panel, which lists the results as they are found and narrows them to a wanted shape."""

from collections.abc import Hashable
from functools import partial

import pygame
from pygame import FRect

from ...base.counts import pluralise
from ...base.errors import LifeglowError
from ...base.geometry import Point
from ...render.canvas import RIGHT
from ...render.layout import RowLayout, tile_rects, visible_tile_rects
from ...render.pixels.previews import StillPreview
from ...render.theme import CAPTION, HEADING, LABEL, SMALL
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, blank_button, button, close_button
from ...ui.widgets.frame import Frame, Gesture, Press
from ...ui.widgets.previews import PreviewPlayer
from ...ui.widgets.scene import Panel
from ...ui.widgets.scroll import ScrollArea
from ...ui.widgets.text_field import TextField
from ...world.analysis.collisions.results import Result
from ...world.analysis.identify.picking import object_at
from ...world.analysis.objects.orbits import body_of
from ...world.analysis.objects.tally import apgcode_of, name_of
from ...world.cells.cell_set import NO_CELLS, CellSet
from ...world.patterns.apgcode import parse_apgcode
from ...world.patterns.snapshot import live_cells
from ..object_rows import ObjectRow, draw_object_rows
from .chooser import Chooser
from .search import Search, SearchState, results_making, shapes_in

_ROW_HEIGHT, _ROW_GAP = 62, 4
_FREEZE_SECONDS = 1.0  # The list does not change for this long after the pointer moves over it.
_PICTURED_KINDS = 4
_LIST_KEYS = {"↑": -1, "↓": 1, "PageUp": -5, "PageDown": 5}
_TABS = {
    "Results": "Each result, cleanest first",
    "Shapes": "Each shape that was found. Click one to ask for it",
    "Tried": "What the search covers, and what it leaves out",
}


class FinderPanel(Panel):
    """It takes the held clip while it is open, and gives it back if nothing is placed."""

    def __init__(self, shell: Shell, search: Search) -> None:
        self._shell, self._board, self.chooser = shell, shell.board, Chooser(shell, search)
        self.state = SearchState()
        self.listed: tuple[Result, ...] = ()  # This has the cleanest placing for each wanted result.
        self._rows: dict[Hashable, int] = {}
        self._distinct: list[Result] = []
        self._shapes: list[tuple[str, int]] | None = None  # They are counted only when they are shown.
        tip = "Type a name or an apgcode, or click a shape on the board (Ctrl+F)"
        self._field = TextField("wanted", "Ask for a result", tip, self._on_wanted, self._put_down, 400)
        self._tab, self._scroll, self._previews = "Results", ScrollArea("finder list"), PreviewPlayer()
        self._last_pointer, self._frozen_until = shell.dialogs.focus.position, 0.0
        self._reveals_choice = False
        self._pointed: Result | None = None

    def open(self) -> None:
        self._board.selection.release_clip()
        self._board.selection.select(None)
        self._board.panel = self
        self._shell.dialogs.focus_on(self._field.name)

    def close(self) -> None:
        self.chooser.stop()
        self._board.panel = None
        self._shell.dialogs.focus_on(None)

    def give_back(self) -> None:
        self.close()
        if self.chooser.search.is_current:
            self._board.selection.hold(self.chooser.search.clip)

    def on_replaced(self) -> None:
        self.close()

    def update(self, now: float) -> bool:
        search, selection, focus = self.chooser.search, self._board.selection, self._shell.dialogs.focus
        if not search.is_current or selection.clip or selection.region:
            self.close()
            return True
        if search.was_interrupted:
            self.chooser.search, self.state = Search(self._shell, search.clip), SearchState()
            self._list_results()
            return True
        before_pointed, self._pointed = self._pointed, self.chooser.chosen if self.chooser.place else None
        if self._pointed and self._pointed != before_pointed:
            self._tab, self._reveals_choice = "Results", True
            self._shell.dialogs.focus_on(None)  # T must turn the piece, and not be typed.
        # New results wait while the pointer is choosing one, or a click could land on another.
        if focus.position != self._last_pointer and (focus.hovered or "").startswith(("result", "object")):
            self._frozen_until = now + _FREEZE_SECONDS
        self._last_pointer, before = focus.position, self.state
        is_frozen = before.results and (focus.pressed is not None or now < self._frozen_until)
        self.state = before if is_frozen and search.state.results is not before.results else search.state
        if self.state.results is not before.results:
            self._list_results()
        return self._previews.update(now) or self.state.is_over != before.is_over

    def on_key(self, chord: str) -> bool:
        if chord == "Esc":
            self.give_back()
        elif chord == "Enter":
            self._put_down()
        elif chord == "Ctrl+F":
            self._field.set_text(self._field.text)
            self._shell.dialogs.focus_on(self._field.name)
        elif chord == "T":
            self.chooser.turn()
        elif chord in _LIST_KEYS and self._tab == "Results":
            self._move_choice(_LIST_KEYS[chord])
        else:
            return chord in _LIST_KEYS and self._scroll.on_key(chord)
        return True

    def draw_on_board(self, frame: Frame, area: FRect) -> None:
        self.chooser.draw(frame, self._on_board_press)

    def draw(self, frame: Frame, rect: FRect) -> None:
        inner, theme, state = rect.inflate(-20, -12), frame.theme, self.state
        header = RowLayout(inner.move_to(h=36))
        close_button(frame, header.right(36), "close panel", self.give_back, "Close, and hold it again (Esc)")
        frame.text("Finder", header.rest.move(4, 0).midleft, HEADING)
        is_partial = state.is_over and bool(state.coverage.gaps or state.error)
        colour = theme.highlight if is_partial else theme.muted
        frame.text(self._progress_text(), header.rest.midright, CAPTION, colour, RIGHT)
        row = RowLayout(FRect(inner.x, inner.y + 38, inner.width, 36), 2)
        if self._field.text:
            close_button(frame, row.right(32), "any result", partial(self._ask_for, ""), "Show every result")
        self._field.draw(frame, row.rest, "search")
        tabs = tile_rects(FRect(inner.x, inner.y + 80, inner.width, 0), len(_TABS), 28, 4)
        for (name, tip), place in zip(_TABS.items(), tabs, strict=False):
            look = Look.CHOSEN if name == self._tab else Look.FLAT
            button(frame, place, f"finder {name}", partial(self._show, name), tip=tip, label=name, look=look)
        bar = FRect(inner.x, inner.y + 114, inner.width, 3)
        frame.fill(bar, theme.border)
        if not state.is_over:
            frame.fill(bar.move_to(w=bar.width * state.share), theme.accent)
        hint_top = inner.bottom - 3 * CAPTION.line_height
        page = FRect(rect.x + 4, bar.bottom + 2, rect.width - 6, hint_top - bar.bottom - 6)
        draw_page = {"Results": self._draw_results, "Shapes": self._draw_shapes, "Tried": self._draw_coverage}
        self._scroll.draw(frame, page, partial(draw_page[self._tab], frame))
        frame.paragraph(self._hint(), (inner.x + 2, hint_top), inner.width - 4, CAPTION, theme.muted)

    def _progress_text(self) -> str:
        state = self.state
        if state.error:
            return "Stopped"
        if not state.is_over:
            return f"Searching… {int(state.share * 100)}%"
        return "Some left out: see Tried" if state.coverage.gaps else f"Tried {state.coverage.tried:,}"

    def _hint(self) -> str:
        if words := self.chooser.describe_place():
            return words
        state, listed = self.state, len(self.listed)
        count = pluralise(len(self._distinct), "result")
        count = f"{listed:,} of {count}" if self._field.text.strip() else count
        lit = "" if state.is_ship else f" It survives in {pluralise(self.chooser.lit_count, 'placing')}."
        advice = " Click one to put it down, or use ↑, ↓ and Enter." * bool(listed)
        return "" if state.error else f"{count}{'' if state.is_over else ' so far'}.{lit}{advice}"

    def _draw_words(self, frame: Frame, area: FRect, text: str) -> float:
        colour = frame.theme.error if text == self.state.error else frame.theme.text
        return frame.paragraph(text, (area.x + 4, area.y + 6), area.width - 4, SMALL, colour)

    def _draw_coverage(self, frame: Frame, area: FRect) -> float:
        state, (scope, tried, gaps) = self.state, self.state.coverage
        count = f"{pluralise(tried, 'placing')} tried{'' if state.is_over else ' so far'}."
        for text in filter(None, (state.error, count, *gaps, scope)):
            area = area.move_to(y=self._draw_words(frame, area, text))
        return area.y

    def _draw_shapes(self, frame: Frame, area: FRect) -> float:
        rule, rows = self.chooser.search.rule, []
        self._shapes = self._shapes or shapes_in(self._distinct).most_common()
        for code, count in self._shapes:
            ask, tip = partial(self._ask_for_code, code), f"Ask for it: {pluralise(count, 'result')}"
            rows.append(ObjectRow(code, name_of(code, rule), ask, tip, f"{count:,}", shows_rarity=False))
        if not rows:
            return self._draw_words(frame, area, self.state.error or "No shape has been found.")
        return draw_object_rows(frame, area, self._previews, rule, rows, _ROW_GAP)

    def _draw_results(self, frame: Frame, area: FRect) -> float:
        if not self.listed:
            return self._draw_words(frame, area, self.state.error or self._why_empty())
        pitch, chosen = _ROW_HEIGHT + _ROW_GAP, self._chosen_row
        for index, row in visible_tile_rects(area, frame.clip, len(self.listed), 1, _ROW_HEIGHT, _ROW_GAP):
            self._draw_result(frame, row, index)
        if self._reveals_choice and chosen is not None:
            self._scroll.reveal(frame, FRect(area.x, area.y + chosen * pitch, 1, pitch))
            frame.defer(partial(setattr, self, "_reveals_choice", False))
            frame.needs_redraw = True
        return area.y + len(self.listed) * pitch - _ROW_GAP

    def _why_empty(self) -> str:
        wanted = self._field.text.strip()
        if not self.state.is_over:
            return f"Looking for “{wanted}”…" if wanted else "Looking…"
        if wanted and self.state.results:
            return f"No placing that was tried leaves “{wanted}”. Shapes lists what they do leave."
        return " ".join(("No placing gave a result.", *self.state.coverage.gaps))

    def _draw_result(self, frame: Frame, row: FRect, index: int) -> None:
        result, rule = self.listed[index], self.chooser.search.rule
        look, tip = (
            Look.CHOSEN if index == self._chosen_row else Look.PLAIN,
            self.chooser.search.describe(result),
        )
        colour = blank_button(frame, row, f"result {index + 1}", tip, partial(self._put_down, result), look)
        frame.controls[-1].on_hover = lambda position: self._choose(result if position else None)
        if not frame.is_visible(row):
            return
        picture, codes = FRect(row.x + 4, row.y + 4, _ROW_HEIGHT - 8, _ROW_HEIGHT - 8), self._pictured(result)
        self._previews.draw(frame, picture, codes, lambda: StillPreview(_side_by_side(codes), rule))
        if not codes:
            frame.icon("alt_route" if result.survives else "block", picture.center, frame.theme.muted, 26)
        x, width = picture.right + 8, row.right - picture.right - 12
        lines = frame.wrap(self.chooser.search.summarise(result), width, LABEL)
        lines = (lines[0], " ".join(lines[1:])) if len(lines) > 2 else lines
        y = row.centery - len(lines) * 18 / 2
        for line in lines:
            frame.text(line, (x, y), LABEL, colour, max_width=width)
            y += 18
        when = self.chooser.search.caption(result)
        frame.text(when, (x, y), CAPTION, frame.theme.muted, max_width=width)

    def _pictured(self, result: Result) -> tuple[str, ...]:
        """The rarest kinds are pictured, because they tell one result from another."""
        return tuple(code for code, _ in result.objects[-_PICTURED_KINDS:])

    def _list_results(self) -> None:
        search, results = self.chooser.search, self.state.results
        wanted = results_making(results, self._field.text, search.rule)
        self._distinct, self.listed = self._first_of_each(results), tuple(self._first_of_each(wanted))
        self._rows = {search.outcome_key(result): row for row, result in enumerate(self.listed)}
        self._shapes = None
        self.chooser.light(wanted)
        if self._chosen_row is None:
            self.chooser.choose(None)

    def _first_of_each(self, results: tuple[Result, ...]) -> list[Result]:
        first: dict[Hashable, Result] = {}
        for result in results:
            first.setdefault(self.chooser.search.outcome_key(result), result)
        return list(first.values())

    @property
    def _chosen_row(self) -> int | None:
        chosen = self.chooser.chosen
        return self._rows.get(self.chooser.search.outcome_key(chosen)) if chosen else None

    def _show(self, tab: str) -> None:
        self._tab, self._scroll.offset = tab, 0

    def _on_wanted(self) -> None:
        self._show("Results")
        self.chooser.choose(None)
        self._list_results()

    def _ask_for(self, text: str) -> None:
        self._field.set_text(text)
        self._shell.dialogs.focus_on(self._field.name)
        self._on_wanted()

    def _ask_for_code(self, code: str) -> None:
        self._ask_for(name_of(code, self.chooser.search.rule) or code)

    def _on_board_press(self, press: Press) -> Gesture | None:
        """A click on a shape asks for it, and a drag from anywhere else moves the view."""
        cell, state_of = self._board.view.camera.cell_at(press.position), self._board.session.state_at
        rule = self.chooser.search.world.rule
        if press.button == pygame.BUTTON_LEFT and self.chooser.search.world.grid.contains(cell):
            around = [(cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
            if any(state and rule.states[state].is_alive for state in map(state_of, around)):
                self._ask_for_code(
                    self._shell.jobs.wait_for("Finding the object", partial(self._code_at, cell))
                )
                return None
        return self._board.tools.press(press._replace(button=pygame.BUTTON_MIDDLE))

    def _code_at(self, cell: Point) -> str:
        world, rule = self.chooser.search.world, self.chooser.search.rule
        points = live_cells(object_at(world, cell) or NO_CELLS, world.rule).points()
        if not (points and (body := body_of(points, rule))):
            raise LifeglowError("Click a still life, an oscillator or a spaceship to ask for it.")
        return apgcode_of(body.orbit, rule)

    def _choose(self, result: Result | None) -> None:
        if result and result != self.chooser.chosen:
            self.chooser.bring_into_view(result)
        self.chooser.choose(result)

    def _move_choice(self, step: int) -> None:
        if self.listed:
            index = 0 if self._chosen_row is None else self._chosen_row + step
            self._choose(self.listed[max(0, min(len(self.listed) - 1, index))])
            self._reveals_choice = True

    def _put_down(self, result: Result | None = None) -> None:
        if result := result or self.chooser.chosen or next(iter(self.listed), None):
            self.close()
            self.chooser.put_down(result)


def _side_by_side(codes: tuple[str, ...]) -> CellSet:
    """Return the objects in two columns."""
    shapes = [parse_apgcode(code).centred_on() for code in codes]
    pitch = 2 + max((max(shape.bounds.size) for shape in shapes if shape.bounds), default=0)
    cells = NO_CELLS
    for index, shape in enumerate(shapes):
        cells |= shape.moved(index % 2 * pitch, index // 2 * pitch)
    return cells
