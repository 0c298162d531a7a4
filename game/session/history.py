"""Undo, redo and the timeline, within a budget of memory.

An edit starts a *run*: the world just after it, and a few later snapshots. Any other generation of the
run is recomputed from the snapshot before it. Undo and the timeline are both only ways to name a moment.
"""

from __future__ import annotations

from bisect import bisect_right, insort
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ..base.errors import LifeglowError
from ..world.patterns.snapshot import Snapshot
from .storage.document import Document
from .storage.worlds import RunStart

DEFAULT_BUDGET_BYTES = 256_000_000  # bytes
MAX_SAVED_STARTS = 20  # of one world, that outlive the program
MAX_SAVED_STARTS_BYTES = 8_000_000  # bytes of cells in those
_OVERHEAD = 1500  # the Python objects round one snapshot's arrays


class Run:
    def __init__(self, start: Snapshot, document: Document, parent: Run | None, drawing: Run | None) -> None:
        self.snapshots = [start]
        self.origin = self.end = start.generation
        self.document = document
        self.parent = parent  # the run that this edit interrupted, which holds the generations before it
        self._drawing = drawing
        self.starts: list[Run] = []  # those worth returning to, oldest first; a world's runs share the list
        self.kept: RunStart | None = None  # its first snapshot, while it is among those
        self.is_unsaved = False  # it holds the player's work, which is in no file
        self.unrecorded_work = 0.0  # seconds of stepping since the last snapshot

    @property
    def drawing(self) -> Run:
        """The run that began with what was drawn before Play."""
        return self._drawing or self

    @property
    def placed(self) -> Snapshot:
        """What was on the board before Play, as far as that is remembered."""
        return (self.drawing.snapshots or self.snapshots)[0]

    @property
    def has_start(self) -> bool:
        """Whether the snapshot at its origin is still remembered."""
        return bool(self.snapshots) and self.snapshots[0].generation == self.origin

    def note_as_start(self) -> None:
        """Make it the latest of its world's starts. The last to go is the one at the lowest generation."""
        starts = self.starts
        if (starts and starts[-1] is self) or not self.has_start:
            return
        starts[:] = [*(run for run in starts if run is not self and run.has_start), self]
        self.kept = self.kept or RunStart(self.snapshots[0])
        for run in _by_worth(starts)[MAX_SAVED_STARTS:]:
            starts.remove(run)
            run.kept = None

    def snapshot_before(self, generation: int) -> Snapshot | None:
        index = bisect_right(self.snapshots, generation, key=lambda snapshot: snapshot.generation)
        return self.snapshots[index - 1] if index else None


def _by_worth(starts: Sequence[Run]) -> list[Run]:
    """The latest of those at the lowest generation, which is the construction, and then the newest first."""
    newest = list(reversed(starts))
    first = min(newest, key=lambda run: run.origin, default=None)
    return sorted(newest, key=lambda run: run is not first)


def _fitting(runs: Iterable[Run], room: int) -> set[Run]:
    """Those whose starts fit in that many bytes, taken in order."""
    chosen = set()
    for run in runs:
        if run not in chosen and run.has_start and (size := run.snapshots[0].cells.nbytes) <= room:
            chosen.add(run)
            room -= size
    return chosen


class Moment(NamedTuple):
    run: Run
    generation: int
    latest: Run  # where the timeline ends; later than `run` after rewinding past an edit

    @property
    def is_remembered(self) -> bool:
        return bool(self.run.snapshots) and self.run.snapshots[0].generation <= self.generation


class UndoEntry(NamedTuple):
    """A moment to go to, and the name of what lies between here and there."""

    label: str
    moment: Moment
    notes: Document | None = None  # to go back to, where it is they that changed


