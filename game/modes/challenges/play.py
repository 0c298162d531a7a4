"""A player's tries at one challenge, on a live session: draw within the budget, press Play, be judged."""

from dataclasses import replace
from functools import partial

from ...base.geometry import Point
from ...patterns.snapshot import Snapshot
from ...session.events import Event, Jumped, Leaving
from ...session.history import Run
from ...session.jobs import Job, JobList
from ...session.session import Session
from ...storage.achievements import Best, read_achievements, record_win
from ..mode import Mode, Substitute
from ..permissions import HANDS_ON
from .challenge import Challenge
from .judging import Verdict, judge, squares_used, switches_changed
from .trials import KINDS_OF_ONE_MOMENT

_LONGEST_SHOW = 5  # seconds of watching before a long run is skipped to its end


class ChallengePlay(Mode):
    def __init__(self, challenge: Challenge, session: Session, jobs: JobList) -> None:
        self.challenge, self._jobs = challenge, jobs
        self.verdict: Verdict | None = None  # once the board has shown it
        self.used = 0  # squares or switches
        self.best = read_achievements().best.get(challenge.id)
        self._job: Job[Verdict] | None = None
        self._judged: Run | None = None
        self._coming: Verdict | None = None
        self._watched_since = 0.0
        super().__init__(session)
        self.allowed = HANDS_ON | {"rules"} if challenge.changes_rule else HANDS_ON
        self.substitutes["clear"] = Substitute(
            partial(session.load, challenge.start), "Take away what you drew"
        )
        session.load(challenge.start)
        session.history.forget_past()
        session.speed = challenge.speed

    @property
    def has_run(self) -> bool:
        return self.session.world.generation > self.challenge.start.generation

    def before_edit(self) -> None:
        """Any edit begins the next try."""
        if self.has_run:
            self.session.back_to_drawing()

    def may_draw(self, cell: Point) -> bool:
        return self.challenge.area is not None and self.challenge.area.holds(*cell)

    def vet(self, result: Snapshot) -> Snapshot:
        start, area = self.challenge.start, self.challenge.area
        if area is None:
            return replace(start, rule=result.rule)
        return replace(start, cells=start.cells.without(area) | result.cells.inside(area))

    def on(self, event: Event) -> None:
        # Going back to any step replays from the start, which is no new try.
        is_replaying = isinstance(event, Jumped) and event.target > self.challenge.start.generation
        if not (isinstance(event, Leaving) or self.has_run or is_replaying):
            if self._job:
                self._job.cancel()
            self.verdict = self._coming = self._judged = None
            count = switches_changed if self.challenge.changes_rule else squares_used
            self.used = count(self.challenge, self.session.snapshot())

    def update(self, now: float) -> bool:
        session, run = self.session, self.session.history.now.run
        if session.world.generation > run.origin and run is not self._judged:
            self._judged, self._coming, self.verdict, self._watched_since = run, None, None, now
            self._job = self._jobs.start(None, partial(judge, self.challenge, run.snapshots[0]), self._expect)
        if coming := self._coming:
            if session.world.generation >= coming.generation:
                self._announce(coming)
                return True
            if session.running and now - self._watched_since > _LONGEST_SHOW:
                session.go_to(coming.generation)
        return False

    def _expect(self, verdict: Verdict) -> None:
        self._coming = verdict

    def _announce(self, verdict: Verdict) -> None:
        challenge, session = self.challenge, self.session
        self.verdict, self._coming = verdict, None
        if challenge.trial.kind in KINDS_OF_ONE_MOMENT or not session.world.population:
            session.rewind(verdict.generation)
        if verdict.stars:
            record_win(challenge.id, Best(verdict.stars, verdict.score), challenge.aim.sign)
            self.best = read_achievements().best.get(challenge.id)
