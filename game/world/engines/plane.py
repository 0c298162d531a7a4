"""The engine for the endless plane under a rule of range 1. It delegates to HashLife or to a stepper.

A stepper computes every generation: it is the tile engine, or the patchwork engine for a rule that cannot be
written as gates. `chooser.py` decides which is quicker. When one runs out of memory, the other takes over.
A small two-state pattern starts in the integer engine, which is the stepper until the pattern outgrows it.
"""

from contextlib import suppress
from functools import cached_property
from math import inf
from time import perf_counter

from ...base.errors import OutOfRoomError
from ...base.geometry import Bitmap, Box
from ...base.grid import PLANE
from ...base.work import ResumableTask, Work, timed
from ..cells.cell_set import NO_CELLS, CellSet
from ..cells.density import Shades
from ..rules.rule import Rule
from .budget import engine_budget, hashlife_share, stepper_share
from .chooser import EngineChooser
from .hashlife.algorithm import HashLife
from .hashlife.world import HashLifeWorld
from .integer import IntegerWorld
from .patchwork.world import PatchworkWorld
from .tiles.layered import LayeredTileWorld
from .tiles.world import TileWorld

Stepper = TileWorld | PatchworkWorld

_STEPPER_AREA = Box.centred(1 << 30, 1 << 30)  # Farther out, only HashLife is used.
_MAX_PIECE_CELLS, _MAX_PIECE_AREA = 25_000, 1 << 21  # A piece that is within either limit is quick to add.
_MIN_LARGE_CELLS = 10_000  # Fewer cells repay neither the search for a layering's circuits nor many layers.
_MAX_FEW_STATES = 7  # A small world is held in layers only if its rule has no more states than LifeHistory.


def make_stepper(rule: Rule, cells: CellSet, generation: int, budget: int) -> Stepper:
    _check_fits_stepper(cells, budget)
    return _stepper_class(rule, cells)(rule, cells, generation, budget)


