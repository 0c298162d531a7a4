"""Finds the first generation from which a world only repeats, leaving aside ships that never come back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import gcd, inf, lcm
from typing import Literal

from ...base.geometry import Box
from ...base.work import Heartbeat, Progress, ignore_progress
from ..cells.cell_set import CellSet
from ..engines.bounded.world import BoundedWorld
from ..engines.factory import make_world, snapshot
from ..engines.world import World, run_to
from ..patterns.snapshot import Snapshot
from ..rules.abilities import why_not_census
from .objects.bodies import lasting_bodies
from .objects.orbits import Body, BodyGroup
from .objects.tally import MAX_CENSUS_CELLS, is_within_census_range, split_body

_SHORTEST_GAP = 32  # generations between looks; the gap grows to an eighth of the run so far
_KEPT_LOOKS = 6
_LONGEST_SCAN = 128  # generations; a longer gap is halved before it is searched one generation at a time
_CROWD, _GROWTH = 3000, 1.05  # so many cells, so much more than at the last look, wait for the next one


@dataclass(frozen=True)
class Settled:
    """Fate and period are those of what stays behind, or of the ships where there is nothing else."""

    generation: int
    fate: Literal["died", "frozen", "repeats"]
    period: int
    escaping: int = 0


class SettlingRun:
    """Generations are the world's own: they count on from the start's. A cancelled run can be resumed."""

    def __init__(self, start: Snapshot) -> None:
        self._world = make_world(start)
        self._looks = [snapshot(self._world)]  # the start, then the latest few
        self._looked_at = start.generation - 1
        self._marks = [_Mark.of(self._world)] * 2  # an old one for long periods, a new one for short
        self._period = 0
        self._settled: Settled | None = None
        self.bodies: list[Body] | None = None  # of the latest world, if they showed that it has settled

    @property
    def latest(self) -> Snapshot:
        """The world as far as it has been run, which may be a little past what was asked."""
        return snapshot(self._world)

    @property
    def recent_populations(self) -> list[int]:
        """These are from the last few looks, which span about the second half of a long run."""
        return [look.population for look in self._looks[1:]]

    def latest_with_at_most(self, cells: int) -> Snapshot:
        """The last look that found no more live squares than that, or else the start."""
        return next((look for look in reversed(self._looks) if look.population <= cells), self._looks[0])

    def run_until(self, generation: int, progress: Progress = ignore_progress) -> Settled | None:
        """None unless the world is shown to have settled by that generation."""
        first = self._looks[0].generation

        def pulse() -> None:
            progress(min(1.0, (self._world.generation - first) / max(1, generation - first)))

        while self._settled is None:
            if self._looked_at < self._looks[-1].generation:
                self._take_look(pulse)
            elif self._looked_at < generation + (_SHORTEST_GAP if _is_compared(self._world) else 0):
                self._run_on(pulse)
            else:
                return None
        return self._settled if self._settled.generation <= generation else None

    def run_within(
        self, generations: int, work: int, progress: Progress, most_cells: float = inf
    ) -> Settled | None:
        """Runs until it settles, but never for more than so many generations from the start.

        It also stops at a look that finds more than `most_cells`, and once it has done the `work`, in live
        squares summed over the generations, as judged from the looks.
        """
        first, done = self._looks[0], 0
        last = first.generation + generations

        def pulse() -> None:
            progress(min(1.0, max((self._world.generation - first.generation) / generations, done / work)))

        while self._settled is None:
            look = self._looks[-1]
            if self._looked_at < look.generation:
                self._take_look(pulse)
            elif (
                look.generation >= last
                or done >= work
                or (look is not first and look.population > most_cells)
            ):
                break
            else:
                affordable = look.generation - (done - work) // max(1, look.population)
                self._run_on(pulse, min(last, affordable))
                done += self._world.population * (self._world.generation - look.generation)
                if self._world.generation == affordable:
                    done = work
        return self._settled

    def _take_look(self, pulse: Heartbeat) -> None:
        self._settled = self._look(pulse)
        self._looked_at = self._looks[-1].generation

    def _run_on(self, pulse: Heartbeat, limit: int | None = None) -> None:
        world, first, last = self._world, self._looks[0].generation, self._looks[-1].generation
        goal = last + max(_SHORTEST_GAP, (last - first) // 8)
        goal = goal if limit is None else min(goal, limit)
        is_compared = _is_compared(world)
        if not is_compared:
            run_to(world, goal, pulse)
        while world.generation < goal and not self._period:
            pulse()
            world.step()
            state = _state(world)
            for mark in self._marks:
                if mark.state == state:
                    self._period = world.generation - mark.generation
        if is_compared:
            self._marks[1] = _Mark.of(world)
            if world.generation - first >= 2 * (self._marks[0].generation - first):
                self._marks[0] = self._marks[1]
        self._looks = [self._looks[0], *self._looks[1:][-_KEPT_LOOKS:], snapshot(world)]

    def _look(self, pulse: Heartbeat) -> Settled | None:
        world, cells = self._world, self._looks[-1].cells
        rule = world.rule
        if self._period:
            fate = _fate(self._period, world.population > 0)
            return Settled(self._start_of_cycle(pulse), fate, self._period)
        if why_not_census(rule, world.grid):  # then only a repeat of the whole world shows it
            return None
        if cells.population > MAX_CENSUS_CELLS or not is_within_census_range(cells):
            return None
        before = self._looks[-2:][0].cells.population
        if cells.population > max(_CROWD, before * _GROWTH):
            return None
        bodies = lasting_bodies(cells, rule, world.grid, pulse)
        if bodies is None:
            return None

        crowd = BodyGroup(bodies, world.grid)

        def foretold(generation: int) -> CellSet:
            return crowd.at(generation - world.generation)

        if world.grid.box:
            now = foretold(world.generation)
            laps = [_lap(body, world.grid.box) for body in bodies]
            period = _least_period(laps, lambda length: foretold(world.generation + length) == now)
            escaping = 0
        else:
            staying = [body for body in bodies if not body.orbit.moves]
            period = lcm(*(body.orbit.period for body in staying or bodies))
            escaping = sum(1 for body in bodies if body.orbit.moves for _ in split_body(body, rule, pulse))
        fate = "repeats" if escaping and all(p.orbit.moves for p in bodies) else _fate(period, bool(bodies))
        self.bodies = bodies
        return Settled(self._start_of(foretold, pulse), fate, period, escaping)

    def _start_of(self, foretold: Callable[[int], CellSet], pulse: Heartbeat) -> int:
        """The generation after the last one at which the world is not as its bodies foretell."""
        *earlier, last = self._closer_looks(pulse)
        end = last.generation
        for look in reversed(earlier):
            world, start = make_world(look), None
            while world.generation < end:
                pulse()
                if world.cells() != foretold(world.generation):
                    start = world.generation + 1
                world.step()
            if start is not None:
                return start
            end = look.generation
        return end

    def _closer_looks(self, pulse: Heartbeat) -> list[Snapshot]:
        """The looks, ending with an early one at which the world is already bodies that never meet."""
        looks = list(self._looks)
        while len(looks) > 1 and (gap := looks[-1].generation - looks[-2].generation) > _LONGEST_SCAN:
            world = make_world(looks[-2])
            run_to(world, world.generation + gap // 2, pulse)
            middle = snapshot(world)
            if middle.population > MAX_CENSUS_CELLS or not is_within_census_range(middle.cells):
                break
            if lasting_bodies(middle.cells, middle.rule, middle.grid, pulse) is None:
                looks.insert(-1, middle)
            else:
                looks[-1] = middle
        return looks

    def _start_of_cycle(self, pulse: Heartbeat) -> int:
        for look in reversed(self._looks):
            early, late = make_world(look), make_world(replace(look, generation=0))
            run_to(late, self._period, pulse)
            while _state(early) != _state(late):
                pulse()
                early.step()
                late.step()
            if early.generation > look.generation:
                break
        return early.generation


@dataclass(frozen=True)
class _Mark:
    generation: int
    state: object

    @classmethod
    def of(cls, world: World) -> "_Mark":
        return cls(world.generation, _state(world))


def _is_compared(world: World) -> bool:
    """With its earlier selves. On the plane bodies show that a world repeats, if its rule has them."""
    return world.grid.box is not None or why_not_census(world.rule, world.grid) is not None


def _state(world: World) -> object:
    box = world.grid.box
    if box is None:
        return world.cells() if _is_compared(world) else None
    if isinstance(world, BoundedWorld):
        return world.state()
    if world.rule.is_one_dimensional:  # the history has no say in what comes next
        box = Box(box.x, box.bottom - 1, box.width, 1)
    return world.read(box).tobytes()


def _fate(period: int, is_alive: bool) -> Literal["died", "frozen", "repeats"]:
    return "repeats" if period > 1 else "frozen" if is_alive else "died"


def _lap(body: Body, box: Box) -> int:
    """The generations until the body is back in its place on a torus."""
    dx, dy = body.orbit.dx, body.orbit.dy
    return body.orbit.period * lcm(box.width // gcd(dx, box.width), box.height // gcd(dy, box.height))


def _least_period(laps: list[int], repeats_after: Callable[[int], bool]) -> int:
    """Like bodies can take each other's places, so the whole may repeat sooner than its parts."""
    period = unfactored = lcm(*laps)
    factor = 2
    while unfactored > 1:
        if unfactored % factor:
            factor += 1
            continue
        unfactored //= factor
        if repeats_after(period // factor):
            period //= factor
    return period
