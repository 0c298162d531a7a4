"""Undo, redo and the timeline, within a budget of memory.

An edit begins a *run*: the generations that follow it. A run stores the world just after the edit and a few
later snapshots, and any other generation is recomputed from the snapshot before it. Undo and the timeline
both only choose a *moment*, which is a generation of a run.

The *drawing* is what the player had on the board when they last pressed Play. A world's *starts* are the
drawings that it has been run from. They are autosaved, and the Home key leads back through them.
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

DEFAULT_BUDGET_BYTES = 256_000_000
MAX_SAVED_STARTS = 20  # This is for each world.
MAX_SAVED_STARTS_BYTES = 8_000_000
_SNAPSHOT_OVERHEAD_BYTES = 1500  # This allows for the Python objects round one snapshot's arrays.


class Run:
    def __init__(self, start: Snapshot, document: Document, parent: Run | None, drawing: Run | None) -> None:
        self.snapshots = [start]
        self.first_generation = self.last_generation = start.generation
        self.document = document
        self.parent = parent  # The run that this edit interrupted holds the generations before it.
        self._drawing = drawing
        self.starts: list[Run] = []  # All of a world's runs share this list. The oldest comes first.
        self.saved_start: RunStart | None = None  # It is set while this run is in `starts`.
        self.is_unsaved = False  # It is true if the run holds work that is in no file.
        self.seconds_since_snapshot = 0.0

    @property
    def drawing(self) -> Run:
        """Return the run that began with what was drawn before Play."""
        return self._drawing or self

    @property
    def drawn_snapshot(self) -> Snapshot:
        """Return what was on the board before Play, or else the oldest snapshot that this run still has."""
        return (self.drawing.snapshots or self.snapshots)[0]

    @property
    def has_start(self) -> bool:
        """Return whether its first snapshot is still stored."""
        return bool(self.snapshots) and self.snapshots[0].generation == self.first_generation

    def add_to_starts(self) -> None:
        """Make it the latest of its world's starts, and drop the least valuable if there are too many."""
        starts = self.starts
        if (starts and starts[-1] is self) or not self.has_start:
            return
        starts[:] = [*(run for run in starts if run is not self and run.has_start), self]
        self.saved_start = self.saved_start or RunStart(self.snapshots[0])
        for run in _by_value(starts)[MAX_SAVED_STARTS:]:
            starts.remove(run)
            run.saved_start = None

    def snapshot_before(self, generation: int) -> Snapshot | None:
        index = bisect_right(self.snapshots, generation, key=lambda snapshot: snapshot.generation)
        return self.snapshots[index - 1] if index else None


def _by_value(starts: Sequence[Run]) -> list[Run]:
    """Sort the most valuable first: the latest start at the lowest generation, and then the newest first.

    The one at the lowest generation is what the player built.
    """
    newest = list(reversed(starts))
    first = min(newest, key=lambda run: run.first_generation, default=None)
    return sorted(newest, key=lambda run: run is not first)


def _runs_that_fit(runs: Iterable[Run], free_bytes: int) -> set[Run]:
    """Return the runs whose starts fit in `free_bytes`, taking them in order."""
    chosen = set()
    for run in runs:
        if run not in chosen and run.has_start and (size := run.snapshots[0].cells.nbytes) <= free_bytes:
            chosen.add(run)
            free_bytes -= size
    return chosen


class Moment(NamedTuple):
    run: Run
    generation: int
    latest: Run  # The timeline ends in this run. It is later than `run` after rewinding past an edit.

    @property
    def is_stored(self) -> bool:
        return bool(self.run.snapshots) and self.run.snapshots[0].generation <= self.generation


class UndoEntry(NamedTuple):
    """A moment that undo or redo goes to, and the name of the change in between."""

    label: str
    moment: Moment
    notes: Document | None = None  # If it was the notes that changed, these are the ones to restore.


