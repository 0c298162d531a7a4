"""The first stages of making a puzzle: its board, its frame, its goal and its target."""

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
from .draft import PURPOSES, Purpose, PuzzleDraft
from .read_only_board import Viewing, draw_box, outline_squares

_STAGES = ("Board", "Frame", "Goal", "Solve", "Save")


class Turning(NamedTuple):
    """The ways out of a stage. Going on may be refused."""

    back: Callable[[], None] | None
    on: Callable[[], None]


def draw_trail(frame: Frame, page: TextFlow, stage: int) -> None:
    theme = frame.theme
    for index, (name, place) in enumerate(
        zip(_STAGES, tile_rects(page.rest, len(_STAGES), 4, 4), strict=False)
    ):
        frame.fill(place, theme.accent if index <= stage else theme.border, 2)
        frame.text(
            name, (place.centerx, place.y + 15), CAPTION, None if index == stage else theme.muted, CENTRE
        )
    page.y += 34


class StagePanel(ActivityPanel):
    has_own_bar = True
    stage: int
    heading: str
    box_label = ""

    def __init__(self, shell: Shell, draft: PuzzleDraft, turning: Turning) -> None:
        self.draft, self._turning, self._trouble = draft, turning, ""
        shown = self._shown()
        board = Board(shell.jobs.wait_for("Setting out the board", partial(Viewing, shown)), shell.jobs)
        super().__init__(shell, board, self.heading)

    @abstractmethod
    def draw_choices(self, frame: Frame, page: TextFlow) -> None: ...

    @property
    def box(self) -> Box | None:
        """The one that a drag marks."""
        return None

    def mark(self, box: Box) -> None:
        return

    def on_key(self, chord: str) -> bool:
        step = ARROWS.get(chord.removeprefix("Shift+"))
        if step and self.box_label:
            box = self.box or Box(*self.board.view.camera.middle, 1, 1)
            stretched = box._replace(width=max(1, box.width + step[0]), height=max(1, box.height + step[1]))
            self._mark(stretched if chord.startswith("Shift+") else box.moved(*step))
        elif chord == "Enter":
            self._go_on()
        else:
            return super().on_key(chord)
        return True

    def draw_page(self, frame: Frame, page: TextFlow) -> None:
        draw_trail(frame, page, self.stage)
        if self._trouble:
            page.paragraph(self._trouble, SMALL, frame.theme.error)
        self.draw_choices(frame, page)

    def draw_buttons(self, frame: Frame, strip: RowLayout) -> None:
        button(frame, strip.left(72), "back", self._turning.back, tip="The stage before", label="Back")
        button(frame, strip.rest, "go", self._go_on, tip="Next (Enter)", label="Next", look=Look.PRIMARY)

    def draw_on_board(self, frame: Frame, area: FRect) -> None:
        view, tools = self.board.view, self.board.tools
        frame.add(Control("marking", area, on_press=self._press, on_pinch=tools.pinch, focusable=False))
        with frame.clipped(area):
            if self.stage:
                outline_squares(frame, view, self.draft.target)
                draw_box(frame, view, self.draft.area, frame.theme.accent, "Pupils draw here")
            if self.box and self.box is not self.draft.area:
                draw_box(frame, view, self.box, frame.theme.highlight, self.box_label)

    def draw_in_bar(self, frame: Frame, strip: RowLayout) -> None:
        if self.box_label:
            words = "Arrows move the box, and Shift with an arrow stretches it."
            frame.text(words, strip.rest.midleft, SMALL, frame.theme.muted)

    def _shown(self) -> Snapshot:
        return self.draft.start

    def _press(self, event: Press) -> Gesture | None:
        if event.button == pygame.BUTTON_MIDDLE or self.board.tools.tool is Tool.PAN:
            return self.board.tools.press(event)
        cell_at, before = self.board.view.camera.cell_at, self.box
        first, room = cell_at(event.position), self.board.session.world.grid.box

        def move(position: tuple[float, float]) -> None:
            box = Box.spanning(first, cell_at(position))
            if inside := box.overlap(room or box):
                self._mark(inside)

        if self.stage:  # a stray click must not crop the board to a speck
            move(event.position)
        return Drag(move, on_cancel=lambda: self._mark(before) if before else None)

    def _mark(self, box: Box) -> None:
        self.mark(box)
        self._trouble = ""

    def _go_on(self) -> None:
        try:
            self._turning.on()
        except LifeglowError as error:
            self._trouble, self.scroll.offset = str(error), 0

    def _draw_number(
        self, frame: Frame, page: TextFlow, field: str, words: str, value: int, limits: tuple[int, int]
    ) -> None:
        def change(number: int) -> None:
            setattr(self.draft, field, number)
            self._trouble = ""

        frame.text(words, (page.rest.x, page.y + 10), LABEL)
        strip = RowLayout(FRect(page.rest.x, page.y + 24, page.rest.width, 34))
        fewer = partial(change, value - 1) if value > limits[0] else None
        more = partial(change, value + 1) if value < limits[1] else None
        button(frame, strip.left(34), "fewer", fewer, tip="One fewer", icon="remove")
        last = strip.right(34)
        slider(frame, strip.rest, field, value, limits, change, tip=words, exponent=2)
        button(frame, last, "more", more, tip="One more", icon="add")
        page.y += 68


