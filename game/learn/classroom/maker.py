"""The command "Make this a puzzle": the order of its stages, and the last two, which solve and name it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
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
from ...ui.dialogs.prompt import Question
from ...ui.shell import Shell
from ...ui.speaker import add_stroke_sounds
from ...ui.widgets.buttons import Look, button
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_field import TextField
from ...ui.widgets.text_flow import TextFlow
from ...world.patterns.snapshot import Snapshot
from ..homework.homework import as_homework
from ..panel import ActivityPanel
from ..puzzles.panel import PuzzlePanel
from ..puzzles.play import PuzzlePlay
from ..puzzles.puzzle import MAX_HINT_LENGTH, MAX_INSTRUCTIONS_LENGTH, MAX_TITLE_LENGTH, Puzzle
from ..tries_view import draw_main_button, draw_star_requirements
from .draft import PuzzleDraft
from .editing import draft_of, save_draft
from .results_dialog import ResultsDialog
from .stages import (
    AreaStage,
    BoardStage,
    GoalStage,
    SquaresPanel,
    StageLinks,
    TargetStage,
    draw_stage_progress,
)
from .stored_draft import store_draft, stored_draft

# This holds each window's draft, with the world and the selection that it began from. After a stray Esc, the
# same board brings its draft back.
_unfinished: WeakKeyDictionary[Shell, tuple[PuzzleDraft, Snapshot, Box | None]] = WeakKeyDictionary()


def make_puzzle(shell: Shell) -> None:
    shell.show_own_board()
    shell.dialogs.close_all()
    board = shell.own_board
    board.session.pause()
    source, selected = board.session.snapshot(), board.selection.box
    draft, source_before, selected_before = _unfinished.get(shell, (None, None, None))
    if draft and source_before is source and selected == selected_before:
        _open_maker(shell, draft)
    else:
        draft = PuzzleDraft.from_world(source, selected, board.view.camera.visible())
        _open_unless_unfinished(shell, draft, (source, selected))


def edit_puzzle(shell: Shell, puzzle: Puzzle, path: Path) -> None:
    _open_unless_unfinished(shell, shell.jobs.wait_for("Opening the puzzle", partial(draft_of, puzzle, path)))


def resume_draft(shell: Shell, stored: PuzzleDraft) -> None:
    _unfinished.pop(shell, None)
    _open_maker(shell, stored)


def forget_draft(shell: Shell) -> None:
    _unfinished.pop(shell, None)
    store_draft(None)


def _open_maker(shell: Shell, draft: PuzzleDraft) -> None:
    shell.show_screen(None)
    shell.own_board.session.pause()
    _PuzzleMaker(shell, draft).choose_board()


def _open_unless_unfinished(
    shell: Shell, draft: PuzzleDraft, origin: tuple[Snapshot, Box | None] | None = None
) -> None:
    """Only one draft is stored, so ask before another takes its place."""

    def begin() -> None:
        _unfinished.pop(shell, None)
        if origin:
            _unfinished[shell] = draft, *origin
        _open_maker(shell, draft)

    if stored := stored_draft(shell.own_board.notices.warn):
        name = f"“{stored.title}”" if stored.title else "a puzzle"
        message = f"You began {name} and have not saved it. This one would take its place."
        answers: dict[str, Callable[[], None]] = {
            "Replace it": begin,
            "Carry on with it": partial(resume_draft, shell, stored),
        }
        Question(shell, "An unfinished puzzle", message, answers).open()
    else:
        begin()


class _PuzzleMaker:
    def __init__(self, shell: Shell, draft: PuzzleDraft) -> None:
        self._shell, self._draft = shell, draft
        self._last_stored = replace(draft)  # A draft that was only looked at is not stored.

    def choose_board(self) -> None:
        self._show(BoardStage(self._shell, self._draft, self._links(None, self._mark_area), self._draw))

    def _links(self, on_back: Callable[[], None] | None, on_next: Callable[[], None]) -> StageLinks:
        return StageLinks(on_back, on_next, self._store)

    def _store(self) -> None:
        is_dragging = self._shell.dialogs.focus.pressed is not None
        if not is_dragging and self._draft != self._last_stored:
            self._last_stored = replace(self._draft)
            try:
                store_draft(self._draft)
            except LifeglowError as error:
                self._shell.board.notices.warn(str(error))

    def _draw(self) -> None:
        self._show(SquaresPanel(self._shell, self._draft, self._links(None, self.choose_board)))

    def _mark_area(self) -> None:
        self._show(AreaStage(self._shell, self._draft, self._links(self.choose_board, self._choose_goal)))

    def _choose_goal(self) -> None:
        def on_next() -> None:
            self._mark_target() if self._draft.needs_target_box else self._solve()

        self._show(GoalStage(self._shell, self._draft, self._links(self._mark_area, on_next)))

    def _mark_target(self) -> None:
        self._show(TargetStage(self._shell, self._draft, self._links(self._choose_goal, self._solve)))

    def _solve(self) -> None:
        on_back = self._mark_target if self._draft.needs_target_box else self._choose_goal
        self._show(SolvingPanel(self._shell, self._draft, self._links(on_back, self._ask_for_title)))

    def _ask_for_title(self) -> None:
        NamingDialog(self._shell, self._draft, self._links(None, self._save)).open()

    def _save(self) -> None:
        shell = self._shell
        puzzle, message = shell.jobs.wait_for("Saving", partial(save_draft, self._draft))
        forget_draft(shell)
        shell.show_own_board()
        ResultsDialog(shell, as_homework(puzzle)).show_saved(message)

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
        self._draft, self._links = draft, links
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
        self._links.store()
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
        button(frame, row.left(72), "back", self._links.on_back, tip="The stage before", label="Back")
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

    def __init__(self, shell: Shell, draft: PuzzleDraft, links: StageLinks) -> None:
        super().__init__(shell)
        self._draft, self._links, self._error = draft, links, ""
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
        self._links.store()

    def _submit(self) -> None:
        try:
            self._links.on_next()
        except LifeglowError as error:
            self._error = str(error)
            self.shell.dialogs.focus_on(self.first_focus)
