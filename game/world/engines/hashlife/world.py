"""The engine that jumps on the plane. It is quick wherever a pattern repeats in space or in time."""

from math import inf
from time import perf_counter

from ....base.counts import format_short
from ....base.errors import OutOfRoomError
from ....base.geometry import Bitmap, Box
from ....base.grid import PLANE
from ....base.work import ResumableTask
from ...cells.cell_set import CellSet
from ...cells.density import Shades
from ...rules.abilities import check_plane_engine
from ...rules.rule import Rule
from .algorithm import HashLife, Root
from .levels import TablesFullError

# Jumps are kept brief. Until one ends there is nothing to show, and nothing to keep if it is stopped.
_QUICK_JUMP_SECONDS, _SLOW_JUMP_SECONDS, _MAX_JUMP_SECONDS = 0.1, 0.25, 0.4
_FIRST_POWER = 3
# Each new length of jump goes through the whole tree again, so a long run of a large tree first tries this.
_OPENING_POWER = 12
_REVIEW_SECONDS = 0.01  # A jump's cost is compared with its limit this often.


class _JumpSizer:
    """Chooses how far to jump, as a power of two, from the nominal seconds that the last jumps took."""

    def __init__(self, tries_opening: bool) -> None:
        self.power, self._tries_opening = _FIRST_POWER, tries_opening
        self._seconds: dict[int, float] = {}

    def choose(self, max_power: int) -> int:
        if self._tries_opening and max_power >= _OPENING_POWER:
            return _OPENING_POWER
        return min(self.power, max_power)

    def time_limit(self, power: int) -> float:
        """Return the seconds to give a jump before trying a shorter. The shortest are all about as hard."""
        if power > self.power:
            return _QUICK_JUMP_SECONDS
        return max(_MAX_JUMP_SECONDS, 3 * self._seconds.get(power - 1, 0)) if power > _FIRST_POWER else inf

    def record_success(self, power: int, seconds: float) -> None:
        self._seconds[power] = seconds
        self.power, self._tries_opening = max(self.power, power), False
        if power == self.power:
            if seconds < max(_QUICK_JUMP_SECONDS, 1.4 * self._seconds.get(power - 1, inf)):
                self.power += 1
            elif seconds > _SLOW_JUMP_SECONDS and power > _FIRST_POWER:
                self.power -= 1

    def record_failure(self, power: int) -> None:
        self.power, self._tries_opening = min(self.power, power - 1), False


class HashLifeWorld:
    """It holds its cells as a `CellSet`, as a root in the tables, or as both, and converts on demand.

    Edits and pictures use the `CellSet`, so only stepping adds to the tables. A world that is given a
    `HashLife` takes over its budget and its cache.
    """

    grid = PLANE

    def __init__(
        self,
        rule: Rule,
        cells: CellSet,
        generation: int = 0,
        budget: int = 10**9,
        hashlife: HashLife | None = None,
    ) -> None:
        check_plane_engine(rule)
        self.rule, self.generation = rule, generation
        self._hashlife = hashlife or HashLife(rule, budget)
        self._sizer = _JumpSizer(tries_opening=cells.is_tree)
        self._cells: CellSet | None = cells
        self._root: Root | None = None
        # It is loading the cells if there is no root, and otherwise jumping.
        self._task: ResumableTask[Root] | None = None
        self._power = 0  # That jump is 2^power generations long.
        self._task_start = 0.0  # This is HashLife's `nominal_seconds` when that jump began.
        # This is true until the first jump or edit after the tables were cleared.
        self._was_just_cleared = False

    @property
    def population(self) -> int:
        return self.cells().population

    @property
    def nbytes(self) -> int:
        return self._hashlife.nbytes

    def bounds(self) -> Box | None:
        return self.cells().bounds

    def read(self, box: Box) -> Bitmap:
        return self.cells().read(box)

    def read_zoomed_out(self, box: Box, level: int) -> Shades:
        return self.cells().read_zoomed_out(box, level)

    def cells(self) -> CellSet:
        if self._cells is None:
            assert self._root is not None
            self._cells = self._hashlife.cells(self._root)
        return self._cells

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        before = self.read(Box(x, y, bitmap.shape[1], bitmap.shape[0]))
        if (differs := before != bitmap).any():
            old, new = (_tree_at(states * differs, x, y) for states in (before, bitmap))
            self._cells = self.cells() - old | new
            self._root, self._task, self._was_just_cleared = None, None, False

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        goal, deadline = self.generation + generations, inf if deadline is None else deadline
        while self.generation < goal:
            try:
                if self._root is None:
                    self._load(deadline)
                elif self._root.number:
                    self._try_jump(self._root, self._power_toward(goal), deadline)
                else:
                    self.generation = goal
            except TablesFullError:
                self._make_room()
            if perf_counter() > deadline:
                return

    def _power_toward(self, goal: int) -> int:
        """Choose the next jump. Each starts at a multiple of its length, so that the same phases recur."""
        aligned = self.generation | 1 << (goal - self.generation).bit_length() - 1
        return self._sizer.choose((aligned & -aligned).bit_length() - 1)

    def _load(self, deadline: float) -> None:
        task, self._task = self._task or ResumableTask(self._hashlife.load(self.cells())), None
        if task.run_until(deadline):
            self._root = task.result
        else:
            self._task = task

    def _try_jump(self, root: Root, power: int, deadline: float) -> None:
        task, self._task = self._task, None  # A task that raises an error cannot be resumed.
        if task is None or power != self._power:
            task, self._power = ResumableTask(self._hashlife.jump(root, power)), power
            self._task_start = self._hashlife.nominal_seconds
        self._hashlife.deadline = min(deadline, perf_counter() + _REVIEW_SECONDS)
        is_done = task.run_until(self._hashlife.deadline)
        seconds = self._hashlife.nominal_seconds - self._task_start
        if is_done:
            self._root, self._cells, self._was_just_cleared = task.result, None, False
            self.generation += 1 << power
            self._sizer.record_success(power, seconds)
        elif seconds > self._sizer.time_limit(power):
            self._sizer.record_failure(power)
        else:
            self._task = task

    def _make_room(self) -> None:
        """Clear the tables but keep the cells. If they were just cleared, the jump itself is too large."""
        is_stuck = self._was_just_cleared and not (self._root and self._power)
        if self._was_just_cleared and not is_stuck:
            self._sizer.record_failure(self._power)
        self._cells, self._root, self._was_just_cleared = self.cells(), None, True
        self._hashlife.clear()
        if is_stuck:
            raise OutOfRoomError(
                f"At generation {format_short(self.generation)} the world needs more memory than it may use."
            )


def _tree_at(states: Bitmap, x: int, y: int) -> CellSet:
    """Return the states as a tree. It is made at the origin and then moved, so that it has few levels."""
    cells = CellSet.from_states(states)
    places, *planes = (CellSet(each.as_tree().moved(x, y)) for each in (cells, *cells.planes))
    return places.with_planes(planes)