class History:
    def __init__(self, start: Snapshot, document: Document, budget: int = DEFAULT_BUDGET_BYTES) -> None:
        self.budget, self.size = budget, 0
        self.now: Moment
        self._recorded: Moment  # where the last edit, undo or redo left the world
        self._runs: deque[Run] = deque()
        self._past: list[UndoEntry] = []
        self._future: list[UndoEntry] = []
        self._begin(Run(start, document, None, None))

    def record_edit(
        self, label: str, result: Snapshot, document: Document, *, fresh: bool, drawn: bool
    ) -> None:
        """A `fresh` world has no earlier generations. A `drawn` one is what "back to the start" leads to."""
        self._record_run()
        self._past.append(UndoEntry(label, self.now))
        self._future.clear()
        run = self.now.run
        parent = None if fresh else run.parent if run.origin == result.generation else run
        new = Run(result, document, parent, None if drawn else run.drawing)
        if not (fresh and drawn):
            new.starts = run.starts
        self._begin(new)
        self.now.run.is_unsaved = not fresh

    def restore_starts(self, starts: Sequence[RunStart], is_unsaved: bool) -> None:
        """Put the starts of a world that has just been opened behind it, for Undo and Home to reach."""
        present = self.now.run
        for start in starts:
            run = Run(start.snapshot, present.document, None, None)
            run.starts, run.kept, run.is_unsaved = present.starts, start, is_unsaved
            run.note_as_start()
            self._past.append(UndoEntry("the run", Moment(run, run.origin, run)))
            self._runs.insert(-1, run)
            self._count(start.snapshot)
        present.note_as_start()

    @property
    def earlier_starts(self) -> tuple[RunStart, ...]:
        """What the world's other runs started from, as far as an autosave has room, the oldest first."""
        others = [run for run in self.now.run.starts if run is not self.now.run.drawing]
        chosen = _fitting(_by_worth(others), MAX_SAVED_STARTS_BYTES)
        return tuple(run.kept for run in others if run in chosen and run.kept)

    def record_notes(self, notes: Document, continues_edit: bool) -> None:
        """They are the whole world's, at every generation. An edit that `continues_edit` joins the one before."""
        self._record_run()
        old = self.now.run.document
        if not (continues_edit and self._past and self._past[-1].notes):
            self._past.append(UndoEntry("the change of notes", self.now, old))
        self._future.clear()
        self.rename(old, old.with_notes_of(notes))

    def attach_notes(self, notes: Document) -> None:
        """They came with the last edit, and go when it is undone."""
        self.now.run.document = self.now.run.document.with_notes_of(notes)

    def advance(self, generation: int, seconds: float) -> None:
        """Note that the world has stepped, which took that long."""
        run = self.now.run
        if generation > run.end:
            run.end = generation
            run.unrecorded_work += seconds
        self.now = Moment(run, generation, run)
        run.drawing.note_as_start()

    def retrace(self, generation: int) -> None:
        """Note that the world is at a generation that its run has been through."""
        self.now = self.now._replace(generation=generation)

    def record_snapshot(self, snapshot: Snapshot) -> None:
        insort(self.now.run.snapshots, snapshot, key=lambda each: each.generation)
        self.now.run.unrecorded_work = 0
        self._count(snapshot)

    @contextmanager
    def tentatively(self) -> Iterator[None]:
        """If the block fails, history is where it was."""
        before = self.now, self._recorded, self._past.copy(), self._future.copy()
        try:
            yield
        except LifeglowError:
            self.now, self._recorded, self._past, self._future = before
            raise

    def forget_past(self) -> None:
        self._past.clear()
        self.now.run.starts.clear()

    def rename(self, old: Document, new: Document) -> None:
        """A world has been saved under a name, which its earlier and later states share."""
        for run in self._runs:
            if run.document is old:
                run.document, run.is_unsaved = new, True

    def mark_saved(self, world: Snapshot) -> None:
        """The file now holds the present world, or else the drawing that it grew from."""
        run = self.now.run
        (run.drawing if world is run.placed else run).is_unsaved = False

    def set_budget(self, budget: int) -> None:
        """Take another budget. What can be worked out again goes before anything that can be undone."""
        self.budget, needed = budget, self.now.run.snapshot_before(self.now.generation)
        for run in self._runs:
            if self.size > budget:
                spare = [each for each in run.snapshots[1:] if each is not needed]
                self.size -= sum(each.cells.nbytes + _OVERHEAD for each in spare)
                run.snapshots[1:] = [each for each in run.snapshots[1:] if each is needed]
        if self.size > budget:
            self._forget_oldest()

    @property
    def undo_label(self) -> str | None:
        if self._has_run:
            return "the run"
        return self._past[-1].label if self._past else None

    @property
    def redo_label(self) -> str | None:
        return self._future[-1].label if self._future else None

    def undo(self) -> None:
        self._record_run()
        self._swap(self._past, self._future)

    def redo(self) -> None:
        self._record_run()
        self._swap(self._future, self._past)

    @property
    def span(self) -> tuple[int, int]:
        """The first and last generation on the timeline."""
        return self._timeline()[-1].snapshots[0].generation, self.now.latest.end

    def rewind(self, generation: int) -> None:
        """Go to a generation within the span."""
        run = next(run for run in self._timeline() if run.snapshots[0].generation <= generation)
        self._go_back(Moment(run, generation, self.now.latest))

    def go_to_start(self) -> None:
        self._go_back(self.last_start or self.now)

    def _go_back(self, moment: Moment) -> None:
        if moment.run is not self.now.run and self.now.run is self._runs[-1]:
            self.now.run.note_as_start()  # or quitting back there would lose the latest edit
        self.now = moment

    @property
    def drawing(self) -> Moment | None:
        """What was drawn before Play, if that is remembered."""
        return self._start_of(self.now.run.drawing)

    @property
    def last_start(self) -> Moment | None:
        """Where Home leads: to the drawing, and from there to the latest start at an earlier generation."""
        if (drawing := self.drawing) and drawing[:2] != self.now[:2]:
            return drawing
        earlier = (run for run in reversed(self.now.run.starts) if run.origin < self.now.generation)
        return next(filter(None, map(self._start_of, earlier)), None)

    def _start_of(self, run: Run) -> Moment | None:
        moment = Moment(run, run.origin, self.now.latest if run in self._timeline() else run)
        return moment if moment.is_remembered else None

    def _timeline(self) -> list[Run]:
        """The runs that lead up to the latest one, newest first."""
        runs = [self.now.latest]
        while (run := runs[-1]).parent and Moment(run, run.origin, run).is_remembered:
            if not Moment(run.parent, run.origin - 1, run).is_remembered:
                break
            runs.append(run.parent)
        return runs

    @property
    def _has_run(self) -> bool:
        return self.now[:2] != self._recorded[:2] and self._recorded.is_remembered

    def _record_run(self) -> None:
        if self._has_run:
            self._past.append(UndoEntry("the run", self._recorded))
        self._recorded = self.now

    def _swap(self, source: list[UndoEntry], other: list[UndoEntry]) -> None:
        label, moment, notes = source.pop()
        document = moment.run.document
        other.append(UndoEntry(label, self.now, document if notes else None))
        if notes:
            self.rename(document, document.with_notes_of(notes))
        self.now = self._recorded = moment if moment.latest.snapshots else moment._replace(latest=moment.run)

    def _begin(self, run: Run) -> None:
        self._runs.append(run)
        self.now = self._recorded = Moment(run, run.origin, run)
        self._count(run.snapshots[0])

    def _count(self, snapshot: Snapshot) -> None:
        self.size += snapshot.cells.nbytes + _OVERHEAD
        if self.size > self.budget:
            self._forget_oldest()

    def _forget_oldest(self) -> None:
        """The present world's starts cannot be worked out again, so they may hold on to half the budget."""
        present = self.now.run
        needed = present.snapshot_before(self.now.generation)
        starts = [present.drawing, *_by_worth(present.starts)]
        for spared in (_fitting(starts, self.budget // 2), set()):
            for run in self._runs:
                kept, first = run.snapshots, int(run in spared)
                while self.size > self.budget and first < len(kept) and kept[first] is not needed:
                    self.size -= kept.pop(first).cells.nbytes + _OVERHEAD
                    if not first:
                        run.parent = run.kept = None
                if self.size <= self.budget:
                    break
        self._runs = deque(run for run in self._runs if run.snapshots)
        for steps in (self._past, self._future):
            steps[:] = [step for step in steps if step.moment.is_remembered]
