"""Measures a still life, an oscillator or a spaceship (heat, volatility, mod and so on) over one period."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Bitmap, Box
from ....base.grid import PLANE, Edge, Grid
from ....base.work import Heartbeat, Progress, ignore_progress
from ...cells.cell_set import CellSet
from ...engines.background import as_run
from ...engines.border import read_across_edges
from ...engines.factory import make_world
from ...patterns.placing import wrap_onto_grid
from ...patterns.snapshot import Snapshot, live_rule
from ...rules.abilities import why_not_census
from ...rules.background import background_at, fills_board, hides_background
from ...rules.literal import literal
from ...rules.rule import Rule
from ...rules.rule_range import RuleRange
from ...rules.transforms import all_symmetries
from ..grid_edges import has_room, in_one_piece, runs_alike
from ..objects.tally import MAX_CENSUS_CELLS
from ..patch import Fingerprint, Patch, evolution
from .identify import MAX_BOX_AREA
from .identity import PERIODIC_KINDS, Identity

# This limits the phases, both as they are stored and as they are compared.
_MAX_PHASE_BYTES = 200_000_000


def _box_around(boxes: list[Box]) -> Box:
    return reduce(Box.union, [box for box in boxes if box.area] or boxes)


class _CellPeriodFinder:
    """Finds the period of each cell of an oscillator. It is shown each phase in turn."""

    def __init__(self, period: int) -> None:
        self.period, self._bytes = period, 0
        self._phases: list[tuple[Box, Fingerprint]] = []

    def watch(self, phase: Patch) -> None:
        if self._bytes <= _MAX_PHASE_BYTES:
            self._phases.append((phase.box, shape := phase.fingerprint))
            self._bytes += len(shape.data)

    def periods(self) -> NDArray[np.int32] | None:
        """Return each cell's period over the box round all phases, or None if that needs too much memory.

        A cell that is never alive has period 0.
        """
        if self._bytes > _MAX_PHASE_BYTES:
            return None
        whole = _box_around([box for box, _ in self._phases])
        ever_alive = np.zeros((whole.height, whole.width), np.bool_)
        for box, shape in self._phases:
            if box.area:
                ever_alive[box.slices_in(whole)] |= Patch.from_fingerprint(0, 0, shape).bitmap != 0
        indices = np.flatnonzero(ever_alive)
        if len(indices) * self.period > _MAX_PHASE_BYTES:
            return None
        history = np.zeros((self.period, len(indices)), np.uint8)
        states = np.zeros(ever_alive.shape, np.uint8)
        for row, (box, shape) in zip(history, self._phases, strict=True):
            if box.area:
                states[box.slices_in(whole)] = Patch.from_fingerprint(0, 0, shape).bitmap
                row[:] = states.take(indices)
                states[box.slices_in(whole)] = 0
        cell_periods = np.full(len(indices), self.period, np.int32)
        for shorter in range(self.period // 2, 0, -1):
            if not self.period % shorter:
                cell_periods[(history[shorter:] == history[:-shorter]).all(axis=0)] = shorter
        periods = np.zeros(ever_alive.shape, np.int32)
        periods.put(indices, cell_periods)
        return periods


_MAX_WORK = 500_000_000  # This is the area, summed over a period.


class Figures(NamedTuple):
    """docs/reference/workshop.md defines these figures. Whatever does not apply is None."""

    heat: float | None = None
    volatility: float | None = None
    strict_volatility: float | None = None
    mod: int | None = None
    min_population: int | None = None
    max_population: int | None = None
    box: tuple[int, int] | None = None
    min_rule: str | None = None
    max_rule: str | None = None


class Measurements(NamedTuple):
    figures: Figures = Figures()
    # Each cell in the box has its period, or 0 if it is never alive.
    periods: NDArray[np.int32] | None = None


def measure(start: Snapshot, identity: Identity, progress: Progress = ignore_progress) -> Measurements:
    """Measure `start`, which was found to be `identity` on its grid."""
    if identity.kind not in PERIODIC_KINDS or not (period := identity.period):
        return Measurements()
    start = start.live() if identity.apgcode else start.unmarked()
    if start.has_walls and not why_not_census(live_rule(start.rule), start.grid):  # It leans on a wall.
        return Measurements()
    if hides_background(start.rule) and len(start.rule.states) > 2:  # Its walls have no lit counterpart.
        return Measurements()
    if start.grid == PLANE:
        return _measure_on_plane(_patch_of(start), start.rule, identity, progress)

    def heartbeat() -> None:
        progress(0)

    folded = replace(start, cells=wrap_onto_grid(start.grid, start.cells))
    for cells in () if fills_board(start.rule) else _arrangements(start, folded, heartbeat):
        if boxes := _boxes_if_alike(as_run(replace(start, cells=cells)), identity, heartbeat):
            found = _measure_on_plane(_patch_of(replace(start, cells=cells)), start.rule, identity, progress)
            clear = (box.grown(start.rule.neighbourhood.reach + 1) for box in boxes)
            if all(has_room(box, start.rule, start.grid) for box in clear):
                return found
            # Beside an edge, other neighbourhoods come up than on the plane.
            on_grid = _measure_on_grid(folded, period, progress).figures
            figures = found.figures._replace(min_rule=on_grid.min_rule, max_rule=on_grid.max_rule)
            return found._replace(figures=figures)
    return _measure_on_grid(folded, period, progress)


def _patch_of(start: Snapshot) -> Patch:
    return Patch.of(start.cells)._replace(background=background_at(start.rule, start.generation))


def _arrangements(start: Snapshot, folded: Snapshot, heartbeat: Heartbeat) -> Iterator[CellSet]:
    """Yield the cells as they lie, and then moved round a torus so that its edge does not cut them."""
    yield start.cells
    if start.grid.edge is Edge.WRAPS and start.cells.population <= MAX_CENSUS_CELLS:
        yield in_one_piece(folded, heartbeat)


def _boxes_if_alike(start: Snapshot, identity: Identity, heartbeat: Heartbeat) -> list[Box]:
    """Return each phase's box if the pattern repeats on the plane as it does on its grid, or else []."""
    box = start.cells.bounds
    if box is None or box.area > MAX_BOX_AREA:
        return []
    first = last = Patch.of(start.cells)
    boxes = []

    def phases() -> Iterator[Patch]:
        nonlocal last
        for last in islice(evolution(first, start.rule), (identity.period or 1) + 1):
            boxes.append(last.box)
            yield last

    if not runs_alike(phases(), start.rule, start.grid, heartbeat):
        return []
    expected = box.moved(identity.dx or 0, identity.dy or 0)
    return boxes if last.box == expected and last.fingerprint == first.fingerprint else []


