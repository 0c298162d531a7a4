"""Tells what the next step will do to a few cells, and which neighbours cause it."""

from ...base.geometry import Bitmap, Box, Point
from ..engines.border import read_across_edges
from ..engines.world import World
from ..patterns.starts import current_generation_area
from ..rules.background import rule_at


def next_cells(world: World, box: Box) -> Bitmap:
    """Return the box one generation later. Under a one-dimensional rule, it must lie in the newest row."""
    return rule_at(world.rule, world.generation).next(_with_border(world, box))


def neighbours(world: World, cell: Point) -> list[Point]:
    offsets = world.rule.neighbourhood.offsets
    around = [world.grid.wrapped((cell[0] + dx, cell[1] + dy)) for dx, dy in offsets]
    return [point for point in around if world.grid.contains(point)]


def explain(world: World, cell: Point) -> str:
    return rule_at(world.rule, world.generation).reason(_with_border(world, Box(*cell, 1, 1)))


def changeable_part(world: World, box: Box) -> Box | None:
    """Return the part of the box that a step can change."""
    if world.grid.box:
        return box.overlap(current_generation_area(world.rule, world.grid))
    return world.grid.clip(box)


def _with_border(world: World, box: Box) -> Bitmap:
    return read_across_edges(world.read, world.grid, box.grown(world.rule.neighbourhood.reach))
