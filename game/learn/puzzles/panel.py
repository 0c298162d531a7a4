"""The panel beside a puzzle's board: its instructions, budget, rule switches, hints and verdict."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from ...base.counts import pluralise
from ...base.geometry import Box
from ...render.board import CellOverlay
from ...render.canvas import CENTRE
from ...render.decorations import Confetti
from ...render.layout import RowLayout
from ...render.pixels.palette import HELD
from ...render.theme import BODY, CONTROL_HEIGHT, LABEL, SMALL
from ...sound import Cue
from ...ui.board import Board
from ...ui.shell import Shell
from ...ui.widgets.buttons import button
from ...ui.widgets.frame import Frame
from ...ui.widgets.rule_switches import draw_narrow_switches
from ...ui.widgets.text_flow import TextFlow
from ...world.cells.cell_set import CellSet
from ...world.patterns.snapshot import Snapshot
from ...world.rules.literal import without_literal
from ...world.rules.rule import Rule
from ..panel import ActivityPanel
from ..tries import Verdict
from ..tries_view import MainAction, draw_main_button, draw_star_requirements, draw_tries, draw_verdict
from .goals import PreviewStyle
from .play import PuzzlePlay
from .preview_view import THUMBNAIL_HEIGHT, BoardMarks, draw_step_thumbnails, draw_thumbnail

# A try's thumbnail shows the whole drawing area up to this size. Beyond it, it is cropped to the drawing.
_MAX_THUMBNAIL_SIDE = 10


class PuzzlePanel(ActivityPanel):
    has_own_bar = True

    def __init__(self, shell: Shell, board: Board, play: PuzzlePlay, on_next: Callable[[], None]) -> None:
        super().__init__(shell, board, play.puzzle.title)
        self.puzzle, self.play, self.on_next = play.puzzle, play, on_next
        self._announced_verdict: Verdict | None = None

    def update(self, now: float) -> bool:
        verdict, before = self.play.verdict, self._announced_verdict
        self._announced_verdict = verdict
        if verdict and verdict is not before:
            self.scroll.offset = 0
            self.confetti = Confetti() if verdict.stars else self.confetti
            self.shell.speaker.play(Cue.STAR if verdict.stars else Cue.THUD, verdict.stars - 1)
        return super().update(now) or verdict is not before

    def on_key(self, chord: str) -> bool:
        if chord == "Enter":
            self._main_action().run()
        return chord == "Enter" or super().on_key(chord)

    def layers(self) -> list[CellOverlay]:
        if self.play.has_run:
            return []
        return [CellOverlay(CellSet.from_points(self.play.own_cells) & self.play.answer.cells, HELD)]

    def draw_on_board(self, frame: Frame, area: FRect) -> None:
        play, is_paused = self.play, not self.board.session.running
        with frame.clipped(area):
            marks = BoardMarks(frame, self.board.view, play)
            if self.puzzle.area:
                self._outline_drawing_area(frame, area, self.puzzle.area)
            if not play.has_run:
                marks.fill_own_cells()
            marks.draw_target()
            if is_paused and not play.verdict and not self.board.shows_why:
                marks.draw_preview()
            if not play.has_run:
                marks.draw_dots()
                marks.mark_own_cells()
        if is_paused and not play.has_run:
            legend_rect = FRect(0, 0, frame.measure(marks.legend, SMALL) + 24, 26)
            legend_rect.midbottom = area.centerx, area.bottom - 2
            frame.fill(legend_rect, frame.theme.raised, 13)
            frame.text(marks.legend, legend_rect.center, SMALL, align=CENTRE)
        super().draw_on_board(frame, area)

    def draw_in_bar(self, frame: Frame, row: RowLayout) -> None:
        history, current, load = self.play.history, self.play.answer, self.play.session.load
        if area := self.puzzle.area:
            draw_try = partial(self._draw_try, frame, area)
            draw_tries(frame, row, history, current, load, draw_thumbnail=draw_try)
        else:
            draw_tries(
                frame,
                row,
                history,
                current,
                load,
                heading_of=lambda answer: str(without_literal(answer.rule)),
            )

    def draw_page(self, frame: Frame, page: TextFlow) -> None:
        puzzle, play, theme, style = self.puzzle, self.play, frame.theme, self.puzzle.preview_style
        if verdict := play.verdict:
            draw_verdict(frame, page, verdict)
        has_tall_preview = style in (PreviewStyle.NEIGHBOUR_COUNTS, PreviewStyle.SEVERAL_STEPS)
        is_crowded = verdict or (frame.rect.height < 720 and has_tall_preview)
        page.paragraph(puzzle.instructions, SMALL if is_crowded else BODY)
        if puzzle.dots and not verdict:
            page.paragraph(puzzle.dots_note, SMALL, theme.accent)
        if puzzle.changes_rule:
            page.y = draw_narrow_switches(frame, page.rest, play.answer.rule, self._set_rule) + 8
        if not verdict and style is not PreviewStyle.NEXT_STEP and play.preview.thumbnails:
            draw_step_thumbnails(frame, page.rest, play.preview.thumbnails, self._go_to_step)
            page.y += THUMBNAIL_HEIGHT + 8
        self._draw_budget(frame, page)
        draw_star_requirements(frame, page, puzzle.star_requirements, theme.muted)
        page.y += 8
        if (best := play.history.best) and play.history.best_score is None:
            page.paragraph(f"This puzzle has changed. You keep your {'★' * best.stars}.", SMALL, theme.muted)
        if not self._has_three_stars:
            for hint in play.hints.texts:
                page.paragraph(f"Hint: {hint}", SMALL, theme.highlight)

    def draw_buttons(self, frame: Frame, row: RowLayout) -> None:
        give_hint = self._give_hint if self.play.hints.has_more and not self._has_three_stars else None
        button(frame, row.left(56), "hint", give_hint, tip="A hint. It costs no stars", label="Hint")
        if self._has_passed:
            tip = "Try to do better (Home)"
            button(frame, row.left(CONTROL_HEIGHT), "retry", self._retry, tip=tip, icon="replay")
        draw_main_button(frame, row.rest, self._main_action())

    @property
    def _has_passed(self) -> bool:
        return self.play.verdict is not None and self.play.verdict.stars > 0

    @property
    def _has_three_stars(self) -> bool:
        return self.play.verdict is not None and self.play.verdict.stars == 3

    def _main_action(self) -> MainAction:
        session = self.board.session
        if self._has_passed:
            return MainAction("Next", self.on_next)
        if self.play.verdict:
            return MainAction("Try again", self._retry)
        return MainAction("Pause" if session.running or session.seek else "Run it", session.toggle_running)

    def _draw_budget(self, frame: Frame, page: TextFlow) -> None:
        puzzle, play = self.puzzle, self.play
        if puzzle.changes_rule:
            page.paragraph(f"{puzzle.describe_score(play.change_count)} changed", LABEL)
        else:
            page.paragraph(f"{play.change_count} of {pluralise(puzzle.budget, 'square')} used", LABEL)
        if play.has_run:
            return
        if earlier := play.history.verdict_on(play.answer):
            page.paragraph(f"You have tried this: {earlier.summary}.", SMALL, frame.theme.highlight)
        elif puzzle.area and play.change_count == puzzle.budget:
            page.paragraph("Another click moves your oldest.", SMALL, frame.theme.muted)

    def _outline_drawing_area(self, frame: Frame, board_rect: FRect, area: Box) -> None:
        camera, colour = self.board.view.camera, frame.theme.accent
        self.board.view.outline(frame, area, colour, 2)
        if (visible := area.overlap(camera.visible())) and not (self.play.has_run or self.play.own_cells):
            rect = frame.to_points(camera.rect_of(visible))
            label = FRect(rect.x, max(board_rect.y, rect.y - 24), frame.measure("Draw here", SMALL) + 12, 20)
            frame.fill(label, frame.theme.palette.background, 6)  # A path's tint may lie beneath.
            frame.text("Draw here", label.center, SMALL, colour, CENTRE)

    def _draw_try(self, frame: Frame, area: Box, rect: FRect, answer: Snapshot) -> None:
        changed = answer.cells ^ self.puzzle.start.cells
        is_small = max(area.width, area.height) <= _MAX_THUMBNAIL_SIDE
        cells = changed.read(area if is_small else changed.bounds or area)
        draw_thumbnail(frame, rect, cells, cells, frame.theme.palette.held)

    def _set_rule(self, rule: Rule) -> None:
        self.board.session.set_rule(rule)

    def _retry(self) -> None:
        self.board.session.back_to_drawing()

    def _go_to_step(self, step: int) -> None:
        self.board.session.go_to(self.puzzle.start.generation + step)

    def _give_hint(self) -> None:
        self.play.hints.give_next()
        if self.play.hints.revealed_cells:
            self._retry()  # The cells are marked only on the start.
        self.scroll.offset = 10_000  # This scrolls to the end, where the hints are.