def _measure_on_plane(first: Patch, rule: Rule, identity: Identity, progress: Progress) -> Measurements:
    period, reach, moves = identity.period or 1, rule.neighbourhood.reach, identity.kind == "spaceship"
    rule_range = RuleRange(rule)
    mod_finder = _ModFinder(first, rule, period)
    finder = _CellPeriodFinder(period)
    boxes, populations, changes, has_background, patch = [], [], 0, False, first
    for generation in range(period):
        progress(generation / period)
        mod_finder.watch(patch, generation)
        boxes.append(patch.box)
        populations.append(patch.population)
        has_background |= bool(patch.background) and fills_board(rule)
        around = _read(patch, patch.box.grown(2 * reach))
        rule_range.watch(around)
        rule_range.watch(np.full((2 * reach + 1,) * 2, patch.background, np.uint8))
        after, near = patch.stepped(rule), patch.box.grown(reach)
        changes += _births_and_deaths(patch.read(near), after.read(near), rule)
        if not moves and not has_background:
            finder.watch(patch)
        patch = after
    widest = max(box.width for box in boxes), max(box.height for box in boxes)
    size = widest if moves else _box_around(boxes).size
    figures = _with_rules(Figures(mod=mod_finder.mod, box=size), rule_range, rule)
    if has_background:  # The whole plane flashes, so its cells cannot be counted.
        return Measurements(figures)
    figures = figures._replace(
        heat=changes / period, min_population=min(populations), max_population=max(populations)
    )
    return Measurements(figures) if moves else _with_periods(figures, finder)


