"""What the next step will do to a few squares, and because of which neighbours."""

import numpy as np

from game.base.geometry import Bitmap, Box, Point
from game.base.grid import Edge
from game.engines.world import World
from game.patterns.starts import present
from game.rules.reasons import reason
from game.rules.rule import TotalisticRule


def next_cells(world: World, box: Box) -> Bitmap:
    """The box one generation on. In one dimension, it must be part of the newest row."""
    around, rule = _with_border(world, box), world.rule
    if isinstance(rule, TotalisticRule):
        block = sum(around[dy : dy + box.height, dx : dx + box.width] for dy in range(3) for dx in range(3))
        table = [[rule.lives(bool(alive), total - alive) for total in range(10)] for alive in (0, 1)]
        return np.asarray(np.array(table)[around[1:-1, 1:-1], block], np.uint8)
    row = around[1:-1]
    return (np.uint8(rule.number) >> (4 * row[:, :-2] + 2 * row[:, 1:-1] + row[:, 2:]) & 1).astype(np.uint8)


def neighbours(world: World, cell: Point) -> list[Point]:
    rows = (-1, 0, 1) if isinstance(world.rule, TotalisticRule) else (0,)
    around = [_wrapped(world, cell[0] + dx, cell[1] + dy) for dy in rows for dx in (-1, 0, 1) if dx or dy]
    return [point for point in around if world.grid.box is None or world.grid.box.holds(*point)]


def explain(world: World, cell: Point) -> str:
    around = _with_border(world, Box(*cell, 1, 1))
    alive = bool(around[1, 1])
    if isinstance(world.rule, TotalisticRule):
        return reason(world.rule, alive, int(around.sum()) - alive)
    left, centre, right = map(bool, around[1])
    seen = ", ".join("alive" if square else "empty" for square in (left, centre, right))
    result = "alive" if world.rule.lives(left, centre, right) else "empty"
    return f"It sees {seen}. This rule turns that into {result}."


def changeable(world: World, box: Box) -> Box | None:
    """The part of the box that a step decides."""
    return box.overlap(present(world.rule, world.grid)) if world.grid.box else box


def _wrapped(world: World, x: int, y: int) -> Point:
    room = world.grid.box
    if room is None or world.grid.edge is not Edge.WRAPS:
        return x, y
    return room.x + (x - room.x) % room.width, room.y + (y - room.y) % room.height


def _with_border(world: World, box: Box) -> Bitmap:
    frame, grid = box.grown(1), world.grid
    laps = (-1, 0, 1) if grid.edge is Edge.WRAPS else (0,)
    copies = [
        world.read(frame.moved(across * grid.width, down * grid.height)) for across in laps for down in laps
    ]
    return np.asarray(np.bitwise_or.reduce(copies), np.uint8)
