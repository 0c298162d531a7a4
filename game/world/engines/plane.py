"""The endless plane under a rule of range 1, on whichever engine is quicker just now: see `umpire.py`."""

from contextlib import suppress
from math import inf
from time import perf_counter

import numpy as np

from ...base.errors import OutOfRoomError
from ...base.geometry import Bitmap, Box
from ...base.grid import PLANE
from ...base.work import ResumableTask, Work, timed
from ..cells.cell_set import NO_CELLS, CellSet
from ..cells.density import Shades
from ..rules.rule import Rule
from .budget import engine_budget, jumper_share, stepper_share
from .chooser import EngineChooser
from .hashlife.algorithm import HashLife
from .hashlife.world import HashLifeWorld
from .patchwork.world import PatchworkWorld
from .tiles.world import TileWorld

Stepper = TileWorld | PatchworkWorld

STEPPER_COUNTRY = Box.centred(1 << 30, 1 << 30)  # farther out, only a tree is used
_FEW_CELLS, _SMALL_AREA = 25_000, 1 << 21  # a piece with either is quick to add


def make_stepper(rule: Rule, cells: CellSet, generation: int, budget: int) -> Stepper:
    _check_room(cells, budget)
    return (TileWorld if rule.truth_table else PatchworkWorld)(rule, cells, generation, budget)


