"""A challenge's goal, budget, hints and verdict, beside the board."""

from collections.abc import Callable

from pygame import FRect

from ...base.counts import counted
from ...base.geometry import Box
from ...modes.challenges.judging import Verdict
from ...modes.challenges.play import ChallengePlay
from ...sound.cues import Cue
from ..board import Board
from ..render.confetti import Confetti
from ..shell import Shell
from ..widgets.buttons import Look, button
from ..widgets.frame import Frame
from ..widgets.layout import Strip
from ..widgets.prose import Prose
from ..widgets.theme import BODY, CONTROL, LABEL, SMALL
from .panel import ActivityPanel

_HINT_WIDTH = 56


class ChallengePanel(ActivityPanel):
    def __init__(self, shell: Shell, board: Board, play: ChallengePlay, go_on: Callable[[], None]) -> None:
        super().__init__(shell, board, play.challenge.title)
        self.challenge, self.play, self.go_on = play.challenge, play, go_on
        self._hints = 0
        self._shown: Verdict | None = None

    def update(self, now: float) -> bool:
        verdict, before = self.play.verdict, self._shown
        self._shown = verdict
        if verdict and verdict is not before:
            self.scroll.offset = 0
            self.confetti = Confetti() if verdict.stars else self.confetti
            self.shell.speaker.play(Cue.STAR if verdict.stars else Cue.THUD, verdict.stars - 1)
        return super().update(now) or verdict is not before

    def key(self, chord: str) -> bool:
        if chord == "Enter":
            self._main_action()
        return chord == "Enter" or super().key(chord)

    def draw_on_board(self, frame: Frame, area: FRect) -> None:
        view, challenge = self.board.view, self.challenge
        if challenge.area:
            self._label(frame, area, challenge.area, "Draw here", frame.theme.accent)
        if challenge.target and challenge.target.bounds:
            for cell in challenge.target.points() if challenge.target.population < 600 else ():
                view.outline(frame, Box(*cell, 1, 1), frame.theme.marker)
        if self._hints > len(challenge.hints) and not self.play.has_run:
            with frame.clipped(area):
                for cell in challenge.giveaway:
                    square = frame.points(view.camera.rect_of(Box(*cell, 1, 1)))
                    frame.fill(square.scale_by(0.4), frame.theme.marker, square.width / 5)
        super().draw_on_board(frame, area)

    def draw_page(self, frame: Frame, page: Prose) -> None:
        challenge, theme, verdict = self.challenge, frame.theme, self.play.verdict
        if verdict:
            for star in range(3):
                icon, colour = (
                    ("star", theme.marker) if star < verdict.stars else ("star_border", theme.quiet)
                )
                frame.icon(icon, (page.rest.x + 20 + 40 * star, page.y + 20), colour, 40)
            page.y += 46
            page.paragraph(verdict.words, BODY, theme.accent if verdict.stars else theme.trouble)
        page.paragraph(challenge.goal, SMALL if verdict else BODY)
        if challenge.area:
            colour = theme.trouble if self.play.used > challenge.budget else theme.text
            over = ": too many" if self.play.used > challenge.budget else ""
            page.paragraph(
                f"{self.play.used} of {counted(challenge.budget, 'square')} used{over}", LABEL, colour
            )
        else:
            rect = FRect(page.rest.x, page.y, page.rest.width, CONTROL)
            tip = "Switch births and survivals on or off"
            button(
                frame, rect, "change rule", self.shell.action("rules").run, tip=tip, label="Change the rule"
            )
            page.y += CONTROL + 8
            used = challenge.score_in_words(self.play.used)
            page.paragraph(f"{self.board.session.world.rule}: {used} used", LABEL)
        for count, needs in enumerate(challenge.stars, 1):
            frame.text("★" * count, (page.rest.x, page.y + 9), SMALL, theme.marker)
            page.paragraph(needs, SMALL, theme.quiet, indent=50)
            page.y -= 4
        page.y += 6
        if self.play.best:
            page.paragraph(
                f"Your best: {'★' * self.play.best.stars} {challenge.score_in_words(self.play.best.score)}",
                SMALL,
                theme.quiet,
            )
        for hint in challenge.all_hints[: 0 if self._is_mastered else self._hints]:
            page.paragraph(f"Hint: {hint}", SMALL, theme.marker)

    def draw_buttons(self, frame: Frame, strip: Strip) -> None:
        has_more = self._hints < len(self.challenge.all_hints) and not self._is_mastered
        hint = self._give_hint if has_more else None
        button(frame, strip.left(_HINT_WIDTH), "hint", hint, tip="A hint. It costs no stars", label="Hint")
        if self.play.verdict and self.play.verdict.stars:
            button(
                frame, strip.left(CONTROL), "retry", self._retry, tip="Try to do better (Home)", icon="replay"
            )
        label = (
            "Next"
            if self.play.verdict and self.play.verdict.stars
            else "Try again"
            if self.play.has_run
            else "Run it"
        )
        button(
            frame, strip.rest, "go", self._main_action, tip=f"{label} (Enter)", label=label, look=Look.PRIMARY
        )

    @property
    def _is_mastered(self) -> bool:
        return self.play.verdict is not None and self.play.verdict.stars == 3

    def _label(self, frame: Frame, area: FRect, box: Box, words: str, colour: tuple[int, int, int]) -> None:
        camera = self.board.view.camera
        self.board.view.outline(frame, box, colour, 2)
        if (seen := box.overlap(camera.visible())) and not self.play.has_run:
            rect = frame.points(camera.rect_of(seen))
            with frame.clipped(area):
                frame.text(words, (rect.x, max(area.y + 10, rect.y - 13)), SMALL, colour)

    def _main_action(self) -> None:
        if self.play.verdict and self.play.verdict.stars:
            self.go_on()
        elif self.play.has_run:
            self._retry()
        else:
            self.board.session.toggle_running()

    def _retry(self) -> None:
        self.board.session.back_to_drawing()

    def _give_hint(self) -> None:
        self._hints += 1
        if self._hints > len(self.challenge.hints):
            self._retry()  # the dots belong on the start
        self.scroll.offset = 10_000
