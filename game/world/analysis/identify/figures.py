"""The figures of a still life, an oscillator or a spaceship, found by running one more period of it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....base.geometry import Bitmap, Box
from ....base.grid import PLANE, Edge, Grid
from ....base.work import Heartbeat, Progress, ignore_progress
from ...cells.cell_set import CellSet
from ...engines.border import read_across_edges
from ...engines.factory import make_world
from ...patterns.placing import wrap_onto_grid
from ...patterns.snapshot import Snapshot
from ...rules.rule import Rule
from ...rules.rule_range import RuleRange
from ...rules.transforms import transforms_of
from ..grid_edges import has_room, in_one_piece, runs_alike
from ..objects.tally import MAX_CENSUS_CELLS
from ..patch import Fingerprint, Patch, evolution
from .identify import LARGEST_BOX
from .identity import PERIODIC_KINDS, Identity

_MOST_BYTES = 200_000_000  # for the phases, as they are kept and as they are compared


def box_round(boxes: list[Box]) -> Box:
    boxes = [box for box in boxes if box.area] or boxes
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    return Box(left, top, max(box.right for box in boxes) - left, max(box.bottom for box in boxes) - top)


class PeriodFinder:
    """Is shown each phase in turn. Only the squares that are ever alive are compared."""

    def __init__(self, period: int) -> None:
        self.period, self._bytes = period, 0
        self._phases: list[tuple[Box, Fingerprint]] = []

    def watch(self, phase: Patch) -> None:
        if self._bytes <= _MOST_BYTES:
            self._phases.append((phase.box, shape := phase.fingerprint))
            self._bytes += len(shape.squares)

    def periods(self) -> NDArray[np.int32] | None:
        """Over the box round all phases, with 0 where nothing ever lives. None if there is too much."""
        if self._bytes > _MOST_BYTES:
            return None
        whole = box_round([box for box, _ in self._phases])
        ever = np.zeros((whole.height, whole.width), np.bool_)
        for box, shape in self._phases:
            if box.area:
                ever[box.slices_in(whole)] |= Patch.from_fingerprint(0, 0, shape).bitmap != 0
        places = np.flatnonzero(ever)
        if len(places) * self.period > _MOST_BYTES:
            return None
        history, squares = np.zeros((self.period, len(places)), np.uint8), np.zeros(ever.shape, np.uint8)
        for row, (box, shape) in zip(history, self._phases, strict=True):
            if box.area:
                squares[box.slices_in(whole)] = Patch.from_fingerprint(0, 0, shape).bitmap
                row[:] = squares.take(places)
                squares[box.slices_in(whole)] = 0
        own = np.full(len(places), self.period, np.int32)
        for shorter in range(self.period // 2, 0, -1):
            if not self.period % shorter:
                own[(history[shorter:] == history[:-shorter]).all(axis=0)] = shorter
        periods = np.zeros(ever.shape, np.int32)
        periods.put(places, own)
        return periods


_MOST_SWEPT = 500_000_000  # squares, summed over a period


class Figures(NamedTuple):
    """docs/workshop.md defines them. Whatever does not apply is None."""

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
    periods: NDArray[np.int32] | None = None  # of each square in the box; 0 where nothing ever lives


def measure(start: Snapshot, identity: Identity, progress: Progress = ignore_progress) -> Measurements:
    """`identity` is what `start` was found to be, on its grid."""
    if identity.kind not in PERIODIC_KINDS or not (period := identity.period):
        return Measurements()
    start = start.unmarked()
    if start.grid == PLANE:
        return _on_plane(Patch.of(start.cells), start.rule, identity, progress)

    def pulse() -> None:
        progress(0)

    folded = replace(start, cells=wrap_onto_grid(start.grid, start.cells))
    for cells in () if start.rule.fills_empty_space else _in_one_piece(start, folded, pulse):
        if boxes := _boxes_if_alike(replace(start, cells=cells), identity, pulse):
            found = _on_plane(Patch.of(cells), start.rule, identity, progress)
            clear = (box.grown(start.rule.neighbourhood.reach + 1) for box in boxes)
            if all(has_room(box, start.rule, start.grid) for box in clear):
                return found
            # Beside an edge, other neighbourhoods come up than on the plane.
            there = _on_grid(folded, period, progress).figures
            figures = found.figures._replace(min_rule=there.min_rule, max_rule=there.max_rule)
            return found._replace(figures=figures)
    return _on_grid(folded, period, progress)


def _in_one_piece(start: Snapshot, folded: Snapshot, pulse: Heartbeat) -> Iterator[CellSet]:
    yield start.cells
    if start.grid.edge is Edge.WRAPS and start.cells.population <= MAX_CENSUS_CELLS:
        yield in_one_piece(folded, pulse)


def _boxes_if_alike(start: Snapshot, identity: Identity, pulse: Heartbeat) -> list[Box]:
    """Each phase's box, if it repeats on the plane just as it does on its grid."""
    box = start.cells.bounds
    if box is None or box.area > LARGEST_BOX:
        return []
    first = last = Patch.of(start.cells)
    boxes = []

    def phases() -> Iterator[Patch]:
        nonlocal last
        for last in islice(evolution(first, start.rule), (identity.period or 1) + 1):
            boxes.append(last.box)
            yield last

    if not runs_alike(phases(), start.rule, start.grid, pulse):
        return []
    is_back = (
        last.box == box.moved(identity.dx or 0, identity.dy or 0) and last.fingerprint == first.fingerprint
    )
    return boxes if is_back else []


