"""Finds the first generation from which a world only repeats, apart from ships that never come back.

The world is examined at checkpoints. It has settled if it equals an earlier state, or if it can be cut into
bodies that repeat and never meet. The exact generation is then found by running on from an earlier
checkpoint.

Under a History or Super rule, only the live cells need to repeat.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import gcd, inf, lcm
from typing import Literal

from ...base.geometry import Box
from ...base.grid import Grid
from ...base.work import Heartbeat, Progress, ignore_progress
from ..cells.cell_set import CellSet
from ..engines.bounded.world import BoundedWorld
from ..engines.factory import make_world, snapshot
from ..engines.world import World, run_to
from ..patterns.snapshot import Snapshot, live_cells, live_rule
from ..rules.abilities import why_not_census
from ..rules.background import background_at
from ..rules.rule import Rule
from .objects.orbits import Body, BodyGroup
from .objects.tally import MAX_CENSUS_CELLS, is_within_census_range, split_body
from .objects.walled import lasting_between
from .walls import NO_WALLS, Walls, label_stops_a_birth, live_cells_and_walls, one_step_on

_MIN_CHECKPOINT_GAP = 32  # The gap, in generations, grows to an eighth of the run so far.
_KEPT_CHECKPOINTS = 6
_MAX_SCAN_GENERATIONS = 128  # A longer gap is halved before it is searched one generation at a time.
# A world with more cells than this, which has grown by more than this factor, waits for the next checkpoint.
_LARGE_POPULATION, _MAX_GROWTH = 3000, 1.05


@dataclass(frozen=True)
class Settled:
    """How a world ended. Fate and period describe what stays, or the ships if nothing else is left."""

    generation: int
    fate: Literal["died", "frozen", "repeats"]
    period: int
    escaping: int = 0  # This many ships fly away.


class SettlingRun:
    """Runs a copy of a world until it settles. A cancelled run can be resumed.

    Generations are the world's own, so they count on from the start's.
    """

    def __init__(self, start: Snapshot) -> None:
        start = start.unmarked()
        self._walls = Walls.of(start) if _counts_live_cells(start.rule, start.grid) else NO_WALLS
        if self._walls and label_stops_a_birth(start):
            start = one_step_on(start)
        self._world = make_world(start)
        self._checkpoints = [_checkpoint(self._world)]  # They are the start, and then the latest few.
        self._checked_generation = start.generation - 1
        # An old state finds long periods, and a new one finds short periods.
        self._saved_states = [_SavedState.of(self._world)] * 2
        self._period = 0
        self._settled: Settled | None = None
        # These are the latest world's bodies, if they proved that it has settled.
        self.bodies: list[Body] | None = None

    @property
    def latest(self) -> Snapshot:
        """The world as far as it has been run, which may be a little past what was asked."""
        return snapshot(self._world)

    @property
    def recent_populations(self) -> list[int]:
        """The populations at the last few checkpoints, which span about the second half of a long run."""
        return [checkpoint.population for checkpoint in self._checkpoints[1:]]

    def latest_with_at_most(self, cells: int) -> Snapshot:
        """Return the last checkpoint with no more live cells than that, or else the start."""
        small = (checkpoint for checkpoint in reversed(self._checkpoints) if checkpoint.population <= cells)
        return next(small, self._checkpoints[0])

    def run_until(self, generation: int, progress: Progress = ignore_progress) -> Settled | None:
        """Return how the world settled, or None unless it is shown to have settled by that generation."""
        first = self._checkpoints[0].generation

        def heartbeat() -> None:
            progress(min(1.0, (self._world.generation - first) / max(1, generation - first)))

        while self._settled is None:
            if self._checked_generation < self._checkpoints[-1].generation:
                self._check_latest(heartbeat)
            elif self._checked_generation < generation + _MIN_CHECKPOINT_GAP * _is_compared(self._world):
                self._run_to_next_checkpoint(heartbeat)
            else:
                return None
        return self._settled if self._settled.generation <= generation else None

    def run_within(
        self, generations: int, work: int, progress: Progress, max_cells: float = inf
    ) -> Settled | None:
        """Run until the world settles, but for no more than so many generations from the start.

        Also stop at a checkpoint with more than `max_cells`, and once the `work` is done. Work is the
        population summed over the generations, as estimated from the checkpoints.
        """
        first, done = self._checkpoints[0], 0
        last = first.generation + generations

        def heartbeat() -> None:
            progress(min(1.0, max((self._world.generation - first.generation) / generations, done / work)))

        while self._settled is None:
            checkpoint = self._checkpoints[-1]
            is_too_full = checkpoint is not first and checkpoint.population > max_cells
            if self._checked_generation < checkpoint.generation:
                self._check_latest(heartbeat)
            elif checkpoint.generation >= last or done >= work or is_too_full:
                break
            else:
                affordable = checkpoint.generation - (done - work) // max(1, checkpoint.population)
                self._run_to_next_checkpoint(heartbeat, min(last, affordable))
                done += self._checkpoints[-1].population * (self._world.generation - checkpoint.generation)
                if self._world.generation == affordable:
                    done = work
        return self._settled

    def _check_latest(self, heartbeat: Heartbeat) -> None:
        self._settled = self._find_settled(heartbeat)
        self._checked_generation = self._checkpoints[-1].generation

    def _run_to_next_checkpoint(self, heartbeat: Heartbeat, limit: int | None = None) -> None:
        world, first, last = self._world, self._checkpoints[0].generation, self._checkpoints[-1].generation
        goal = last + max(_MIN_CHECKPOINT_GAP, (last - first) // 8)
        goal = goal if limit is None else min(goal, limit)
        is_compared = _is_compared(world)
        if not is_compared:
            run_to(world, goal, heartbeat)
        while world.generation < goal and not self._period:
            heartbeat()
            world.step()
            state = _state(world)
            for saved in self._saved_states:
                if saved.state == state:
                    self._period = world.generation - saved.generation
        if is_compared:
            self._saved_states[1] = _SavedState.of(world)
            if world.generation - first >= 2 * (self._saved_states[0].generation - first):
                self._saved_states[0] = self._saved_states[1]
        start, *later = self._checkpoints
        self._checkpoints = [start, *later[-_KEPT_CHECKPOINTS:], _checkpoint(world)]

    def _find_settled(self, heartbeat: Heartbeat) -> Settled | None:
        world, latest = self._world, self._checkpoints[-1]
        latest = latest.live() if self._walls else latest
        cells, rule = latest.cells, latest.rule
        if self._period:
            fate = _fate(self._period, latest.population > 0)
            return Settled(self._start_of_cycle(heartbeat), fate, self._period)
        # Under such a rule, only a repeat of the whole world shows that it has settled.
        if why_not_census(rule, world.grid):
            return None
        if cells.population > MAX_CENSUS_CELLS or not is_within_census_range(cells):
            return None
        before = self._checkpoints[-2:][0].cells.population
        if cells.population > max(_LARGE_POPULATION, before * _MAX_GROWTH):
            return None
        bodies = lasting_between(self._walls, cells, rule, world.grid, heartbeat)
        if bodies is None:
            return None

        group = BodyGroup(bodies, world.grid)

        def predicted(generation: int) -> CellSet:
            return group.at(generation - world.generation)

        if world.grid.box:
            now = predicted(world.generation)
            round_trips = [_round_trip(body, world.grid.box) for body in bodies]
            period = _shortest_period(round_trips, lambda length: predicted(world.generation + length) == now)
            escaping = 0
        else:
            staying = [body for body in bodies if not body.orbit.moves]
            period = lcm(*(body.orbit.period for body in staying or bodies))
            escaping = sum(
                1 for body in bodies if body.orbit.moves for _ in split_body(body, rule, heartbeat)
            )
        fate = "repeats" if escaping and all(p.orbit.moves for p in bodies) else _fate(period, bool(bodies))
        self.bodies = bodies
        return Settled(self._start_of_prediction(predicted, heartbeat), fate, period, escaping)

    def _start_of_prediction(self, predicted: Callable[[int], CellSet], heartbeat: Heartbeat) -> int:
        """Return the generation after the last one at which the world differs from its bodies' prediction."""
        *earlier, last = self._closer_checkpoints(heartbeat)
        end = last.generation
        for checkpoint in reversed(earlier):
            world, start = make_world(checkpoint), None
            while world.generation < end:
                heartbeat()
                if live_cells(world.cells(), world.rule) != predicted(world.generation):
                    start = world.generation + 1
                world.step()
            if start is not None:
                return start
            end = checkpoint.generation
        return end

    def _closer_checkpoints(self, heartbeat: Heartbeat) -> list[Snapshot]:
        """Return the checkpoints, ending with an early one at which the world has already settled."""
        checkpoints = list(self._checkpoints)
        while len(checkpoints) > 1:
            if (gap := checkpoints[-1].generation - checkpoints[-2].generation) <= _MAX_SCAN_GENERATIONS:
                break
            world = make_world(checkpoints[-2])
            run_to(world, world.generation + gap // 2, heartbeat)
            middle = _checkpoint(world)
            if middle.population > MAX_CENSUS_CELLS or not is_within_census_range(middle.cells):
                break
            live = middle.live()
            if lasting_between(self._walls, live.cells, live.rule, live.grid, heartbeat) is None:
                checkpoints.insert(-1, middle)
            else:
                checkpoints[-1] = middle
        return checkpoints

    def _start_of_cycle(self, heartbeat: Heartbeat) -> int:
        """Return the first generation at which the world equals itself one period later."""
        for checkpoint in reversed(self._checkpoints):
            early, late = make_world(checkpoint), make_world(checkpoint)
            run_to(late, checkpoint.generation + self._period, heartbeat)
            while _state(early) != _state(late):
                heartbeat()
                early.step()
                late.step()
            if early.generation > checkpoint.generation:
                break
        return early.generation


@dataclass(frozen=True)
class _SavedState:
    generation: int
    state: object

    @classmethod
    def of(cls, world: World) -> "_SavedState":
        return cls(world.generation, _state(world))


def _is_compared(world: World) -> bool:
    """Return whether the world is compared with its earlier states. On the plane, bodies usually suffice."""
    return world.grid.box is not None or why_not_census(live_rule(world.rule), world.grid) is not None


def _counts_live_cells(rule: Rule, grid: Grid) -> bool:
    """Return whether it is a History or Super rule whose walls the search for bodies can allow for."""
    return live_rule(rule) is not rule and not why_not_census(live_rule(rule), grid)


def _checkpoint(world: World) -> Snapshot:
    """Return the world without a trail, which would count towards the limits."""
    now = snapshot(world)
    return live_cells_and_walls(now) if _counts_live_cells(now.rule, now.grid) else now


def _state(world: World) -> object:
    """Return what decides the world's future. The same cells on another background are another state."""
    is_lit = background_at(world.rule, world.generation) and world.population > 0
    return is_lit, _cell_state(world)


def _cell_state(world: World) -> object:
    box = world.grid.box
    if box is None:
        return world.cells() if _is_compared(world) else None
    if _counts_live_cells(world.rule, world.grid):
        return live_cells(world.cells(), world.rule)
    if isinstance(world, BoundedWorld):
        return world.state()
    if world.rule.is_one_dimensional:  # The history does not affect what comes next.
        box = Box(box.x, box.bottom - 1, box.width, 1)
    return world.read(box).tobytes()


def _fate(period: int, is_alive: bool) -> Literal["died", "frozen", "repeats"]:
    return "repeats" if period > 1 else "frozen" if is_alive else "died"


def _round_trip(body: Body, box: Box) -> int:
    """Return the generations until the body is back in its place on a torus."""
    dx, dy = body.orbit.dx, body.orbit.dy
    return body.orbit.period * lcm(box.width // gcd(dx, box.width), box.height // gcd(dy, box.height))


def _shortest_period(round_trips: list[int], repeats_after: Callable[[int], bool]) -> int:
    """Return the whole world's period. Like bodies can swap places, so it may repeat before its parts do."""
    period = unfactored = lcm(*round_trips)
    factor = 2
    while unfactored > 1:
        if unfactored % factor:
            factor += 1
            continue
        unfactored //= factor
        if repeats_after(period // factor):
            period //= factor
    return period
