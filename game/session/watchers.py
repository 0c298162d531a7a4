"""Watches a session in the background to see the world settle and what objects the player's drawing makes."""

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

if TYPE_CHECKING:  # The jobs import these when they need them, which keeps the start quick.
    from ..world.analysis.objects.orbits import Body
    from ..world.analysis.player_made import MadeObject
    from ..world.analysis.settling import Settled, SettlingRun

_LOOKAHEAD_GENERATIONS, _GENERATIONS_PER_JOB = 200, 2000
_MAX_POPULATION, _MAX_POPULATION_IN_TURBO = 100_000, 3000
_MAX_CPU_SECONDS = 15  # This is the limit for one run.


class SettleWatcher:
    """Notices when the world has died, frozen or begun to repeat, by running a copy a little ahead of it."""

    def __init__(self, session: Session, jobs: JobList, collects_objects: bool) -> None:
        self._session, self._jobs, self._collects_objects = session, jobs, collects_objects
        self._run: Run | None = None
        self._job: Job[None] | None = None
        self._search: _SettleSearch | None = None
        self._shown: tuple[Settled | None, int] = None, 0

    @property
    def settled(self) -> Settled | None:
        """Return how the world has settled, once the world on the board has come that far."""
        session, found = self._session, self._search and self._search.found
        if not found or self._run is not session.history.now.run or session.is_mid_stroke:
            return None
        return found if session.world.generation >= found.generation + (found.fate != "died") else None

    @property
    def bodies(self) -> list[Body]:
        """Return the separate things that the world has settled into, or none if they are not known."""
        return self._search.bodies if self._search and self.settled else []

    @property
    def new_object_count(self) -> int:
        return len(self._search.new_objects) if self._search else 0

    def take_new_objects(self) -> list[str]:
        """Return the apgcodes that are new to the player's collection. Later calls return none."""
        if (search := self._search) is None or search.is_reported or not search.new_objects:
            return []
        search.is_reported = True
        return search.new_objects

    def reset(self) -> None:
        if self._job:
            self._job.cancel()
        self._run = self._search = self._job = None

    def update(self) -> bool:
        """Start more of the search if it is needed. Return whether there is something new to show."""
        run, generation, _ = self._session.history.now
        if run is not self._run:
            self.reset()
            self._run = run

        start, session = run.snapshots[0], self._session
        max_population = _MAX_POPULATION_IN_TURBO if session.turbo else _MAX_POPULATION
        if session.seek or session.populations[-1] > max_population:
            return False  # The world on the board needs the processor.
        has_run_from_start = generation > run.first_generation == start.generation
        if self._search is None and has_run_from_start and _is_watchable(start):
            collects = self._collects_objects and run.document.is_players_own
            self._search = _SettleSearch(start, run.drawn_snapshot if collects else None)
        is_idle = not (self._job and self._job.is_pending)
        if is_idle and self._search and (work := self._search.next_work(generation, bool(self.settled))):
            self._job = self._jobs.start(None, work, lambda _: None, wait=0)
        before, self._shown = self._shown, (self.settled, self.new_object_count)
        return before != self._shown


class _SettleSearch:
    def __init__(self, start: Snapshot, drawing: Snapshot | None) -> None:
        """Search from `start`. If the objects left are to be collected, `drawing` is what they grew from."""
        self.found: Settled | None = None
        self.new_objects: list[str] = []
        self.is_reported = False
        self._start, self._uncollected_drawing = start, drawing
        self._settling: SettlingRun | None = None
        self._searched_to, self._cpu_seconds = start.generation, 0.0

    @property
    def bodies(self) -> list[Body]:
        return (self._settling and self._settling.bodies) or []

    def next_work(self, generation: int, has_settled: bool) -> Callable[[Progress], None] | None:
        if has_settled and (drawing := self._uncollected_drawing):
            self._uncollected_drawing = None
            return partial(self._collect, drawing)
        is_far_ahead = self._searched_to >= generation + _LOOKAHEAD_GENERATIONS // 2
        if self.found or is_far_ahead or self._cpu_seconds > _MAX_CPU_SECONDS:
            return None
        until = min(generation + _LOOKAHEAD_GENERATIONS, self._searched_to + _GENERATIONS_PER_JOB)
        return partial(self._run_ahead, until)

    def _run_ahead(self, until: int, progress: Progress) -> None:
        from ..world.analysis.settling import SettlingRun

        started = thread_time()
        try:
            self._settling = self._settling or SettlingRun(self._start)
            self.found, self._searched_to = self._settling.run_until(until, progress), until
            self._cpu_seconds += thread_time() - started
        except LifeglowError:  # It is too large to follow, and the player need not be told.
            self._cpu_seconds = _MAX_CPU_SECONDS + 1

    def _collect(self, drawing: Snapshot, progress: Progress) -> None:
        from ..world.analysis.census import take_census
        from ..world.analysis.player_made import apgcodes_grown_from
        from .storage.collection import add_to_collection

        with suppress(LifeglowError):
            codes = apgcodes_grown_from(drawing, take_census(self._start, progress).objects, progress)
            self.new_objects = add_to_collection(self._start.rule, codes)


def _is_watchable(pattern: Snapshot) -> bool:
    return not pattern.rule.is_one_dimensional and 0 < pattern.cells.population <= _MAX_POPULATION


_MAX_STROKE_CELLS = 2000


class StrokeWatcher:
    """Notices the objects that each drag of the pencil makes, even if the rest of the world never settles."""

    def __init__(self, session: Session, jobs: JobList) -> None:
        self._session, self._jobs = session, jobs
        self.analysed_strokes = 0
        self._stroke_cells: set[Point] = set()
        self._upcoming: list[tuple[Run, Rule, MadeObject]] = []
        session.watchers.append(self._on_event)

    def take_new_objects(self) -> list[MadeObject]:
        """Return each object once, when the world reaches its generation. Call this each frame."""
        session = self._session
        run = session.history.now.run
        if self._stroke_cells and not session.is_mid_stroke:
            stroke, self._stroke_cells = self._stroke_cells, set()
            if len(stroke) <= _MAX_STROKE_CELLS and run.snapshots:
                work = partial(_objects_made, stroke, run.snapshots[0])
                on_done = partial(self._on_stroke_analysed, run, session.world.rule)
                self._jobs.start(None, work, on_done, wait=0)
        upcoming = [(its_run, made) for its_run, rule, made in self._upcoming if rule == session.world.rule]
        self._upcoming = [
            (run, session.world.rule, made)
            for its_run, made in upcoming
            if its_run is run and made.generation > run.last_generation
        ]
        return [made for its_run, made in upcoming if made.generation <= its_run.last_generation]

    def _on_stroke_analysed(self, run: Run, rule: Rule, made: list[MadeObject]) -> None:
        self.analysed_strokes += 1
        self._upcoming += [(run, rule, each) for each in made]

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Edited) and event.cell:
            self._stroke_cells.update(event.changed)
        elif not isinstance(event, Stepped):
            self._stroke_cells.clear()


def _objects_made(stroke: set[Point], world: Snapshot, progress: Progress) -> list[MadeObject]:
    from ..world.analysis.player_made import objects_made_by

    try:
        return objects_made_by(stroke, world, progress)
    except LifeglowError:  # It is too large to follow, and the player need not be told.
        return []