def _on_plane(first: Patch, rule: Rule, identity: Identity, progress: Progress) -> Measurements:
    period, reach, moves = identity.period or 1, rule.neighbourhood.reach, identity.kind == "spaceship"
    latitude, likeness, finder = RuleRange(rule), _Likeness(first, rule, period), PeriodFinder(period)
    boxes, populations, changes, is_lit, patch = [], [], 0, False, first
    for generation in range(period):
        progress(generation / period)
        likeness.watch(patch, generation)
        boxes.append(patch.box)
        populations.append(patch.population)
        is_lit |= bool(patch.lit)
        around = _read(patch, patch.box.grown(2 * reach))
        latitude.watch(around)
        latitude.watch(np.full((2 * reach + 1,) * 2, patch.lit, np.uint8))
        after, near = patch.stepped(rule), patch.box.grown(reach)
        changes += int(np.count_nonzero(around[reach:-reach, reach:-reach] != _read(after, near)))
        if not moves and not is_lit:
            finder.watch(patch)
        patch = after
    widest = max(box.width for box in boxes), max(box.height for box in boxes)
    figures = _with_rules(Figures(mod=likeness.mod, box=widest if moves else box_round(boxes)[2:]), latitude)
    if is_lit:  # the whole plane flashes, and there is no end to the counting
        return Measurements(figures)
    figures = figures._replace(
        heat=changes / period, min_population=min(populations), max_population=max(populations)
    )
    return Measurements(figures) if moves else _with_periods(figures, finder)


def _on_grid(start: Snapshot, period: int, progress: Progress) -> Measurements:
    """What needs the grid in order to repeat cannot be turned freely, so it has no mod."""
    rule, world = start.rule, make_world(start)
    boxes, populations = [], []
    for _ in range(period):
        progress(0)
        boxes.append(world.bounds() or Box(0, 0, 0, 0))
        populations.append(world.population)
        world.step()
    reach, whole = rule.neighbourhood.reach, box_round(boxes)
    figures = Figures(min_population=min(populations), max_population=max(populations), box=whole[2:])
    frames = [_frame(box, rule, start.grid) for box in boxes]
    areas = [frame.area for frame in frames]
    if max(whole.area, *areas) > LARGEST_BOX or sum(areas) > _MOST_SWEPT:
        return Measurements(figures)
    world, latitude, finder, changes = make_world(start), RuleRange(rule), PeriodFinder(period), 0
    for generation, frame in enumerate(frames):
        squares = world.read(frame).copy()
        progress(generation / period)
        latitude.watch(read_across_edges(world.read, start.grid, frame.grown(reach)))
        finder.watch(Patch(frame.x, frame.y, squares).trimmed())
        world.step()
        changes += int(np.count_nonzero(world.read(frame) != squares))
    figures = figures._replace(heat=changes / period, mod=1 if period == 1 else None)
    return _with_periods(_with_rules(figures, latitude), finder)


def _frame(live: Box, rule: Rule, grid: Grid) -> Box:
    """All of the grid that the live squares can touch, and some empty space if there is any."""
    near = live.grown(rule.neighbourhood.reach + 1)
    if rule.fills_empty_space or (grid.is_joined and grid.clip(near) != near):
        near = near.grown(max(grid.width, grid.height))
    return grid.clip(near) or near


class _Likeness:
    """Finds the mod: the first generation that is the start again, turned or mirrored as the rule allows."""

    def __init__(self, first: Patch, rule: Rule, period: int) -> None:
        self.mod, self._first, self._rule = period, first, rule

    def watch(self, patch: Patch, generation: int) -> None:
        if not 0 < generation < self.mod or self.mod % generation:
            return
        if (patch.population, patch.lit) == (self._first.population, self._first.lit) and self._is_like(
            patch
        ):
            self.mod = generation

    def _is_like(self, patch: Patch) -> bool:
        rule, first = self._rule, self._first
        if transforms_of(rule) == rule.symmetries:
            return any(
                np.array_equal(way.apply_to_bitmap(patch.bitmap), first.bitmap) for way in rule.symmetries
            )
        turned = (
            Patch.of(CellSet.from_points(way.apply_to_points(patch.points()))) for way in transforms_of(rule)
        )
        return any(each.fingerprint == first.fingerprint for each in turned)


def _with_rules(figures: Figures, latitude: RuleRange) -> Figures:
    rules = latitude.rules()
    return figures._replace(min_rule=str(rules[0]), max_rule=str(rules[1])) if rules else figures


def _with_periods(figures: Figures, finder: PeriodFinder) -> Measurements:
    periods = finder.periods()
    if periods is None or not (ever := int(np.count_nonzero(periods))):
        return Measurements(figures)
    strict = int(np.count_nonzero(periods == finder.period)) / ever if finder.period > 1 else None
    volatility = int(np.count_nonzero(periods > 1)) / ever
    return Measurements(figures._replace(volatility=volatility, strict_volatility=strict), periods)


def _read(patch: Patch, box: Box) -> Bitmap:
    """The true states in a box that covers the patch."""
    squares = np.zeros((box.height, box.width), np.uint8)
    if patch.bitmap.size:
        squares[patch.box.slices_in(box)] = patch.bitmap
    return squares ^ np.uint8(patch.lit) if patch.lit else squares