def build_stepper(rule: Rule, cells: CellSet, generation: int, budget: int) -> Work[Stepper]:
    """Make a stepper a piece at a time, with pauses, because a large tree is slow to unpack."""
    _check_fits_stepper(cells, budget)
    world, pieces = _stepper_class(rule, cells)(rule, NO_CELLS, generation, budget), [cells]
    while pieces:
        piece = pieces.pop()
        if (box := piece.bounds) and piece.population > _MAX_PIECE_CELLS and box.area > _MAX_PIECE_AREA:
            is_wide = box.width > box.height
            half = box._replace(width=box.width // 2) if is_wide else box._replace(height=box.height // 2)
            pieces += piece.inside(half), piece.without(half)
        else:
            world.add(piece)
        yield
    return world


def _stepper_class(rule: Rule, cells: CellSet) -> type[Stepper]:
    if rule.truth_table:
        return TileWorld
    if cells.population >= _MIN_LARGE_CELLS:
        return LayeredTileWorld if rule.layering else PatchworkWorld
    is_cheap = rule.has_prebuilt_layering and len(rule.states) <= _MAX_FEW_STATES
    return LayeredTileWorld if is_cheap else PatchworkWorld


def _check_fits_stepper(cells: CellSet, budget: int) -> None:
    if cells.bounds and not _STEPPER_AREA.covers(cells.bounds):
        raise OutOfRoomError("The world reaches too far from the centre to be held square by square.")
    if cells.is_tree and cells.population > budget:
        raise OutOfRoomError("The world needs too much memory to be held square by square.")


_HASHLIFE_SLICE_SECONDS = 0.02  # HashLife runs for this long before the choice is reviewed.
_STEPPER_SLICE_SECONDS = 0.1  # This is longer, because tiles need time to repay laying out a sheet.
_MIN_GENERATIONS_PER_CALL = 64  # A call with a deadline may always advance this far.
_MIN_CHAOTIC_BLOCKS = 8000
_TIMED_GENERATIONS = 16  # A stepper's pace is measured over this many generations.


class PlaneWorld:
    grid = PLANE

    def __init__(self, rule: Rule, cells: CellSet, generation: int = 0, budget: int | None = None) -> None:
        self.rule, self._budget = rule, budget or engine_budget()
        self._engine: IntegerWorld | Stepper | HashLifeWorld = self._first_engine(cells, generation)
        self._goal = generation
        # It builds or times a stepper, and must end before stepping goes on.
        self._task: ResumableTask[Stepper | None] | None = None
        self._reset_chooser(cells.population)

    @cached_property
    def _hashlife(self) -> HashLife:
        return HashLife(self.rule, hashlife_share(self._budget))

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

    def read_zoomed_out(self, box: Box, level: int) -> Shades:
        return self._engine.read_zoomed_out(box, level)

    def cells(self) -> CellSet:
        return self._engine.cells()

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        if not _STEPPER_AREA.covers(Box(x, y, bitmap.shape[1] or 1, bitmap.shape[0] or 1)):
            self._switch_to_hashlife()
        try:
            self._engine.write(x, y, bitmap)
        except OutOfRoomError:  # A new state can need more layers in every tile.
            if self.is_jumping:
                raise
            if isinstance(self._engine, IntegerWorld):
                self._engine = self._stepper_if_it_fits(self.cells(), self.generation)
            else:
                self._switch_to_hashlife()
            self.write(x, y, bitmap)
        self._reset_chooser(self._chooser.population)

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        """With a deadline, one call at most doubles the generation, so that growth can be watched."""
        wanted = self.generation + generations
        if deadline is None:
            deadline = inf
        else:
            doubling = max(_MIN_GENERATIONS_PER_CALL, 1 << self.generation.bit_length() >> 1)
            generations = min(generations, doubling)
        self._goal = self.generation + generations
        while self.generation < self._goal:
            # If an engine has just run out of memory, there is no choice to make.
            if self._task is None and self._stuck_at != self.generation:
                self._choose(wanted - self.generation)
            if self._task is None:
                self._run_slice(deadline)
            else:
                self._run_task(self._task, deadline)
            if perf_counter() > deadline:
                return

    def _first_engine(self, cells: CellSet, generation: int) -> IntegerWorld | Stepper | HashLifeWorld:
        if cells.is_tree:
            return HashLifeWorld(self.rule, cells, generation, hashlife=self._hashlife)
        if self.rule.truth_table:
            with suppress(OutOfRoomError):
                _check_fits_stepper(cells, self._budget)
                return IntegerWorld(self.rule, cells, generation)
        return self._stepper_if_it_fits(cells, generation)

    def _stepper_if_it_fits(self, cells: CellSet, generation: int) -> Stepper | HashLifeWorld:
        try:
            return make_stepper(self.rule, cells, generation, stepper_share(self._budget))
        except OutOfRoomError:  # HashLife may hold what a stepper cannot.
            return HashLifeWorld(self.rule, cells, generation, hashlife=self._hashlife)

    def _reset_chooser(self, population: int) -> None:
        self._seconds_since_count = 0.0
        self._chooser = EngineChooser(population, self.is_jumping)
        self._task = None
        self._stuck_at: int | None = None  # An engine last ran out of memory at this generation.
        self._stuck_message = ""  # The message is HashLife's, as that engine reaches farthest.

    def _choose(self, remaining: int) -> None:
        chooser = self._chooser
        if self._seconds_since_count > 10 * _HASHLIFE_SLICE_SECONDS:
            before, chooser.population, self._seconds_since_count = chooser.population, self.population, 0.0
            could_use_layers = isinstance(self._engine, PatchworkWorld) and self.rule.has_prebuilt_layering
            if could_use_layers and before < _MIN_LARGE_CELLS <= chooser.population:
                self._task = ResumableTask(self._build_stepper())
                return
        if chooser.is_loan_worthwhile(remaining):
            chooser.consider_loan(_is_repetitive(self.cells(), remaining), remaining)
        if self.is_jumping and chooser.should_check():
            self._task = ResumableTask(_time_stepper(self._build_stepper(), remaining, chooser))
        elif chooser.should_jump(remaining):
            self._switch_to_hashlife()

    def _switch_to_hashlife(self) -> None:
        if not self.is_jumping:
            self._engine = HashLifeWorld(self.rule, self.cells(), self.generation, hashlife=self._hashlife)
            self._chooser.reset_totals()

    def _run_slice(self, deadline: float) -> None:
        started, before = perf_counter(), self.generation
        slice_seconds = _HASHLIFE_SLICE_SECONDS if self.is_jumping else _STEPPER_SLICE_SECONDS
        counted = self._hashlife.nominal_seconds if self.is_jumping else None
        try:
            self._engine.step(self._goal - before, min(deadline, started + slice_seconds))
        except OutOfRoomError as error:
            if isinstance(self._engine, IntegerWorld):
                self._engine = self._stepper_if_it_fits(self.cells(), self.generation)
                self._reset_chooser(self.population)
            else:
                self._switch_engine(error)
        else:
            seconds, generations = perf_counter() - started, self.generation - before
            if counted is None:
                self._chooser.record_steps(seconds, generations)
            else:
                self._chooser.record_jumps(seconds, generations, self._hashlife.nominal_seconds - counted)
            self._seconds_since_count += seconds

    def _switch_engine(self, error: OutOfRoomError) -> None:
        """Change to the other engine, unless that too has run out of memory at this generation."""
        if self._stuck_at == self.generation:
            self._stuck_at = None
            raise OutOfRoomError(self._stuck_message or str(error)) from None
        self._stuck_at, self._stuck_message = self.generation, str(error) if self.is_jumping else ""
        if self.is_jumping:
            self._task = ResumableTask(self._build_stepper())
        else:
            self._switch_to_hashlife()

    def _run_task(self, task: ResumableTask[Stepper | None], deadline: float) -> None:
        self._task = None
        try:
            is_done = task.run_until(deadline)
        except OutOfRoomError as error:
            if self._stuck_at == self.generation:
                self._switch_engine(error)
            self._chooser.record_check(None, task.seconds)
            return
        if not is_done:
            self._task = task
        # The copy was timed past the goal, so build another.
        elif task.result and task.result.generation > self._goal:
            self._task = ResumableTask(self._build_stepper())
        elif task.result:
            self._engine = task.result
            self._chooser.reset_totals()

    def _build_stepper(self) -> Work[Stepper]:
        return build_stepper(self.rule, self.cells(), self.generation, stepper_share(self._budget))


def _time_stepper(building: Work[Stepper], remaining: int, chooser: EngineChooser) -> Work[Stepper | None]:
    """Time a stepper on a copy of the world, and return it if it should take over."""
    copy, spent = yield from timed(building)
    paces = []
    for _ in range(2):  # Settled tiles are skipped only in the second run, and either may be held up.
        start, seconds = copy.generation, 0.0
        goal = start + min(remaining, _TIMED_GENERATIONS)
        while (left := goal - copy.generation) and seconds < chooser.max_check_seconds:
            started = perf_counter()
            copy.step(left, started + _HASHLIFE_SLICE_SECONDS / 2)
            seconds += perf_counter() - started
            yield
        spent += seconds
        if copy.generation > start:
            paces.append(seconds / (copy.generation - start))
    return copy if chooser.record_check(min(paces, default=None), spent, remaining) else None


def _is_repetitive(cells: CellSet, remaining: int) -> bool:
    """Return whether the 8×8 blocks often repeat, as in a machine or in ash, and unlike in a large soup.

    A small pattern counts as repetitive if it has long enough to become so.
    """
    if cells.is_tree:
        return True
    bits = cells.as_blocks().bits
    sample = bits[:: len(bits) // 4000 + 1].tolist()
    return len(bits) < min(_MIN_CHAOTIC_BLOCKS, remaining) or len(set(sample)) < len(sample) * 3 // 4
