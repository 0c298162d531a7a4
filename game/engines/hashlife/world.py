"""The endless plane as a quadtree that jumps: quick wherever a pattern repeats in space or time."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from operator import or_
from time import perf_counter

from ...base.collector import gc_paused
from ...base.errors import OutOfRoomError
from ...base.geometry import Bitmap, Box
from ...base.grid import PLANE
from ...cells.blocks import Blocks
from ...cells.cell_set import CellSet
from ...cells.density import Shades
from ...cells.quadtree import surgery
from ...cells.quadtree.nodes import DEEPEST, EMPTY, LEAF_LEVEL, NodeTable
from ...cells.quadtree.tree import Tree
from ...rules.rule import Rule
from .jumper import FullError, Jumper, OutOfTimeError

DEFAULT_BUDGET = 10**9  # bytes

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
    """A world that is given a jumper takes over its budget and all that it knows."""

    grid = PLANE

    def __init__(
        self,
        rule: Rule,
        cells: CellSet,
        generation: int = 0,
        budget: int = DEFAULT_BUDGET,
        jumper: Jumper | None = None,
    ) -> None:
        self.rule, self.generation = rule, generation
        with gc_paused():
            self._tree = cells.as_tree()
        self._jumper = jumper or Jumper(rule, budget)
        self._stride = Stride()
        self._chore: Iterator[None] = self._jumper.table.adopting(self._tree.root)
        self._is_tidy = False  # nothing has been gained since the last collection
        self._attempt = 0, 0.0  # the power of the jump in hand, and the seconds spent on it
        self._shown: Tree | None = None
        self._nodes_when_shown = 0

    @property
    def population(self) -> int:
        return self._tree.population

    @property
    def nbytes(self) -> int:
        return self._jumper.nbytes

    def bounds(self) -> Box | None:
        return self._tree.bounds

    def read(self, box: Box) -> Bitmap:
        return self._tree.read(box)

    def coarse(self, box: Box, level: int) -> Shades:
        return self._tree.coarse(box, level)

    def cells(self) -> CellSet:
        if self._shown is None or self._shown.root is not self._tree.root:
            nodes = self._jumper.table.size
            self._shown = replace(self._tree, new_nodes=max(0, nodes - self._nodes_when_shown))
            self._nodes_when_shown = nodes
        return CellSet(replace(self._shown, x=self._tree.x, y=self._tree.y))

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        box, tree, table = Box(x, y, bitmap.shape[1], bitmap.shape[0]), self._tree, self._jumper.table
        if not box.area:
            return
        level = max(tree.root.level, LEAF_LEVEL + 1)
        tree = _framed(tree, level, table)
        corner = tree.x, tree.y
        while not Box(*corner, 1 << level, 1 << level).covers(box):
            corner = corner[0] - (1 << level - 1), corner[1] - (1 << level - 1)
            level += 1
        tree = _framed(tree, level, table) if tree.population else Tree(EMPTY, *corner)
        with gc_paused():
            patch = Tree.of(Blocks.from_bitmap(bitmap)).moved(x, y)
            new = surgery.window(patch.root, tree.x - patch.x, tree.y - patch.y, level, table)
            box = box.moved(-tree.x, -tree.y)
            old = surgery.cut(tree.root, (box.x, box.y, box.right, box.bottom), False, table, {})
            self._become(Tree(surgery.combined(old, new, or_, table, {}), tree.x, tree.y))

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        goal, deadline = self.generation + generations, inf if deadline is None else deadline
        with gc_paused():
            while self.generation < goal:
                if not self.population:
                    self.generation = goal
                    return
                for _ in self._chore:
                    if perf_counter() > deadline:
                        return
                self._try_jump(self._power_toward(goal), deadline)
                if perf_counter() > deadline:
                    return

    def _power_toward(self, goal: int) -> int:
        """Jumps start at multiples of their length, so a pattern is always met in the same phases."""
        power = min(self._stride.power, (goal - self.generation).bit_length() - 1)
        aligned = self.generation | 1 << power
        return (aligned & -aligned).bit_length() - 1

    def _try_jump(self, power: int, deadline: float) -> None:
        started, table = perf_counter(), self._jumper.table
        spent = self._attempt[1] if self._attempt[0] == power else 0.0
        give_up = started - spent + self._stride.patience(power)
        # The cells must lie in the middle quarter of the side, and can move an eighth of it.
        tree = _framed(self._tree, max(self._tree.root.level + 2, power + 3), table)
        try:
            root = self._jumper.jump(tree.root, power, min(deadline, give_up))
        except OutOfTimeError:
            self._attempt = power, spent + perf_counter() - started
            if perf_counter() > give_up:
                self._stride.failed(power)
        except FullError:
            self._collect(power)
        else:
            quarter = 1 << tree.root.level - 2
            self._become(Tree(root, tree.x + quarter, tree.y + quarter))
            self.generation += 1 << power
            self._stride.landed(power, spent + perf_counter() - started)

    def _collect(self, power: int) -> None:
        """Make room. If there had just been a collection, then the jump itself is too large."""
        self._chore, self._attempt = self._jumper.collecting(self._tree.root), (0, 0.0)
        was_tidy, self._is_tidy = self._is_tidy, True
        if was_tidy and power:
            self._stride.failed(power)
        elif was_tidy:
            raise OutOfRoomError(
                f"At generation {self.generation:,} the world has outgrown "
                f"its {self._jumper.budget / 10**6:,g} MB of memory."
            )

    def _become(self, tree: Tree) -> None:
        self._tree = _trimmed(tree, self._jumper.table)
        self._attempt, self._is_tidy = (0, 0.0), False


def _framed(tree: Tree, level: int, table: NodeTable) -> Tree:
    """The same cells, under a root of at least that level. Above a leaf the centre stays where it is."""
    if level > DEEPEST:
        raise OutOfRoomError(f"The world would need a space more than 2^{DEEPEST} squares wide.")
    root, x, y, join = tree.root, tree.x, tree.y, table.join
    if root is EMPTY:
        return Tree(EMPTY, -(1 << level - 1), -(1 << level - 1))
    if root.level == LEAF_LEVEL:
        root = join(root, EMPTY, EMPTY, EMPTY)
    while root.level < level:
        x, y = x - (1 << root.level - 1), y - (1 << root.level - 1)
        root = join(
            join(EMPTY, EMPTY, EMPTY, root.nw),
            join(EMPTY, EMPTY, root.ne, EMPTY),
            join(EMPTY, root.sw, EMPTY, EMPTY),
            join(root.se, EMPTY, EMPTY, EMPTY),
        )
    return Tree(root, x, y)


def _trimmed(tree: Tree, table: NodeTable) -> Tree:
    """The same cells, under the smallest root with the same centre."""
    root, x, y = tree.root, tree.x, tree.y
    while root.level > LEAF_LEVEL + 1:
        a, b, c, d = root.nw.se, root.ne.sw, root.sw.ne, root.se.nw
        if a.population + b.population + c.population + d.population != root.population:
            break
        x, y = x + (1 << root.level - 2), y + (1 << root.level - 2)
        root = table.join(a, b, c, d)
    return Tree(root, x, y)
