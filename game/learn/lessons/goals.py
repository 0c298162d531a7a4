"""What a step may ask the player to do. Each goal is judged from the live world, and can show its answer."""

from dataclasses import dataclass, replace

import numpy as np

from ...base.geometry import ORIENTATIONS, Box, Point
from ...base.grid import Edge
from ...world.cells.cell_set import CellSet
from ...world.cells.quadtree.tree import MAX_BLOCKS_REACH
from ...world.content.pieces import read_piece
from ...world.content.toml_table import TomlTable
from ...world.engines.factory import make_world
from ...world.patterns.snapshot import Snapshot
from ...world.rules.parse import parse_rule
from ...world.rules.rule import Rule

LAST_GENERATION = 10_000_000
MOST_DRAWN = 400  # squares; a fuller board is not looked at


@dataclass(frozen=True)
class Reach:
    """Run the board, unaltered, to a generation."""

    generation: int


@dataclass(frozen=True)
class DrawShape:
    """Have this shape and nothing else: anywhere, and any way round."""

    cells: CellSet

    def is_met(self, start: Snapshot, now: Snapshot) -> bool:
        drawn, wanted = now.cells.bounds, self.cells.bounds
        if not drawn or not wanted or sorted(drawn[2:]) != sorted(wanted[2:]):
            return False
        mine, shape = now.cells.read(drawn), self.cells.read(wanted)
        return any(np.array_equal(mine, way.apply_to_bitmap(shape)) for way in ORIENTATIONS)

    def solved(self, start: Snapshot) -> Snapshot:
        return replace(start, cells=self.cells)


@dataclass(frozen=True)
class Click:
    """Change just these squares: rub out the live ones, and put the empty ones in that state."""

    squares: frozenset[Point]
    state: int = 1

    def is_met(self, start: Snapshot, now: Snapshot) -> bool:
        return now.cells == self.solved(start).cells

    def solved(self, start: Snapshot) -> Snapshot:
        return replace(start, cells=start.cells ^ CellSet.from_points(self.squares).in_state(self.state))


@dataclass(frozen=True)
class Touch:
    """Add any one square that touches a live one."""

    def is_met(self, start: Snapshot, now: Snapshot) -> bool:
        changed = (start.cells ^ now.cells).points()
        return len(changed) == 1 and changed <= touching(start)

    def solved(self, start: Snapshot) -> Snapshot:
        return Click(frozenset(sorted(touching(start))[:1])).solved(start)


@dataclass(frozen=True)
class DrawStill:
    """Have anything that never changes, with at least as many squares as this example."""

    example: CellSet

    def is_met(self, start: Snapshot, now: Snapshot) -> bool:
        if now.population < self.example.population:
            return False
        world = make_world(now)
        world.step()
        return world.cells() == now.cells

    def solved(self, start: Snapshot) -> Snapshot:
        return replace(start, cells=self.example)


@dataclass(frozen=True)
class UseRule:
    rule: Rule


@dataclass(frozen=True)
class GoEndless:
    """Take the grid's edge away."""


Drawing = DrawShape | Click | Touch | DrawStill
Goal = Reach | UseRule | GoEndless | Drawing
_KEYS = ("generation", "shape", "click", "touch", "still", "rule", "edge")


def touching(pattern: Snapshot) -> set[Point]:
    """The empty squares beside a live one."""
    live = pattern.cells.points()
    around = {(x + dx, y + dy) for x, y in live for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    return {square for square in around - live if pattern.grid.contains(square)}


def is_drawn(goal: Drawing, start: Snapshot, now: Snapshot) -> bool:
    """Whether the player's board meets the goal, under the step's own rule and on its own grid."""
    return _is_small(now) and (now.rule, now.grid) == (start.rule, start.grid) and goal.is_met(start, now)


def is_misclicked(goal: Drawing, start: Snapshot, now: Snapshot) -> bool:
    """Whether a square has been changed that must be changed back before the goal can be met."""
    if not isinstance(goal, Click | Touch):
        return False
    if not _is_small(now):
        return True
    changed = (start.cells ^ now.cells).points()
    if isinstance(goal, Click):
        others = CellSet.from_points(goal.squares - changed)
        return not changed <= goal.squares or now.cells - others != goal.solved(start).cells - others
    return len(changed) > 1 or not changed <= touching(start)


def _is_small(pattern: Snapshot) -> bool:
    box = pattern.cells.bounds or Box(0, 0, 1, 1)
    is_near = max(abs(box.x), abs(box.y)) < MAX_BLOCKS_REACH - MOST_DRAWN
    return is_near and max(pattern.cells.population, box.width, box.height) <= MOST_DRAWN


def read_goal(table: TomlTable, pencil: int) -> Goal:
    keys = [key for key in _KEYS if key in table]
    if len(keys) != 1:
        raise table.error(f"a goal needs exactly one of: {', '.join(_KEYS)}.")
    match keys[0]:
        case "generation":
            return Reach(table.number("generation", minimum=1, maximum=LAST_GENERATION))
        case "shape":
            return DrawShape(read_piece(table.table("shape")))
        case "click":
            return Click(frozenset(table.points("click")), pencil)
        case "still":
            return DrawStill(read_piece(table.table("still")))
        case "rule":
            return UseRule(table.parsed("rule", parse_rule))
        case "edge":
            table.choice("edge", [Edge.ENDLESS.value])
            return GoEndless()
    if not table.flag("touch"):
        raise table.error("this can only be true.", "touch")
    return Touch()
