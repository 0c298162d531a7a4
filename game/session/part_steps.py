"""Stepping one part while the rest waits: what is held, the selection, or all that is outside it."""

from dataclasses import replace
from functools import reduce
from operator import or_

from ..base.errors import LifeglowError
from ..base.geometry import Box
from ..world.analysis.grid_edges import standard_shift
from ..world.analysis.past import MAX_STEP_BACK_PERIOD, past_of
from ..world.cells.cell_set import NO_CELLS, CellSet
from ..world.engines.factory import make_world
from ..world.patterns.converting import convert_states
from ..world.patterns.placing import wrap_onto_grid, wrapped_boxes
from ..world.patterns.snapshot import Snapshot
from ..world.rules.rule import Rule
from .clip import Clip, Region

_REMEMBERED_STEPS, _REMEMBERED_BYTES = 1000, 32_000_000
_NO_PAST = (
    "This cannot step back. That takes still lifes, oscillators and spaceships that are clear of each other, "
    f"with periods up to {MAX_STEP_BACK_PERIOD:,}."
)


def step_clip(clip: Clip, rule: Rule, backwards: bool) -> Clip:
    """A generation on or back, alone on the plane. A spaceship moves as it would in the world."""
    _check(rule, needs_plane=True)
    if clip.rule != rule:
        clip = clip._replace(cells=convert_states(clip.cells, clip.rule, rule), rule=rule, earlier=())
    if backwards and clip.earlier:
        return clip.reframed(*clip.earlier[-1])._replace(age=clip.age - 1, earlier=clip.earlier[:-1])
    cells = _past(clip.cells, rule) if backwards else _next(Snapshot(clip.cells, rule))
    if not cells.population:
        raise LifeglowError("Nothing of what you hold would be left after that step.")
    kept = 0 if backwards else min(_REMEMBERED_STEPS, _REMEMBERED_BYTES // max(1, clip.cells.nbytes))
    return clip.reframed(cells, _following(clip.frame, clip.cells, cells))._replace(
        age=clip.age + (-1 if backwards else 1),
        earlier=(*clip.earlier, (clip.cells, clip.frame))[-kept:] if kept else (),
    )


def step_inside_region(region: Region, world: Snapshot, backwards: bool) -> tuple[CellSet, Region]:
    """The selection runs as if it had the grid to itself, and its frame keeps up with it."""
    rule, grid = world.rule, world.grid
    _check(rule, needs_plane=backwards)
    before, rest = region.selected_cells(world), region.remaining_cells(world)
    alone = replace(world, cells=wrap_onto_grid(grid, before))
    if rule.fills_empty_space:  # it would take the whole grid
        kept = reduce(or_, map(_next(alone).inside, wrapped_boxes(grid, region.frame)), NO_CELLS)
        return rest | kept, Region(region.frame)
    is_clear = grid.has_room_for(region.frame.grown(rule.neighbourhood.reach))
    if backwards:
        dx, dy = (0, 0) if is_clear else standard_shift(alone, lambda: None)
        cells = _past(before if is_clear else wrap_onto_grid(grid, before.moved(dx, dy)), rule).moved(
            -dx, -dy
        )
        on_grid = wrap_onto_grid(grid, cells)
        again = replace(alone, cells=_next(replace(alone, cells=on_grid)))
        if again.unmarked().cells != alone.unmarked().cells:
            raise LifeglowError("This cannot step back here: the grid’s edge is in its way.")
    else:
        cells = on_grid = _next(alone)
        if grid.is_joined and is_clear:
            cells = _next(Snapshot(before, rule))  # in one piece, though it crosses the edge
    if not is_clear or wrap_onto_grid(grid, cells) != on_grid:
        cells = on_grid
    frame = _following(region.frame, before, cells) if is_clear else region.frame
    frame = frame.union(cells.bounds or frame)
    return rest | on_grid, Region.of_pasted(frame, cells, rest, grid)


def step_outside_region(region: Region, world: Snapshot) -> tuple[CellSet, Region]:
    """The rest runs as if the selection were empty. Nothing gets into a rectangle."""
    _check(world.rule, needs_plane=False)
    rest = _next(replace(world, cells=region.remaining_cells(world)))
    if region.cells is None:
        return rest.without(region.frame) | region.selected_cells(world), region
    own = wrap_onto_grid(world.grid, region.cells)
    return rest | own, region._replace(beneath=rest & own)


def _check(rule: Rule, needs_plane: bool) -> None:
    if rule.is_one_dimensional:
        raise LifeglowError(
            f"{rule} is one-dimensional: its rows are its history, so no part can step alone."
        )
    if needs_plane and rule.fills_empty_space:
        raise LifeglowError(
            f"Under {rule} empty space comes alive (B0), so a part can only step forwards, and on the board."
        )


def _next(start: Snapshot) -> CellSet:
    world = make_world(start)
    world.step()
    return world.cells()


def _past(cells: CellSet, rule: Rule) -> CellSet:
    if (past := past_of(cells, rule)) is None:
        raise LifeglowError(_NO_PAST)
    return past


def _following(frame: Box, before: CellSet, after: CellSet) -> Box:
    """A frame that fitted still fits. One with margins slides, or grows, no more than it must."""
    if (bounds := after.bounds) is None:
        return frame
    if frame == before.bounds:
        return bounds
    width, height = max(frame.width, bounds.width), max(frame.height, bounds.height)
    x = min(max(frame.x, bounds.right - width), bounds.x)
    y = min(max(frame.y, bounds.bottom - height), bounds.y)
    return Box(x, y, width, height)
