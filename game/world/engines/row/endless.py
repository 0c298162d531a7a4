"""A one-dimensional rule on the plane, where the history grows downward as it does in Golly."""

from collections.abc import Callable
from dataclasses import replace

from ....base.errors import LifeglowError
from ....base.geometry import Box
from ....base.grid import MAX_SIDE, PLANE
from ...patterns.snapshot import Snapshot
from ..world import World
from .world import RowWorld

WIDEST_ROW = 250_000
MOST_HISTORY = MAX_SIDE**2  # squares


def run_endless_row(
    start: Snapshot, generations: int, advance: Callable[[World, int], None], warn: Callable[[str], None]
) -> Snapshot:
    """The world after `advance` has stepped it in room so wide that no edge is ever met."""
    rule = start.rule
    if rule.fills_empty_space:
        raise LifeglowError(
            f"{rule} brings empty squares to life, so it would fill an endless row. "
            "Give it a ring, such as --grid 64x36."
        )
    bounds = start.cells.bounds
    if bounds is None:
        return replace(start, generation=start.generation + generations)
    width, bottom = bounds.width + 2 * generations, start.newest_row + 1
    if width > WIDEST_ROW:
        raise LifeglowError(
            f"The row could grow to {width:,} squares, and the limit is {WIDEST_ROW:,}. "
            "Run fewer generations, or give it a ring, such as --grid 1000x500."
        )
    whole_height = bottom - bounds.y + generations
    height = min(whole_height, MOST_HISTORY // max(width, 256))
    room = Box(bounds.x - generations, bottom - height, width, height)
    world = RowWorld(rule, PLANE, start.cells, start.generation, room)
    advance(world, generations)
    cells = world.cells()
    if height < whole_height:
        warn(f"The history is too large to keep whole. Only its newest {height:,} rows were kept.")
    return replace(
        start,
        cells=cells.moved(0, generations),
        generation=world.generation,
        empty_rows_below=bottom - cells.bounds.bottom if cells.bounds else 0,
    )
