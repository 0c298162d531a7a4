"""What a lesson's step may ask the player to do. A drawing goal can check the board, and solve itself."""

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

_MAX_GENERATION = 10_000_000
MAX_DRAWN_CELLS = 400  # A board with more live cells than this, or a wider one, never meets a drawing goal.


@dataclass(frozen=True)
class ReachGeneration:
    """Run the board, unaltered, to a generation."""

    generation: int


@dataclass(frozen=True)
class DrawShape:
    """Draw this shape and nothing else, anywhere and in any orientation."""

    cells: CellSet

    def is_met(self, start: Snapshot, now: Snapshot) -> bool:
        drawn, wanted = now.cells.bounds, self.cells.bounds
        if not drawn or not wanted or {drawn.width, drawn.height} != {wanted.width, wanted.height}:
            return False
        drawn_bitmap, wanted_bitmap = now.cells.read(drawn), self.cells.read(wanted)
        return any(
            np.array_equal(drawn_bitmap, orientation.apply_to_bitmap(wanted_bitmap))
            for orientation in ORIENTATIONS
        )

    def solved(self, start: Snapshot) -> Snapshot:
        return replace(start, cells=self.cells)


@dataclass(frozen=True)
class ToggleCells:
    """Change just these cells: rub out the live ones, and put the empty ones in that state."""

    cells: frozenset[Point]
    state: int = 1

    def is_met(self, start: Snapshot, now: Snapshot) -> bool:
        return now.cells == self.solved(start).cells

    def solved(self, start: Snapshot) -> Snapshot:
        return replace(start, cells=start.cells ^ CellSet.from_points(self.cells).in_state(self.state))


@dataclass(frozen=True)
class AddTouchingCell:
    """Add any one cell that touches a live one."""

    def is_met(self, start: Snapshot, now: Snapshot) -> bool:
        changed = (start.cells ^ now.cells).points()
        return len(changed) == 1 and changed <= empty_neighbours(start)

    def solved(self, start: Snapshot) -> Snapshot:
        return ToggleCells(frozenset(sorted(empty_neighbours(start))[:1])).solved(start)


@dataclass(frozen=True)
class DrawStillLife:
    """Draw anything that never changes, with at least as many cells as this example."""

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
class UseEndlessGrid:
    """Take the grid's edge away."""


DrawingGoal = DrawShape | ToggleCells | AddTouchingCell | DrawStillLife
Goal = ReachGeneration | UseRule | UseEndlessGrid | DrawingGoal
_GOAL_KEYS = ("generation", "shape", "click", "touch", "still", "rule", "edge")


def empty_neighbours(pattern: Snapshot) -> set[Point]:
    """Return the empty cells that touch a live one."""
    live = pattern.cells.points()
    around = {(x + dx, y + dy) for x, y in live for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    return {cell for cell in around - live if pattern.grid.contains(cell)}


def meets_drawing_goal(goal: DrawingGoal, start: Snapshot, now: Snapshot) -> bool:
    """Return whether the player's board meets the goal, under the step's own rule and on its own grid."""
    return _is_small(now) and (now.rule, now.grid) == (start.rule, start.grid) and goal.is_met(start, now)


def has_wrong_cell(goal: DrawingGoal, start: Snapshot, now: Snapshot) -> bool:
    """Return whether a cell has been changed that must be changed back before the goal can be met."""
    if not isinstance(goal, ToggleCells | AddTouchingCell):
        return False
    if not _is_small(now):
        return True
    changed = (start.cells ^ now.cells).points()
    if isinstance(goal, ToggleCells):
        unclicked = CellSet.from_points(goal.cells - changed)
        return not changed <= goal.cells or now.cells - unclicked != goal.solved(start).cells - unclicked
    return len(changed) > 1 or not changed <= empty_neighbours(start)


def _is_small(pattern: Snapshot) -> bool:
    box = pattern.cells.bounds or Box(0, 0, 1, 1)
    is_near = max(abs(box.x), abs(box.y)) < MAX_BLOCKS_REACH - MAX_DRAWN_CELLS
    return is_near and max(pattern.cells.population, box.width, box.height) <= MAX_DRAWN_CELLS


def read_step_goal(table: TomlTable, pencil_state: int) -> Goal:
    keys = [key for key in _GOAL_KEYS if key in table]
    if len(keys) != 1:
        raise table.error(f"a goal needs exactly one of: {', '.join(_GOAL_KEYS)}.")
    match keys[0]:
        case "generation":
            return ReachGeneration(table.number("generation", minimum=1, maximum=_MAX_GENERATION))
        case "shape":
            return DrawShape(read_piece(table.table("shape")))
        case "click":
            return ToggleCells(frozenset(table.points("click")), pencil_state)
        case "still":
            return DrawStillLife(read_piece(table.table("still")))
        case "rule":
            return UseRule(table.parsed("rule", parse_rule))
        case "edge":
            table.choice("edge", [Edge.ENDLESS.value])
            return UseEndlessGrid()
    if not table.flag("touch"):
        raise table.error("this can only be true.", "touch")
    return AddTouchingCell()
