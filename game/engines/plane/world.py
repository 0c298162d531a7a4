"""The endless plane, on whichever engine is quicker just now.

Nothing tells in advance whether a pattern suits tiles or HashLife, so now and then the two race. The
other engine starts from a copy, shares the time for a while, and takes over if it gets ahead.
"""

from dataclasses import dataclass
from math import inf
from time import perf_counter

from ...base.collector import gc_paused
from ...base.errors import LifeglowError, OutOfRoomError
from ...base.geometry import Bitmap, Box
from ...base.grid import PLANE
from ...cells.cell_set import CellSet
from ...cells.density import Shades
from ...rules.rule import Rule
from ..hashlife.jumper import Jumper
from ..hashlife.world import DEFAULT_BUDGET, HashLifeWorld
from ..tiles.world import TileWorld
from .handover import (
    TILE_COUNTRY,
    Building,
    Engine,
    building_tiles,
    building_tree,
    suits_tiles,
)

# Each engine's share of the whole budget. Both may be full at once, a change of engine or a snapshot copies
# the world, and what one frees is of no use to the other: nodes live in Python's pools, tiles in C's heap.
ENGINE_BUDGET = DEFAULT_BUDGET // 4

_TURN = 0.02  # seconds that an engine runs before the choice is looked at again
_FIRST_RACE = 0.05  # the seconds that a challenger gets; each race is longer than the last
_RACE_GROWTH = 1.5
_REST = 4  # between races, in lengths of a race
_PLANTING = 40e-6  # seconds to put one tile into a tree, before HashLife can even start
_HANDICAP = 2  # tiles must be this much quicker, since HashLife gains speed as it learns
# Where tiles would take minutes, HashLife gets a share of that to learn in, and most of the time meanwhile.
_LONG_HAUL, _SHARE_TO_LEARN, _LONGEST_RACE, _HASTE = 60, 0.1, 5, 6
_SHORTEST_JUMP = 64
_LONG_JUMP, _FEW_CELLS = 10_000, 5000  # with so far to go and so little to move, HashLife needs no race
_GRACE, _MODEST_CELLS = 3.0, 100_000  # seconds to learn a pattern of that size before a long jump is raced
_BEYOND_TILES = 100_000  # generations a second


@dataclass
class _Challenger:
    building: Building
    engine: Engine | None = None
    credit: float = 0.0  # seconds that it is owed
    spent: float = 0.0
    share: float = 1.0  # seconds that it gets for each of the leader's

    def run(self, goal: int, deadline: float) -> None:
        with gc_paused():
            while self.engine is None:
                self.engine = next(self.building)
                if perf_counter() > deadline:
                    return
        self.engine.step(goal - self.engine.generation, deadline)


