"""The first stages of making a puzzle: its board, the area to draw in, its goal and its target.

The player reads "frame" for the area to draw in.
"""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from ...base.counts import pluralise
from ...base.errors import LifeglowError
from ...base.geometry import Box
from ...base.grid import Edge
from ...render.canvas import CENTRE
from ...render.layout import RowLayout, tile_rects
from ...render.theme import BODY, CAPTION, CONTROL_HEIGHT, LABEL, SMALL
from ...session.mode import Mode
from ...session.permissions import DRAWING
from ...session.session import Session
from ...ui.board import Board
from ...ui.shell import Shell
from ...ui.tools.tools import Tool
from ...ui.widgets.buttons import Look, button
from ...ui.widgets.frame import Control, Drag, Frame, Gesture, Press
from ...ui.widgets.keys import ARROWS
from ...ui.widgets.slider import slider
from ...ui.widgets.text_flow import TextFlow
from ...world.patterns.snapshot import Snapshot
from ..panel import ActivityPanel
from ..puzzles.puzzle import MAX_BOARD_SIDE
from ..tries_view import MainAction, draw_main_button
from .draft import GOAL_CHOICES, GoalChoice, PuzzleDraft
from .read_only_board import ReadOnlyMode, outline_box, outline_cells

_STAGE_NAMES = ("Board", "Frame", "Goal", "Solve", "Save")


class StageLinks(NamedTuple):
    """What a stage's Back and Next buttons do. `on_next` may refuse, by raising LifeglowError."""

    on_back: Callable[[], None] | None
    on_next: Callable[[], None]
    store: Callable[[], None]  # This stores the draft, if it has changed.


def draw_stage_progress(frame: Frame, page: TextFlow, stage: int) -> None:
    theme, rects = frame.theme, tile_rects(page.rest, len(_STAGE_NAMES), 4, 4)
    for index, (name, rect) in enumerate(zip(_STAGE_NAMES, rects, strict=False)):
        frame.fill(rect, theme.accent if index <= stage else theme.border, 2)
        colour = None if index == stage else theme.muted
        frame.text(name, (rect.centerx, rect.y + 15), CAPTION, colour, CENTRE)
    page.y += 34


class StagePanel(ActivityPanel):
    """One stage, beside a board that cannot be edited. If it has a `box_label`, a drag there marks a box."""

    has_own_bar = True
    stage: int
    heading: str
    box_label = ""

    def __init__(self, shell: Shell, draft: PuzzleDraft, links: StageLinks) -> None:
        self.draft, self._links, self._error = draft, links, ""
        mode = shell.jobs.wait_for("Setting out the board", partial(ReadOnlyMode, self._world_to_show()))
        super().__init__(shell, Board(mode, shell.jobs), self.heading)

    @abstractmethod
    def draw_choices(self, frame: Frame, page: TextFlow) -> None: ...

    @property
    def box(self) -> Box | None:
        return None

    def set_box(self, box: Box) -> None:
        return

    def update(self, now: float) -> bool:
        self._links.store()
        return False

    def on_key(self, chord: str) -> bool:
        direction = ARROWS.get(chord.removeprefix("Shift+"))
        if direction and self.box_label:
            box, (dx, dy) = self.box or Box(*self.board.view.camera.middle, 1, 1), direction
            stretched = box._replace(width=max(1, box.width + dx), height=max(1, box.height + dy))
            self._change_box(stretched if chord.startswith("Shift+") else box.moved(dx, dy))
        elif chord == "Enter":
            self._go_forward()
        else:
            return super().on_key(chord)
        return True

    def draw_page(self, frame: Frame, page: TextFlow) -> None:
        draw_stage_progress(frame, page, self.stage)
        if self._error:
            page.paragraph(self._error, SMALL, frame.theme.error)
        self.draw_choices(frame, page)

    def draw_buttons(self, frame: Frame, row: RowLayout) -> None:
        button(frame, row.left(72), "back", self._links.on_back, tip="The stage before", label="Back")
        draw_main_button(frame, row.rest, MainAction("Next", self._go_forward))

    def draw_on_board(self, frame: Frame, area: FRect) -> None:
        view, tools = self.board.view, self.board.tools
        frame.add(Control("marking", area, on_press=self._on_press, on_pinch=tools.pinch, focusable=False))
        with frame.clipped(area):
            if self.stage:
                outline_cells(frame, view, self.draft.target)
                outline_box(frame, view, self.draft.area, frame.theme.accent, "Pupils draw here")
            if self.box and self.box is not self.draft.area:
                outline_box(frame, view, self.box, frame.theme.highlight, self.box_label)

    def draw_in_bar(self, frame: Frame, row: RowLayout) -> None:
        if self.box_label:
            text = "Arrows move the box, and Shift with an arrow stretches it."
            frame.text(text, row.rest.midleft, SMALL, frame.theme.muted)

    def _world_to_show(self) -> Snapshot:
        return self.draft.start

    def _on_press(self, event: Press) -> Gesture | None:
        if event.button == pygame.BUTTON_MIDDLE or self.board.tools.tool is Tool.PAN:
            return self.board.tools.press(event)
        cell_at, box_before = self.board.view.camera.cell_at, self.box
        first_cell, grid_box = cell_at(event.position), self.board.session.world.grid.box

        def on_move(position: tuple[float, float]) -> None:
            box = Box.spanning(first_cell, cell_at(position))
            if inside := box.overlap(grid_box or box):
                self._change_box(inside)

        if self.stage:  # In the first stage, a stray click must not crop the board to a speck.
            on_move(event.position)
        return Drag(on_move, on_cancel=lambda: self._change_box(box_before) if box_before else None)

    def _change_box(self, box: Box) -> None:
        self.set_box(box)
        self._error = ""

    def _go_forward(self) -> None:
        try:
            self._links.on_next()
        except LifeglowError as error:
            self._error, self.scroll.offset = str(error), 0

    def _draw_slider(
        self, frame: Frame, page: TextFlow, draft_field: str, label: str, value: int, limits: tuple[int, int]
    ) -> None:
        def change(number: int) -> None:
            setattr(self.draft, draft_field, number)
            self._error = ""

        frame.text(label, (page.rest.x, page.y + 10), LABEL)
        row = RowLayout(FRect(page.rest.x, page.y + 24, page.rest.width, 34))
        fewer = partial(change, value - 1) if value > limits[0] else None
        more = partial(change, value + 1) if value < limits[1] else None
        button(frame, row.left(34), "fewer", fewer, tip="One fewer", icon="remove")
        more_rect = row.right(34)
        slider(frame, row.rest, draft_field, value, limits, change, tip=label, exponent=2)
        button(frame, more_rect, "more", more, tip="One more", icon="add")
        page.y += 68


