"""Runs a small world on a `BitField`, so that any generation can be looked up, and finds how it ends."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Set
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from ....base.geometry import Box, Point
from ....base.grid import Edge, Grid
from ....base.work import Heartbeat
from ...cells.cell_set import CellSet
from ...rules.rule import Rule
from ..bit_field import BitField, WrappedField, first_touch
from ..objects.bodies import wrapped_points
from ..objects.orbits import Body, Shape, box_of
from ..objects.walled import lasting_between
from ..walls import NO_WALLS, Walls

_FRAME_INTERVAL = 16  # One generation in this many is cached.
_MARGIN = _FRAME_INTERVAL + 12
_MAX_AREA = 2100**2
_MAX_WORK = 3 * 10**9  # This is the area times the generations.

_CALM_GENERATIONS = 32  # The population must repeat for this long before a proof is tried.
_SHORT_PERIODS = (12, 30, 8, 14)
_FIRST_THOROUGH_CHECK = 512


class OutgrownError(Exception):
    """The world takes too much room to be followed any further."""


class CachedRun:
    """A world's future. Its field grows before a cell can reach the rim, so only the grid's edges matter."""

    def __init__(
        self, points: Set[Point], rule: Rule, grid: Grid, heartbeat: Heartbeat, walls: Walls = NO_WALLS
    ) -> None:
        self.rule, self.grid, self.heartbeat, self.walls = rule, grid, heartbeat, walls
        self.populations: list[int] = []
        # Once known, this is a generation that comes again, and its period.
        self.repeat: tuple[int, int] | None = None
        self._seen: dict[int, list[int]] = {}
        self._work = self._rim = 0
        field = self._field_around(box_of(points) if points else Box(0, 0, 1, 1))
        self.used_area = field.box  # This box holds every field that the run has used.
        self._frames = [(field, _pack(field, points))]

    @property
    def length(self) -> int:
        return len(self.populations)

    def extend(self) -> None:
        self.heartbeat()
        field, cells = self._frames[-1]
        self._work += field.box.area * _FRAME_INTERVAL
        if self._work > _MAX_WORK:
            raise OutgrownError
        populations = []
        for generation in range(self.length, self.length + _FRAME_INTERVAL):
            populations.append(cells.bit_count())
            if not self.repeat:
                self._look_for_repeat(generation, cells)
            cells = field.step(cells)
        if cells & self._rim:
            old, field = field, self._field_around(box_of(_points(field, cells)))
            cells = _move_to_field(cells, old, field)
            self.used_area, self._seen = self.used_area.union(field.box), {}
        self.populations += populations
        self._frames.append((field, cells))

    def at(self, generation: int) -> Shape:
        return _points(*self._frame(generation))

    def first_contact(
        self, part: Set[Point], until: int, part_walls: Walls = NO_WALLS, rest_walls: Walls = NO_WALLS
    ) -> tuple[int, Shape] | None:
        """Find when a part of the starting cells and the rest first change each other.

        Return that generation, and the cells that differ from running the two apart, each with its own walls.
        """
        field, cells = self._frames[0]
        one, between = _pack(field, part), cache(self._between)
        for start in range(0, until, _FRAME_INTERVAL):
            self.heartbeat()
            old, (field, cells) = field, self._frame(start)
            one = _move_to_field(one, old, field)
            ours, theirs = between(field, part_walls), between(field, rest_walls)
            ones = list(islice(ours.frames(one), _FRAME_INTERVAL + 1))
            if touch := first_touch(field, ones, theirs.frames(cells & ~one), start):
                apart = ours.step(touch.ship) | theirs.step(touch.board)
                return touch.generation + 1, _points(field, apart ^ field.step(touch.ship | touch.board))
            one = ones[-1]
        return None

    def _between(self, field: BitField, walls: Walls) -> BitField:
        """Return a field like this one, with other walls."""
        if walls == self.walls:
            return field
        if isinstance(field, WrappedField):
            return WrappedField(field.box.grown(-1), self.rule, walls)
        return BitField(field.box, self.rule, walls)

    def _frame(self, generation: int) -> tuple[BitField, int]:
        if self.repeat and generation > self.length:
            first, period = self.repeat
            generation = first + (generation - first) % period
        index, rest = divmod(generation, _FRAME_INTERVAL)
        while index >= len(self._frames):
            self.extend()
        field, cells = self._frames[index]
        return field, field.after(cells, rest)

    def _look_for_repeat(self, generation: int, cells: int) -> None:
        alike = self._seen.setdefault(hash(cells), [])
        for earlier in alike:
            field, cached = self._frames[earlier // _FRAME_INTERVAL]
            if field.after(cached, earlier % _FRAME_INTERVAL) == cells:
                self.repeat = earlier, generation - earlier
        alike.append(generation)

    def _field_around(self, bounds: Box) -> BitField:
        box, grid_box = bounds.grown(_MARGIN), self.grid.box
        wraps = grid_box is not None and self.grid.edge is Edge.WRAPS and not grid_box.covers(box)
        if grid_box:
            box = grid_box if wraps else box.overlap(grid_box) or grid_box
        if box.area > _MAX_AREA:
            raise OutgrownError
        if wraps:
            self._rim = 0
            return WrappedField(box, self.rule, self.walls)
        field, safe = BitField(box, self.rule, self.walls), box.grown(-_FRAME_INTERVAL)
        # Cells may touch a side that is the grid's own wall.
        if grid_box and self.grid.edge is Edge.WALLS:
            left, top = (grid_box[axis] if box[axis] == grid_box[axis] else safe[axis] for axis in (0, 1))
            right = grid_box.right if box.right == grid_box.right else safe.right
            bottom = grid_box.bottom if box.bottom == grid_box.bottom else safe.bottom
            safe = Box(left, top, right - left, bottom - top)
        self._rim = field.all_cells ^ field.mask_of(safe)
        return field


def _pack(field: BitField, points: Set[Point]) -> int:
    left, top, width, height = field.box
    bitmap = np.zeros((height, width), np.uint8)
    bitmap[[y - top for _, y in points], [x - left for x, _ in points]] = 1
    return field.pack_bitmap(bitmap, field.box)


def _move_to_field(cells: int, old: BitField, new: BitField) -> int:
    return cells if old is new else new.pack_bitmap(old.bitmap(cells, old.box), old.box)


def _points(field: BitField, cells: int) -> Shape:
    left, top, width, _ = field.box
    indices = np.flatnonzero(field.bitmap(cells, field.box).view(np.bool_)).tolist()
    return frozenset((left + position % width, top + position // width) for position in indices)


class Ending(NamedTuple):
    """A proof that a run has nothing new left to do."""

    generation: int  # It was proved at this generation.
    period: int  # This is the whole world's period, or else the longest of its bodies'.
    # They are as at that generation, or None if only the whole world is known to repeat.
    bodies: list[Body] | None


def find_ending(run: CachedRun, limit: int, not_before: int = 0) -> Ending | None:
    """Run until the world is proved to repeat, or return None at the limit.

    Finding bodies is slow, so it waits until the population repeats, or until a long time has passed.
    """
    next_check, next_thorough = not_before, not_before + _FIRST_THOROUGH_CHECK
    while run.length < limit:
        run.extend()
        now = run.length
        if run.repeat:
            return Ending(run.repeat[0], run.repeat[1], None)
        is_thorough = now >= min(next_thorough, limit)
        if is_thorough or (now >= next_check and _is_calm(run.populations)):
            cells = CellSet.from_points(run.at(now))
            bodies = lasting_between(run.walls, cells, run.rule, run.grid, run.heartbeat, is_thorough)
            if bodies is not None:
                return Ending(now, max((body.orbit.period for body in bodies), default=1), bodies)
            next_check = now + max(_CALM_GENERATIONS, now // 4)
            next_thorough = 2 * now if is_thorough else next_thorough
    return None


def settling_time(run: CachedRun, ending: Ending, since: int) -> int:
    """Return the first generation from which the run only repeats."""

    def is_settled(generation: int) -> bool:
        if ending.bodies is None:
            return run.at(generation) == run.at(generation + ending.period)
        cells = chain(*(body.at(generation - ending.generation) for body in ending.bodies))
        return run.at(generation) == wrapped_points(cells, run.grid)

    return since + bisect_left(range(since, ending.generation), True, key=is_settled)


def _is_calm(populations: list[int]) -> bool:
    latest = populations[-_CALM_GENERATIONS:]
    return any(latest == populations[-_CALM_GENERATIONS - period : -period] for period in _SHORT_PERIODS)
