"""Steps one part of a world while the rest waits: the held clip, the selection, or everything outside it."""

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
from ..world.patterns.marks import overlaid
from ..world.patterns.placing import wrap_onto_grid, wrapped_boxes
from ..world.patterns.snapshot import Snapshot
from ..world.rules.background import fills_board
from ..world.rules.rule import Rule
from .clip import Clip, Region

_MAX_UNDO_STEPS, _MAX_UNDO_BYTES = 1000, 32_000_000
_CANNOT_STEP_BACK = (
    "This cannot step back. That takes still lifes, oscillators and spaceships that are clear of each other, "
    f"with periods up to {MAX_STEP_BACK_PERIOD:,}."
)


def step_clip(clip: Clip, rule: Rule, backwards: bool) -> Clip:
    """Step the clip one generation, alone on the plane. A spaceship moves as it would in the world."""
    _check_rule(rule, needs_plane=True)
    if clip.rule != rule:
        clip = clip._replace(cells=convert_states(clip.cells, clip.rule, rule), rule=rule, earlier=())
    if backwards and clip.earlier:
        return clip.reframed(*clip.earlier[-1])._replace(age=clip.age - 1, earlier=clip.earlier[:-1])
    cells = (
        _previous_generation(clip.cells, rule) if backwards else _next_generation(Snapshot(clip.cells, rule))
    )
    if not cells.population:
        raise LifeglowError("Nothing of what you hold would be left after that step.")
    undo_steps = 0 if backwards else min(_MAX_UNDO_STEPS, _MAX_UNDO_BYTES // max(1, clip.cells.nbytes))
    return clip.reframed(cells, _moved_frame(clip.frame, clip.cells, cells))._replace(
        age=clip.age + (-1 if backwards else 1),
        earlier=(*clip.earlier, (clip.cells, clip.frame))[-undo_steps:] if undo_steps else (),
    )


def step_inside_region(region: Region, world: Snapshot, backwards: bool) -> tuple[CellSet, Region]:
    """Step the selection as if it were alone on the grid. Return the world's cells and the new selection."""
    rule, grid = world.rule, world.grid
    _check_rule(rule, needs_plane=backwards)
    before, rest = region.selected_cells(world), region.remaining_cells(world)
    alone = replace(world, cells=wrap_onto_grid(grid, before))
    if fills_board(rule):  # Uncropped, the result would fill the whole grid.
        boxes = wrapped_boxes(grid, region.frame)
        cropped = reduce(or_, map(_next_generation(alone).inside, boxes), NO_CELLS)
        return rest | cropped, Region(region.frame)
    is_clear_of_edge = grid.has_room_for(region.frame.grown(rule.neighbourhood.reach))
    if backwards:
        dx, dy = (0, 0) if is_clear_of_edge else standard_shift(alone, lambda: None)
        shifted = before if is_clear_of_edge else wrap_onto_grid(grid, before.moved(dx, dy))
        cells = _previous_generation(shifted, rule).moved(-dx, -dy)
        on_grid = wrap_onto_grid(grid, cells)
        round_trip = replace(alone, cells=_next_generation(replace(alone, cells=on_grid)))
        if round_trip.live().cells != alone.live().cells:
            raise LifeglowError("This cannot step back here: the grid’s edge is in its way.")
    else:
        cells = on_grid = _next_generation(alone)
        if grid.is_joined and is_clear_of_edge:  # This keeps it in one piece if it crosses the edge.
            cells = _next_generation(Snapshot(before, rule, generation=world.generation))
    if not is_clear_of_edge or wrap_onto_grid(grid, cells) != on_grid:
        cells = on_grid
    frame = _moved_frame(region.frame, before, cells) if is_clear_of_edge else region.frame
    frame = frame.union(cells.bounds or frame)
    return overlaid(rest, on_grid, rule), Region.of_pasted(frame, cells, rest, grid)


def step_outside_region(region: Region, world: Snapshot) -> tuple[CellSet, Region]:
    """Step the rest of the world as if the selection were empty. Nothing enters a selected rectangle."""
    _check_rule(world.rule, needs_plane=False)
    rest = _next_generation(replace(world, cells=region.remaining_cells(world)))
    if region.cells is None:
        return rest.without(region.frame) | region.selected_cells(world), region
    selected = wrap_onto_grid(world.grid, region.cells)
    return rest | selected, region._replace(beneath=rest & selected)


def _check_rule(rule: Rule, needs_plane: bool) -> None:
    if rule.is_one_dimensional:
        raise LifeglowError(
            f"{rule} is one-dimensional: its rows are its history, so no part can step alone."
        )
    if needs_plane and rule.fills_empty_space:
        raise LifeglowError(
            f"Under {rule} empty space comes alive (B0), so a part can only step forwards, and on the board."
        )


def _next_generation(start: Snapshot) -> CellSet:
    world = make_world(start)
    world.step()
    return world.cells()


def _previous_generation(cells: CellSet, rule: Rule) -> CellSet:
    if (past := past_of(cells, rule)) is None:
        raise LifeglowError(_CANNOT_STEP_BACK)
    return past


def _moved_frame(frame: Box, before: CellSet, after: CellSet) -> Box:
    """Return the frame for the stepped cells: still tight if it was, or else changed as little as can be."""
    if (bounds := after.bounds) is None:
        return frame
    if frame == before.bounds:
        return bounds
    width, height = max(frame.width, bounds.width), max(frame.height, bounds.height)
    x = min(max(frame.x, bounds.right - width), bounds.x)
    y = min(max(frame.y, bounds.bottom - height), bounds.y)
    return Box(x, y, width, height)