class BoardStage(StagePanel):
    stage, heading, box_label = 0, "Choose the board", "The puzzle’s board"

    def __init__(
        self, shell: Shell, draft: PuzzleDraft, links: StageLinks, change_squares: Callable[[], None]
    ) -> None:
        super().__init__(shell, draft, links)
        self._change_squares = change_squares
        self._must_zoom_to_crop = draft.crop != draft.source.grid.box

    @property
    def box(self) -> Box:
        return self.draft.crop

    def set_box(self, box: Box) -> None:
        self.draft.set_crop(box)

    def update(self, now: float) -> bool:
        camera, crop = self.board.view.camera, self.draft.crop
        is_laid_out = camera.area.width > 1
        if self._must_zoom_to_crop and is_laid_out:
            self._must_zoom_to_crop = False
            camera.show(crop.grown(max(crop.width, crop.height) // 3))
            return True
        return super().update(now)

    def draw_choices(self, frame: Frame, page: TextFlow) -> None:
        draft, grid, muted = self.draft, self.draft.grid, frame.theme.muted
        page.paragraph("Pupils get what is in the box. To use another part, drag across it.")
        joined_edges = "wrapping round" if grid.has_plain_edges else f"a {grid.name}"
        edges = "with walls" if grid.edge is Edge.WALLS else joined_edges
        page.paragraph(f"{grid.width} × {grid.height}, {edges}", LABEL)
        page.paragraph(f"It holds {pluralise(draft.cropped_source.population, 'live square')}.", SMALL, muted)
        whole = draft.source.grid.box
        if whole and whole != draft.crop and max(whole.width, whole.height) <= MAX_BOARD_SIDE:
            rect, use_all = page.rest.move_to(h=CONTROL_HEIGHT), partial(self._use_all, whole)
            button(frame, rect, "whole", use_all, tip="Do not crop", label="Use it all")
            page.y += CONTROL_HEIGHT + 8
        rect, tip = page.rest.move_to(h=CONTROL_HEIGHT), "Your own world is not altered"
        button(frame, rect, "squares", self._change_squares, tip=tip, label="Change the squares")
        page.y += CONTROL_HEIGHT + 8
        if draft.edited_file:
            text = "If you change the board, frame or goal, the earlier version is kept, with its results."
            page.paragraph(text, SMALL, muted)

    def _use_all(self, whole: Box) -> None:
        self.draft.set_crop(whole)
        self.board.view.camera.show(whole.grown(max(whole.width, whole.height) // 20 + 1))

    def _world_to_show(self) -> Snapshot:
        return self.draft.source


class _DrawingMode(Mode):
    allowed = ReadOnlyMode.allowed | DRAWING


class SquaresPanel(ActivityPanel):
    """Lets the teacher draw on the draft's board, which is a copy of their world or of a saved puzzle."""

    has_own_bar = True

    def __init__(self, shell: Shell, draft: PuzzleDraft, links: StageLinks) -> None:
        self._draft, self._links = draft, links
        draft.source, draft.crop = draft.cropped_source, draft.board
        super().__init__(shell, Board(_DrawingMode(Session(draft.source)), shell.jobs), "Change the squares")

    def update(self, now: float) -> bool:
        draft, drawn = self._draft, self.board.session.snapshot()
        if drawn is not draft.source:
            draft.source = drawn
            if draft.area_holds_answer:
                draft.set_area_holds_answer(True)
        self._links.store()
        return False

    def draw_page(self, frame: Frame, page: TextFlow) -> None:
        draw_stage_progress(frame, page, 0)
        page.paragraph("Draw or rub out the squares that pupils start with.")

    def draw_buttons(self, frame: Frame, row: RowLayout) -> None:
        draw_main_button(frame, row.rest, MainAction("Done", self._links.on_next))

    def on_key(self, chord: str) -> bool:
        if chord == "Enter":
            self._links.on_next()
        return chord == "Enter" or super().on_key(chord)


class AreaStage(StagePanel):
    stage, heading, box_label = 1, "Mark the frame", "Pupils draw here"

    @property
    def box(self) -> Box:
        return self.draft.area

    def set_box(self, box: Box) -> None:
        self.draft.set_area(box)

    def draw_choices(self, frame: Frame, page: TextFlow) -> None:
        draft = self.draft
        page.paragraph("Drag across the part where pupils may draw.")
        budget = min(draft.budget, draft.max_budget)
        label = f"They may change {pluralise(budget, 'square')}"
        self._draw_slider(frame, page, "budget", label, budget, (1, draft.max_budget))
        if inside := draft.cropped_source.cells.inside(draft.area).population:
            page.paragraph(f"The frame holds {pluralise(inside, 'live square')}.", SMALL, frame.theme.muted)
            for holds_answer, label, tip in (
                (False, "Pupils start with those", "They are part of the puzzle, and can be rubbed out"),
                (True, "Those are my answer", "Pupils get an empty frame"),
            ):
                look = Look.CHOSEN if holds_answer == draft.area_holds_answer else Look.PLAIN
                choose = partial(draft.set_area_holds_answer, holds_answer)
                button(frame, page.rest.move_to(h=36), label, choose, tip=tip, label=label, look=look)
                page.y += 42

    def _world_to_show(self) -> Snapshot:
        return self.draft.cropped_source


class GoalStage(StagePanel):
    stage, heading = 2, "Choose the goal"

    def draw_choices(self, frame: Frame, page: TextFlow) -> None:
        draft, chosen = self.draft, self.draft.goal_choice
        for choice, rect in zip(GOAL_CHOICES, tile_rects(page.rest, 2, 32, 4), strict=False):
            rect.width = page.rest.width if choice is GOAL_CHOICES[-1] else rect.width
            look, label = Look.CHOSEN if choice is chosen else Look.PLAIN, choice.label
            tip = choice.instructions.format(pluralise(choice.default_number, "step"))
            button(frame, rect, label, partial(self._choose, choice), tip=tip, label=label, look=look)
        page.y = rect.bottom + 8
        if chosen.number_label:
            label = f"{chosen.number_label}: {draft.steps}"
            self._draw_slider(frame, page, "steps", label, draft.steps, chosen.number_limits)
        page.paragraph(draft.default_instructions, BODY, frame.theme.accent)

    def _choose(self, choice: GoalChoice) -> None:
        self.draft.choose_goal(choice)
        self._error = ""


class TargetStage(StagePanel):
    stage, heading, box_label = 2, "Mark the target", "Target"

    @property
    def box(self) -> Box | None:
        return self.draft.target_box

    def set_box(self, box: Box) -> None:
        self.draft.set_target(box)

    def draw_choices(self, frame: Frame, page: TextFlow) -> None:
        if self.draft.protects_target:
            page.paragraph("Drag across the live squares that pupils must protect.")
        else:
            page.paragraph("Drag across the empty squares that pupils must reach.")
        page.paragraph(f"{pluralise(self.draft.target.population, 'square')} marked", LABEL)
