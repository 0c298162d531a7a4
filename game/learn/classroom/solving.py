"""The teacher solves the puzzle, which shows that it can be done and sets its stars."""

from collections.abc import Callable
from dataclasses import replace

from ...base.counts import pluralise
from ...base.errors import LifeglowError
from ...render.layout import RowLayout
from ...render.theme import BODY, CONTROL_HEIGHT, LABEL, SMALL
from ...session.session import Session
from ...ui.board import Board
from ...ui.shell import Shell
from ...ui.widgets.buttons import Look, button
from ...ui.widgets.frame import Frame
from ...ui.widgets.text_flow import TextFlow
from ..puzzles.challenge import Challenge
from ..puzzles.panel import ChallengePanel
from ..puzzles.play import ChallengePlay
from .draft import PuzzleDraft
from .results import answer_to_hand_in
from .stages import Turning, draw_trail


class SolvingPanel(ChallengePanel):
    def __init__(self, shell: Shell, draft: PuzzleDraft, turning: Turning) -> None:
        challenge = shell.jobs.wait_for("Trying the puzzle", draft.to_solve)
        play = ChallengePlay(challenge, Session(challenge.start), shell.jobs, counts=False)
        super().__init__(shell, Board(play, shell.jobs), play, turning.on)
        self._draft, self._turning = draft, turning
        self._solved: Challenge | None = None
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
            page.paragraph(self._trouble or verdict.words, BODY, theme.accent if is_good else theme.trouble)
        page.paragraph(self.challenge.goal, SMALL if verdict else BODY)
        page.paragraph(f"{play.used} of {pluralise(self.challenge.budget, 'square')} used", LABEL)
        if self._solved is None:
            words = "Draw in the frame and run it. Your best answer sets the stars. Pupils never see it."
            page.paragraph(words, SMALL, theme.quiet)
            return
        page.paragraph("Pupils will earn", SMALL, theme.quiet)
        for count, needs in enumerate(self._solved.stars, 1):
            frame.text("★" * count, (page.rest.x, page.y + 9), SMALL, theme.marker)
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