class History:
    def __init__(self, start: Snapshot, document: Document, budget: int = DEFAULT_BUDGET_BYTES) -> None:
        self.budget, self.size = budget, 0
        self.now: Moment
        self._recorded: Moment  # This is where the last edit, undo or redo left the world.
        self._runs: deque[Run] = deque()
        self._undo_stack: list[UndoEntry] = []
        self._redo_stack: list[UndoEntry] = []
        self._begin(Run(start, document, None, None))

    def record_edit(
        self, label: str, result: Snapshot, document: Document, *, fresh: bool, drawn: bool
    ) -> None:
        """Begin a new run. A `fresh` world has no earlier generations. A `drawn` one is the drawing."""
        self._record_run()
        self._undo_stack.append(UndoEntry(label, self.now))
        self._redo_stack.clear()
        run = self.now.run
        parent = None if fresh else run.parent if run.first_generation == result.generation else run
        new = Run(result, document, parent, None if drawn else run.drawing)
        if not (fresh and drawn):
            new.starts = run.starts
        self._begin(new)
        self.now.run.is_unsaved = not fresh

    def restore_starts(self, starts: Sequence[RunStart], is_unsaved: bool) -> None:
        """Add the saved starts of a world that has just been opened, so that Undo and Home reach them."""
        present = self.now.run
        for start in starts:
            run = Run(start.snapshot, present.document, None, None)
            run.starts, run.saved_start, run.is_unsaved = present.starts, start, is_unsaved
            run.add_to_starts()
            self._undo_stack.append(UndoEntry("the run", Moment(run, run.first_generation, run)))
            self._runs.insert(-1, run)
            self._add_size(start.snapshot)
        present.add_to_starts()

    @property
    def earlier_starts(self) -> tuple[RunStart, ...]:
        """Return the starts of the world's other runs, oldest first, as far as an autosave has room."""
        others = [run for run in self.now.run.starts if run is not self.now.run.drawing]
        chosen = _runs_that_fit(_by_value(others), MAX_SAVED_STARTS_BYTES)
        return tuple(run.saved_start for run in others if run in chosen and run.saved_start)

    def record_notes(self, notes: Document, continues_edit: bool) -> None:
        """Change the notes at every generation. With `continues_edit`, join the previous undo entry."""
        self._record_run()
        old = self.now.run.document
        if not (continues_edit and self._undo_stack and self._undo_stack[-1].notes):
            self._undo_stack.append(UndoEntry("the change of notes", self.now, old))
        self._redo_stack.clear()
        self.rename(old, old.with_notes_of(notes))

    def attach_notes(self, notes: Document) -> None:
        """Make the notes part of the last edit, so that undoing it removes them."""
        self.now.run.document = self.now.run.document.with_notes_of(notes)

    def advance(self, generation: int, seconds: float) -> None:
        """Record that the world has stepped to `generation`, which took `seconds`."""
        run = self.now.run
        if generation > run.last_generation:
            run.last_generation = generation
            run.seconds_since_snapshot += seconds
        self.now = Moment(run, generation, run)
        run.drawing.add_to_starts()

    def retrace(self, generation: int) -> None:
        """Record that the world is at a generation that its run has already been through."""
        self.now = self.now._replace(generation=generation)

    def record_snapshot(self, snapshot: Snapshot) -> None:
        insort(self.now.run.snapshots, snapshot, key=lambda each: each.generation)
        self.now.run.seconds_since_snapshot = 0
        self._add_size(snapshot)

    @contextmanager
    def rollback_on_error(self) -> Iterator[None]:
        """Undo the block's moves through history if it fails."""
        before = self.now, self._recorded, self._undo_stack.copy(), self._redo_stack.copy()
        try:
            yield
        except LifeglowError:
            self.now, self._recorded, self._undo_stack, self._redo_stack = before
            raise

    def forget_past(self) -> None:
        self._undo_stack.clear()
        self.now.run.starts.clear()

    def rename(self, old: Document, new: Document) -> None:
        """Replace a document in every run that has it, and mark those runs as unsaved."""
        for run in self._runs:
            if run.document is old:
                run.document, run.is_unsaved = new, True

    def mark_saved(self, world: Snapshot) -> None:
        """Record that the file holds `world`: the present world, or else the drawing that it grew from."""
        run = self.now.run
        (run.drawing if world is run.drawn_snapshot else run).is_unsaved = False

    def set_budget(self, budget: int) -> None:
        """Change the budget, dropping snapshots that can be recomputed before anything that can be undone."""
        self.budget, needed = budget, self.now.run.snapshot_before(self.now.generation)
        for run in self._runs:
            if self.size > budget:
                spare = [each for each in run.snapshots[1:] if each is not needed]
                self.size -= sum(each.cells.nbytes + _SNAPSHOT_OVERHEAD_BYTES for each in spare)
                run.snapshots[1:] = [each for each in run.snapshots[1:] if each is needed]
        if self.size > budget:
            self._forget_oldest()

    @property
    def undo_label(self) -> str | None:
        if self._has_moved:
            return "the run"
        return self._undo_stack[-1].label if self._undo_stack else None

    @property
    def redo_label(self) -> str | None:
        return self._redo_stack[-1].label if self._redo_stack else None

    def undo(self) -> None:
        self._record_run()
        self._move_entry(self._undo_stack, self._redo_stack)

    def redo(self) -> None:
        self._record_run()
        self._move_entry(self._redo_stack, self._undo_stack)

    @property
    def span(self) -> tuple[int, int]:
        """Return the first and last generation on the timeline."""
        return self._timeline()[-1].snapshots[0].generation, self.now.latest.last_generation

    def rewind(self, generation: int) -> None:
        """Go to a generation within the span."""
        run = next(run for run in self._timeline() if run.snapshots[0].generation <= generation)
        self._go_back(Moment(run, generation, self.now.latest))

    def go_to_start(self) -> None:
        self._go_back(self.restart_moment or self.now)

    def _go_back(self, moment: Moment) -> None:
        if moment.run is not self.now.run and self.now.run is self._runs[-1]:
            self.now.run.add_to_starts()  # Otherwise, quitting at that moment would lose the latest edit.
        self.now = moment

    @property
    def drawing(self) -> Moment | None:
        """Return the moment of what was drawn before Play, if that is still stored."""
        return self._start_of(self.now.run.drawing)

    @property
    def restart_moment(self) -> Moment | None:
        """Return where Home leads: the drawing, and from there the latest start at an earlier generation."""
        if (drawing := self.drawing) and drawing[:2] != self.now[:2]:
            return drawing
        earlier = (run for run in reversed(self.now.run.starts) if run.first_generation < self.now.generation)
        return next(filter(None, map(self._start_of, earlier)), None)

    def _start_of(self, run: Run) -> Moment | None:
        moment = Moment(run, run.first_generation, self.now.latest if run in self._timeline() else run)
        return moment if moment.is_stored else None

    def _timeline(self) -> list[Run]:
        """Return the runs that lead up to the latest one, newest first."""
        runs = [self.now.latest]
        while (run := runs[-1]).parent and Moment(run, run.first_generation, run).is_stored:
            if not Moment(run.parent, run.first_generation - 1, run).is_stored:
                break
            runs.append(run.parent)
        return runs

    @property
    def _has_moved(self) -> bool:
        """Return whether the world has moved in time since the last edit, undo or redo."""
        return self.now[:2] != self._recorded[:2] and self._recorded.is_stored

    def _record_run(self) -> None:
        if self._has_moved:
            self._undo_stack.append(UndoEntry("the run", self._recorded))
        self._recorded = self.now

    def _move_entry(self, source: list[UndoEntry], other: list[UndoEntry]) -> None:
        label, moment, notes = source.pop()
        document = moment.run.document
        other.append(UndoEntry(label, self.now, document if notes else None))
        if notes:
            self.rename(document, document.with_notes_of(notes))
        self.now = self._recorded = moment if moment.latest.snapshots else moment._replace(latest=moment.run)

    def _begin(self, run: Run) -> None:
        self._runs.append(run)
        self.now = self._recorded = Moment(run, run.first_generation, run)
        self._add_size(run.snapshots[0])

    def _add_size(self, snapshot: Snapshot) -> None:
        self.size += snapshot.cells.nbytes + _SNAPSHOT_OVERHEAD_BYTES
        if self.size > self.budget:
            self._forget_oldest()

    def _forget_oldest(self) -> None:
        """Drop old snapshots until the rest fit. Starts cannot be recomputed, so may keep half the budget."""
        present = self.now.run
        needed = present.snapshot_before(self.now.generation)
        starts = [present.drawing, *_by_value(present.starts)]
        for protected in (_runs_that_fit(starts, self.budget // 2), set()):
            for run in self._runs:
                snapshots, first = run.snapshots, int(run in protected)
                while self.size > self.budget and first < len(snapshots) and snapshots[first] is not needed:
                    self.size -= snapshots.pop(first).cells.nbytes + _SNAPSHOT_OVERHEAD_BYTES
                    if not first:
                        run.parent = run.saved_start = None
                if self.size <= self.budget:
                    break
        self._runs = deque(run for run in self._runs if run.snapshots)
        for steps in (self._undo_stack, self._redo_stack):
            steps[:] = [step for step in steps if step.moment.is_stored]
