"""A world and its history, moved forwards and back. Session adds the edits."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from time import perf_counter
from typing import TypeVar

from ..base.clock import DEFAULT_SPEED, MAX_AGE, Clock
from ..base.counts import MAX_DIGITS, format_short
from ..base.errors import LifeglowError
from ..base.grid import PLANE
from ..world.engines.factory import make_world, snapshot
from ..world.engines.world import World
from ..world.patterns.snapshot import Snapshot
from .events import Edited, Event, Jumped, Stepped
from .history import History
from .jobs import JobList
from .pace import MAX_GENERATION, Seek, Speedometer, StepBacklog, turbo_stride
from .storage.document import Document

Result = TypeVar("Result")

GRAPH_LENGTH = 140
_WORK_PER_FRAME = 0.025  # seconds; a world too big for its speed slows down instead of the window
_WORK_BETWEEN_SNAPSHOTS = 0.02  # seconds, and so about the longest that going back takes
_SLOW_STEP = 1.0  # seconds of work
_REPLAYED_AREA = 128 * 128
_LARGE = 2048 * 2048  # squares
_WIDE = 64  # a range at which even a small world takes long over a generation
_FOOTHOLD = 64  # generations before the end of a long way back, kept so that ← is quick from there


class Timekeeper:
    def __init__(self, start: Snapshot, document: Document | None = None) -> None:
        self.jobs = JobList()  # a board gives it the window's
        self._world: World | None = make_world(start)
        self.running = self.turbo = False
        self.seek: Seek | None = None
        self.own_speed = DEFAULT_SPEED  # the player's, which is the one to remember
        self.script_speed: int | None = None  # what the pattern's comments ask for instead
        self._step_size = 1
        self._step: Seek | None = None  # begun and not finished; it outlasts a pause, to keep the phase
        self._step_seconds = 0.0  # of work on it, or else on the last
        self.backlog = StepBacklog()
        self.clock, self.speedometer = Clock(), Speedometer()
        self.populations = deque([self.world.population], GRAPH_LENGTH)
        self.watchers: list[Callable[[Event], None]] = []
        self.snapshot_seconds = 0.0
        self._snapshot: Snapshot | None = start
        self._stroke: str | None = None  # the name of a stroke that history has not been told of yet
        self.history = History(start, document or Document())

    @property
    def world(self) -> World:
        if self._world is None:
            self._world = make_world(self.snapshot())
        return self._world

    @world.setter
    def world(self, world: World) -> None:
        self._world = world

    @property
    def speed(self) -> int:
        """In steps a second."""
        return self.script_speed or self.own_speed

    @speed.setter
    def speed(self, speed: int) -> None:
        self.own_speed, self.script_speed = speed, None

    @property
    def is_suspended(self) -> bool:
        return self._world is None

    def suspend(self) -> None:
        """Give up the engine with all its caches, and keep only the cells, until the world is next wanted."""
        self.end_stroke()
        present = self.snapshot()
        last = self.history.now.run.snapshot_before(present.generation)
        if last is None or last.generation != present.generation:
            self.history.record_snapshot(present)  # so that it counts towards the budget
        else:
            self._snapshot = last
        self._world = None

    def renew_engine(self) -> None:
        """Under the present budget of memory. If the world does not fit in that, it keeps its old engine."""
        if self.world.grid == PLANE:
            self.world = self.jobs.wait_for("Making room", partial(make_world, self.snapshot()))

    def resume(self) -> None:
        self.jobs.wait_for("Opening the tab", lambda: self.world, must_finish=True)
        self.clock.pause()
        self.speedometer.reset()

    @property
    def document(self) -> Document:
        return self.history.now.run.document

    @property
    def step_size(self) -> int:
        """The generations in one step of Step, Step back and Play."""
        return self._step_size

    @step_size.setter
    def step_size(self, generations: int) -> None:
        if not 1 <= generations <= MAX_GENERATION:
            raise LifeglowError(f"A step is at least 1 generation, and may have {MAX_DIGITS} digits.")
        if generations != self._step_size:
            self._step_size, self._step, self.backlog = generations, None, StepBacklog()
            self.seek = None if self.seek and self.seek.by_steps else self.seek

    @property
    def is_mid_step(self) -> bool:
        """Whether the world is passing through a long step, at a generation not meant to be seen."""
        return self._step is not None and (self.seek.by_steps if self.seek else self.running)

    @property
    def slow_seek(self) -> Seek | None:
        """What is taking long enough to show its progress."""
        if self.seek and not self.seek.by_steps:
            return self.seek
        return (self.seek or self._step) if self.is_mid_step and self._step_seconds > _SLOW_STEP else None

    @property
    def intended_generation(self) -> int:
        """The world's, or the one that it is on its way back to."""
        return self.seek.target if self.seek and self.seek.retracing else self.world.generation

    @property
    def is_drawing(self) -> bool:
        return self._stroke is not None

    def snapshot(self) -> Snapshot:
        if self._snapshot is None:
            started = perf_counter()
            self._snapshot = self.run_world_task("Taking stock", partial(snapshot, self.world))
            self.snapshot_seconds = perf_counter() - started
        return self._snapshot

    def run_world_task(self, label: str | None, work: Callable[[], Result]) -> Result:
        """Work that reads or steps the world. If that is large, the window shows progress meanwhile."""
        box = self.world.grid.box
        is_small = (box.area if box else 8 * self.populations[-1]) < _LARGE
        if is_small and self.world.rule.neighbourhood.reach < _WIDE:
            return work()
        return self.jobs.wait_for(label, work, must_finish=True)

    def end_stroke(self) -> None:
        if label := self._stroke:
            self._stroke = None
            self.history.record_edit(
                label, self.snapshot(), self.document, fresh=False, drawn=not self.running
            )

    def pause(self) -> None:
        self.running, self.turbo, self.seek = False, False, None
        self.backlog = StepBacklog()

    def toggle_running(self) -> None:
        was_moving = self.running or self.seek is not None
        self.pause()
        self.running = not was_moving
        self.clock.pause()

    def toggle_turbo(self) -> None:
        self.running, self.turbo, self.seek = True, not self.turbo, None
        self._step, self.backlog = None, StepBacklog()
        self.speedometer.reset()
        self.clock.pause()

    def step(self) -> None:
        """One generation, whatever the step size."""
        self._advance(1, None)

    def step_forward(self) -> None:
        """Pause, and take a step. If that takes long, `tick` finishes it, and one more may wait behind it."""
        is_busy = self.seek is not None and self.seek.by_steps
        self.pause()
        if self._step_size == 1:
            self.step()
            return
        end = self._step.target if self._step else self.world.generation + self._step_size
        target = min(end + is_busy * self._step_size, MAX_GENERATION)
        self.seek = Seek(self.world.generation, target, by_steps=True)
        if not is_busy:
            self._travel(self.seek, perf_counter() + _WORK_PER_FRAME)

    def step_back(self) -> None:
        """From within a step, to where it began."""
        is_within = self._step and self._step.start < self.world.generation
        self.rewind(
            self._step.start if self._step and is_within else self.intended_generation - self._step_size
        )

    def go_to(self, generation: int) -> None:
        """Set out for a generation. `tick` does the work."""
        self.end_stroke()
        first = self.history.span[0]
        if generation > MAX_GENERATION:
            raise LifeglowError(f"That is too far on: a generation may have {MAX_DIGITS} digits.")
        if generation < first:
            raise LifeglowError(f"That is too far back: the timeline begins at generation {first:,}.")
        if generation < self.world.generation:
            self.rewind(generation)
        else:
            self.pause()
            self.seek, self._step = Seek(self.world.generation, generation), None

    def tick(self, now: float) -> None:
        """Do a frame's share of moving through time: a double one while there is only progress to watch."""
        deadline = perf_counter() + _WORK_PER_FRAME
        if self.seek:
            self._travel(self.seek, deadline + _WORK_PER_FRAME * (self.slow_seek is not None))
        elif self.turbo:
            self._advance(turbo_stride(self.world.generation), deadline)
            self.speedometer.note(now, self.world.generation)
        elif self.running and self._step_size > 1:
            self._play_long_steps(now, deadline)
        elif self.running:
            for _ in range(self.clock.generations_due(now, self.speed)):
                self._advance(1, deadline)  # a huge world may need several frames for one
                if perf_counter() > deadline:
                    break

    def rewind(self, generation: int) -> None:
        """Go to a generation on the timeline, or as near as it reaches."""
        with self._moving_in_history():
            first, last = self.history.span
            self.history.rewind(max(first, min(last, generation)))

    def back_to_drawing(self) -> None:
        """From a drawing that interrupted a run, go on back to what that run started from."""
        with self._moving_in_history():
            self.history.go_to_start()

    def undo(self) -> None:
        with self._moving_in_history():
            if self.history.undo_label:
                self.history.undo()

    def redo(self) -> None:
        with self._moving_in_history():
            if self.history.redo_label:
                self.history.redo()

    @contextmanager
    def _moving_in_history(self) -> Iterator[None]:
        """Bring history up to date before the block, and the world after it."""
        self.end_stroke()
        with self.history.tentatively():
            self.history.retrace(self.intended_generation)
            yield
            self._restore()

    def _advance(self, generations: int, deadline: float | None, retracing: bool = False) -> None:
        self.end_stroke()
        world, before, started = self.world, self.world.generation, perf_counter()
        try:
            if before >= MAX_GENERATION:
                raise LifeglowError(f"Generation {format_short(before)} is as far as Lifeglow counts.")
            label = None if self.seek else "Working out the next generation"  # a seek has its own bar
            self.run_world_task(label, partial(world.step, generations, deadline))
        except LifeglowError:
            self.pause()
            raise
        finally:
            if world.generation != before:
                is_replay = world.generation <= self.history.now.run.end
                if retracing:
                    self.history.retrace(world.generation)
                else:
                    self.history.advance(world.generation, perf_counter() - started)
                self._changed(Stepped(world.generation - before, is_replay))
        if self.history.now.run.unrecorded_work > max(_WORK_BETWEEN_SNAPSHOTS, 8 * self.snapshot_seconds):
            self.history.record_snapshot(self.snapshot())

    def _play_long_steps(self, now: float, deadline: float) -> None:
        backlog = self.backlog
        backlog.add(self.clock.generations_due(now, self.speed))
        while backlog.owed and self._work_on_step(deadline):
            backlog.owed -= 1
            if perf_counter() + 1.5 * self._step_seconds > deadline:
                break  # so that the frame ends on a whole step
        backlog.note(now, self.world.generation, self._step_size, self.speed)

    def _work_on_step(self, deadline: float) -> bool:
        """Begin a long step, or go on with it. True once it is whole."""
        if self._step is None:
            start = self.world.generation
            self._step, self._step_seconds = Seek(start, min(start + self._step_size, MAX_GENERATION)), 0
        step = self._step
        while True:
            before, started = self.world.generation, perf_counter()
            self._advance(step.target - before, deadline)
            self._step_seconds += perf_counter() - started
            if step.start < before < self.world.generation and len(self.populations) > 1:
                del self.populations[-2]  # the graph has one point for a step
            if self.world.generation == step.target:
                return True
            if perf_counter() > deadline:
                return False

    def _travel(self, seek: Seek, deadline: float) -> None:
        if seek.by_steps:
            if self._work_on_step(deadline) and self.world.generation >= seek.target:
                self.seek = None
            return
        foothold = seek.target - _FOOTHOLD
        stop = foothold if seek.retracing and self.world.generation < foothold else seek.target
        self._advance(stop - self.world.generation, deadline, seek.retracing)
        if self.world.generation == seek.target:
            self.seek = None
        elif self.world.generation == stop:
            self.history.record_snapshot(self.snapshot())

    def _restore(self) -> None:
        """Make the world what history says that it is. If that takes long, `tick` finishes it."""
        run, generation, _ = self.history.now
        target = generation
        box, same_time = run.snapshots[0].grid.box, generation == self.world.generation
        # A small world replays its last generations, so that its colours and graph are as they were.
        summed = box and box.grown(run.snapshots[0].rule.neighbourhood.reach - 1)
        replayed = GRAPH_LENGTH if summed and summed.area <= _REPLAYED_AREA and not same_time else 0
        start = run.snapshot_before(generation - replayed) or run.snapshots[0]
        self.pause()

        def remake() -> World:
            world = make_world(start)
            if (ahead := target - replayed - start.generation) > 0:
                world.step(ahead, perf_counter() + _WORK_PER_FRAME)
            return world

        self.world = world = self.jobs.wait_for("Going back", remake)
        if world.generation < generation - replayed:
            self.seek, generation = Seek(world.generation, generation, retracing=True), world.generation
            self.history.retrace(generation)
        counts = []
        while world.generation < generation - MAX_AGE:
            counts.append(world.population)
            world.step()
        self._changed(Edited("going back", is_replay=True) if same_time else Jumped(target))
        self.populations.extendleft(reversed(counts))
        while world.generation < generation:
            world.step()
            self._changed(Stepped(1, is_replay=True))

    def _changed(self, event: Event, known: Snapshot | None = None) -> None:
        self._snapshot = known
        if not isinstance(event, Stepped | Edited) or (
            self._step and self.world.generation >= self._step.target
        ):
            self._step = None
        if isinstance(event, Edited):
            self.populations.pop()
        elif not isinstance(event, Stepped):
            self.populations.clear()
        self.populations.append(self.world.population)
        self._tell(event)

    def _tell(self, event: Event) -> None:
        for watcher in tuple(self.watchers):  # one may leave as it is told
            watcher(event)