class PlaneWorld:
    grid = PLANE

    def __init__(self, rule: Rule, cells: CellSet, generation: int = 0, budget: int = ENGINE_BUDGET) -> None:
        self.rule, self._budget = rule, budget
        self._jumper = Jumper(rule, budget)
        self._engine = self._first_engine(cells, generation)
        self._start_afresh()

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
        if not TILE_COUNTRY.covers(Box(x, y, bitmap.shape[1] or 1, bitmap.shape[0] or 1)):
            self._take_to_tree()
        self._start_afresh()
        self._engine.write(x, y, bitmap)

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        """With a deadline, one call at most doubles the generation, so that growth can be watched."""
        if self._is_fresh and generations >= _LONG_JUMP and self.population <= _FEW_CELLS:
            self._take_to_tree()
        self._is_fresh &= generations < _LONG_JUMP
        wanted = self.generation + generations
        if deadline is None:
            deadline = inf
        else:
            generations = min(generations, max(_SHORTEST_JUMP, 1 << self.generation.bit_length() >> 1))
        goal = self.generation + generations
        while self.generation < goal:
            if self._stuck is None and not (self._challenger and self._challenger.credit > 0):
                self._lead(goal, deadline)
                self._consider_race(wanted - self.generation)
            if self._challenger and (self._stuck or self._challenger.credit > 0):
                self._chase(self._challenger, goal, deadline)
            if perf_counter() > deadline:
                return

    @property
    def _rest(self) -> float:
        """Seconds between races, and the least work left that makes one worth its cost."""
        tiles = self._engine.tile_count if isinstance(self._engine, TileWorld) else 0
        return _REST * (self._race_length + tiles * _PLANTING)

    def _first_engine(self, cells: CellSet, generation: int) -> Engine:
        if not cells.is_tree and suits_tiles(cells):
            try:
                return TileWorld(self.rule, cells, generation, self._budget)
            except OutOfRoomError:
                pass  # a tree may hold what tiles cannot
        return HashLifeWorld(self.rule, cells, generation, jumper=self._jumper)

    def _start_afresh(self) -> None:
        self._challenger: _Challenger | None = None
        self._stuck: OutOfRoomError | None = None  # why the engine cannot go on
        self._race_length, self._is_fresh = _FIRST_RACE, True
        self._rested, self._gained = 0.0, 0  # seconds and generations since the last race

    def _take_to_tree(self) -> None:
        if not self.is_jumping:
            self._engine = HashLifeWorld(self.rule, self.cells(), self.generation, jumper=self._jumper)
            self._end_race()

    def _lead(self, goal: int, deadline: float) -> None:
        started, before = perf_counter(), self.generation
        turn = _TURN if self._challenger or self.is_jumping else max(_TURN, self._rest - self._rested)
        try:
            self._engine.step(goal - before, min(deadline, started + turn))
        except OutOfRoomError as error:
            self._challenger = self._challenger or self._new_challenger()
            if self._challenger is None:
                raise
            self._stuck = error
        seconds = perf_counter() - started
        self._rested += seconds
        self._gained += self.generation - before
        if self._challenger:
            self._challenger.credit += seconds * self._challenger.share
        elif not self.is_jumping and self._jumper.nbytes > max(self._budget - self._engine.nbytes, 10**4):
            self._jumper = Jumper(self.rule, self._budget)

    def _consider_race(self, remaining: int) -> None:
        if self._challenger or self._rested < self._rest:
            return
        is_learning = self._rested < _GRACE and remaining >= _LONG_JUMP and self.population < _MODEST_CELLS
        if self.is_jumping and is_learning:
            return
        rate = min(self._gained, 10**18) / self._rested
        if self.is_jumping:
            is_worth_it = rate < _BEYOND_TILES
        else:
            is_worth_it = remaining >= max(_SHORTEST_JUMP, rate * self._rest)
        self._rested, self._gained = 0.0, 0
        if is_worth_it:
            self._challenger = self._new_challenger()
        if self._challenger and not self.is_jumping and remaining > _LONG_HAUL * rate > 0:
            seconds_left = min(remaining, 10**18) / rate
            self._race_length = max(self._race_length, min(seconds_left * _SHARE_TO_LEARN, _LONGEST_RACE))
            self._challenger.share = _HASTE

    def _new_challenger(self) -> _Challenger | None:
        spare = max(self._budget - self._engine.nbytes, self._budget // 4)
        if not isinstance(self._engine, HashLifeWorld):
            self._jumper.budget = spare
            return _Challenger(building_tree(self.rule, self.cells(), self.generation, self._jumper))
        cells = self._engine.cells()
        if cells.population > spare or not suits_tiles(cells):
            return None
        return _Challenger(
            building_tiles(self.rule, cells.as_tree(), self.generation, self._budget), share=1 / _HANDICAP
        )

    def _chase(self, challenger: _Challenger, goal: int, deadline: float) -> None:
        started = perf_counter()
        try:
            challenger.run(goal, min(deadline, started + (_TURN if self._stuck else challenger.credit)))
        except LifeglowError:  # it has no room either
            stuck = self._stuck
            self._end_race()
            if stuck:
                raise stuck from None
            return
        seconds, engine = perf_counter() - started, challenger.engine
        challenger.credit -= seconds
        challenger.spent += seconds
        # Level at the goal counts too, or single steps could never change engine.
        if engine and engine.generation >= min(self.generation + 1, goal):
            self._engine = engine
            self._end_race()
        elif challenger.spent > self._race_length and not self._stuck:
            self._end_race()

    def _end_race(self) -> None:
        self._challenger = self._stuck = None
        self._jumper.budget = self._budget
        self._race_length *= _RACE_GROWTH
        self._rested, self._gained = 0.0, 0
