"""A grid that is endless one way, as bounded worlds laid along the stretches where something lives.

Each has so much room at its ends that nothing from them reaches the part that it answers for within one
leap. Then the cells are gathered and laid out afresh, so the world grows, and gaps cost nothing.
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

_LEAP = 128  # generations, and so squares: a strip's rules have a range of 1
_LONGEST = 4096  # squares in one stretch
_BUDGET = MAX_SIDE**2  # squares, as on the largest grid


class _Stretch(NamedTuple):
    world: World
    centre: Point  # where the world's (0, 0) is on the strip
    own: Box  # the part that it answers for


class StripWorld:
    def __init__(self, start: Snapshot, make_bounded: Callable[[Snapshot], World]) -> None:
        self.rule, self.grid, self.generation = start.rule, start.grid, start.generation
        self._make_bounded = make_bounded
        self._cycles = CycleFinder()
        self._cells: CellSet | None
        self._stretches: list[_Stretch]
        self._hold(start.cells)

    @property
    def population(self) -> int:
        return (self._stretches[0].world if len(self._stretches) == 1 else self.cells()).population

    def bounds(self) -> Box | None:
        return self.cells().bounds

    def step(self, generations: int = 1, deadline: float | None = None) -> None:
        goal = self.generation + generations
        while self.generation < goal:
            self._stretches = self._stretches or self._laid_out()
            if not self._stretches:
                self.generation = goal
                return
            # The first stretch sets the pace, and the others take no longer for their size.
            first, *others = (stretch.world for stretch in self._stretches)
            now, before = perf_counter(), first.generation
            share = self._stretches[0].own.area / sum(stretch.own.area for stretch in self._stretches)
            steps = min(goal - self.generation, _LEAP - self.generation % _LEAP)
            first.step(steps, None if deadline is None else now + (deadline - now) * share)
            for world in others:
                world.step(first.generation - before)
            self.generation, self._cells = self.generation + first.generation - before, None
            if first.generation > before and not self.generation % _LEAP:  # else it is part way through one
                self._hold(self.cells())
                self.generation += self._cycles.skippable(self.cells, self.generation, goal)
            if deadline is not None and perf_counter() >= deadline:
                break

    def read(self, box: Box) -> Bitmap:
        if len(self._stretches) != 1:
            return self.cells().read(box)
        world, (x, y), _ = self._stretches[0]  # which then holds every cell
        return world.read(box.moved(-x, -y))

    def coarse(self, box: Box, level: int) -> Shades:
        return self.cells().coarse(box, level)

    def write(self, x: int, y: int, bitmap: Bitmap) -> None:
        rest = self.cells().without(Box(x, y, bitmap.shape[1], bitmap.shape[0]))
        self._cycles.forget()
        self._hold(rest | CellSet.from_states(bitmap).moved(x, y))

    def cells(self) -> CellSet:
        if self._cells is None:
            self._cells = NO_CELLS
            for world, centre, own in self._stretches:
                self._cells |= world.cells().moved(*centre).inside(own)
        return self._cells

    def _hold(self, cells: CellSet) -> None:
        if cells.bounds and not (room := self.grid.area_around(cells.bounds)).covers(cells.bounds):
            cells = cells.inside(room)
        self._cells, self._stretches = cells, []

    def _laid_out(self) -> list[_Stretch]:
        rest, spans = self.cells(), list[tuple[int, int]]()
        squares = 0
        while rest.bounds:
            first = self._span(rest.bounds)[0]
            taken = self._section(first, first + _LONGEST)
            end = self._span(rest.inside(taken).bounds or taken)[1] + _LEAP
            spans.append((max(first - _LEAP, spans[-1][1]) if spans else first - _LEAP, end))
            if (squares := squares + self._section(*spans[-1]).area) > _BUDGET:
                raise OutOfRoomError(f"This {self.grid.name} has grown past {_BUDGET:,} squares in use.")
            rest = rest.without(taken)
        return [self._stretch(*span) for span in spans]

    def _stretch(self, start: int, end: int) -> _Stretch:
        box = self._section(start - _LEAP, end + _LEAP)
        grid = Grid(box.width, box.height, Edge.WRAPS if self.grid.is_joined else Edge.WALLS)
        cells = self.cells().inside(box).moved(-box.centre[0], -box.centre[1])
        return _Stretch(
            self._make_bounded(Snapshot(cells, self.rule, grid)), box.centre, self._section(start, end)
        )

    def _span(self, box: Box) -> tuple[int, int]:
        """Where it starts and ends along the strip."""
        return (box.y, box.bottom) if self.grid.width else (box.x, box.right)

    def _section(self, start: int, end: int) -> Box:
        return self.grid.area_around(Box(start, start, end - start, end - start))
