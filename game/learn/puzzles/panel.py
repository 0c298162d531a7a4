"""A challenge's goal, budget, switches, hints and verdict, beside the board."""

from collections.abc import Callable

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
from ...ui.widgets.buttons import Look, button
from ...ui.widgets.frame import Frame
from ...ui.widgets.rule_switches import draw_narrow_switches
from ...ui.widgets.text_flow import TextFlow
from ...world.cells.cell_set import CellSet
from ...world.rules.rule import Rule
from ..panel import ActivityPanel
from ..tries_view import draw_tries
from .judging import Verdict
from .play import ChallengePlay
from .preview_view import FILM_HEIGHT, Marks, draw_film
from .puzzle import Shown

_HINT_WIDTH = 56


class ChallengePanel(ActivityPanel):
    has_own_bar = True

    def __init__(self, shell: Shell, board: Board, play: ChallengePlay, go_on: Callable[[], None]) -> None:
        super().__init__(shell, board, play.challenge.title)
        self.challenge, self.play, self.go_on = play.challenge, play, go_on
        self._shown: Verdict | None = None

    def update(self, now: float) -> bool:
        verdict, before = self.play.verdict, self._shown
        self._shown = verdict
        if verdict and verdict is not before:
            self.scroll.offset = 0
            self.confetti = Confetti() if verdict.stars else self.confetti
            self.shell.speaker.play(Cue.STAR if verdict.stars else Cue.THUD, verdict.stars - 1)
        return super().update(now) or verdict is not before

    def on_key(self, chord: str) -> bool:
        if chord == "Enter":
            self._main_action()[1]()
        return chord == "Enter" or super().on_key(chord)

    def layers(self) -> list[CellOverlay]:
        play = self.play
        return [] if play.has_run else [CellOverlay(CellSet.from_points(play.own) & play.attempt.cells, HELD)]

    def draw_on_board(self, frame: Frame, area: FRect) -> None:
        play, is_paused = self.play, not self.board.session.running
        with frame.clipped(area):
            marks = Marks(frame, self.board.view, play)
            if self.challenge.area:
                self._draw_frame(frame, area, self.challenge.area)
            if not play.has_run:
                marks.fill_own()
            marks.draw_target()
            if is_paused and not play.verdict and not self.board.shows_why:
                marks.draw_future()
            if not play.has_run:
                marks.draw_own()
        if is_paused and not play.has_run:
            pill = FRect(0, 0, frame.measure(marks.legend, SMALL) + 24, 26)
            pill.midbottom = area.centerx, area.bottom - 2
            frame.fill(pill, frame.theme.raised, 13)
            frame.text(marks.legend, pill.center, SMALL, align=CENTRE)
        super().draw_on_board(frame, area)

    def draw_in_bar(self, frame: Frame, strip: RowLayout) -> None:
        draw_tries(frame, strip, self.play)

    def draw_page(self, frame: Frame, page: TextFlow) -> None:
        challenge, play, theme = self.challenge, self.play, frame.theme
        if verdict := play.verdict:
            for star in range(3):
                icon, colour = (
                    ("star", theme.highlight) if star < verdict.stars else ("star_border", theme.muted)
                )
                frame.icon(icon, (page.rest.x + 20 + 40 * star, page.y + 20), colour, 40)
            page.y += 46
            page.paragraph(verdict.words, BODY, theme.accent if verdict.stars else theme.error)
        is_crowded = verdict or (frame.rect.height < 720 and challenge.shown in (Shown.COUNTS, Shown.STEPS))
        page.paragraph(challenge.goal, SMALL if is_crowded else BODY)
        if challenge.changes_rule:
            page.y = draw_narrow_switches(frame, page.rest, play.attempt.rule, self._use_rule) + 8
        if not verdict and len(film := play.outlook.film) > (challenge.shown is Shown.STEP):
            draw_film(frame, page.rest, film, self._visit)
            page.y += FILM_HEIGHT + 8
        self._draw_budget(page, frame)
        for count, needs in enumerate(challenge.stars, 1):
            frame.text("★" * count, (page.rest.x, page.y + 9), SMALL, theme.highlight)
            page.paragraph(needs, SMALL, theme.muted, indent=50)
            page.y -= 6
        page.y += 8
        if play.best and play.best_score is None:
            page.paragraph(
                f"This puzzle has changed. You keep your {'★' * play.best.stars}.", SMALL, theme.muted
            )
        for hint in () if self._is_mastered else play.coaching.texts:
            page.paragraph(f"Hint: {hint}", SMALL, theme.highlight)

    def draw_buttons(self, frame: Frame, strip: RowLayout) -> None:
        hint = self._give_hint if self.play.coaching.has_more and not self._is_mastered else None
        button(frame, strip.left(_HINT_WIDTH), "hint", hint, tip="A hint. It costs no stars", label="Hint")
        if self.play.verdict and self.play.verdict.stars:
            button(
                frame,
                strip.left(CONTROL_HEIGHT),
                "retry",
                self._retry,
                tip="Try to do better (Home)",
                icon="replay",
            )
        label, action = self._main_action()
        button(frame, strip.rest, "go", action, tip=f"{label} (Enter)", label=label, look=Look.PRIMARY)

    @property
    def _is_mastered(self) -> bool:
        return self.play.verdict is not None and self.play.verdict.stars == 3

    def _draw_budget(self, page: TextFlow, frame: Frame) -> None:
        challenge, play = self.challenge, self.play
        if challenge.changes_rule:
            page.paragraph(f"{challenge.score_in_words(play.used)} changed", LABEL)
        else:
            page.paragraph(f"{play.used} of {pluralise(challenge.budget, 'square')} used", LABEL)
        if (tried := play.tried_before) and not play.has_run:
            page.paragraph(f"You have tried this: {tried.verdict.gap}.", SMALL, frame.theme.highlight)
        elif challenge.area and play.used == challenge.budget and not play.has_run:
            page.paragraph("Another click moves your oldest.", SMALL, frame.theme.muted)

    def _draw_frame(self, frame: Frame, area: FRect, box: Box) -> None:
        camera, colour = self.board.view.camera, frame.theme.accent
        self.board.view.outline(frame, box, colour, 2)
        if (seen := box.overlap(camera.visible())) and not (self.play.has_run or self.play.own):
            rect = frame.to_points(camera.rect_of(seen))
            frame.text("Draw here", (rect.x + 4, max(area.y + 10, rect.y - 13)), SMALL, colour)

    def _main_action(self) -> tuple[str, Callable[[], None]]:
        session, verdict = self.board.session, self.play.verdict
        if verdict:
            return ("Next", self.go_on) if verdict.stars else ("Try again", self._retry)
        return ("Pause" if session.running or session.seek else "Run it"), session.toggle_running

    def _use_rule(self, rule: Rule) -> None:
        self.board.session.set_rule(rule)

    def _retry(self) -> None:
        self.board.session.back_to_drawing()

    def _visit(self, step: int) -> None:
        self.board.session.go_to(self.challenge.start.generation + step)

    def _give_hint(self) -> None:
        self.play.coaching.give()
        if self.play.coaching.dots:
            self._retry()  # they belong on the start
        self.scroll.offset = 10_000
