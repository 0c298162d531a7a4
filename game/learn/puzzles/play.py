"""A player's tries at one challenge, on a live session: draw within the budget, run it, be judged."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ...base.errors import LifeglowError
from ...base.geometry import Point
from ...session.events import Edited, Event, Jumped, Leaving
from ...session.history import Run
from ...session.jobs import Job, JobList
from ...session.mode import CommandOverride, Mode
from ...session.permissions import HANDS_ON
from ...session.session import Session
from ...world.patterns.snapshot import Snapshot
from ...world.rules.abilities import raise_if_refused, why_not_puzzle
from ..achievements import BestResult, read_achievements, record_win
from .goals import KINDS_OF_ONE_MOMENT
from .hints import Coaching
from .judging import NO_TRY, Verdict, judge, switches_changed
from .preview import Outlook, outlook
from .puzzle import Puzzle, changed_cells, format_answer, parse_answer, start_with_changes

_LONGEST_SHOW = 5  # seconds of watching before a long run is skipped to its end


class Try(NamedTuple):
    attempt: Snapshot
    verdict: Verdict


class ChallengePlay(Mode):
    def __init__(self, challenge: Puzzle, session: Session, jobs: JobList, counts: bool = True) -> None:
        """Unless it `counts`, the player's progress is neither read nor written."""
        self.challenge, self._jobs, self._counts = challenge, jobs, counts
        self.verdict: Verdict | None = None  # once the board has shown it
        self.tries: list[Try] = []  # each different one, the latest last
        self.attempt = challenge.start
        self.own: list[Point] = []  # the squares that the player has changed, the oldest first
        self.outlook = Outlook(())
        self.coaching = Coaching(challenge)
        self.best = read_achievements().best.get(challenge.id) if counts else None
        self._orders: dict[frozenset[Point], list[Point]] = {}  # each `own` so far, for undo to bring back
        self._job: Job[Verdict] | None = None
        self._judged: Run | None = None
        self._coming: Verdict | None = None
        self._watched_since, self._is_stale = 0.0, True
        super().__init__(session)
        self.allowed = HANDS_ON
        self.command_overrides["clear"] = CommandOverride(
            partial(session.load, challenge.start), "Take away what you did"
        )
        session.load(self.best_attempt or challenge.start)
        session.history.forget_past()
        session.speed = challenge.speed
        self._look_ahead()

    @property
    def step(self) -> int:
        return self.session.world.generation - self.challenge.start.generation

    @property
    def has_run(self) -> bool:
        return self.step > 0

    @property
    def used(self) -> int:
        """Squares or switches."""
        return (
            switches_changed(self.challenge, self.attempt) if self.challenge.changes_rule else len(self.own)
        )

    @property
    def best_score(self) -> int | None:
        return self.best.score if self.best and self.best.revision == self.challenge.revision else None

    @property
    def best_attempt(self) -> Snapshot | None:
        if self.best and self.best.answer and self.best_score is not None:
            with suppress(LifeglowError):
                return parse_answer(self.challenge, self.best.answer)
        return None

    @property
    def tried_before(self) -> Try | None:
        return next((each for each in self.tries if each.attempt == self.attempt), None)

    def before_edit(self) -> None:
        """Any edit begins the next try."""
        if self.has_run:
            self.session.back_to_drawing()

    def may_draw(self, cell: Point) -> bool:
        return self.challenge.area is not None and self.challenge.area.contains(*cell)

    def filter_edit(self, result: Snapshot) -> Snapshot:
        start, area = self.challenge.start, self.challenge.area
        if area is None:
            raise_if_refused(why_not_puzzle(result.rule))
            return replace(start, rule=result.rule)
        framed = replace(start, cells=start.cells.without(area) | result.cells.inside(area))
        return start_with_changes(self.challenge, self._by_age(framed)[-self.challenge.budget :])

    def on_event(self, event: Event) -> None:
        # Going back to any step replays from the start, which is no new try.
        is_replaying = isinstance(event, Jumped) and event.target > self.challenge.start.generation
        if isinstance(event, Leaving) or self.has_run or is_replaying:
            return
        if self._job:
            self._job.cancel()
        self.verdict = self._coming = self._judged = None
        self.attempt, self._is_stale = self.session.snapshot(), True
        newest = event.cell if isinstance(event, Edited) else None
        own = self._by_age(self.attempt, newest)
        self.own = self._orders[frozenset(own)] = own if newest else self._orders.get(frozenset(own), own)
        if len(self.own) > self.challenge.budget:  # strokes are not vetted
            oldest = self.own[: -self.challenge.budget]
            is_alive = self.session.is_alive(oldest[0])
            self.session.draw(
                [cell for cell in oldest if self.session.is_alive(cell) == is_alive], not is_alive
            )

    def update(self, now: float) -> bool:
        session, run = self.session, self.session.history.now.run
        if session.world.generation > run.first_generation and run is not self._judged:
            self._judged, self._coming, self.verdict, self._watched_since = run, None, None, now
            self._job = self._jobs.start(None, partial(judge, self.challenge, run.snapshots[0]), self._expect)
        if coming := self._coming:
            if session.world.generation >= coming.generation:
                self._announce(coming, run.snapshots[0])
            elif session.running and now - self._watched_since > _LONGEST_SHOW:
                session.go_to(coming.generation)
        return self._look_ahead()

    def _by_age(self, attempt: Snapshot, newest: Point | None = None) -> list[Point]:
        age = {cell: place for place, cell in enumerate(self.own)}
        return sorted(
            changed_cells(self.challenge, attempt),
            key=lambda cell: age.get(cell, len(age) + (cell == newest)),
        )

    def _look_ahead(self) -> bool:
        was_stale, self._is_stale = self._is_stale, False
        if was_stale:
            self.outlook = outlook(self.challenge, self.attempt)
            stars = [each.verdict.stars for each in self.tries]
            stars += [self.challenge.stars_for(self.best_score)] if self.best_score is not None else []
            self.coaching.see(self.attempt, self.outlook, max(stars, default=None))
        return was_stale

    def _expect(self, verdict: Verdict) -> None:
        self._coming = verdict

    def _announce(self, verdict: Verdict, attempt: Snapshot) -> None:
        challenge, session = self.challenge, self.session
        others = [each for each in self.tries if each.attempt != attempt]
        misses = [each.verdict.miss for each in others if each.verdict.miss is not None]
        if verdict.miss is not None and misses and verdict.miss < min(misses):
            verdict = verdict._replace(words=f"{verdict.words} That is your nearest miss yet.")
        self.tries = others if verdict.gap == NO_TRY else [*others, Try(attempt, verdict)]
        self.verdict, self._coming, self._is_stale = verdict, None, True
        if challenge.trial.kind in KINDS_OF_ONE_MOMENT or not session.world.population:
            session.rewind(verdict.generation)
        if verdict.stars and self._counts:
            win = BestResult(
                verdict.stars, verdict.score, format_answer(challenge, attempt), challenge.revision
            )
            record_win(challenge.id, win, challenge.aim.sign)
            self.best = read_achievements().best.get(challenge.id)
