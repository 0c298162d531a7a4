"""Make this a puzzle: the way from one stage to the next."""

from collections.abc import Callable
from dataclasses import replace
from weakref import WeakKeyDictionary

from pygame import FRect

from ...base.counts import pluralise
from ...base.errors import LifeglowError
from ...base.geometry import Box
from ...render.layout import RowLayout
from ...render.theme import BODY, CONTROL_HEIGHT, LABEL, SMALL
from ...session.session import Session
from ...ui.board import Board
from ...ui.dialogs.dialog import Dialog
from ...ui.shell import Shell
from ...ui.speaker import add_stroke_sounds
from ...ui.widgets.buttons import Look, button
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_field import TextField
from ...ui.widgets.text_flow import TextFlow
from ..panel import ActivityPanel
from ..puzzles.panel import ChallengePanel
from ..puzzles.play import ChallengePlay
from ..puzzles.puzzle import Puzzle
from .draft import LONGEST_HINT, LONGEST_TITLE, LONGEST_WORDS, PuzzleDraft
from .results import answer_to_hand_in
from .results_dialog import TeachersDesk
from .stages import BoardStage, FrameStage, GoalStage, TargetStage, Turning, draw_trail
from .storage import shelve

# A stray Esc loses nothing: the same board brings its unfinished puzzle back.
_unfinished: WeakKeyDictionary[Shell, tuple[PuzzleDraft, Box | None]] = WeakKeyDictionary()


def make_puzzle(shell: Shell) -> None:
    shell.show_own_board()
    shell.dialogs.close_all()
    home = shell.own_board
    home.session.pause()
    source, selected = home.session.snapshot(), home.selection.box
    draft, was_selected = _unfinished.get(shell, (None, None))
    if draft is None or draft.source is not source or selected != was_selected:
        draft = PuzzleDraft.of(source, selected, home.view.camera.visible())
    _unfinished[shell] = draft, selected
    _Maker(shell, draft).board()


class _Maker:
    def __init__(self, shell: Shell, draft: PuzzleDraft) -> None:
        self._shell, self._draft = shell, draft

    def board(self) -> None:
        self._show(BoardStage(self._shell, self._draft, Turning(None, self._frame)))

    def _frame(self) -> None:
        self._show(FrameStage(self._shell, self._draft, Turning(self.board, self._goal)))

    def _goal(self) -> None:
        def go_on() -> None:
            self._target() if self._draft.needs_target else self._solve()

        self._show(GoalStage(self._shell, self._draft, Turning(self._frame, go_on)))

    def _target(self) -> None:
        self._show(TargetStage(self._shell, self._draft, Turning(self._goal, self._solve)))

    def _solve(self) -> None:
        back = self._target if self._draft.needs_target else self._goal
        self._show(SolvingPanel(self._shell, self._draft, Turning(back, self._name)))

    def _name(self) -> None:
        self._shell.dialogs.open(NamingDialog(self._shell, self._draft, self._save))

    def _save(self) -> None:
        shell = self._shell
        puzzle = shell.jobs.wait_for("Saving", self._draft.finished)
        shell.jobs.wait_for("Saving", lambda: shelve(puzzle))
        shell.show_own_board()
        TeachersDesk(shell, puzzle).show("Saved. Copy it for your pupils, or save a file for them.")

    def _show(self, panel: ActivityPanel) -> None:
        panel.board.panel = panel
        add_stroke_sounds(panel.board, self._shell.speaker)
        self._shell.board = panel.board


