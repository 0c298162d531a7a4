"""Notices what each stroke makes, whether or not the rest of the world ever settles."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ..base.errors import LifeglowError
from ..base.geometry import Point
from ..base.work import Progress
from ..world.patterns.snapshot import Snapshot
from ..world.rules.rule import Rule
from .events import Edited, Event, Stepped
from .history import Run
from .jobs import JobList
from .session import Session

if TYPE_CHECKING:  # loaded on the worker thread, to keep start-up short
    from ..world.analysis.made import Made

_LONGEST_STROKE = 2000  # squares


class StrokeWatcher:
    def __init__(self, session: Session, jobs: JobList) -> None:
        self._session, self._jobs = session, jobs
        self.strokes = 0  # that have been looked at
        self._changed: set[Point] = set()
        self._coming: list[tuple[Run, Rule, Made]] = []
        session.watchers.append(self._hear)

    def take(self) -> list[Made]:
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

    def _expect(self, run: Run, rule: Rule, made: list[Made]) -> None:
        self.strokes += 1
        self._coming += [(run, rule, each) for each in made]

    def _hear(self, event: Event) -> None:
        if isinstance(event, Edited) and event.cell:
            self._changed.update(event.changed)
        elif not isinstance(event, Stepped):
            self._changed.clear()


def _look(stroke: set[Point], world: Snapshot, progress: Progress) -> list[Made]:
    from ..world.analysis.made import made_by

    try:
        return made_by(stroke, world, progress)
    except LifeglowError:  # too large to follow, which is nothing to trouble the player with
        return []