def building_stepper(rule: Rule, cells: CellSet, generation: int, budget: int) -> Work[Stepper]:
    _check_room(cells, budget)
    world, pieces = make_stepper(rule, NO_CELLS, generation, budget), [cells]
    while pieces:
        piece = pieces.pop()
        if (box := piece.bounds) and piece.population > _FEW_CELLS and box.area > _SMALL_AREA:
            half = (
                box._replace(width=box.width // 2)
                if box.width > box.height
                else box._replace(height=box.height // 2)
            )
            pieces += piece.inside(half), piece.without(half)
        else:
            world.add(piece)
        yield
    return world


def _check_room(cells: CellSet, budget: int) -> None:
    if cells.bounds and not STEPPER_COUNTRY.covers(cells.bounds):
        raise OutOfRoomError("The world reaches too far from the centre to be held square by square.")
    if cells.is_tree and cells.population > budget:
        raise OutOfRoomError("The world needs too much memory to be held square by square.")


_TURN = 0.02  # seconds that HashLife runs before the choice is looked at again
_STEPPER_TURN = 0.1  # longer, as tiles need time to repay laying out a sheet
_FIRST_LEAP = 64  # generations that a call with a deadline may always gain
_FEW_BLOCKS = 8000
_SAMPLE = 16  # generations over which a stepper's pace is measured


class PlaneWorld:
    grid = PLANE

    def __init__(self, rule: Rule, cells: CellSet, generation: int = 0, budget: int | None = None) -> None:
        self.rule, self._budget = rule, budget or engine_budget()
        self._jumper = HashLife(rule, jumper_share(self._budget))
        self._engine: Stepper | HashLifeWorld = HashLifeWorld(rule, cells, generation, jumper=self._jumper)
        if not cells.is_tree:
            with suppress(OutOfRoomError):  # a tree may hold what a stepper cannot
                self._engine = make_stepper(rule, cells, generation, stepper_share(self._budget))
        self._goal = generation
        self._errand: ResumableTask[Stepper | None] | None = None  # to be done before the next turn
        self._start_afresh(cells.population)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.rule, self.cells(), self.generation, self._budget)

    @property
    def generation(self) -> int:
        return self._engine.generation

    @property
    def population(self) -> int:
        return self._engine.population

    @property
    def is_jumping(self) -> bool:
        """Whether HashLife holds the world."""
        return isinstance(self._engine, HashLifeWorld)

    def bounds(self) -> Box | None:
        return self._engine.bounds()

    def read(self, box: Box) -> Bitmap:
        return self._engine.read(box)

    def coarse(self, box: Box, level: int) -> Shades:
        return self._engine.coarse(box, level)

    def cells(self) -> CellSet:
        return self._engine.cells()

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        if not STEPPER_COUNTRY.covers(Box(x, y, bitmap.shape[1] or 1, bitmap.shape[0] or 1)):
            self._take_to_tree()
        self._engine.write(x, y, bitmap)
        self._start_afresh(self._umpire.population)

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        """With a deadline, one call at most doubles the generation, so that growth can be watched."""
        wanted = self.generation + generations
        if deadline is None:
            deadline = inf
        else:
            generations = min(generations, max(_FIRST_LEAP, 1 << self.generation.bit_length() >> 1))
        self._goal = self.generation + generations
        while self.generation < self._goal:
            if self._errand is None and self._stuck_at != self.generation:  # or else there is no choice
                self._choose(wanted - self.generation)
            if self._errand is None:
                self._take_turn(deadline)
            else:
                self._run_errand(self._errand, deadline)
            if perf_counter() > deadline:
                return

    def _start_afresh(self, population: int) -> None:
        self._counted_after = 0.0  # seconds of work since the umpire was told the population
        self._umpire = EngineChooser(population, self.is_jumping)
        self._errand = None
        self._stuck_at: int | None = None  # the generation at which an engine last had no room
        self._why_stuck = ""  # in HashLife's words, as it is the one that reaches farthest

    def _choose(self, remaining: int) -> None:
        umpire = self._umpire
        if self._counted_after > 10 * _TURN:
            umpire.population, self._counted_after = self.population, 0.0
        if umpire.would_lend(remaining):
            umpire.looked(_is_orderly(self.cells()), remaining)
        if self.is_jumping and umpire.should_check():
            self._errand = ResumableTask(_checking(self._building(), remaining, umpire))
        elif umpire.should_jump(remaining):
            self._take_to_tree()

    def _take_to_tree(self) -> None:
        if not self.is_jumping:
            self._engine = HashLifeWorld(self.rule, self.cells(), self.generation, jumper=self._jumper)
            self._umpire.changed()

    def _take_turn(self, deadline: float) -> None:
        started, before = perf_counter(), self.generation
        turn, note = (
            (_TURN, self._umpire.jumped) if self.is_jumping else (_STEPPER_TURN, self._umpire.stepped)
        )
        try:
            self._engine.step(self._goal - before, min(deadline, started + turn))
        except OutOfRoomError as error:
            self._give_way(error)
        else:
            note(seconds := perf_counter() - started, self.generation - before)
            self._counted_after += seconds

    def _give_way(self, error: OutOfRoomError) -> None:
        """To the other engine, unless that has had no room for this generation either."""
        if self._stuck_at == self.generation:
            self._stuck_at = None
            raise OutOfRoomError(self._why_stuck or str(error)) from None
        self._stuck_at, self._why_stuck = self.generation, str(error) * self.is_jumping
        if self.is_jumping:
            self._errand = ResumableTask(self._building())
        else:
            self._take_to_tree()

    def _run_errand(self, errand: ResumableTask[Stepper | None], deadline: float) -> None:
        self._errand = None
        try:
            is_done = errand.run_until(deadline)
        except OutOfRoomError as error:
            if self._stuck_at == self.generation:
                self._give_way(error)
            self._umpire.checked(None, errand.seconds)
            return
        if not is_done:
            self._errand = errand
        elif errand.result and errand.result.generation > self._goal:  # it was timed beyond the goal
            self._errand = ResumableTask(self._building())
        elif errand.result:
            self._engine = errand.result
            self._umpire.changed()

    def _building(self) -> Work[Stepper]:
        return building_stepper(self.rule, self.cells(), self.generation, stepper_share(self._budget))


def _checking(building: Work[Stepper], remaining: int, umpire: EngineChooser) -> Work[Stepper | None]:
    """Time a stepper on a copy of the world, and give it if it is to take over."""
    copy, spent = yield from timed(building)
    for _ in range(2):  # what has settled rests only the second time
        start, seconds = copy.generation, 0.0
        while (left := start + min(remaining, _SAMPLE) - copy.generation) and seconds < umpire.patience:
            started = perf_counter()
            copy.step(left, started + _TURN / 2)
            seconds += perf_counter() - started
            yield
        spent += seconds
    pace = seconds / (copy.generation - start) if copy.generation > start else None
    return copy if umpire.checked(pace, spent, remaining) else None


def _is_orderly(cells: CellSet) -> bool:
    """Whether its patches of 8×8 repeat, as in a machine or in ash, and unlike a large soup's."""
    if cells.is_tree:
        return True
    bits = cells.as_blocks().bits
    sample = bits[:: len(bits) // 4000 + 1]
    return len(bits) < _FEW_BLOCKS or len(np.unique(sample)) < len(sample) * 3 // 4