class SolvingPanel(ChallengePanel):
    def __init__(self, shell: Shell, draft: PuzzleDraft, turning: Turning) -> None:
        challenge = shell.jobs.wait_for("Trying the puzzle", draft.to_solve)
        play = ChallengePlay(challenge, Session(challenge.start), shell.jobs, counts=False)
        super().__init__(shell, Board(play, shell.jobs), play, turning.on)
        self._draft, self._turning = draft, turning
        self._solved: Puzzle | None = None
        self._trouble = ""
        play.session.load(replace(challenge.start, cells=challenge.start.cells ^ draft.answer))
        play.session.history.forget_past()

    def update(self, now: float) -> bool:
        play, draft = self.play, self._draft
        if play.verdict and play.verdict is not self._shown:
            self._take_answer()
        elif not self._solved:
            draft.answer = play.attempt.cells ^ self.challenge.start.cells  # so that Back loses nothing
        has_news = super().update(now)
        if self._trouble:
            self.confetti = None
        return has_news

    def draw_page(self, frame: Frame, page: TextFlow) -> None:
        play, theme = self.play, frame.theme
        draw_trail(frame, page, 3)
        if verdict := play.verdict:
            is_good = verdict.stars and not self._trouble
            page.paragraph(self._trouble or verdict.words, BODY, theme.accent if is_good else theme.error)
        page.paragraph(self.challenge.goal, SMALL if verdict else BODY)
        page.paragraph(f"{play.used} of {pluralise(self.challenge.budget, 'square')} used", LABEL)
        if self._solved is None:
            words = "Draw in the frame and run it. Your best answer sets the stars. Pupils never see it."
            page.paragraph(words, SMALL, theme.muted)
            return
        page.paragraph("Pupils will earn", SMALL, theme.muted)
        for count, needs in enumerate(self._solved.stars, 1):
            frame.text("★" * count, (page.rest.x, page.y + 9), SMALL, theme.highlight)
            page.paragraph(needs, SMALL, indent=50)
            page.y -= 6

    def draw_buttons(self, frame: Frame, strip: RowLayout) -> None:
        button(frame, strip.left(72), "back", self._turning.back, tip="The stage before", label="Back")
        label, action = self._main_action()
        if label == "Next":
            button(
                frame, strip.left(CONTROL_HEIGHT), "retry", self._retry, tip="Try to do better", icon="replay"
            )
        elif self._solved:
            place, tip = strip.right(CONTROL_HEIGHT), "Go on with your best answer"
            button(frame, place, "skip", self.go_on, tip=tip, icon="arrow_forward")
        button(frame, strip.rest, "go", action, tip=f"{label} (Enter)", label=label, look=Look.PRIMARY)

    def _main_action(self) -> tuple[str, Callable[[], None]]:
        return ("Try again", self._retry) if self.play.verdict and self._trouble else super()._main_action()

    def _take_answer(self) -> None:
        """The best so far. For a picture each answer makes another puzzle, so there it is the latest."""
        play, draft, self._trouble = self.play, self._draft, ""
        attempt = play.attempt if draft.purpose.kind == "becomes" else answer_to_hand_in(play)
        if attempt and play.verdict and play.verdict.stars:
            trying = replace(draft, answer=attempt.cells ^ self.challenge.start.cells)
            try:
                self._solved = self.shell.jobs.wait_for("Setting the stars", trying.solved)
                draft.answer = trying.answer
            except LifeglowError as error:
                self._trouble = str(error)


class NamingDialog(Dialog):
    title = "Name your puzzle"
    max_size = (720.0, 384.0)
    first_focus = "title"

    def __init__(self, shell: Shell, draft: PuzzleDraft, save: Callable[[], None]) -> None:
        super().__init__(shell)
        self._draft, self._save, self._trouble = draft, save, ""
        self._fields: dict[str, TextField] = {}
        for name, label, placeholder, text, longest in (
            ("title", "Title", "A few words", draft.title, LONGEST_TITLE),
            ("words", "What pupils must do", draft.sentence, draft.words or draft.sentence, LONGEST_WORDS),
            ("hint", "A hint, if you like", "Shown when a pupil asks for it", draft.hint, LONGEST_HINT),
        ):
            tip = f"At most {longest} letters"
            self._fields[label] = TextField(name, placeholder, tip, self._note, self._submit, longest)
            self._fields[label].set_text(text)

    def on_key(self, chord: str) -> bool:
        if chord == "Enter":
            self._submit()
        return chord == "Enter" or super().on_key(chord)

    def draw_body(self, frame: Frame, body: FRect, header: RowLayout) -> None:
        x, y, width = body.x + 8, body.y, body.width - 18
        for label, field in self._fields.items():
            frame.text(label, (x, y + 10), LABEL)
            field.draw(frame, FRect(x, y + 24, width, CONTROL_HEIGHT))
            y += 80
        row = RowLayout(FRect(x, body.bottom - CONTROL_HEIGHT, width, CONTROL_HEIGHT))
        save = row.right(110, 16)
        button(frame, save, "accept", self._submit, tip="Save (Enter)", label="Save", look=Look.PRIMARY)
        words = self._trouble or "It is kept under Learn, Classroom. Next you can send it to your pupils."
        colour = frame.theme.error if self._trouble else frame.theme.muted
        frame.paragraph(words, (x, row.rest.y + 4), row.rest.width, SMALL, colour)

    def _note(self) -> None:
        draft, self._trouble = self._draft, ""
        draft.title, words, draft.hint = (field.text for field in self._fields.values())
        draft.words = "" if words == draft.sentence else words  # the sentence follows a change of goal

    def _submit(self) -> None:
        try:
            self._save()
        except LifeglowError as error:
            self._trouble = str(error)
            self.shell.dialogs.focus_on(self.first_focus)
