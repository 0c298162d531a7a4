"""The engine for a grid that is endless in one direction.

It lays bounded worlds along the segments where something lives. Each has so wide a margin at its ends that
nothing from there can reach its own part before the next layout. The cells are then gathered and laid out
afresh, so the world can grow, and gaps cost nothing.
"""

from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

from ...base.errors import OutOfRoomError
from ...base.geometry import Bitmap, Box, Point
from ...base.grid import MAX_SIDE, Edge, Grid
from ..cells.cell_set import NO_CELLS, CellSet
from ..cells.density import Shades
from ..patterns.snapshot import Snapshot
from .cycles import CycleFinder
from .world import World

_GENERATIONS_PER_LAYOUT = 128  # This is also the margin in cells, because a strip's rules have a range of 1.
_MAX_SEGMENT_LENGTH = 4096
_MAX_CELLS = MAX_SIDE**2  # This is the size of the largest grid.


class _Segment(NamedTuple):
    world: World
    centre: Point  # This is where the world's (0, 0) lies on the strip.
    valid: Box  # Its results are valid in this part of the strip.


class StripWorld:
    def __init__(self, start: Snapshot, make_bounded: Callable[[Snapshot], World]) -> None:
        self.rule, self.grid, self.generation = start.rule, start.grid, start.generation
        self._make_bounded = make_bounded
        self._cycles = CycleFinder()
        self._cells: CellSet | None
        self._segments: list[_Segment]
        self._set_cells(start.cells)

    @property
    def population(self) -> int:
        return (self._segments[0].world if len(self._segments) == 1 else self.cells()).population

    def bounds(self) -> Box | None:
        return self.cells().bounds

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        goal = self.generation + generations
        while self.generation < goal:
            self._segments = self._segments or self._lay_out()
            if not self._segments:
                self.generation = goal
                return
            # The first segment sets the pace, and the others take no longer for their size.
            first, *others = (segment.world for segment in self._segments)
            now, before = perf_counter(), first.generation
            share = self._segments[0].valid.area / sum(segment.valid.area for segment in self._segments)
            left_in_layout = _GENERATIONS_PER_LAYOUT - self.generation % _GENERATIONS_PER_LAYOUT
            steps = min(goal - self.generation, left_in_layout)
            first.step(steps, None if deadline is None else now + (deadline - now) * share)
            for world in others:
                world.step(first.generation - before)
            self.generation, self._cells = self.generation + first.generation - before, None
            # The first test fails if the step stopped inside a generation.
            if first.generation > before and not self.generation % _GENERATIONS_PER_LAYOUT:
                self._set_cells(self.cells())
                self.generation += self._cycles.skippable_generations(self.cells, self.generation, goal)
            if deadline is not None and perf_counter() >= deadline:
                break

    def read(self, box: Box) -> Bitmap:
        if len(self._segments) != 1:
            return self.cells().read(box)
        world, (x, y), _ = self._segments[0]  # A single segment holds every cell.
        return world.read(box.moved(-x, -y))

    def read_zoomed_out(self, box: Box, level: int) -> Shades:
        return self.cells().read_zoomed_out(box, level)

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        rest = self.cells().without(Box(x, y, bitmap.shape[1], bitmap.shape[0]))
        self._cycles.reset()
        self._set_cells(rest | CellSet.from_states(bitmap).moved(x, y))

    def cells(self) -> CellSet:
        if self._cells is None:
            self._cells = NO_CELLS
            for world, centre, valid in self._segments:
                self._cells |= world.cells().moved(*centre).inside(valid)
        return self._cells

    def _set_cells(self, cells: CellSet) -> None:
        if cells.bounds and not (allowed := self.grid.area_around(cells.bounds)).covers(cells.bounds):
            cells = cells.inside(allowed)
        self._cells, self._segments = cells, []

    def _lay_out(self) -> list[_Segment]:
        rest, spans = self.cells(), list[tuple[int, int]]()
        total_area = 0
        while rest.bounds:
            first = self._span(rest.bounds)[0]
            taken = self._section(first, first + _MAX_SEGMENT_LENGTH)
            end = self._span(rest.inside(taken).bounds or taken)[1] + _GENERATIONS_PER_LAYOUT
            start = first - _GENERATIONS_PER_LAYOUT
            spans.append((max(start, spans[-1][1]) if spans else start, end))
            if (total_area := total_area + self._section(*spans[-1]).area) > _MAX_CELLS:
                raise OutOfRoomError(f"This {self.grid.name} has grown past {_MAX_CELLS:,} squares in use.")
            rest = rest.without(taken)
        return [self._make_segment(*span) for span in spans]

    def _make_segment(self, start: int, end: int) -> _Segment:
        box = self._section(start - _GENERATIONS_PER_LAYOUT, end + _GENERATIONS_PER_LAYOUT)
        grid = Grid(box.width, box.height, Edge.WRAPS if self.grid.is_joined else Edge.WALLS)
        cells = self.cells().inside(box).moved(-box.centre[0], -box.centre[1])
        world = self._make_bounded(Snapshot(cells, self.rule, grid))
        return _Segment(world, box.centre, self._section(start, end))

    def _span(self, box: Box) -> tuple[int, int]:
        """Return where the box starts and ends along the strip."""
        return (box.y, box.bottom) if self.grid.width else (box.x, box.right)

    def _section(self, start: int, end: int) -> Box:
        """Return the full width of the strip between two positions along it."""
        return self.grid.area_around(Box(start, start, end - start, end - start))