class BoardStage(StagePanel):
    stage, heading, box_label = 0, "Choose the board", "The puzzle’s board"

    def __init__(self, shell: Shell, draft: PuzzleDraft, turning: Turning) -> None:
        super().__init__(shell, draft, turning)
        self._must_look = draft.crop != draft.source.grid.box

    @property
    def box(self) -> Box:
        return self.draft.crop

    def mark(self, box: Box) -> None:
        self.draft.set_crop(box)

    def update(self, now: float) -> bool:
        camera, crop = self.board.view.camera, self.draft.crop
        if self._must_look and camera.area.width > 1:  # it has been laid out
            self._must_look = False
            camera.show(crop.grown(max(crop[2:]) // 3))
            return True
        return False

    def draw_choices(self, frame: Frame, page: TextFlow) -> None:
        draft, grid = self.draft, self.draft.grid
        page.paragraph("Pupils get what is in the box. To use another part, drag across it.")
        edge = (
            "with walls"
            if grid.edge is Edge.WALLS
            else "wrapping round"
            if grid.is_usual
            else f"a {grid.name}"
        )
        page.paragraph(f"{grid.width} × {grid.height}, {edge}", LABEL)
        page.paragraph(
            f"It holds {pluralise(draft.drawn.population, 'live square')}.", SMALL, frame.theme.muted
        )
        room = draft.source.grid.box
        if room and room != draft.crop and draft.can_use_all:
            whole = partial(draft.set_crop, room)
            button(
                frame,
                page.rest.move_to(h=CONTROL_HEIGHT),
                "whole",
                whole,
                tip="Do not crop",
                label="Use it all",
            )
            page.y += CONTROL_HEIGHT + 8
        words = "To change the squares, close this and draw. Your own world is not altered here."
        page.paragraph(words, SMALL, frame.theme.muted)

    def _shown(self) -> Snapshot:
        return self.draft.source


class FrameStage(StagePanel):
    stage, heading, box_label = 1, "Mark the frame", "Pupils draw here"

    @property
    def box(self) -> Box:
        return self.draft.area

    def mark(self, box: Box) -> None:
        self.draft.set_area(box)

    def draw_choices(self, frame: Frame, page: TextFlow) -> None:
        draft = self.draft
        page.paragraph("Drag across the part where pupils may draw.")
        budget = min(draft.budget, draft.most_budget)
        words = f"They may change {pluralise(budget, 'square')}"
        self._draw_number(frame, page, "budget", words, budget, (1, draft.most_budget))
        if inside := draft.drawn.cells.inside(draft.area).population:
            page.paragraph(f"The frame holds {pluralise(inside, 'live square')}.", SMALL, frame.theme.muted)
            for empties, label, tip in (
                (False, "Pupils start with those", "They are part of the puzzle, and can be rubbed out"),
                (True, "Those are my answer", "Pupils get an empty frame"),
            ):
                look = Look.CHOSEN if empties == draft.empties_area else Look.PLAIN
                choose = partial(draft.set_emptying, empties)
                button(frame, page.rest.move_to(h=36), label, choose, tip=tip, label=label, look=look)
                page.y += 42

    def _shown(self) -> Snapshot:
        return self.draft.drawn


class GoalStage(StagePanel):
    stage, heading = 2, "Choose the goal"

    def draw_choices(self, frame: Frame, page: TextFlow) -> None:
        draft = self.draft
        for purpose, place in zip(PURPOSES, tile_rects(page.rest, 2, 32, 4), strict=False):
            place.width = page.rest.width if purpose is PURPOSES[-1] else place.width
            look, label = Look.CHOSEN if purpose is draft.purpose else Look.PLAIN, purpose.label
            tip = purpose.sentence.format(pluralise(purpose.usual, "step"))
            button(frame, place, label, partial(self._choose, purpose), tip=tip, label=label, look=look)
        page.y = place.bottom + 8
        if name := draft.purpose.number:
            self._draw_number(
                frame, page, "number", f"{name}: {draft.number}", draft.number, draft.purpose.limits
            )
        page.paragraph(draft.sentence, BODY, frame.theme.accent)

    def _choose(self, purpose: Purpose) -> None:
        self.draft.choose(purpose)
        self._trouble = ""


class TargetStage(StagePanel):
    stage, heading, box_label = 2, "Mark the target", "Target"

    @property
    def box(self) -> Box | None:
        return self.draft.target_box

    def mark(self, box: Box) -> None:
        self.draft.set_target(box)

    def draw_choices(self, frame: Frame, page: TextFlow) -> None:
        page.paragraph(self.draft.target_request)
        page.paragraph(f"{pluralise(self.draft.target.population, 'square')} marked", LABEL)
