"""The endless plane as a quadtree that jumps: quick wherever a pattern repeats in space or time."""

from math import inf
from time import perf_counter

from ....base.counts import format_short
from ....base.errors import OutOfRoomError
from ....base.geometry import Bitmap, Box
from ....base.grid import PLANE
from ....base.work import ResumableTask
from ...cells.cell_set import CellSet
from ...cells.density import Shades
from ...rules.abilities import raise_if_refused, why_not_on_plane
from ...rules.rule import Rule
from .algorithm import FullError, HashLife, Root

# Seconds for one jump. Until it ends there is nothing to show, and nothing to keep if it is stopped.
_QUICK, _SLOW, _TOO_SLOW = 0.1, 0.25, 0.4
_FIRST_POWER = 3


class Stride:
    """Chooses how far to jump, as a power of two, from how long the last jumps took."""

    def __init__(self) -> None:
        self.power = _FIRST_POWER
        self._seconds: dict[int, float] = {}

    def patience(self, power: int) -> float:
        """How long to work at a jump before trying a shorter. The shortest are all about as hard."""
        return max(_TOO_SLOW, 3 * self._seconds.get(power - 1, 0)) if power > _FIRST_POWER else inf

    def landed(self, power: int, seconds: float) -> None:
        self._seconds[power] = seconds
        if power == self.power:
            if seconds < max(_QUICK, 1.4 * self._seconds.get(power - 1, inf)):
                self.power += 1
            elif seconds > _SLOW and power > _FIRST_POWER:
                self.power -= 1

    def failed(self, power: int) -> None:
        self.power = power - 1


class HashLifeWorld:
    """The cells are a value, a root in the jumper, or both; each is made from the other when it is needed.

    Edits and pictures use the value, so only stepping adds to the jumper. A world that is given a jumper
    takes over its budget and all that it knows.
    """

    grid = PLANE

    def __init__(
        self,
        rule: Rule,
        cells: CellSet,
        generation: int = 0,
        budget: int = 10**9,
        jumper: HashLife | None = None,
    ) -> None:
        raise_if_refused(why_not_on_plane(rule))
        self.rule, self.generation = rule, generation
        self._jumper = jumper or HashLife(rule, budget)
        self._stride = Stride()
        self._cells: CellSet | None = cells
        self._root: Root | None = None
        self._errand: ResumableTask[Root] | None = None  # planting if there is no root, and else a jump
        self._power = 0  # of that jump
        self._is_tidy = False  # nothing has been gained since the jumper last forgot everything

    @property
    def population(self) -> int:
        return self.cells().population

    @property
    def nbytes(self) -> int:
        return self._jumper.room.used

    def bounds(self) -> Box | None:
        return self.cells().bounds

    def read(self, box: Box) -> Bitmap:
        return self.cells().read(box)

    def coarse(self, box: Box, level: int) -> Shades:
        return self.cells().coarse(box, level)

    def cells(self) -> CellSet:
        if self._cells is None:
            assert self._root is not None
            self._cells = self._jumper.cells(self._root)
        return self._cells

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        before = self.read(Box(x, y, bitmap.shape[1], bitmap.shape[0]))
        if (differs := before != bitmap).any():
            old, new = (_tree_at(states * differs, x, y) for states in (before, bitmap))
            self._cells = self.cells() - old | new
            self._root, self._errand, self._is_tidy = None, None, False

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        goal, deadline = self.generation + generations, inf if deadline is None else deadline
        while self.generation < goal:
            try:
                if self._root is None:
                    self._plant(deadline)
                elif self._root.number:
                    self._try_jump(self._root, self._power_toward(goal), deadline)
                else:
                    self.generation = goal
            except FullError:
                self._make_room()
            if perf_counter() > deadline:
                return

    def _power_toward(self, goal: int) -> int:
        """Jumps start at multiples of their length, so a pattern is always met in the same phases."""
        power = min(self._stride.power, (goal - self.generation).bit_length() - 1)
        aligned = self.generation | 1 << power
        return (aligned & -aligned).bit_length() - 1

    def _plant(self, deadline: float) -> None:
        errand, self._errand = self._errand or ResumableTask(self._jumper.planting(self.cells())), None
        if errand.run_until(deadline):
            self._root = errand.result
        else:
            self._errand = errand

    def _try_jump(self, root: Root, power: int, deadline: float) -> None:
        errand, self._errand = self._errand, None  # work that raises an error is over
        if errand is None or power != self._power:
            errand, self._power = ResumableTask(self._jumper.jumping(root, power)), power
        patience = self._stride.patience(power)
        self._jumper.deadline = min(deadline, perf_counter() + patience - errand.seconds)
        if errand.run_until(self._jumper.deadline):
            self._root, self._cells, self._is_tidy = errand.result, None, False
            self.generation += 1 << power
            self._stride.landed(power, errand.seconds)
        elif errand.seconds > patience:
            self._stride.failed(power)
        else:
            self._errand = errand

    def _make_room(self) -> None:
        """Forget all but the cells. If that had just been done, then the jump itself is too large."""
        is_stuck = self._is_tidy and not (self._root and self._power)
        if self._is_tidy and not is_stuck:
            self._stride.failed(self._power)
        self._cells, self._root, self._is_tidy = self.cells(), None, True
        self._jumper.forget()
        if is_stuck:
            raise OutOfRoomError(
                f"At generation {format_short(self.generation)} the world needs more memory than it may use."
            )


def _tree_at(states: Bitmap, x: int, y: int) -> CellSet:
    """Made at the origin and then moved, so that it has few levels."""
    cells = CellSet.from_states(states)
    places, *planes = (CellSet(each.as_tree().moved(x, y)) for each in (cells, *cells.planes))
    return places.with_planes(planes)