def _measure_on_grid(start: Snapshot, period: int, progress: Progress) -> Measurements:
    """Measure a pattern that needs its grid in order to repeat. It cannot be turned, so it has no mod."""
    rule, world = start.rule, make_world(start)
    boxes, populations = [], []
    for _ in range(period):
        progress(0)
        boxes.append(world.bounds() or Box(0, 0, 0, 0))
        populations.append(world.population)
        world.step()
    reach, whole = rule.neighbourhood.reach, _box_around(boxes)
    figures = Figures(min_population=min(populations), max_population=max(populations), box=whole[2:])
    frames = [_frame(box, rule, start.grid) for box in boxes]
    areas = [frame.area for frame in frames]
    if max(whole.area, *areas) > MAX_BOX_AREA or sum(areas) > _MAX_WORK:
        return Measurements(figures)
    world, rule_range, finder, changes = make_world(start), RuleRange(rule), _CellPeriodFinder(period), 0
    for generation, frame in enumerate(frames):
        states = world.read(frame).copy()
        progress(generation / period)
        around = read_across_edges(world.read, start.grid, frame.grown(reach))
        rule_range.watch(around ^ np.uint8(background_at(rule, world.generation)))
        finder.watch(Patch(frame.x, frame.y, states).trimmed())
        world.step()
        changes += _births_and_deaths(states, world.read(frame), rule)
    figures = figures._replace(heat=changes / period, mod=1 if period == 1 else None)
    return _with_periods(_with_rules(figures, rule_range, rule), finder)


def _births_and_deaths(before: Bitmap, after: Bitmap, rule: Rule) -> int:
    """Count the cells that come alive or stop being alive. Fading and marks add no heat in LifeViewer."""
    is_alive = np.array([state.is_alive for state in rule.states])
    return int(np.count_nonzero(is_alive[before] != is_alive[after]))


def _frame(live: Box, rule: Rule, grid: Grid) -> Box:
    """Return all of the grid that the live cells can affect, with some empty space if there is any."""
    near = live.grown(rule.neighbourhood.reach + 1)
    if rule.fills_empty_space or (grid.is_joined and grid.clip(near) != near):
        near = near.grown(max(grid.width, grid.height))
    return grid.clip(near) or near


class _ModFinder:
    """Finds the mod: the first generation that is the start again, turned or mirrored as the rule allows."""

    def __init__(self, first: Patch, rule: Rule, period: int) -> None:
        self.mod, self._first, self._rule = period, first, rule

    def watch(self, patch: Patch, generation: int) -> None:
        if not 0 < generation < self.mod or self.mod % generation:
            return
        is_as_full = (patch.population, patch.background) == (self._first.population, self._first.background)
        if is_as_full and self._is_like(patch):
            self.mod = generation

    def _is_like(self, patch: Patch) -> bool:
        rule, first = self._rule, self._first
        if all_symmetries(rule) == rule.symmetries:
            return any(
                np.array_equal(turn.apply_to_bitmap(patch.bitmap), first.bitmap) for turn in rule.symmetries
            )
        turned = (Patch.from_points(turn.apply_to_points(patch.points())) for turn in all_symmetries(rule))
        return any(each.fingerprint == first.fingerprint for each in turned)


def _with_rules(figures: Figures, rule_range: RuleRange, own: Rule) -> Figures:
    rules = [literal(rule) if own.is_literal else rule for rule in rule_range.rules() or ()]
    return figures._replace(min_rule=str(rules[0]), max_rule=str(rules[1])) if rules else figures


def _with_periods(figures: Figures, finder: _CellPeriodFinder) -> Measurements:
    periods = finder.periods()
    if periods is None or not (ever_alive := int(np.count_nonzero(periods))):
        return Measurements(figures)
    strict = int(np.count_nonzero(periods == finder.period)) / ever_alive if finder.period > 1 else None
    volatility = int(np.count_nonzero(periods > 1)) / ever_alive
    return Measurements(figures._replace(volatility=volatility, strict_volatility=strict), periods)


def _read(patch: Patch, box: Box) -> Bitmap:
    """Return the true states, background included, in a box that covers the patch."""
    states = patch.read(box)
    return states ^ np.uint8(patch.background) if patch.background else states
