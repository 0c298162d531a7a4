"""Moves a world forwards and back in time. `Session` adds the edits.

Stepping runs on the main thread, a slice each frame. A *long step* is one of several generations, which may
take many frames. The view shows only its end.
"""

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
from ..world.engines.budget import release_freed_memory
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
_WORK_SECONDS_PER_FRAME = 0.025  # A world too big for its speed slows down, and the window does not.
_WORK_SECONDS_BETWEEN_SNAPSHOTS = 0.02  # This is also about the longest that going back takes.
_SLOW_STEP_SECONDS = 1.0
_MAX_REPLAYED_AREA = 128 * 128
_SECONDS_BETWEEN_RELEASES = 3
_LARGE_AREA = 2048 * 2048
_WIDE_RANGE = 64  # At this range, even a small world is slow to step.
_CHECKPOINT_GENERATIONS = 64  # A long rewind stores a snapshot this far short, so that Step back is quick.


class Timekeeper:
    def __init__(self, start: Snapshot, document: Document | None = None) -> None:
        self.jobs = JobList()  # A board replaces this with the window's list.
        self._world: World | None = make_world(start)
        self.running = self.turbo = False
        self.seek: Seek | None = None
        self.own_speed = DEFAULT_SPEED  # This is the player's choice, and the one that is saved.
        self.script_speed: int | None = None  # A pattern's comments may ask for another speed.
        self._step_size = 1
        # An unfinished long step outlasts a pause, so that steps keep their phase.
        self._long_step: Seek | None = None
        self._long_step_seconds = 0.0  # This is the work so far on that step, or else on the last one.
        self.backlog = StepBacklog()
        self.clock, self.speedometer = Clock(), Speedometer()
        self.populations = deque([self.world.population], GRAPH_LENGTH)
        self.watchers: list[Callable[[Event], None]] = []
        self._next_release = 0.0
        self.snapshot_seconds = 0.0
        self._snapshot: Snapshot | None = start
        self._stroke_label: str | None = None  # It is set during a stroke that is not yet in history.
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
        """Return the speed of Play, in steps a second."""
        return self.script_speed or self.own_speed

    @speed.setter
    def speed(self, speed: int) -> None:
        self.own_speed, self.script_speed = speed, None

    @property
    def is_suspended(self) -> bool:
        return self._world is None

    def suspend(self) -> None:
        """Free the engine and its caches, and keep only the cells until `world` is next read."""
        self.end_stroke()
        present = self.snapshot()
        last = self.history.now.run.snapshot_before(present.generation)
        if last is None or last.generation != present.generation:
            self.history.record_snapshot(present)  # It then counts towards the budget.
        else:
            self._snapshot = last
        self._world = None

    def renew_engine(self) -> None:
        """Rebuild the engine under the present memory budget. A world that does not fit keeps its old one."""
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
        """Return the generations in one step of Step, Step back and Play."""
        return self._step_size

    @step_size.setter
    def step_size(self, generations: int) -> None:
        if not 1 <= generations <= MAX_GENERATION:
            raise LifeglowError(f"A step is at least 1 generation, and may have {MAX_DIGITS} digits.")
        if generations != self._step_size:
            self._step_size, self._long_step, self.backlog = generations, None, StepBacklog()
            self.seek = None if self.seek and self.seek.is_step_press else self.seek

    @property
    def is_mid_step(self) -> bool:
        """Return whether the world is partway through a long step, and so is not to be shown."""
        return self._long_step is not None and (self.seek.is_step_press if self.seek else self.running)

    @property
    def slow_seek(self) -> Seek | None:
        """Return the seek or long step that is slow enough to need a progress bar, if there is one."""
        if self.seek and not self.seek.is_step_press:
            return self.seek
        is_slow = self.is_mid_step and self._long_step_seconds > _SLOW_STEP_SECONDS
        return (self.seek or self._long_step) if is_slow else None

    @property
    def intended_generation(self) -> int:
        """Return the world's generation, or the one that it is being recomputed to."""
        return self.seek.target if self.seek and self.seek.retracing else self.world.generation

    @property
    def is_mid_stroke(self) -> bool:
        return self._stroke_label is not None

    def snapshot(self) -> Snapshot:
        if self._snapshot is None:
            started = perf_counter()
            self._snapshot = self.run_world_task("Taking stock", partial(snapshot, self.world))
            self.snapshot_seconds = perf_counter() - started
        return self._snapshot

    def run_world_task(self, label: str | None, work: Callable[[], Result]) -> Result:
        """Run work that reads or steps the world. For a large world, the window shows progress meanwhile."""
        box = self.world.grid.box
        is_small = (box.area if box else 8 * self.populations[-1]) < _LARGE_AREA
        if is_small and self.world.rule.neighbourhood.reach < _WIDE_RANGE:
            return work()
        return self.jobs.wait_for(label, partial(self._after_releasing_memory, work), must_finish=True)

    def _after_releasing_memory(self, work: Callable[[], Result]) -> Result:
        """Large worlds free large arrays all the time, and one thread cannot reuse what another has freed."""
        if perf_counter() >= self._next_release:
            release_freed_memory()
            self._next_release = perf_counter() + _SECONDS_BETWEEN_RELEASES
        return work()

    def end_stroke(self) -> None:
        if label := self._stroke_label:
            self._stroke_label = None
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
        self._long_step, self.backlog = None, StepBacklog()
        self.speedometer.reset()
        self.clock.pause()

    def step(self) -> None:
        """Advance one generation, whatever the step size."""
        self._advance(1, None)

    def step_forward(self) -> None:
        """Pause, and take a step. If that takes long, `tick` finishes it, and one more may wait behind it."""
        is_busy = self.seek is not None and self.seek.is_step_press
        self.pause()
        if self._step_size == 1:
            self.step()
            return
        end = self._long_step.target if self._long_step else self.world.generation + self._step_size
        target = min(end + is_busy * self._step_size, MAX_GENERATION)
        self.seek = Seek(self.world.generation, target, is_step_press=True)
        if not is_busy:
            self._work_on_seek(self.seek, perf_counter() + _WORK_SECONDS_PER_FRAME)

    def step_back(self) -> None:
        """Go back one step, or to the beginning of a long step that is under way."""
        if self._long_step and self._long_step.start < self.world.generation:
            self.rewind(self._long_step.start)
        else:
            self.rewind(self.intended_generation - self._step_size)

    def go_to(self, generation: int) -> None:
        """Begin a seek to a generation. `tick` does the work."""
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
            self.seek, self._long_step = Seek(self.world.generation, generation), None

    def tick(self, now: float) -> None:
        """Do one frame's share of stepping. The share is doubled while only a progress bar is moving."""
        deadline = perf_counter() + _WORK_SECONDS_PER_FRAME
        if self.seek:
            self._work_on_seek(self.seek, deadline + _WORK_SECONDS_PER_FRAME * (self.slow_seek is not None))
        elif self.turbo:
            self._advance(turbo_stride(self.world.generation), deadline)
            self.speedometer.measure(now, self.world.generation)
        elif self.running and self._step_size > 1:
            self._play_long_steps(now, deadline)
        elif self.running:
            for _ in range(self.clock.generations_due(now, self.speed)):
                self._advance(1, deadline)  # A huge world may need several frames for one generation.
                if perf_counter() > deadline:
                    break

    def rewind(self, generation: int) -> None:
        """Go to a generation on the timeline, or as near as it reaches."""
        with self._moving_in_history():
            first, last = self.history.span
            self.history.rewind(max(first, min(last, generation)))

    def back_to_drawing(self) -> None:
        """Go back to the drawing, and from there to the start of the run that the drawing interrupted."""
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
        with self.history.rollback_on_error():
            self.history.retrace(self.intended_generation)
            yield
            self._restore()

    def _advance(self, generations: int, deadline: float | None, retracing: bool = False) -> None:
        self.end_stroke()
        world, before, started = self.world, self.world.generation, perf_counter()
        try:
            if before >= MAX_GENERATION:
                raise LifeglowError(f"Generation {format_short(before)} is as far as Lifeglow counts.")
            # A seek has its own progress bar.
            label = None if self.seek else "Working out the next generation"
            self.run_world_task(label, partial(world.step, generations, deadline))
        except LifeglowError:
            self.pause()
            raise
        finally:
            if world.generation != before:
                is_replay = world.generation <= self.history.now.run.last_generation
                if retracing:
                    self.history.retrace(world.generation)
                else:
                    self.history.advance(world.generation, perf_counter() - started)
                self._record_change(Stepped(world.generation - before, is_replay))
        interval = max(_WORK_SECONDS_BETWEEN_SNAPSHOTS, 8 * self.snapshot_seconds)
        if self.history.now.run.seconds_since_snapshot > interval:
            self.history.record_snapshot(self.snapshot())

    def _play_long_steps(self, now: float, deadline: float) -> None:
        backlog = self.backlog
        backlog.add(self.clock.generations_due(now, self.speed))
        while backlog.due_steps and self._work_on_step(deadline):
            backlog.due_steps -= 1
            if perf_counter() + 1.5 * self._long_step_seconds > deadline:
                break  # The frame then ends on a whole step.
        backlog.measure(now, self.world.generation, self._step_size, self.speed)

    def _work_on_step(self, deadline: float) -> bool:
        """Begin or continue a long step. Return whether it is complete."""
        if self._long_step is None:
            start = self.world.generation
            self._long_step = Seek(start, min(start + self._step_size, MAX_GENERATION))
            self._long_step_seconds = 0
        step = self._long_step
        while True:
            before, started = self.world.generation, perf_counter()
            self._advance(step.target - before, deadline)
            self._long_step_seconds += perf_counter() - started
            if step.start < before < self.world.generation and len(self.populations) > 1:
                del self.populations[-2]  # The graph has one point for each step.
            if self.world.generation == step.target:
                return True
            if perf_counter() > deadline:
                return False

    def _work_on_seek(self, seek: Seek, deadline: float) -> None:
        if seek.is_step_press:
            if self._work_on_step(deadline) and self.world.generation >= seek.target:
                self.seek = None
            return
        checkpoint = seek.target - _CHECKPOINT_GENERATIONS
        stop = checkpoint if seek.retracing and self.world.generation < checkpoint else seek.target
        self._advance(stop - self.world.generation, deadline, seek.retracing)
        if self.world.generation == seek.target:
            self.seek = None
        elif self.world.generation == stop:
            self.history.record_snapshot(self.snapshot())

    def _restore(self) -> None:
        """Rebuild the world at history's present moment. If that takes long, `tick` finishes it."""
        run, generation, _ = self.history.now
        target = generation
        box, same_time = run.snapshots[0].grid.box, generation == self.world.generation
        # A small world replays its last generations, so that its colours and graph are as they were.
        padded_box = box and box.grown(run.snapshots[0].rule.neighbourhood.reach - 1)
        is_small = padded_box and padded_box.area <= _MAX_REPLAYED_AREA
        replayed = GRAPH_LENGTH if is_small and not same_time else 0
        start = run.snapshot_before(generation - replayed) or run.snapshots[0]
        self.pause()

        def rebuild() -> World:
            world = make_world(start)
            if (ahead := target - replayed - start.generation) > 0:
                world.step(ahead, perf_counter() + _WORK_SECONDS_PER_FRAME)
            return world

        self.world = world = self.jobs.wait_for("Going back", rebuild)
        if world.generation < generation - replayed:
            self.seek, generation = Seek(world.generation, generation, retracing=True), world.generation
            self.history.retrace(generation)
        counts = []
        while world.generation < generation - MAX_AGE:
            counts.append(world.population)
            world.step()
        self._record_change(Edited("going back", is_replay=True) if same_time else Jumped(target))
        self.populations.extendleft(reversed(counts))
        while world.generation < generation:
            world.step()
            self._record_change(Stepped(1, is_replay=True))

    def _record_change(self, event: Event, new_snapshot: Snapshot | None = None) -> None:
        self._snapshot = new_snapshot
        ends_step = self._long_step and self.world.generation >= self._long_step.target
        if ends_step or not isinstance(event, Stepped | Edited):
            self._long_step = None
        if isinstance(event, Edited):
            self.populations.pop()
        elif not isinstance(event, Stepped):
            self.populations.clear()
        self.populations.append(self.world.population)
        self._notify(event)

    def _notify(self, event: Event) -> None:
        for watcher in tuple(self.watchers):  # A watcher may remove itself.
            watcher(event)
