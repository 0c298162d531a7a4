"""The command "Make this a puzzle": the order of its stages, and the last two, which solve and name it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

from pygame import FRect

from ...base.counts import pluralise
from ...base.errors import LifeglowError
from ...base.geometry import Box
from ...render.layout import RowLayout
from ...render.theme import BODY, CONTROL_HEIGHT, LABEL, SMALL
from ...session.session import Session
from ...ui.board import Board
from ...ui.dialogs.dialog import Dialog, KeyActions
from ...ui.shell import Shell
from ...ui.speaker import add_stroke_sounds
from ...ui.widgets.buttons import Look, button
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_field import TextField
from ...ui.widgets.text_flow import TextFlow
from ..panel import ActivityPanel
from ..puzzles.panel import PuzzlePanel
from ..puzzles.play import PuzzlePlay
from ..puzzles.puzzle import MAX_HINT_LENGTH, MAX_INSTRUCTIONS_LENGTH, MAX_TITLE_LENGTH, Puzzle
from ..tries_view import draw_main_button, draw_star_requirements
from .draft import PuzzleDraft
from .results_dialog import ResultsDialog
from .stages import AreaStage, BoardStage, GoalStage, StageLinks, TargetStage, draw_stage_progress
from .storage import save_puzzle

# This holds each window's draft, with the selection that it began from. A stray Esc then loses nothing,
# because the same board brings its draft back.
_unfinished: WeakKeyDictionary[Shell, tuple[PuzzleDraft, Box | None]] = WeakKeyDictionary()


def make_puzzle(shell: Shell) -> None:
    shell.show_own_board()
    shell.dialogs.close_all()
    board = shell.own_board
    board.session.pause()
    source, selected = board.session.snapshot(), board.selection.box
    draft, selected_before = _unfinished.get(shell, (None, None))
    if draft is None or draft.source is not source or selected != selected_before:
        draft = PuzzleDraft.from_world(source, selected, board.view.camera.visible())
    _unfinished[shell] = draft, selected
    _PuzzleMaker(shell, draft).choose_board()


class _PuzzleMaker:
    def __init__(self, shell: Shell, draft: PuzzleDraft) -> None:
        self._shell, self._draft = shell, draft

    def choose_board(self) -> None:
        self._show(BoardStage(self._shell, self._draft, StageLinks(None, self._mark_area)))

    def _mark_area(self) -> None:
        self._show(AreaStage(self._shell, self._draft, StageLinks(self.choose_board, self._choose_goal)))

    def _choose_goal(self) -> None:
        def on_next() -> None:
            self._mark_target() if self._draft.needs_target_box else self._solve()

        self._show(GoalStage(self._shell, self._draft, StageLinks(self._mark_area, on_next)))

    def _mark_target(self) -> None:
        self._show(TargetStage(self._shell, self._draft, StageLinks(self._choose_goal, self._solve)))

    def _solve(self) -> None:
        on_back = self._mark_target if self._draft.needs_target_box else self._choose_goal
        self._show(SolvingPanel(self._shell, self._draft, StageLinks(on_back, self._ask_for_title)))

    def _ask_for_title(self) -> None:
        NamingDialog(self._shell, self._draft, self._save).open()

    def _save(self) -> None:
        shell = self._shell
        puzzle = shell.jobs.wait_for("Saving", self._draft.finished_puzzle)
        shell.jobs.wait_for("Saving", partial(save_puzzle, puzzle))
        shell.show_own_board()
        dialog = ResultsDialog(shell, puzzle)
        dialog.show(
            lambda: dialog.mark_results() or "Saved. Copy it for your pupils, or save a file for them."
        )

    def _show(self, panel: ActivityPanel) -> None:
        panel.board.panel = panel
        add_stroke_sounds(panel.board, self._shell.speaker)
        self._shell.board = panel.board


class SolvingPanel(PuzzlePanel):
    """The teacher solves the puzzle, which shows that it can be done and sets its stars."""

    def __init__(self, shell: Shell, draft: PuzzleDraft, links: StageLinks) -> None:
        puzzle = shell.jobs.wait_for("Trying the puzzle", draft.unsolved_puzzle)
        play = PuzzlePlay(puzzle, Session(puzzle.start), shell.jobs, stores_wins=False)
        super().__init__(shell, Board(play, shell.jobs), play, links.on_next)
        self._draft, self._on_back = draft, links.on_back
        self._solved_puzzle: Puzzle | None = None
        self._error = ""  # This says why an answer that met the goal still makes no puzzle.
        play.session.load(replace(puzzle.start, cells=puzzle.start.cells ^ draft.answer))
        play.session.history.forget_past()

    def update(self, now: float) -> bool:
        play = self.play
        if play.verdict and play.verdict is not self._announced_verdict:
            self._adopt_answer()
        elif not self._solved_puzzle:  # The draft follows the drawing, so that Back loses nothing.
            self._draft.answer = play.answer.cells ^ self.puzzle.start.cells
        has_changed = super().update(now)
        if self._error:
            self.confetti = None
        return has_changed

    def draw_page(self, frame: Frame, page: TextFlow) -> None:
        play, theme = self.play, frame.theme
        draw_stage_progress(frame, page, 3)
        if verdict := play.verdict:
            colour = theme.accent if self._has_passed else theme.error
            page.paragraph(self._error or verdict.message, BODY, colour)
        page.paragraph(self.puzzle.instructions, SMALL if verdict else BODY)
        page.paragraph(f"{play.change_count} of {pluralise(self.puzzle.budget, 'square')} used", LABEL)
        if self._solved_puzzle:
            page.paragraph("Pupils will earn", SMALL, theme.muted)
            draw_star_requirements(frame, page, self._solved_puzzle.star_requirements)
        else:
            text = "Draw in the frame and run it. Your best answer sets the stars. Pupils never see it."
            page.paragraph(text, SMALL, theme.muted)

    def draw_buttons(self, frame: Frame, row: RowLayout) -> None:
        button(frame, row.left(72), "back", self._on_back, tip="The stage before", label="Back")
        if self._has_passed:
            tip = "Try to do better"
            button(frame, row.left(CONTROL_HEIGHT), "retry", self._retry, tip=tip, icon="replay")
        elif self._solved_puzzle:
            tip = "Go on with your best answer"
            button(frame, row.right(CONTROL_HEIGHT), "skip", self.on_next, tip=tip, icon="arrow_forward")
        draw_main_button(frame, row.rest, self._main_action())

    @property
    def _has_passed(self) -> bool:
        return super()._has_passed and not self._error

    def _adopt_answer(self) -> None:
        """Give the draft the best answer so far. For a picture it is the latest, since each makes its own."""
        play, draft, self._error = self.play, self._draft, ""
        answer = play.answer if draft.makes_picture else play.history.best_or_latest()
        if answer and self._has_passed:
            candidate = replace(draft, answer=answer.cells ^ self.puzzle.start.cells)
            try:
                self._solved_puzzle = self.shell.jobs.wait_for("Setting the stars", candidate.solved_puzzle)
                draft.answer = candidate.answer
            except LifeglowError as error:
                self._error = str(error)


class NamingDialog(Dialog):
    title = "Name your puzzle"
    max_size = (720.0, 384.0)
    first_focus = "title"

    def __init__(self, shell: Shell, draft: PuzzleDraft, save: Callable[[], None]) -> None:
        super().__init__(shell)
        self._draft, self._save, self._error = draft, save, ""
        self._fields: dict[str, TextField] = {}
        default = draft.default_instructions
        for name, label, placeholder, text, max_length in (
            ("title", "Title", "A few words", draft.title, MAX_TITLE_LENGTH),
            ("words", "What pupils must do", default, draft.instructions or default, MAX_INSTRUCTIONS_LENGTH),
            ("hint", "A hint, if you like", "Shown when a pupil asks for it", draft.hint, MAX_HINT_LENGTH),
        ):
            tip = f"At most {max_length} letters"
            self._fields[label] = TextField(name, placeholder, tip, self._on_change, self._submit, max_length)
            self._fields[label].set_text(text)

    def key_actions(self) -> KeyActions:
        return {"Enter": self._submit}

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        x, y, width = body.x + 8, body.y, body.width - 18
        for label, field in self._fields.items():
            frame.text(label, (x, y + 10), LABEL)
            field.draw(frame, FRect(x, y + 24, width, CONTROL_HEIGHT))
            y += 80
        row = RowLayout(FRect(x, body.bottom - CONTROL_HEIGHT, width, CONTROL_HEIGHT))
        save_rect = row.right(110, 16)
        button(frame, save_rect, "accept", self._submit, tip="Save (Enter)", label="Save", look=Look.PRIMARY)
        text = self._error or "It is kept under Learn, Classroom. Next you can send it to your pupils."
        colour = frame.theme.error if self._error else frame.theme.muted
        frame.paragraph(text, (x, row.rest.y + 4), row.rest.width, SMALL, colour)

    def _on_change(self) -> None:
        draft, self._error = self._draft, ""
        draft.title, instructions, draft.hint = (field.text for field in self._fields.values())
        # The default is not stored, so that it follows a change of goal.
        draft.instructions = "" if instructions == draft.default_instructions else instructions

    def _submit(self) -> None:
        try:
            self._save()
        except LifeglowError as error:
            self._error = str(error)
            self.shell.dialogs.focus_on(self.first_focus)
