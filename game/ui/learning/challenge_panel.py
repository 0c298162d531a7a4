"""A challenge: draw within the budget, press Play, and the engine judges."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from game.base.counts import counted
from game.base.geometry import Box
from game.modes.activities import challenges
from game.modes.challenges.challenge import Challenge
from game.modes.challenges.judging import Verdict, judge, squares_used, switches_changed
from game.modes.challenges.trials import KINDS_OF_ONE_MOMENT
from game.session.history import Run
from game.session.jobs import Job
from game.session.timekeeper import Change
from game.storage.achievements import Best, read_achievements, record_win
from game.ui.learning.panel import ActivityPanel
from game.ui.render.confetti import Confetti
from game.ui.shell import Game
from game.ui.widgets.buttons import Look, button
from game.ui.widgets.frame import Frame
from game.ui.widgets.layout import Strip
from game.ui.widgets.prose import Prose
from game.ui.widgets.theme import BODY, CONTROL, LABEL, SMALL

_FORBIDDEN = [
    *("random", "density", "smaller grid", "larger grid", "grid", "wraps", "walls", "endless"),
    *("patterns", "paste", "open", "census", "collection", "soup search", "compare"),
]
_HINT_WIDTH = 56
_LONGEST_SHOW = 5  # seconds of watching before a long run is skipped to its end


class ChallengePanel(ActivityPanel):
    def __init__(self, game: Game, challenge: Challenge) -> None:
        super().__init__(game, challenge.title)
        self.challenge = challenge
        self.verdict: Verdict | None = None  # once the board has shown it
        self.job: Job[Verdict] | None = None
        self._judged: Run | None = None
        self._vetted: Run | None = None
        self._coming: Verdict | None = None
        self._watched_since = 0.0
        self._hints = self._used = 0
        self._confetti: Confetti | None = None
        self._best = read_achievements().best.get(challenge.id)
        session = game.session
        session.load(challenge.start)
        session.history.forget_past()
        session.speed, session.fence = challenge.speed, challenge.area or Box(0, 0, 0, 0)
        session.watchers.append(self._world_changed)
        self.forbid(_FORBIDDEN + ["rules"] * (not challenge.changes_rule))
        game.commands["clear"] = game.commands["clear"]._replace(
            run=self._start_over, tip="Take away what you drew"
        )

    def update(self, now: float) -> bool:
        session, before = self.game.session, self.verdict
        if self.challenge.changes_rule and session.history.now.run is not self._vetted:
            self._keep_only_the_rule()
        run = session.history.now.run
        if session.world.generation > run.origin and run is not self._judged:
            self._judged, self._coming, self.verdict, self._watched_since = run, None, None, now
            self.job = Job(
                "Judging", partial(judge, self.challenge, run.snapshots[0]), partial(setattr, self, "_coming")
            )
        if self.job and self.job.is_over:
            job, self.job = self.job, None
            job.deliver()
        if coming := self._coming:
            if session.world.generation >= coming.generation:
                self._announce(coming)
            elif session.running and now - self._watched_since > _LONGEST_SHOW:
                session.go_to(coming.generation)
        return bool(self._confetti and self._confetti.update(now)) or self.verdict is not before

    def key(self, chord: str) -> bool:
        if chord == "Enter":
            self._main_action()
        return chord == "Enter" or super().key(chord)

    def draw_on_board(self, frame: Frame, area: FRect) -> None:
        view, challenge = self.game.view, self.challenge
        if challenge.area:
            self._label(frame, area, challenge.area, "Draw here", frame.theme.accent)
        if challenge.target and challenge.target.bounds:
            for cell in challenge.target.points() if challenge.target.population < 600 else ():
                view.outline(frame, Box(*cell, 1, 1), frame.theme.marker)
        if self._hints > len(challenge.hints) and not self._has_run:
            with frame.clipped(area):
                for cell in challenge.giveaway:
                    square = frame.points(view.camera.rect_of(Box(*cell, 1, 1)))
                    frame.fill(square.scale_by(0.4), frame.theme.marker, square.width / 5)
        if self._confetti:
            self._confetti.draw(frame, area)

    def draw_page(self, frame: Frame, page: Prose) -> None:
        challenge, theme, verdict = self.challenge, frame.theme, self.verdict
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
            colour = theme.trouble if self._used > challenge.budget else theme.text
            over = ": too many" if self._used > challenge.budget else ""
            page.paragraph(f"{self._used} of {counted(challenge.budget, 'square')} used{over}", LABEL, colour)
        else:
            rect = FRect(page.rest.x, page.y, page.rest.width, CONTROL)
            tip = "Switch births and survivals on or off"
            button(
                frame, rect, "change rule", self.game.commands["rules"].run, tip=tip, label="Change the rule"
            )
            page.y += CONTROL + 8
            used = challenge.score_in_words(self._used)
            page.paragraph(f"{self.game.session.world.rule}: {used} used", LABEL)
        for count, needs in enumerate(challenge.stars, 1):
            frame.text("★" * count, (page.rest.x, page.y + 9), SMALL, theme.marker)
            page.paragraph(needs, SMALL, theme.quiet, indent=50)
            page.y -= 4
        page.y += 6
        if self._best:
            page.paragraph(
                f"Your best: {'★' * self._best.stars} {challenge.score_in_words(self._best.score)}",
                SMALL,
                theme.quiet,
            )
        for hint in challenge.all_hints[: 0 if self._is_mastered else self._hints]:
            page.paragraph(f"Hint: {hint}", SMALL, theme.marker)

    def draw_buttons(self, frame: Frame, strip: Strip) -> None:
        has_more = self._hints < len(self.challenge.all_hints) and not self._is_mastered
        hint = self._give_hint if has_more else None
        button(frame, strip.left(_HINT_WIDTH), "hint", hint, tip="A hint. It costs no stars", label="Hint")
        if self.verdict and self.verdict.stars:
            button(
                frame, strip.left(CONTROL), "retry", self._retry, tip="Try to do better (Home)", icon="replay"
            )
        label = "Next" if self.verdict and self.verdict.stars else "Try again" if self._has_run else "Run it"
        button(
            frame, strip.rest, "go", self._main_action, tip=f"{label} (Enter)", label=label, look=Look.PRIMARY
        )

    @property
    def _is_mastered(self) -> bool:
        return self.verdict is not None and self.verdict.stars == 3

    @property
    def _has_run(self) -> bool:
        return self.game.session.world.generation > self.challenge.start.generation

    def _label(self, frame: Frame, area: FRect, box: Box, words: str, colour: tuple[int, int, int]) -> None:
        camera = self.game.view.camera
        self.game.view.outline(frame, box, colour, 2)
        if (seen := box.overlap(camera.visible())) and not self._has_run:
            rect = frame.points(camera.rect_of(seen))
            with frame.clipped(area):
                frame.text(words, (rect.x, max(area.y + 10, rect.y - 13)), SMALL, colour)

    def _main_action(self) -> None:
        if self.verdict and self.verdict.stars:
            self.go_on_from(self.challenge, challenges())
        elif self._has_run:
            self._retry()
        else:
            self.game.session.toggle_running()

    def _retry(self) -> None:
        self.game.session.back_to_drawing()

    def _start_over(self) -> None:
        self.game.session.load(self.challenge.start)

    def _keep_only_the_rule(self) -> None:
        """A rule chosen part-way through a run, or with a pattern of its own, is tried on the start."""
        session, start = self.game.session, self.challenge.start
        began = session.history.now.run.snapshots[0]
        if (
            began.generation != start.generation
            or began.grid != start.grid
            or squares_used(self.challenge, began)
        ):
            session.load(replace(start, rule=began.rule))
            session.pause()
            session.speed = self.challenge.speed
            self.game.notices.dismiss()  # it would speak of the pattern that has just gone
            session.history.forget_past()
        self._vetted = session.history.now.run

    def _give_hint(self) -> None:
        self._hints += 1
        if self._hints > len(self.challenge.hints):
            self._retry()  # the dots belong on the start
        self.scroll.offset = 10_000

    def _announce(self, verdict: Verdict) -> None:
        session = self.game.session
        self.verdict, self._coming, self.scroll.offset = verdict, None, 0
        if self.challenge.trial.kind in KINDS_OF_ONE_MOMENT or not session.world.population:
            session.rewind(verdict.generation)
        if verdict.stars:
            self._confetti = Confetti()
            record_win(self.challenge.id, Best(verdict.stars, verdict.score), self.challenge.aim.sign)
            self._best = read_achievements().best.get(self.challenge.id)

    def _world_changed(self, change: Change) -> None:
        session, challenge = self.game.session, self.challenge
        # Going back to any step replays from the start, which is no new attempt.
        replaying = change is Change.JUMP and session.history.now.generation > challenge.start.generation
        if change is not Change.LEAVING and not self._has_run and not replaying:
            if self.job:
                self.job.cancel()
            self.verdict = self._coming = self._judged = self.job = None
            count = switches_changed if challenge.changes_rule else squares_used
            self._used = count(challenge, session.snapshot())
