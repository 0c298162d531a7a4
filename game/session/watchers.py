"""Notices when the world has died, frozen or begun to repeat, by running a copy a little ahead of it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import thread_time
from typing import TYPE_CHECKING

from ..base.errors import LifeglowError
from ..base.geometry import Point
from ..base.work import Progress
from ..world.patterns.snapshot import Snapshot
from ..world.rules.rule import Rule
from .events import Edited, Event, Stepped
from .history import Run
from .jobs import Job, JobList
from .session import Session

if TYPE_CHECKING:  # loaded on the worker thread, to keep start-up short
    from ..world.analysis.settling import Settled, SettlingRun

_AHEAD, _STRETCH = 200, 2000  # generations
_MOST_CELLS, _BESIDE_TURBO = 100_000, 3000
_PATIENCE = 15  # seconds of processor for one run


class SettleWatcher:
    def __init__(self, session: Session, jobs: JobList, collects: bool) -> None:
        self._session, self._jobs, self._collects = session, jobs, collects
        self._run: Run | None = None
        self._job: Job[None] | None = None
        self._search: _Search | None = None
        self._shown: tuple[Settled | None, int] = None, 0

    @property
    def settled(self) -> Settled | None:
        """How the world has settled, once the player's own world has come that far."""
        session, found = self._session, self._search and self._search.found
        if not found or self._run is not session.history.now.run or session.is_drawing:
            return None
        return found if session.world.generation >= found.generation + (found.fate != "died") else None

    @property
    def new_object_count(self) -> int:
        return len(self._search.new_finds) if self._search else 0

    def take_new_objects(self) -> list[str]:
        """The kinds that are new to the collection, once."""
        if (search := self._search) is None or search.is_told or not search.new_finds:
            return []
        search.is_told = True
        return search.new_finds

    def reset(self) -> None:
        if self._job:
            self._job.cancel()
        self._run = self._search = self._job = None

    def update(self) -> bool:
        """True if there is news."""
        run, generation = self._session.history.now[:2]
        if run is not self._run:
            self.reset()
            self._run = run

        start, session = run.snapshots[0], self._session
        if session.seek or session.populations[-1] > (_BESIDE_TURBO if session.turbo else _MOST_CELLS):
            return False  # the player is waiting for the processor
        if self._search is None and generation > run.origin == start.generation and _is_watchable(start):
            self._search = _Search(
                start, run.placed if self._collects and run.document.is_players_own else None
            )
        is_idle = not (self._job and self._job.is_pending)
        if is_idle and self._search and (work := self._search.next_work(generation, bool(self.settled))):
            self._job = self._jobs.start(None, work, lambda _: None, wait=0)
        before, self._shown = self._shown, (self.settled, self.new_object_count)
        return before != self._shown


class _Search:
    def __init__(self, start: Snapshot, placed: Snapshot | None) -> None:
        """`placed` is what the world grew from, if what it leaves is to be collected."""
        self.found: Settled | None = None
        self.new_finds: list[str] = []
        self.is_told = False
        self._start, self._to_collect = start, placed
        self._settling: SettlingRun | None = None
        self._looked_to, self._spent = start.generation, 0.0

    def next_work(self, generation: int, arrived: bool) -> Callable[[Progress], None] | None:
        if arrived and (placed := self._to_collect):
            self._to_collect = None
            return partial(self._collect, placed)
        if self.found or self._spent > _PATIENCE or self._looked_to >= generation + _AHEAD // 2:
            return None
        return partial(self._look, min(generation + _AHEAD, self._looked_to + _STRETCH))

    def _look(self, until: int, progress: Progress) -> None:
        from ..world.analysis.settling import SettlingRun

        started = thread_time()
        try:
            self._settling = self._settling or SettlingRun(self._start)
            self.found, self._looked_to = self._settling.run_until(until, progress), until
            self._spent += thread_time() - started
        except LifeglowError:  # too large to follow, which is nothing to trouble the player with
            self._spent = _PATIENCE + 1

    def _collect(self, placed: Snapshot, progress: Progress) -> None:
        from ..world.analysis.census import take_census
        from ..world.analysis.player_made import apgcodes_grown_from
        from .storage.collection import add_to_collection

        with suppress(LifeglowError):
            codes = apgcodes_grown_from(placed, take_census(self._start, progress).objects, progress)
            self.new_finds = add_to_collection(self._start.rule, codes)


def _is_watchable(pattern: Snapshot) -> bool:
    return not pattern.rule.is_one_dimensional and 0 < pattern.cells.population <= _MOST_CELLS


if TYPE_CHECKING:  # loaded on the worker thread, to keep start-up short
    from ..world.analysis.player_made import MadeObject

_LONGEST_STROKE = 2000  # squares


class StrokeWatcher:
    def __init__(self, session: Session, jobs: JobList) -> None:
        self._session, self._jobs = session, jobs
        self.strokes = 0  # that have been looked at
        self._changed: set[Point] = set()
        self._coming: list[tuple[Run, Rule, MadeObject]] = []
        session.watchers.append(self._hear)

    def take(self) -> list[MadeObject]:
        """Once a frame. Gives each object once, when the player's own world has come to it."""
        session = self._session
        run = session.history.now.run
        if self._changed and not session.is_drawing:
            stroke, self._changed = self._changed, set()
            if len(stroke) <= _LONGEST_STROKE and run.snapshots:
                work = partial(_look, stroke, run.snapshots[0])
                self._jobs.start(None, work, partial(self._expect, run, session.world.rule), wait=0)
        coming = [each for each in self._coming if each[1] == session.world.rule]
        self._coming = [each for each in coming if each[0] is run and each[2].generation > run.end]
        return [made for its_run, _, made in coming if made.generation <= its_run.end]

    def _expect(self, run: Run, rule: Rule, made: list[MadeObject]) -> None:
        self.strokes += 1
        self._coming += [(run, rule, each) for each in made]

    def _hear(self, event: Event) -> None:
        if isinstance(event, Edited) and event.cell:
            self._changed.update(event.changed)
        elif not isinstance(event, Stepped):
            self._changed.clear()


def _look(stroke: set[Point], world: Snapshot, progress: Progress) -> list[MadeObject]:
    from ..world.analysis.player_made import objects_made_by

    try:
        return objects_made_by(stroke, world, progress)
    except LifeglowError:  # too large to follow, which is nothing to trouble the player with
        return []
